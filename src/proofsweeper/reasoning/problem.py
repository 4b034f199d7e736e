"""What the two counters are asked, and what they answer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from proofsweeper.errors import BudgetExceeded, Remedy
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Condition
from proofsweeper.game.evidence.gathering import Evidence

BUDGET = 1_000_000
"""The states that one count may visit: some seconds of work in Python, far less in the kernel."""

ODDS = 5
"""With no mine total to go by, a cell is taken to be safe this many times as often as not."""


class Problem(NamedTuple):
    constraints: tuple[Condition, ...]
    free: int = 0
    """How many more cells there are, which no constraint touches."""
    mines: int | None = None
    """The mines in all these cells together, if that is known."""

    @classmethod
    def over(cls, constraints: Iterable[Condition], cells: int, mines: int | None) -> "Problem":
        """The problem on `cells` cells in all."""
        held = tuple(constraints)
        return cls(held, cells - len(cls(held).frontier), mines)

    @classmethod
    def left_by(cls, evidence: Evidence, also: Mapping[Cell, bool]) -> "Problem":
        """What is left to count, once the closure's cells and these are filled in."""
        closure = evidence.closure
        constraints: Iterable[Condition] = closure.open_ends.values()
        if extra := {cell: mine for cell, mine in also.items() if cell not in closure.known}:
            filled = (
                rest if extra.keys().isdisjoint(rest.cells) else rest.given(extra)
                for rest in constraints
            )
            constraints = (rest for rest in filled if rest.cells or not rest.allowed)
        found, total = len(closure.known_mines) + sum(extra.values()), evidence.mines
        cells = evidence.view.rules.area - len(closure.known) - len(extra)
        problem = cls.over(constraints, cells, None if total is None else total - found)
        # Some of a cropped position's cells are out of sight, so there is no counting the rest.
        return problem._replace(free=0) if evidence.view.cropped else problem

    @property
    def frontier(self) -> set[Cell]:
        return set().union(*[constraint.cells for constraint in self.constraints])


class Prices(NamedTuple):
    """Risks in floating point, and the cells that are the same in every layout counted."""

    risks: Mapping[Cell, float]
    settled: Mapping[Cell, bool]
    """True for a mine. This never comes from a rounded number."""
    free_risk: float
    free_settled: bool | None
    margin: float | None = 0
    """How far off a risk may be. 0 only for an exact count, and None if there is no telling."""


class Runs(NamedTuple):
    """What the independent runs of an estimate found. A cell that was counted exactly has one."""

    weights: Mapping[Cell, Sequence[float]]
    """Each run's share of the weight of all the layouts found."""
    mined: Mapping[Cell, Sequence[float]]
    """The part of that which mines the cell."""
    free_risk: float
    found: bool
    """False if they found no layout. Each cell then has one run, which is only a hunch."""


class Forced(NamedTuple):
    """The cells that are the same in every layout."""

    settled: Mapping[Cell, bool]
    """True for a mine."""
    free_settled: bool | None = None
    """The same for the cells that no constraint touches."""
    complete: bool = True
    """False if work ran out, so that more may follow than was found."""

    def among(self, unknown: Iterable[Cell], problem: Problem) -> dict[Cell, bool]:
        """With the free cells by name, given all the cells of the problem."""
        if self.free_settled is None or not problem.free:
            return dict(self.settled)
        free = set(unknown) - problem.frontier
        return dict.fromkeys(sorted(free), self.free_settled) | dict(self.settled)


class Work:
    """What is left of a budget."""

    def __init__(self, budget: int, widest: int | None = None) -> None:
        self.budget, self.widest = budget, widest
        self.spent = 0

    def visit(self, states: int, cost: int) -> None:
        """The states of one step, each at this cost."""
        if self.widest is not None and states > self.widest:
            raise over_budget(self.budget)
        self.spend(states * cost)

    def spend(self, states: int) -> None:
        self.spent += states
        if self.spent > self.budget:
            raise over_budget(self.budget)


def over_budget(budget: int) -> BudgetExceeded:
    return BudgetExceeded(
        f"an exact count needs more than the budget of {budget:,} states", Remedy.RAISE_BUDGET
    )
