"""Finding the few constraints that a contradiction needs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint

T = TypeVar("T")


def denial(cell: Cell, mine: bool) -> Constraint:
    """The opposite of what is to be proved."""
    return Constraint.exactly([cell], int(not mine))


def shrink(items: Sequence[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """A part of `items` that is still `enough` and has none to spare. Earlier ones stay first."""
    kept: list[T] = []
    rest = list(items)
    while not enough(kept):
        # The shortest prefix that is enough ends in an item that is needed.
        low, high = 1, len(rest)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if enough(kept + rest[:middle]) else (middle + 1, high)
        if not rest:
            return list(items)
        kept.append(rest[low - 1])
        del rest[low - 1 :]
    return kept
