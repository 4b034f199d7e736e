"""The regular tilings: where the cell of each name lies, and which cells are in line."""

from collections.abc import Callable, Mapping
from math import sqrt
from typing import NamedTuple

from proofsweeper.game.tiles import Polygon


class Tiling(NamedTuple):
    sentence: str
    corners: Callable[[int, int], Polygon]
    """Of the cell at a row and a column, in whole units, so that those of neighbours are equal."""
    units: tuple[float, float]
    """How wide and how tall those units are, for a cell that is 1 wide."""
    ways: Mapping[str, Callable[[int, int], tuple[int, int]]]
    """For each direction of straight lines: from a cell to the next one."""
    degrees: tuple[int, int]
    """How many cells touch a cell, and how many by a side."""
    squares: bool = False
    wraps: bool = False
    staggered: bool = False
    """Whether every second row sits half a cell to the right."""


def _square(row: int, col: int) -> Polygon:
    return (col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)


def _hexagon(row: int, col: int) -> Polygon:
    x, y = 2 * col + row % 2, 3 * row
    return (x + 1, y), (x + 2, y + 1), (x + 2, y + 3), (x + 1, y + 4), (x, y + 3), (x, y + 1)


def _triangle(row: int, col: int) -> Polygon:
    if _points_up(row, col):
        return (col + 1, row), (col + 2, row + 1), (col, row + 1)
    return (col, row), (col + 2, row), (col + 1, row + 1)


def _points_up(row: int, col: int) -> bool:
    return (row + col) % 2 == 0


_SQUARE = Tiling(
    "",
    _square,
    (1, 1),
    {
        "row": lambda r, c: (r, c + 1),
        "column": lambda r, c: (r + 1, c),
        "down-right": lambda r, c: (r + 1, c + 1),
        "down-left": lambda r, c: (r + 1, c - 1),
    },
    (8, 4),
    squares=True,
)
TILINGS = {
    "square": _SQUARE,
    "hex": Tiling(
        "The cells are hexagons, and rows 2, 4, 6 and so on sit half a cell to the right. "
        "So a cell touches two cells in its own row, two above it and two below.",
        _hexagon,
        (1 / 2, 1 / sqrt(12)),
        {
            "row": lambda r, c: (r, c + 1),
            "down-right": lambda r, c: (r + 1, c + r % 2),
            "down-left": lambda r, c: (r + 1, c + r % 2 - 1),
        },
        (6, 6),
        staggered=True,
    ),
    "triangle": Tiling(
        "The cells are triangles. A1 points up, and they alternate along each row and column. "
        "A cell touches twelve: four in its own row, five across its base and three at its tip.",
        _triangle,
        (1 / 2, sqrt(3) / 2),
        {
            "row": lambda r, c: (r, c + 1),
            "down-right": lambda r, c: (r + 1, c) if _points_up(r, c) else (r, c + 1),
            "down-left": lambda r, c: (r + 1, c) if _points_up(r, c) else (r, c - 1),
        },
        (12, 3),
    ),
    "torus": _SQUARE._replace(
        sentence="The board wraps round: its left edge joins its right, and its top its bottom.",
        wraps=True,
    ),
}
