"""Giving names such as C5 to tiles that come with nothing but their places and neighbours."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import dist
from statistics import median
from typing import NamedTuple

from proofsweeper.game.cells import MAX_SIDE, Cell
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import SQUARE, Shape

Point = tuple[float, float]
MOST_PLACES_A_TILE = 4
"""Names follow the tiles' places across the board, unless that leaves more holes than this."""


class Placed(NamedTuple):
    rules: Rules
    """Of their size and shape."""
    cells: Mapping[str, Cell]
    corner: Point
    unit: float

    def moved(self, point: Point) -> Point:
        """From the file's coordinates to the shape's."""
        x, y = (round((point[i] - self.corner[i]) / self.unit, 4) for i in (0, 1))
        return x, y


def place_tiles(
    centres: Mapping[str, Point],
    polygons: Mapping[str, Sequence[Point]],
    neighbors: Mapping[str, Sequence[str]],
) -> Placed:
    """Squares that touch in the usual way make the usual board. Any others are drawn."""
    unit = median(_width(polygon) for polygon in polygons.values()) or 1.0
    cells = _named(centres, unit / 4)
    around = {cells[key]: tuple(sorted(map(cells.__getitem__, neighbors[key]))) for key in cells}
    if squares := _as_squares(centres, cells, around):
        return squares
    corners = [corner for polygon in polygons.values() for corner in polygon]
    left, top = map(min, zip(*corners, strict=True))
    placed = Placed(Rules(), cells, (left, top), unit)
    tiles = {
        str(cell): {
            "polygon": list(map(placed.moved, polygons[key])),
            "neighbors": list(map(str, around[cell])),
        }
        for key, cell in cells.items()
    }
    return placed._replace(rules=Rules(mines=0, shape=Shape.drawn(tiles)))


def _width(polygon: Sequence[Point]) -> float:
    return max(x for x, _ in polygon) - min(x for x, _ in polygon)


def _bands(values: Iterable[float], reach: float) -> dict[float, int]:
    """Each value's number, which those within `reach` of a band's first value share."""
    numbers, band, first = {}, -1, float("-inf")
    for value in sorted(values):
        if value > first + reach:
            band, first = band + 1, value
        numbers[value] = band
    return numbers


def _named(centres: Mapping[str, Point], reach: float) -> dict[str, Cell]:
    columns, rows = (_bands(values, reach) for values in zip(*centres.values(), strict=True))
    cells = {key: Cell(rows[y], columns[x]) for key, (x, y) in centres.items()}
    width, height = 1 + max(columns.values()), 1 + max(rows.values())
    is_compact = (
        width * height <= MOST_PLACES_A_TILE * len(cells) and max(width, height) <= MAX_SIDE
    )
    if is_compact and len(set(cells.values())) == len(cells):
        return cells
    in_order = sorted(cells, key=lambda key: (cells[key].row, centres[key]))
    return {
        key: Cell(row, col)
        for row, keys in groupby(in_order, lambda key: cells[key].row)
        for col, key in enumerate(keys)
    }


def _as_squares(
    centres: Mapping[str, Point], cells: Mapping[str, Cell], around: Mapping[Cell, object]
) -> Placed | None:
    first, last = min(cells, key=cells.__getitem__), max(cells, key=cells.__getitem__)
    width, height = 1 + max(cell.col for cell in around), 1 + cells[last].row
    if first == last or max(width, height) > MAX_SIDE:
        return None
    unit = dist(centres[first], centres[last]) / dist(cells[first], cells[last]) or 1.0
    (x, y), (row, col) = centres[first], cells[first]
    holes = set(Rules(width, height, 0).grid.cells) - around.keys()
    rules = Rules(width, height, 0, shape=SQUARE.without(holes))
    placed = Placed(rules, cells, (x - (col + 0.5) * unit, y - (row + 0.5) * unit), unit)
    in_place = all(
        dist(placed.moved(centres[key]), (cell.col + 0.5, cell.row + 0.5)) < 0.1
        for key, cell in cells.items()
    )
    return placed if in_place and rules.grid.neighbors == around else None
