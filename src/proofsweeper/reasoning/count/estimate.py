"""Risks and proofs where an exact count is out of reach."""

from collections.abc import Mapping
from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.problem import Forced, Prices, Problem
from proofsweeper.reasoning.prove import search

BEAM_SHARE = {"kernel": 40, "python": 400}
"""A beam visits about one part in this many of the budget's states."""
LEAST_SEARCH = 500
"""The states that a search for one proof may visit, however narrow the beam."""
FLOOR = 0.001
"""No cell's estimate is nearer than this to certainty, unless it is proved."""


def estimate(problem: Problem, budget: int) -> Prices | None:
    """A count that keeps only the likeliest states. It is exact if it had to drop none.

    If no kept state leads to a layout, the constraints are thinned until one does.
    """
    beam = max(1, budget // BEAM_SHARE[backend.name()])
    thinned = problem
    while not (prices := _beam_prices(thinned, budget, beam)):
        if not thinned.constraints or (thinned is problem and search.refutes(problem, beam)):
            return None
        kept = [c for index, c in enumerate(thinned.constraints) if index % 3]
        thinned = Problem.over(kept, len(thinned.frontier) + thinned.free, problem.mines)
    if prices.complete and thinned is problem:
        return prices

    proved, free_settled, _ = _proofs(problem, prices.settled, budget, beam)
    free_risk = _unsure(prices.free_risk) if free_settled is None else float(free_settled)
    risks = {cell: _unsure(prices.risks.get(cell, prices.free_risk)) for cell in problem.frontier}
    risks.update((cell, float(mine)) for cell, mine in proved.items())
    return Prices(risks, proved, free_risk, free_settled, complete=False)


def _proofs(problem: Problem, suspects: Mapping[Cell, bool], budget: int, beam: int) -> Forced:
    searched = Forced({}, complete=False)
    if backend.can_search(problem):
        searched = backend.search_layouts(problem, budget)
    if searched.complete:
        return searched
    left = {cell: mine for cell, mine in suspects.items() if cell not in searched.settled}
    confirmed = search.confirm(problem, left, max(LEAST_SEARCH, beam // 4))
    return searched._replace(settled={**searched.settled, **confirmed})


def _beam_prices(problem: Problem, budget: int, beam: int) -> Prices | None:
    with suppress(BudgetExceeded):
        return backend.price(problem, budget if problem.constraints else 1, beam)
    return None


def _unsure(risk: float) -> float:
    return FLOOR + risk * (1 - 2 * FLOOR)
