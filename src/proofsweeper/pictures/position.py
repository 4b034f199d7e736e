"""The position in a picture, held against the one sure test: some layout must fit it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from proofsweeper.errors import BadInput, ImpossiblePosition, Note, Remedy
from proofsweeper.formats.legend import PASTED
from proofsweeper.formats.position import NO_TOTAL, Context, Position, make_position
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.view import Side, View
from proofsweeper.pictures.blanks import CLOSED
from proofsweeper.pictures.board import Reading, read_board
from proofsweeper.pictures.lattice import Lattice
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.regions import around
from proofsweeper.reasoning.analysis import analyze
from proofsweeper.text import listed

_MOST_MENDED = 6
_MOST_TRIES = 12
_BUDGET = 50_000


class Screenshot(NamedTuple):
    position: Position
    lattice: Lattice
    """Where its cells are in the picture."""


def read_pixels(pixels: Pixels, context: Context) -> Screenshot:
    """Raises `BadInput` if there is no board. One that no layout fits is returned all the same."""
    if not context.rules.mechanics.clue.is_count:
        raise BadInput("a picture can be read only if its numbers count their mines")
    reading, notes = read_board(pixels), []
    if cut := reading.cut - context.cropped:
        sides = listed(side for side in Side if side in cut)
        notes.append(Note(f"the picture cuts through the board at the {sides}"))
        context = replace(context, cropped=context.cropped | cut)
    symbols, suspects = _mended(reading, context)
    if suspects and context.mines is None and _fits_only_as_a_part(symbols, context):
        notes.append(Note("these numbers fit only if the board goes on beyond what was read"))
        context = replace(context, cropped=frozenset(Side))
    position = _position(symbols, context)
    view = position.view
    if context.mines is None and view.total_known and _clash(view) is not None:
        # The usual total of a standard size was only a guess.
        notes.append(NO_TOTAL)
        position = replace(
            position,
            view=replace(view, total_known=False),
            notes=tuple(n for n in position.notes if n.remedy is not Remedy.GIVE_MINE_TOTAL),
        )
    if not view.total_known and reading.flush - context.cropped:
        text = "the picture ends where the grid does, so the board may go on"
        notes.append(Note(text, Remedy.SAY_CROPPED))
    if unsure := reading.unsure | suspects:
        notes.append(Note(f"{in_words(unsure, 30)} may be misread", Remedy.CHECK_READING))
    position = replace(position, notes=(*notes, *position.notes), unsure=unsure)
    return Screenshot(position, reading.lattice)


def _position(symbols: Mapping[Cell, str], context: Context) -> Position:
    return make_position({cell: PASTED[symbol] for cell, symbol in symbols.items()}, None, context)


def _clash(view: View) -> set[Cell] | None:
    """The numbers that contradict each other, or None if a layout fits."""
    try:
        analyze(view, budget=_BUDGET, estimate=True)
    except ImpossiblePosition as error:
        return set(map(Cell.of, error.clues))
    return None


def _clash_in(symbols: Mapping[Cell, str], context: Context) -> set[Cell] | None:
    return _clash(replace(_position(symbols, context).view, total_known=False))


def _fits_only_as_a_part(symbols: Mapping[Cell, str], context: Context) -> bool:
    """As when a program draws no lines between closed cells, so that only the rest is found."""
    part = replace(context, cropped=frozenset(Side))
    return _clash_in(symbols, context) is not None and _clash_in(symbols, part) is None


def _mended(reading: Reading, context: Context) -> tuple[Mapping[Cell, str], set[Cell]]:
    """A reading that a layout fits, if changing a few doubtful cells gives one; and the suspects.

    A doubtful number is never swapped for one that merely fits. It becomes a closed cell, which
    claims nothing, unless the picture makes the other number likely too.
    """
    symbols, suspects = reading.symbols, set[Cell]()
    clash = _clash_in(symbols, context)
    for _ in range(_MOST_MENDED):
        if clash is None:
            break
        for cell, symbol in islice(_changes(reading, clash), _MOST_TRIES):
            changed = {**symbols, cell: symbol}
            if (left := _clash_in(changed, context)) is None or left.isdisjoint(clash):
                symbols, clash = changed, left
                suspects.add(cell)
                break
        else:
            break
    return symbols, suspects | (clash or set())


def _changes(reading: Reading, clash: set[Cell]) -> Iterator[tuple[Cell, str]]:
    """What the doubtful cells in and beside a clash might show instead."""
    near = sorted(reading.unsure & clash.union(*map(around, clash)))
    for cell in near:
        yield from ((cell, symbol) for symbol in reading.rivals.get(cell, ()))
    yield from ((cell, CLOSED) for cell in near if reading.symbols[cell].isdigit())
