"""Risks that are exact wherever a sweep can reach, and elsewhere estimates with a margin."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from typing import NamedTuple
from zlib import crc32

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Constraint
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.problem import Prices, Problem, Runs


class Effort(NamedTuple):
    """The states that each try may visit, as a multiple of the budget."""

    exact: float
    first: float
    second: float
    """At the most."""


EFFORT = {"kernel": Effort(4, 0.5, 12), "python": Effort(0.1, 0.01, 0.04)}
RECOUNT = 16
"""What has been priced exactly may take this many budgets to count again in whole numbers."""
RUNS = 4
"""For the same work, fewer and wider runs come nearer the truth, but say less of how near."""
LONG = 200
"""A state costs in step with the frontier, so one of over this many cells gets fewer of them."""
JOINED = 5
"""A state that holds which cells are joined costs about this many times as much."""
GOOD_MARGIN = 0.02
USELESS_MARGIN = 0.5
"""Past this a few layouts outweigh all the rest, and a hunch is nearer the truth."""
FLOOR = 0.001
"""No estimate is nearer than this to certainty, and no margin is smaller."""


def exact_or_estimated(problem: Problem, budget: int) -> Prices | None:
    """None if a count shows that no layout fits."""
    with suppress(BudgetExceeded):
        return backend.price(problem, int(budget * EFFORT[backend.name()].exact), wary=True)
    return estimate(problem, budget)


def matching_kernel(budget: int) -> int:
    """The budget at which the back end in use counts exactly what the kernel does at this one."""
    return round(budget * EFFORT["kernel"].exact / EFFORT[backend.name()].exact)


def estimate(problem: Problem, budget: int) -> Prices:
    """From sampled sweeps, and from wider ones if the first leave the margin wide.

    It depends on the problem alone, and not on the order in which its constraints were learnt.
    """
    sums = sorted(_in_order(each) for each in problem.constraints if isinstance(each, Constraint))
    groups = [each for each in problem.constraints if isinstance(each, Connected)]
    problem = problem._replace(constraints=(*sums, *groups))
    seed = crc32(str([(c.cells, hex(c.allowed)) for c in sums]).encode())
    effort = EFFORT[backend.name()]
    best = _pooled(backend.run(problem, int(budget * effort.first), RUNS, seed))
    most = effort.second * LONG / max(LONG, len(best.risks)) / (JOINED if groups else 1)
    if (excess := (best.margin or 1) / GOOD_MARGIN) > 1 and most > effort.first:
        states = budget * min(effort.first * max(2, excess**2), most)
        second = _pooled(backend.run(problem, int(states), RUNS, seed ^ 1))
        best = second if second.margin else best
    return best if best.margin else _pooled(backend.run(problem, 0, 0, seed))


def _in_order(constraint: Constraint) -> Constraint:
    terms = sorted(constraint.terms)
    coefficients = tuple(each for _, each in terms) if constraint.coefficients else ()
    return constraint._replace(cells=tuple(cell for cell, _ in terms), coefficients=coefficients)


def _pooled(runs: Runs) -> Prices:
    risks = {cell: _unsure(sum(runs.mined[cell]) / sum(runs.weights[cell])) for cell in runs.mined}
    errors = (_standard_error(runs.mined[cell], runs.weights[cell]) for cell in risks)
    margin = max(FLOOR, 2 * max(errors, default=0))
    known = runs.found and margin < USELESS_MARGIN
    return Prices(risks, {}, _unsure(runs.free_risk), None, margin if known else None)


def _standard_error(mined: Sequence[float], weights: Sequence[float]) -> float:
    """By the jackknife: how far the risk moves as each run in turn is left out."""
    count = len(weights)
    if count == 1:
        return 0
    risks = []
    for out in range(count):
        if not (weight := sum(weights[:out]) + sum(weights[out + 1 :])):
            return 1
        risks.append((sum(mined[:out]) + sum(mined[out + 1 :])) / weight)
    mean = sum(risks) / count
    return sqrt((count - 1) / count * sum((risk - mean) ** 2 for risk in risks))


def _unsure(risk: float) -> float:
    return min(max(risk, FLOOR), 1 - FLOOR)
