"""Sets of mine patterns over a few cells, for evidence that is more than a count.

A set is one integer, whose bit `p` stands for the pattern in which cell `i` is a mine if bit `i` of
`p` is set. So `&`, `|` and `~` work on every pattern at once.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint

MOST_CELLS = 20
"""Enough for any rank among eight neighbours. A set then takes 128 kB."""


@cache
def _mined(size: int) -> tuple[int, ...]:
    """For each of `size` cells, the patterns in which it is a mine."""
    if not size:
        return ()
    half = 1 << size - 1
    return (*(low | low << half for low in _mined(size - 1)), (1 << half) - 1 << half)


class Patterns:
    """All the ways to fill the cells of `scope` that are not `known` yet."""

    def __init__(self, scope: Iterable[Cell], known: Mapping[Cell, bool]) -> None:
        self._known = known
        self.cells = tuple(sorted({cell for cell in scope if cell not in known}))

    @property
    def every(self) -> int:
        return (1 << (1 << len(self.cells))) - 1

    def with_mine(self, cell: Cell) -> int:
        if cell in self._known:
            return self.every if self._known[cell] else 0
        return _mined(len(self.cells))[self.cells.index(cell)]

    def by_count(self, cells: Iterable[Cell]) -> list[int]:
        """At index `n`, the patterns that put `n` mines in `cells`."""
        counts = [self.every]
        for cell in cells:
            if mined := self.with_mine(cell):
                counts = one_more(counts, mined)
        return counts

    def constraint(self, allowed: int) -> Constraint:
        return self.table(self.cells, allowed)

    @staticmethod
    def table(cells: Sequence[Cell], allowed: int) -> Constraint:
        """The constraint that allows just these patterns of the cells, in the order given."""
        return Constraint(tuple(cells), allowed, (), tuple(1 << i for i in range(len(cells))))


def one_more(counts: list[int], where: int) -> list[int]:
    """Patterns listed by some count, after 1 is added to that count in the patterns `where`."""
    return [
        same ^ same & where | fewer & where
        for same, fewer in zip([*counts, 0], [0, *counts], strict=True)
    ]
