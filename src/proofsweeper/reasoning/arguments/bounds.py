"""Arithmetic on sets of counts. Bit `n` of one is set if a group of cells may hold `n` mines."""

from collections.abc import Collection
from functools import lru_cache

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Condition


def any_count(size: int) -> int:
    return (2 << size) - 1


@lru_cache(maxsize=1024)
def each_of(counts: int) -> tuple[int, ...]:
    """Its set bits, lowest first."""
    found = []
    while counts:
        found.append((counts & -counts).bit_length() - 1)
        counts &= counts - 1
    return tuple(found)


@lru_cache(maxsize=8192)
def minus(whole: int, part: int, size: int) -> int:
    """What is left for `size` cells, when they and a part make up the whole."""
    left = 0
    for mines in each_of(part):
        left |= whole >> mines
    return left & any_count(size)


@lru_cache(maxsize=8192)
def in_part(counts: int, whole: int, part: int) -> int:
    """What some of a group's cells may hold. `whole` and `part` are numbers of cells."""
    return minus(counts, any_count(whole - part), part)


def plus(first: int, second: int) -> int:
    """For two groups that share no cell."""
    both = 0
    for mines in each_of(first):
        both |= second << mines
    return both


def counts_on(said: Condition, cells: Collection[Cell]) -> int:
    """The numbers of mines that a constraint allows in some of its cells."""
    if not said.coefficients:
        return in_part(said.allowed, len(said.cells), len(cells))
    sums = [1]  # At index `n`, those that can be made with `n` mines in `cells`.
    for cell, step in sorted(said.terms, key=lambda term: term[1]):
        if cell in cells:
            sums = [
                same | fewer << step for same, fewer in zip([*sums, 0], [0, *sums], strict=True)
            ]
        else:
            sums = [each | each << step for each in sums]
    return sum(1 << mines for mines, each in enumerate(sums) if each & said.allowed)
