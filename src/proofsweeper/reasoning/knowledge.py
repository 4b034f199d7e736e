"""What one player has worked out so far: the evidence, and what counting has added to it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint
from proofsweeper.game.mechanics.clue import CountMines
from proofsweeper.game.view import View
from proofsweeper.reasoning import counter
from proofsweeper.reasoning.backend import take_census
from proofsweeper.reasoning.clash import impossible
from proofsweeper.reasoning.closure import Fact
from proofsweeper.reasoning.estimate import estimate
from proofsweeper.reasoning.evidence import Evidence
from proofsweeper.reasoning.problem import Census, Problem


class Knowledge:
    """Only `decide` and `next_safe` remember what a count proves.

    So drawing a risk map or wording a proof never changes the order of a player's moves.
    """

    def __init__(self, view: View, budget: int, may_estimate: bool | None) -> None:
        self.evidence = Evidence(view)
        self.budget, self._may_estimate = budget, may_estimate
        self._counted: dict[Cell, bool] = {}
        self._counted_safe: set[Cell] = set()
        self._forget_counts()

    def advance(self, view: View) -> None:
        closure = self.evidence.closure
        before = len(closure.facts), len(self.evidence.view.labels)
        for step in view.history[len(self.evidence.view.history) :]:
            self._counted_safe.difference_update(step.opened)
        self.evidence.advance(view)
        if before != (len(closure.facts), len(view.labels)):
            self._forget_counts()

    def _forget_counts(self) -> None:
        self._census: Census | None = None
        self._count: counter.Count | None = None
        self._problem = Problem(())
        self._fresh: dict[Cell, bool] = {}
        if self.evidence.closure.clash:
            raise impossible(self.evidence, self.budget)

    @property
    def census(self) -> Census:
        if not self._census:
            self._problem = self.evidence.problem(self._counted)
            census = self._take_census(self._problem)
            if not census:
                raise impossible(self.evidence, self.budget)
            self._census, self._fresh = census, dict(census.settled)
            if census.free_settled is not None and self._problem.free:
                spoken_for = (self.evidence.closure.known, self._counted, census.risks)
                free = set(self.evidence.view.closed).difference(*spoken_for)
                self._fresh.update(dict.fromkeys(free, census.free_settled))
        return self._census

    def _take_census(self, problem: Problem) -> Census | None:
        rules = self.evidence.view.rules
        if not (self._may_estimate or (self._may_estimate is None and not rules.is_classic)):
            return take_census(problem, self.budget)
        # Plain counts over small neighbourhoods nearly always count exactly, so try that first.
        if rules.mechanics.clue is CountMines and len(rules.offsets) <= 8:
            with suppress(BudgetExceeded):
                return take_census(problem, self.budget // (1 if rules.is_classic else 10))
        return estimate(problem, self.budget)

    @property
    def count(self) -> counter.Count:
        """The same problem as the census's, in whole numbers."""
        _ = self.census
        self._count = self._count or counter.count(self._problem, self.budget)
        if not self._count:
            raise impossible(self.evidence, self.budget)
        return self._count

    def share_with_safe(self, cells: Iterable[Cell]) -> Fraction:
        """The share of the layouts in which all these unproved cells are safe."""
        layouts, problem = self.count.layouts, self._problem
        constraints = (*problem.constraints, Constraint.exactly(cells, 0))
        narrowed = Problem.over(constraints, len(problem.frontier) + problem.free, problem.mines)
        fewer = counter.count(narrowed, self.budget)
        return Fraction(fewer.layouts if fewer else 0, layouts)

    def open_facts(self) -> list[Fact]:
        closure = self.evidence.closure
        return [closure.facts[index] for index in closure.open_ends]

    def all_proved(self) -> dict[Cell, bool]:
        """Every closed cell that is proved: true for a mine."""
        _ = self.census
        closure, labels = self.evidence.closure, self.evidence.view.labels
        proved = {cell: mine for cell, mine in self._counted.items() if cell not in labels}
        proved.update(self._fresh)
        proved.update(dict.fromkeys(closure.safe, False))
        proved.update(dict.fromkeys(closure.mines, True))
        return proved

    def peek(self, cell: Cell) -> bool | None:
        """True for a proved mine, false for a cell proved safe, else None."""
        if (mine := self._recall(cell)) is not None:
            return mine
        _ = self.census
        return self._fresh.get(cell)

    def decide(self, cell: Cell) -> bool | None:
        """As `peek`, but if that takes a count, remember all that it proves."""
        if self._recall(cell) is None:
            self._remember()
        return self._recall(cell)

    def next_safe(self) -> Cell | None:
        simple = self.evidence.closure.safe
        if not (simple or self._counted_safe):
            self._remember()
        return min(simple | self._counted_safe, default=None)

    def _recall(self, cell: Cell) -> bool | None:
        return self.evidence.closure.known.get(cell, self._counted.get(cell))

    def _remember(self) -> None:
        _ = self.census
        self._counted.update(self._fresh)
        self._counted_safe.update(cell for cell, mine in self._fresh.items() if not mine)
