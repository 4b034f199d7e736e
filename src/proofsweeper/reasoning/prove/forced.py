"""Which cells are the same in every layout. Every proof beyond a single constraint comes here."""

from collections.abc import Container
from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.formula import Formula, Searched, formula_of
from proofsweeper.reasoning.problem import BUDGET, Forced, Problem
from proofsweeper.reasoning.prove.search import search

STEPS_PER_STATE = 4
"""A search may take this many steps for each state of the budget."""
FIRST_TURN = 20
"""The first search, and the count after it, get one part in so many of the budget."""
NARROW = 40
"""A problem is narrow if a count visits no more than this many states for each constraint."""


def forced_cells(problem: Problem, budget: int = BUDGET) -> Forced | None:
    """None if there is no layout. A low budget for counts takes no proof away.

    A search is poor at adding up many separate regions to a total, and a count is poor at a wide
    frontier, so the two take turns with more and more work. Either is complete when it finishes,
    so which of them answers never shows.
    """
    budget = max(budget, BUDGET)
    if problem.mines is not None:
        with suppress(BudgetExceeded):
            return _counted(problem, NARROW * (1 + len(problem.constraints)))
    cells, formula = formula_of(problem)
    for work in (budget // FIRST_TURN, budget):
        layout, forced, complete = _search(formula, list(range(formula.cells)), work)
        if complete:
            break
        with suppress(BudgetExceeded):
            return _counted(problem, work)
    if layout is None:
        return None if complete else Forced({}, complete=False)
    settled = {cells[number]: layout[number] for number in forced if number < len(cells)}
    return Forced(settled, layout[-1] if len(cells) in forced else None, complete)


def forced_among(problem: Problem, cells: Container[Cell], budget: int = BUDGET) -> Forced | None:
    """As `forced_cells`, and sooner, where no other cells than these can be forced."""
    frontier, formula = formula_of(problem)
    asked = [number for number, cell in enumerate(frontier) if cell in cells]
    layout, forced, complete = _search(formula, asked, BUDGET // FIRST_TURN)
    if layout is None or not complete:
        return forced_cells(problem, budget)
    return Forced({frontier[number]: layout[number] for number in forced})


def some_layout(problem: Problem, budget: int = BUDGET) -> tuple[set[Cell] | None, bool]:
    """The frontier's mines in a layout that fits, or None; and whether that None can be trusted."""
    cells, formula = formula_of(problem)
    layout, _, complete = _search(formula, [], budget)
    if layout is None:
        return None, complete
    return {cell for cell, mine in zip(cells, layout, strict=False) if mine}, True


def refutes(problem: Problem, budget: int = BUDGET) -> bool:
    """Whether the problem surely has no layout. Out of budget, it is not sure."""
    if problem.mines is not None:
        with suppress(BudgetExceeded):
            return not _counted(problem, NARROW * (1 + len(problem.constraints)))
    return some_layout(problem, budget) == (None, True)


def _search(formula: Formula, asked: list[int], budget: int) -> Searched:
    chosen = backend.search if backend.name() == "kernel" else search
    return chosen(formula, asked, STEPS_PER_STATE * budget)


def _counted(problem: Problem, budget: int) -> Forced | None:
    prices = backend.price(problem, budget)
    return prices and Forced(prices.settled, prices.free_settled)
