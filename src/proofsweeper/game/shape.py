"""The shape of a board: a tiling with any holes, or else cells that are drawn one by one."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.cells import Cell, CellLike, names
from proofsweeper.game.tiles import Line, Tile, read_line, read_tiles
from proofsweeper.game.tilings import TILINGS
from proofsweeper.text import counted

DRAWN = "drawn"
HOLE = "~"
"""What text has in the place of a cell that is not there."""


class Shape(str):
    """A shape is its own text, so every file and link that holds settings can hold one.

    That is a tiling's name, such as `hex`; or `hex without A1 C3`; or the JSON of drawn cells.
    Two texts for one shape give equal values. A tiling takes any size, and drawn cells fix theirs.
    """

    tiling: str
    holes: frozenset[Cell]
    tiles: Mapping[Cell, Tile]
    """The drawn cells, in reading order."""
    lines: tuple[Line, ...]
    """The straight lines among drawn cells."""

    def __new__(cls, text: object = "square") -> "Shape":
        if isinstance(text, Shape):
            return text
        if not isinstance(text, str):
            raise BadInput(f"a shape is a name such as hex, not {text!r:.40}")
        return _parse(text.strip())

    @classmethod
    def drawn(cls, cells: Mapping[str, Any], lines: Iterable[Sequence[str]] = ()) -> "Shape":
        """From each cell's `polygon`, and its `neighbors` and `sides` if those are not plain."""
        return _from_json({"cells": cells, "lines": list(lines)})

    def without(self, holes: Iterable[CellLike]) -> "Shape":
        gone = frozenset(map(Cell.of, holes))
        if not self.tiles:
            return _tiled(self.tiling, self.holes | gone) if gone else self
        if there := gone.intersection(self.tiles):
            raise BadInput(f"{min(there)} is a cell of this shape, and no hole")
        return self

    @property
    def is_plain(self) -> bool:
        """Whether it is a whole rectangle of squares, with edges."""
        return self == "square"

    @property
    def has_squares(self) -> bool:
        return not self.tiles and TILINGS[self.tiling].squares

    @property
    def wraps(self) -> bool:
        return not self.tiles and TILINGS[self.tiling].wraps

    @property
    def is_staggered(self) -> bool:
        """Whether every second row sits half a cell to the right."""
        return not self.tiles and TILINGS[self.tiling].staggered

    @property
    def suits_text(self) -> bool:
        """Whether rows of text can show which cells touch."""
        return self.has_squares or self.is_staggered

    @property
    def brief(self) -> str:
        """Short enough for a heading."""
        holes = f", {counted(len(self.holes), 'hole')}" if self.holes else ""
        return self.tiling + holes

    @property
    def sentence(self) -> str:
        """What a player must be told, who knows only the usual board."""
        if self.tiles:
            return "Each cell has a form of its own, and its own list of neighbours."
        holes = "The board has holes, which are no cells." if self.holes else ""
        return f"{TILINGS[self.tiling].sentence} {holes}".strip()

    def size(self, width: int, height: int) -> tuple[int, int]:
        """The size of a board of this shape that is asked to have this one."""
        if self.tiles:
            return 1 + max(cell.col for cell in self.tiles), 1 + max(self.tiles).row
        if self.wraps and min(width, height) < 3:
            raise BadInput(f"a {self.tiling} needs 3 cells or more each way, not {width}x{height}")
        if outside := [cell for cell in self.holes if cell.row >= height or cell.col >= width]:
            raise BadInput(f"the hole {min(outside)} is outside this {width}x{height} board")
        if len(self.holes) == width * height:
            raise BadInput("the holes leave no cell")
        return width, height

    def area(self, width: int, height: int) -> int:
        return len(self.tiles) or width * height - len(self.holes)

    def __reduce__(self) -> tuple[object, ...]:
        return Shape, (str(self),)


def _make(text: str, **parts: object) -> Shape:
    shape = str.__new__(Shape, text)
    vars(shape).update({"holes": frozenset(), "tiles": {}, "lines": ()} | parts)
    return shape


@lru_cache(maxsize=32)
def _parse(text: str) -> Shape:
    if not text.startswith("{"):
        tiling, _, holes = text.lower().partition(" without ")
        return _tiled(tiling.strip(), frozenset(map(Cell.of, holes.replace(",", " ").split())))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this shape is not valid JSON: {error}") from error
    return _from_json(data)


def _tiled(tiling: object, holes: frozenset[Cell]) -> Shape:
    if not (isinstance(tiling, str) and tiling in TILINGS):
        raise unknown("shape", tiling, TILINGS)
    text = f"{tiling} without {' '.join(names(holes))}" if holes else tiling
    return _make(text, tiling=tiling, holes=holes)


def _from_json(data: Mapping[str, Any]) -> Shape:
    keys = ("cells", "lines") if "cells" in data else ("tiling", "holes")
    if strays := data.keys() - keys:
        raise BadInput(
            f'a shape has "tiling" and "holes", or "cells" and "lines", not {min(strays)!r:.40}'
        )
    if "cells" not in data:
        return _tiled(data.get("tiling", "square"), frozenset(read_line(data.get("holes", []))))
    tiles, listed = read_tiles(data["cells"]), data.get("lines", [])
    if not isinstance(listed, list):
        raise BadInput('a shape\'s "lines" are lists of cells')
    lines = tuple(read_line(line, tiles) for line in listed)
    whole = {
        "cells": {str(cell): tile.to_json() for cell, tile in tiles.items()},
        "lines": [list(map(str, line)) for line in lines],
    }
    return _make(json.dumps(whole, separators=(",", ":")), tiling=DRAWN, tiles=tiles, lines=lines)


SQUARE = Shape()
