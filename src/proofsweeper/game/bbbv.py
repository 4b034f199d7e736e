"""3BV: the fewest reveals that clear a board under the classic rules."""

from collections.abc import Container, Iterator

from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout


def bbbv(layout: Layout, opened: Container[Cell] | None = None) -> int:
    """The board's 3BV, or the part of it that is done once the `opened` cells are open."""
    return sum(opened is None or all(cell in opened for cell in task) for task in _tasks(layout))


def _tasks(layout: Layout) -> Iterator[list[Cell]]:
    """What each of those reveals is for: an area of zeros, or a number that borders none."""
    around, mines = layout.board.grid.neighbors, layout.mines
    safe = [cell for cell in around if cell not in mines]
    zeros = {cell for cell in safe if mines.isdisjoint(around[cell])}
    yield from ([cell] for cell in safe if cell not in zeros and zeros.isdisjoint(around[cell]))
    while zeros:
        area = [zeros.pop()]
        for cell in area:
            joined = zeros.intersection(around[cell])
            zeros -= joined
            area += joined
        yield area
