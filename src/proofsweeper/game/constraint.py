"""The one language in which mechanics tell the reasoning what a player has learnt."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from proofsweeper.game.cells import Cell


class Constraint(NamedTuple):
    """A condition on a sum, to which each of `cells` adds its stride if it holds a mine.

    With no strides every cell adds 1, so the sum is a number of mines. With strides 1, 2, 4 and so
    on the sum spells out which cells hold them, so any table of patterns fits too.
    """

    cells: tuple[Cell, ...]
    allowed: int
    """Bit `n` is set if the sum may be `n`."""
    weights: tuple[int, ...] = ()
    """How well each sum explains what was seen. Empty if the allowed ones do so equally."""
    strides: tuple[int, ...] = ()

    @classmethod
    def exactly(cls, cells: Iterable[Cell], mines: int) -> "Constraint":
        """These cells hold this many mines."""
        return cls(tuple(cells), 1 << mines)

    @classmethod
    def one_of(cls, cells: Iterable[Cell], counts: Iterable[int]) -> "Constraint":
        """The number of mines in these cells is one of `counts`."""
        return cls(tuple(cells), sum(1 << count for count in set(counts)))

    @classmethod
    def at_least(cls, cells: Iterable[Cell], mines: int) -> "Constraint":
        """These cells hold this many mines or more."""
        held = tuple(cells)
        return cls(held, (2 << len(held)) - 1 >> mines << mines)

    @classmethod
    def weighted(cls, cells: Iterable[Cell], weights: Sequence[int]) -> "Constraint":
        """What was seen has a chance in proportion to `weights[n]` if `n` cells are mines."""
        allowed = sum(1 << count for count, weight in enumerate(weights) if weight)
        return cls(tuple(cells), allowed, tuple(weights))

    @property
    def terms(self) -> Iterable[tuple[Cell, int]]:
        """Each cell with its stride."""
        return zip(self.cells, self.strides or (1,) * len(self.cells), strict=True)

    def weight(self, mines: frozenset[Cell]) -> int:
        """The weight of a whole layout: 0 if this constraint rules it out."""
        total = sum(stride for cell, stride in self.terms if cell in mines)
        if not self.allowed >> total & 1:
            return 0
        return self.weights[total] if self.weights else 1

    def given(self, known: Mapping[Cell, bool]) -> "Constraint":
        """What is left to say once the `known` cells (true for a mine) are filled in."""
        values = list(map(known.get, self.cells))
        cells = tuple([cell for cell, v in zip(self.cells, values, strict=True) if v is None])
        if strides := self.strides:
            filled = sum(compress(strides, values))
            strides = tuple(s for s, v in zip(strides, values, strict=True) if v is None)
            sums = sum(strides) + 1
        else:
            filled, sums = values.count(True), len(cells) + 1
        allowed = self.allowed >> filled & (1 << sums) - 1
        return Constraint(cells, allowed, self.weights[filled : filled + sums], strides)


class Gap(NamedTuple):
    """Something that was seen but is left out. Proofs still hold; risks become estimates."""

    what: str


Finding = Constraint | Gap
