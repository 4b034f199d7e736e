"""Cells, their spreadsheet names, and which of them are neighbours."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.text import listed

_NAME = re.compile(r"([A-Za-z]{1,3})([0-9]{1,4})")


class Cell(NamedTuple):
    """A place on the board, counted from 0. Cells sort in reading order and print as `C5`."""

    row: int
    col: int

    @classmethod
    def of(cls, cell: "CellLike") -> "Cell":
        """The cell with this name, such as `"C5"`, or at this `(row, col)`."""
        if type(cell) is Cell:
            return cell
        if not isinstance(cell, str):
            return cls(*cell)
        match = _NAME.fullmatch(cell.strip())
        if not match or int(match[2]) == 0:
            raise BadInput(f"{cell!r} is not a cell; name one by column and row, like C5")
        col = 0
        for letter in match[1].upper():
            col = col * 26 + ord(letter) - ord("A") + 1
        return cls(int(match[2]) - 1, col - 1)

    def __str__(self) -> str:
        if self.col < 0:  # Beyond the left edge of a cropped position there are no letters.
            return f"the cell {-self.col} left of A{self.row + 1}"
        return f"{column_name(self.col)}{self.row + 1}"


CellLike = Cell | tuple[int, int] | str


def column_name(col: int) -> str:
    """A, B, ... Z, AA, AB and so on."""
    letters = ""
    while col >= 0:
        col, last = divmod(col, 26)
        letters = chr(ord("A") + last) + letters
        col -= 1
    return letters


def is_dark(cell: Cell) -> bool:
    """The shade of a cell on a chessboard whose A1 is light."""
    return (cell.row + cell.col) % 2 == 1


def names(cells: Iterable[Cell]) -> list[str]:
    """The cells' names in reading order."""
    return [str(cell) for cell in sorted(cells)]


def in_words(cells: Iterable[Cell], most: int = 8) -> str:
    """`A1, B2 and C3`, cut short after `most` names."""
    return listed(names(cells), most)


def span(cells: Sequence[Cell]) -> str:
    """`A1 to H1` for a long line, and otherwise the cells' names."""
    if len(cells) > 4:
        first, last = min(cells), max(cells)
        steps = abs(last.row - first.row), abs(last.col - first.col)
        if 0 in steps and sum(steps) == len(cells) - 1:
            return f"{first} to {last}"
    return ", ".join(names(cells)) if len(cells) <= 8 else in_words(cells)


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """The shape of a board: every cell in reading order, and the neighbours of each."""

    width: int
    height: int
    offsets: frozenset[tuple[int, int]]
    cells: tuple[Cell, ...]
    neighbors: Mapping[Cell, tuple[Cell, ...]]
    seen_from: Mapping[Cell, tuple[Cell, ...]]
    """The cells that have a given cell as a neighbour. Lopsided offsets make this differ."""

    @property
    def degree(self) -> int:
        """How many neighbours a cell has where no edge is near."""
        return len(self.offsets)

    def placed(self, origin: Cell, steps: Iterable[tuple[int, int]]) -> list[Cell]:
        """The cells at these steps from the origin, as far as they are on the board."""
        cells = (Cell(origin.row + down, origin.col + right) for down, right in steps)
        return [cell for cell in cells if cell in self.neighbors]

    @cached_property
    def most_neighbors(self) -> int:
        return max(map(len, self.neighbors.values()))

    @cached_property
    def neighbor_counts(self) -> dict[Cell, int]:
        return {cell: len(around) for cell, around in self.neighbors.items()}

    def count_around(self, cells: Sequence[Cell], among: Set[Cell]) -> list[int]:
        """How many neighbours each cell has among those given."""
        if len(cells) + len(among) <= len(self.cells):
            return [sum(map(among.__contains__, self.neighbors[cell])) for cell in cells]
        # Early in a game, it is much quicker to start from the few others.
        counts = self.neighbor_counts.copy()
        for other in counts.keys() - among:
            for cell in self.seen_from[other]:
                counts[cell] -= 1
        return list(map(counts.__getitem__, cells))

    def __reduce__(self) -> tuple[object, ...]:
        return make_grid, (self.width, self.height, self.offsets)


@lru_cache(maxsize=32)
def make_grid(width: int, height: int, offsets: frozenset[tuple[int, int]]) -> Grid:
    cells = tuple(Cell(row, col) for row in range(height) for col in range(width))

    def link(steps: frozenset[tuple[int, int]]) -> Mapping[Cell, tuple[Cell, ...]]:
        ordered = sorted(steps)
        return MappingProxyType(
            {
                cell: tuple(
                    cells[(cell.row + down) * width + cell.col + right]
                    for down, right in ordered
                    if 0 <= cell.row + down < height and 0 <= cell.col + right < width
                )
                for cell in cells
            }
        )

    neighbors = link(offsets)
    mirrored = frozenset((-down, -right) for down, right in offsets)
    seen_from = neighbors if mirrored == offsets else link(mirrored)
    return Grid(width, height, offsets, cells, neighbors, seen_from)
