"""Which cells are nearest to a cell, in king's moves. Ties go in reading order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from proofsweeper.game.cells import Cell


@lru_cache(maxsize=4096)
def square_around(centre: Cell, reach: int, rows: int, cols: int) -> Sequence[Cell]:
    """The cells that are exactly `reach` king's moves away, in reading order."""
    across = range(centre.col - reach, centre.col + reach + 1)
    return [
        Cell(row, col)
        for row in range(max(0, centre.row - reach), min(rows, centre.row + reach + 1))
        for col in (across if abs(row - centre.row) == reach else (across[0], across[-1]))
        if 0 <= col < cols
    ]


def outwards(centre: Cell, rows: int, cols: int) -> Iterator[Cell]:
    """Every other cell, the nearest first."""
    for reach in count(1):
        if not (square := square_around(centre, reach, rows, cols)):
            return
        yield from square


def nearest_first(centre: Cell, cells: Iterable[Cell]) -> list[Cell]:
    """These cells in the order of `outwards`, which is the quicker way if they are few."""
    row, col = centre
    return sorted(cells, key=lambda cell: (max(abs(cell[0] - row), abs(cell[1] - col)), cell))


@lru_cache(maxsize=2)
def nearest_mines(mines: frozenset[Cell], rows: int, cols: int) -> dict[Cell, tuple[int, Cell]]:
    """For every cell, how far its nearest mine is and where. Empty if there is no mine."""
    nearest = {mine: (0, mine) for mine in mines}
    # Each wave keeps its mines' reading order, so the first to arrive wins a tie.
    queue = sorted(mines)
    for cell in queue:
        reach, mine = nearest[cell]
        for other in square_around(cell, 1, rows, cols):
            if other not in nearest:
                nearest[other] = reach + 1, mine
                queue.append(other)
    return nearest
