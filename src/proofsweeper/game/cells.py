"""Cells, and their spreadsheet names."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.text import listed

MAX_SIDE = 256
MOST_NEIGHBORS = 120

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
