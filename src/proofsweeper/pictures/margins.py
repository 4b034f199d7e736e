"""Whether a picture holds the whole of its board."""

from collections.abc import Iterator
from itertools import product

from proofsweeper.game.cells import Cell
from proofsweeper.game.view import Side
from proofsweeper.pictures.lattice import Axis, Lattice
from proofsweeper.pictures.pixels import Pixels

_SLIVER = 0.2
"""A margin of less than this share of a cell is too thin to show what lies there."""
_CONTRAST = 3


def sides_at_the_frame(pixels: Pixels, lattice: Lattice) -> frozenset[Side]:
    return frozenset(side for side, margin, _ in _margins(pixels, lattice) if margin < _SLIVER)


def cut_sides(pixels: Pixels, lattice: Lattice) -> frozenset[Side]:
    cut = set()
    for side, margin, middle in _margins(pixels, lattice):
        if _SLIVER <= margin < 1:
            if side in (Side.TOP, Side.BOTTOM):
                line, along = pixels.brightness[middle * pixels.width :], lattice.columns
            else:
                line, along = pixels.brightness[middle :: pixels.width], lattice.rows
            if _has_borders(line, along):
                cut.add(side)
    return frozenset(cut)


def cells_along(lattice: Lattice, sides: frozenset[Side]) -> set[Cell]:
    rows, columns = range(lattice.rows.count), range(lattice.columns.count)
    edges = {
        Side.TOP: (rows[:1], columns),
        Side.BOTTOM: (rows[-1:], columns),
        Side.LEFT: (rows, columns[:1]),
        Side.RIGHT: (rows, columns[-1:]),
    }
    return {Cell(row, col) for side in sides for row, col in product(*edges[side])}


def _margins(pixels: Pixels, lattice: Lattice) -> Iterator[tuple[Side, float, int]]:
    """Each side, how wide its margin is in cells, and a line of pixels that runs along it."""
    for (first, last), axis, size in (
        ((Side.TOP, Side.BOTTOM), lattice.rows, pixels.height),
        ((Side.LEFT, Side.RIGHT), lattice.columns, pixels.width),
    ):
        yield first, axis.start / axis.pitch, int(0.2 * axis.start)
        yield last, (size - axis.end) / axis.pitch, int(size - 0.2 * (size - axis.end))


def _has_borders(line: bytes, axis: Axis) -> bool:
    reach = max(2, round(axis.pitch / 7))
    places = [round(axis.at(number)) for number in range(1, axis.count)]
    crossings = [line[place - reach : place + reach] for place in places]
    return sum(max(light) - min(light) >= _CONTRAST for light in crossings) > 0.7 * len(places)
