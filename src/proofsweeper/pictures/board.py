"""From the cells of a lattice to a symbol for each, and a list of those that are in doubt."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from statistics import median

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import MAX_SIDE, standard_mines
from proofsweeper.game.view import Side
from proofsweeper.pictures.blanks import ALIKE, CLOSED, Looks, read_blanks
from proofsweeper.pictures.glyphs import (
    FLAG,
    MINE,
    OTHER,
    QUESTION_MARK,
    Chances,
    recognise,
)
from proofsweeper.pictures.lattice import Lattice
from proofsweeper.pictures.margins import cells_along, cut_sides, sides_at_the_frame
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.regions import around
from proofsweeper.pictures.search import SMALLEST_CELL, find_lattices
from proofsweeper.pictures.survey import survey
from proofsweeper.pictures.tiles import Glyph, Surface

_SURE = 0.9
_WORTH_A_TRY = 0.05
_SAME_INK = 60
"""The distance between two colours of ink that may be one."""
_UNLIKELY = 0.002


@dataclass(frozen=True)
class Reading:
    lattice: Lattice
    symbols: Mapping[Cell, str]
    """In reading order: a digit, `#` for a closed cell, `F` for a flag or `*` for a mine."""
    unsure: frozenset[Cell]
    rivals: Mapping[Cell, list[str]]
    """What else a cell could show, likeliest first."""
    cut: frozenset[Side]
    """The sides on which the picture's frame cuts through more cells."""
    flush: frozenset[Side]
    """Those on which the picture ends with the grid, so that the board may go on unseen."""


def read_board(pixels: Pixels) -> Reading:
    """The board in a picture. Raises `BadInput` if there is none."""
    lattices = [
        lattice
        for lattice in find_lattices(pixels)
        if max(lattice.columns.count, lattice.rows.count) <= MAX_SIDE
    ]
    if not lattices:
        raise BadInput(
            "there is no board in this picture: it has no grid of squares that are "
            f"{SMALLEST_CELL} pixels wide or more"
        )
    readings = []
    for lattice in lattices[:3]:
        if reading := _read(pixels, lattice):
            readings.append(reading)
            if len(reading.unsure) < lattice.area / 20:
                break
    if readings:
        return max(readings, key=lambda reading: len(reading.symbols) - 5 * len(reading.unsure))
    size = f"{lattices[0].columns.count}x{lattices[0].rows.count}"
    raise BadInput(
        f"there is no board in this picture: its grid of {size} squares shows no numbers "
        "that could be Minesweeper's"
    )


def _read(pixels: Pixels, lattice: Lattice) -> Reading | None:
    lattice, tiles = survey(pixels, lattice)
    surfaces = {cell: tile.surface for cell, tile in tiles.items()}
    glyphs = {cell: tile.glyph for cell, tile in tiles.items() if tile.glyph}
    cut, flush = cut_sides(pixels, lattice), sides_at_the_frame(pixels, lattice)
    at_the_frame = cells_along(lattice, cut | flush)
    by_shape = cache(recognise)
    chances = _by_size({cell: by_shape(glyph) for cell, glyph in glyphs.items()}, glyphs)
    blanks, _ = read_blanks(surfaces, _likeliest(chances), at_the_frame)
    chances = _by_company(_by_surface(chances, surfaces, blanks), glyphs, surfaces)
    drawn = _likeliest(chances)
    blanks, unsure = read_blanks(surfaces, drawn, at_the_frame)

    symbols = {cell: blanks.get(cell) or _symbol(drawn[cell]) for cell in tiles}
    unsure |= {cell for cell, kind in drawn.items() if _is_doubtful(kind, chances[cell])}
    unsure |= _out_of_place(symbols)
    numbers = {cell for cell, kind in drawn.items() if kind.isdigit()}
    is_untouched = not glyphs and standard_mines(lattice.columns.count, lattice.rows.count)
    if not is_untouched and len(numbers - unsure) <= len(numbers) / 2:
        return None
    rivals = {cell: _rivals(chances[cell], symbols[cell]) for cell in drawn}
    return Reading(lattice, symbols, frozenset(unsure), rivals, cut, flush)


def _likeliest(chances: Mapping[Cell, Chances]) -> dict[Cell, str]:
    return {cell: max(odds, key=odds.__getitem__) for cell, odds in chances.items()}


