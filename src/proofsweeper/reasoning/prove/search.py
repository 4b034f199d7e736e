"""Looking for a counter-example: a cell is proved if assuming the opposite leaves no layout.

Leaving constraints out can only add layouts, so a proof from a few of them holds for all.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint
from proofsweeper.reasoning.backend import price
from proofsweeper.reasoning.count.plan import by_cell, reach
from proofsweeper.reasoning.problem import Problem

T = TypeVar("T")

WINDOWS = (8, 24, 72)
MOST_MISSES = 3


def refutes(problem: Problem, budget: int) -> bool:
    """Whether the problem surely has no layout. Out of budget, it is not sure."""
    try:
        return price(problem, budget) is None
    except BudgetExceeded:
        return False


def denial(cell: Cell, mine: bool) -> Constraint:
    """The opposite of what is to be proved."""
    return Constraint.exactly([cell], int(not mine))


def confirm(problem: Problem, suspects: Mapping[Cell, bool], budget: int) -> dict[Cell, bool]:
    """Those of the suspects that the constraints near them prove, trying the safe ones first."""
    constraints, touching = problem.constraints, by_cell(problem.constraints)
    proved: dict[Cell, bool] = {}
    misses = [0, 0]
    for cell, mine in sorted(suspects.items(), key=lambda suspect: suspect[1]):
        if misses[mine] < MOST_MISSES:
            near = islice(reach(constraints, touching, touching[cell]), WINDOWS[-1])
            assumed = {**proved, cell: not mine}
            if _any_window_fails([constraints[index].given(assumed) for index in near], budget):
                proved[cell] = mine
            else:
                misses[mine] += 1
    return proved


def _any_window_fails(nearest_first: list[Constraint], budget: int) -> bool:
    try:
        return any(price(Problem(near), budget) is None for near in windows(nearest_first))
    except BudgetExceeded:
        return False


def windows(nearest_first: Sequence[T]) -> Iterator[tuple[T, ...]]:
    for size in WINDOWS:
        yield tuple(nearest_first[:size])
        if size >= len(nearest_first):
            return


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
