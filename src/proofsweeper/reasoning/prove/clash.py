"""Saying why a position has no layout."""

from proofsweeper.errors import BudgetExceeded, ImpossiblePosition
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Fact
from proofsweeper.game.evidence.closure import Closure
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.count.counter import fitting_totals
from proofsweeper.reasoning.count.plan import components
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.cores import shrink
from proofsweeper.reasoning.prove.forced import refutes
from proofsweeper.text import listed

MOST_SUSPECTS = 2000


def impossible(evidence: Evidence, budget: int) -> ImpossiblePosition:
    """The error that names the clashing numbers, or else the mine totals that would fit."""
    closure = evidence.closure
    try:
        totals = [] if closure.clash else fitting_totals(Problem.left_by(evidence, {}), budget)
    except BudgetExceeded:
        return ImpossiblePosition("no layout of mines fits this position")
    if totals:
        found = sum(closure.known.values())
        fitting = _ranges([found + total for total in totals])
        return ImpossiblePosition(
            f"no layout fits a mine total of {evidence.mines}: this position needs {fitting}"
        )
    facts = sorted(_clashing(evidence, budget), key=lambda fact: fact.origin.cell or Cell(-1, -1))
    verb = "cannot be satisfied" if len(facts) == 1 else "contradict each other"
    named = listed(dict.fromkeys(map(str, facts)), most=12)
    error = ImpossiblePosition(f"no layout of mines fits: {named} {verb}")
    error.clues = tuple(fact.origin.cell for fact in facts if fact.origin.cell)
    return error


def _clashing(evidence: Evidence, budget: int) -> list[Fact]:
    view = evidence.view
    seen = {cell: cell in view.exploded for cell in view.labels}
    facts = [f._replace(constraint=f.constraint.given(seen)) for f in evidence.closure.facts]

    def clash(some: list[Fact]) -> bool:
        closure = Closure()
        for fact in some:
            closure.add(fact)
        closure.settle()
        return closure.clash or refutes(Problem(tuple(closure.open_ends.values())), budget)

    # Facts that share no cell cannot clash, so one component holds the whole contradiction.
    owner = {fact.constraint: fact for fact in reversed(facts)}
    parts = ([owner[constraint] for constraint in part] for part in components(list(owner)[::-1]))
    guilty = next(filter(clash, parts), facts)
    return shrink(guilty, clash) if len(guilty) <= MOST_SUSPECTS else guilty


def _ranges(totals: list[int]) -> str:
    """`3`, `3 to 7`, or `2, 4 or 6`."""
    if len(totals) > 1 and totals[-1] - totals[0] + 1 == len(totals):
        return f"{totals[0]} to {totals[-1]}"
    if len(totals) > 8:
        return f"one of {len(totals)} totals from {totals[0]} to {totals[-1]}"
    return listed(map(str, totals), joiner="or")
