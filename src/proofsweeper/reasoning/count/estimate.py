"""Risks where an exact count is out of reach."""

from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.problem import Prices, Problem

BEAM_SHARE = {"kernel": 40, "python": 400}
"""A beam visits about one part in this many of the budget's states."""
FLOOR = 0.001
"""No cell's estimate is nearer than this to certainty, unless it is proved."""


def estimate(problem: Problem, budget: int) -> Prices | None:
    """A count that keeps only the likeliest states. It is exact if it had to drop none.

    If no kept state leads to a layout, the constraints are thinned until one does.
    """
    beam = max(1, budget // BEAM_SHARE[backend.name()])
    thinned = problem
    while not (prices := _beam_prices(thinned, budget, beam)):
        if not thinned.constraints:
            return None
        kept = [c for index, c in enumerate(thinned.constraints) if index % 3]
        thinned = Problem.over(kept, len(thinned.frontier) + thinned.free, problem.mines)
    if prices.complete and thinned is problem:
        return prices

    risks = {cell: _unsure(prices.risks.get(cell, prices.free_risk)) for cell in problem.frontier}
    return Prices(risks, {}, _unsure(prices.free_risk), None, complete=False)


def _beam_prices(problem: Problem, budget: int, beam: int) -> Prices | None:
    with suppress(BudgetExceeded):
        return backend.price(problem, budget if problem.constraints else 1, beam)
    return None


def _unsure(risk: float) -> float:
    return FLOOR + risk * (1 - 2 * FLOOR)
