"""Which cells are the same in every layout, for those who need proofs and no risks."""

from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.count.estimate import estimate
from proofsweeper.reasoning.problem import BUDGET, Forced, Prices, Problem

QUICK_COUNT = 1_500
"""The states that a count may visit before a search is tried in its place."""


def forced_cells(problem: Problem, budget: int = BUDGET) -> Forced:
    """For a problem that has a layout. A narrow one is counted, and a wide one searched."""
    if backend.can_search(problem):
        with suppress(BudgetExceeded):
            return _from_count(backend.price(problem, QUICK_COUNT))
        if (searched := backend.search_layouts(problem, budget)).complete:
            return searched
    with suppress(BudgetExceeded):
        return _from_count(backend.price(problem, budget))
    return _from_count(estimate(problem, budget))


def _from_count(prices: Prices | None) -> Forced:
    return Forced(prices.settled, prices.free_settled, prices.complete) if prices else Forced({})
