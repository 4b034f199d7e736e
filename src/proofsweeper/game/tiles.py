"""Cells as polygons: which of them touch, and reading those that a file draws."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import MAX_SIDE, MOST_NEIGHBORS, Cell, names

Polygon = tuple[tuple[float, float], ...]
"""Corners (x, y) in order round a cell, with y going down."""
Line = tuple[Cell, ...]
"""Cells in order along a straight line."""

MOST_CORNERS = 64
FARTHEST = 1e9
_DIGITS = 4


class Tile(NamedTuple):
    polygon: Polygon
    neighbors: tuple[Cell, ...]
    """The cells that it touches, by a side or a corner, in reading order."""
    sides: tuple[Cell, ...]
    """Those that share a side with it."""

    def to_json(self) -> dict[str, Any]:
        sides = {} if self.sides == self.neighbors else {"sides": names(self.sides)}
        return {"polygon": self.polygon, "neighbors": names(self.neighbors), **sides}


def touching(polygons: Mapping[Cell, Polygon]) -> dict[Cell, Tile]:
    """Polygons touch if they have a corner in common, and share a side if they have two."""
    meeting = defaultdict(list)
    for cell, polygon in polygons.items():
        for corner in set(polygon):
            meeting[corner].append(cell)
    if any(len(cells) > MOST_NEIGHBORS + 1 for cells in meeting.values()):
        raise BadInput(f"a cell may have {MOST_NEIGHBORS} neighbours at most")
    tiles = {}
    for cell, polygon in polygons.items():
        shared = Counter(other for corner in set(polygon) for other in meeting[corner])
        around = tuple(sorted(shared.keys() - {cell}))
        tiles[cell] = Tile(polygon, around, tuple(other for other in around if shared[other] > 1))
    return tiles


def read_tiles(drawn: object) -> Mapping[Cell, Tile]:
    """From JSON. A list of neighbours may be any at all, and need not be returned in kind."""
    if not (drawn and isinstance(drawn, Mapping)):
        raise BadInput('a shape\'s "cells" give each cell by name, as in {"A1": {"polygon": ...}}')
    entries = dict(sorted(zip(read_line(list(drawn)), drawn.values(), strict=True)))
    tiles = touching({cell: _polygon(cell, entry) for cell, entry in entries.items()})
    for cell, entry in entries.items():
        lists = {k: tuple(sorted(read_line(entry[k], tiles))) for k in entry.keys() - {"polygon"}}
        around = lists.get("neighbors", tiles[cell].neighbors)
        sides = lists.get("sides", lists.get("neighbors", tiles[cell].sides))
        if cell in around or len(around) > MOST_NEIGHBORS:
            raise BadInput(f"{cell} may have up to {MOST_NEIGHBORS} neighbours, other than itself")
        if not set(sides) <= set(around):
            raise BadInput(f"the sides of {cell} must be among its neighbours")
        tiles[cell] = Tile(tiles[cell].polygon, around, sides)
    return MappingProxyType(
        {
            cell: tile._replace(sides=tuple(o for o in tile.sides if cell in tiles[o].sides))
            for cell, tile in tiles.items()
        }
    )


def read_line(listed: object, among: Container[Cell] | None = None) -> Line:
    if not (isinstance(listed, list | tuple) and all(isinstance(name, str) for name in listed)):
        raise BadInput(f'a shape lists cells as in ["A1", "B2"], not {listed!r:.40}')
    cells = tuple(map(Cell.of, listed))
    for cell, times in Counter(cells).items():
        if times > 1:
            raise BadInput(f"a list in this shape has {cell} twice")
        if max(cell) >= MAX_SIDE:
            raise BadInput(f"{cell} is beyond the limit of {MAX_SIDE} cells a side")
        if among is not None and cell not in among:
            raise BadInput(f"this shape names {cell}, which is not one of its cells")
    return cells


def _polygon(cell: Cell, entry: object) -> Polygon:
    if not (isinstance(entry, Mapping) and entry.keys() <= set(Tile._fields)):
        raise BadInput(f'{cell} needs a "polygon", and may have only "neighbors" and "sides" too')
    try:
        corners = tuple((_number(x), _number(y)) for x, y in entry["polygon"])
    except (KeyError, TypeError, ValueError):
        corners = ()
    if not 3 <= len(corners) <= MOST_CORNERS:
        raise BadInput(f'the "polygon" of {cell} should be 3 to {MOST_CORNERS} corners [x, y]')
    return corners


def _number(value: float) -> float:
    """Rounded, so that corners meet which were worked out in different ways."""
    if not abs(value) < FARTHEST:
        raise ValueError(value)
    rounded = round(value, _DIGITS)
    return int(rounded) if rounded == int(rounded) else rounded
