"""Arithmetic on sets of counts. Bit `n` of one is set if a group of cells may hold `n` mines."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Condition


def any_count(size: int) -> int:
    return (2 << size) - 1


def each_of(counts: int) -> Iterator[int]:
    """Its set bits, lowest first."""
    while counts:
        yield (counts & -counts).bit_length() - 1
        counts &= counts - 1


@lru_cache(maxsize=8192)
def minus(whole: int, part: int, size: int) -> int:
    """What is left for `size` cells, when they and a part make up the whole."""
    left = 0
    for mines in each_of(part):
        left |= whole >> mines
    return left & any_count(size)


def plus(first: int, second: int) -> int:
    """For two groups that share no cell."""
    both = 0
    for mines in each_of(first):
        both |= second << mines
    return both


def counts_on(said: Condition, cells: Collection[Cell]) -> int:
    """The numbers of mines that a constraint allows in some of its cells."""
    if not said.coefficients:
        others = len(said.cells) - len(cells)
        return minus(said.allowed, any_count(others), len(cells))
    sums = [1]  # At index `n`, those that can be made with `n` mines in `cells`.
    for cell, step in sorted(said.terms, key=lambda term: term[1]):
        if cell in cells:
            sums = [
                same | fewer << step for same, fewer in zip([*sums, 0], [0, *sums], strict=True)
            ]
        else:
            sums = [each | each << step for each in sums]
    return sum(1 << mines for mines, each in enumerate(sums) if each & said.allowed)
