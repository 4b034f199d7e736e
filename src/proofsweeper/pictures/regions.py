"""Cells that touch."""

from collections.abc import Iterable, Iterator

from proofsweeper.game.cells import Cell


def around(cell: Cell) -> list[Cell]:
    """The eight places next to a cell, on the board or not."""
    row, col = cell
    return [Cell(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def regions(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The cells in groups that touch by a side or a corner."""
    left = set(cells)
    for first in sorted(left):
        if first in left:
            left.remove(first)
            region = [first]
            for cell in region:
                found = [other for other in around(cell) if other in left]
                left.difference_update(found)
                region += found
            yield region