def _symbol(kind: str) -> str:
    """A cell that cannot be made out counts as closed, which claims nothing about it."""
    return kind if kind.isdigit() or kind in (FLAG, MINE) else CLOSED


def _is_doubtful(kind: str, odds: Chances) -> bool:
    """Flags and mines are no evidence, so between those a fair lead is enough."""
    if kind.isdigit():
        return odds[kind] < _SURE
    as_digit = sum(chance for other, chance in odds.items() if other.isdigit())
    return kind == OTHER or odds[kind] < 0.7 or as_digit > 1 - _SURE


def _rivals(odds: Chances, symbol: str) -> list[str]:
    kinds = sorted(odds, key=odds.__getitem__, reverse=True)
    return [_symbol(k) for k in kinds if odds[k] >= _WORTH_A_TRY and _symbol(k) != symbol]


def _weighed(odds: Chances, weights: Mapping[str, float]) -> Chances:
    weighed = {kind: chance * weights.get(kind, 1) for kind, chance in odds.items()}
    total = sum(weighed.values())
    return {kind: chance / total for kind, chance in weighed.items()}


def _not_a_digit(odds: Chances) -> Chances:
    return _weighed(odds, {kind: _UNLIKELY for kind in odds if kind.isdigit()})


def _by_size(chances: Mapping[Cell, Chances], glyphs: Mapping[Cell, Glyph]) -> dict[Cell, Chances]:
    """A board's numbers are all of one height."""
    heights = [glyphs[cell].height for cell, kind in _likeliest(chances).items() if kind.isdigit()]
    usual = median(heights or [1.0])
    return {
        cell: odds if 0.72 < glyphs[cell].height / usual < 1.35 else _not_a_digit(odds)
        for cell, odds in chances.items()
    }


def _by_surface(
    chances: Mapping[Cell, Chances], surfaces: Mapping[Cell, Surface], blanks: Mapping[Cell, str]
) -> dict[Cell, Chances]:
    """A number lies on an open cell and a flag on a closed one."""
    kinds = {**_likeliest(chances), **blanks}
    closed_looks = Looks(surfaces[cell] for cell in blanks if blanks[cell] == CLOSED)

    @cache
    def open_looks(but: str) -> Looks:
        """Flags that were all taken for one digit must not vouch for each other."""
        return Looks(surfaces[c] for c, kind in kinds.items() if kind.isdigit() and kind != but)

    weighed = dict(chances)
    for cell, odds in chances.items():
        to_closed = closed_looks.distance(surfaces[cell])
        to_open = open_looks(kinds[cell]).distance(surfaces[cell])
        if 2 * to_closed + ALIKE / 2 < to_open < math.inf and to_closed < ALIKE:
            weighed[cell] = _weighed(_not_a_digit(odds), {FLAG: 5})
        elif 2 * to_open + ALIKE / 2 < to_closed < math.inf:
            weighed[cell] = _weighed(odds, dict.fromkeys((FLAG, QUESTION_MARK), _UNLIKELY))
    return weighed


def _by_company(
    chances: Mapping[Cell, Chances], glyphs: Mapping[Cell, Glyph], surfaces: Mapping[Cell, Surface]
) -> dict[Cell, Chances]:
    """Glyphs in one ink on one surface tend to be of one kind, so the clear ones tell the rest."""
    kinds = _likeliest(chances)
    clear = [cell for cell, kind in kinds.items() if chances[cell][kind] > _SURE]
    weighed = dict(chances)
    for cell, odds in chances.items():
        if odds[kinds[cell]] > 0.999:
            continue
        company = Counter(
            kinds[other]
            for other in clear
            if other != cell
            and math.dist(glyphs[cell].colour, glyphs[other].colour) < _SAME_INK
            and math.dist(surfaces[cell], surfaces[other]) < ALIKE
        )
        weighed[cell] = _weighed(odds, {kind: 1 + 3 * min(n, 10) for kind, n in company.items()})
    return weighed


def _out_of_place(symbols: Mapping[Cell, str]) -> set[Cell]:
    """Zeros beside a cell that is not open. A cascade would have opened it."""
    return {
        cell
        for cell, symbol in symbols.items()
        if symbol == "0" and not all(symbols.get(other, "0").isdigit() for other in around(cell))
    }
