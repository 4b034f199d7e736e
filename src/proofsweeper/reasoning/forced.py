"""Which cells are the same in every layout, for those who need proofs and no risks."""

from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.estimate import estimate
from proofsweeper.reasoning.problem import BUDGET, FloatRisks, Forced, Problem

QUICK_COUNT = 1_500
"""The states that a count may visit before a search is tried in its place."""


def forced_cells(problem: Problem, budget: int = BUDGET) -> Forced:
    """For a problem that has a layout. A narrow one is counted, and a wide one searched."""
    if backend.can_search(problem):
        with suppress(BudgetExceeded):
            return _from_count(backend.take_census(problem, QUICK_COUNT))
        if (searched := backend.search_layouts(problem, budget)).complete:
            return searched
    with suppress(BudgetExceeded):
        return _from_count(backend.take_census(problem, budget))
    return _from_count(estimate(problem, budget))


def _from_count(census: FloatRisks | None) -> Forced:
    return Forced(census.settled, census.free_settled, census.complete) if census else Forced({})
