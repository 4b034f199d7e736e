"""All that follows from one view: its evidence, what the prover adds to it, and the prices."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.view import View
from proofsweeper.reasoning.backend import classic_prices, count, price, suits_classic_engine
from proofsweeper.reasoning.count.counter import ExactCount
from proofsweeper.reasoning.count.estimate import RECOUNT, exact_or_estimated
from proofsweeper.reasoning.problem import BUDGET, Forced, Prices, Problem
from proofsweeper.reasoning.prove.clash import impossible
from proofsweeper.reasoning.prove.forced import forced_cells
from proofsweeper.reasoning.prove.prover import Prover


class Knowledge:
    """Each answer depends on the view alone, whatever was asked before, of it or of another."""

    def __init__(self, view: View, budget: int, may_estimate: bool | None) -> None:
        self.evidence = Evidence(view)
        self.budget = budget
        self.may_estimate = not view.is_classic if may_estimate is None else may_estimate
        self._is_plain = budget == BUDGET and suits_classic_engine(view.rules)
        self._is_plain &= view.is_classic and not view.silent
        self._forget()

    def advance(self, view: View) -> None:
        evidence, before = self.evidence, self.evidence.view
        facts = evidence.turn_ends[-1]
        evidence.advance(view)
        if evidence.closure.clash or (
            self._forced
            and (facts, len(before.labels)) != (evidence.turn_ends[-1], len(view.labels))
        ):
            self._forget()

    def _forget(self) -> None:
        self._forced: Forced | None = None
        self._prices: Prices | None = None
        self._count: ExactCount | None = None
        if self.evidence.closure.clash:
            raise impossible(self.evidence, self.budget)

    @property
    def forced(self) -> Forced:
        """The cells that are proved, beyond those that the closure has."""
        if not self._forced:
            if not (forced := self._prove()):
                raise impossible(self.evidence, self.budget)
            self._forced = forced
        return self._forced

    def _prove(self) -> Forced | None:
        evidence, view = self.evidence, self.evidence.view
        # A classic game will want its prices at the next guess, and they show the same cells.
        if self._is_plain and (prices := classic_prices(view)):
            self._prices = prices
            return Forced(prices.settled)
        problem = Problem.left_by(evidence, {})
        unknown = (cell for cell in view.rules.grid.cells if cell not in evidence.closure.known)
        if view.is_classic:
            with suppress(BudgetExceeded):
                self._prices = prices = price(problem, self.budget)
                counted = prices and Forced(prices.settled, prices.free_settled)
                return counted and Forced(counted.among(unknown, problem))
        if not (forced := forced_cells(problem, self.budget)):
            return None
        proved = forced.among(unknown, problem)
        if not forced.complete:
            proved = _with_easy_deductions(evidence, proved)
        return Forced(proved, complete=forced.complete)

    @property
    def _problem(self) -> Problem:
        """What is left once the proved cells are filled in."""
        return Problem.left_by(self.evidence, self.forced.settled)

    @property
    def prices(self) -> Prices:
        """Of the cells that are not proved."""
        _ = self.forced
        self._prices = self._prices or self._price(self._problem)
        if not self._prices:
            raise impossible(self.evidence, self.budget)
        return self._prices

    def _price(self, problem: Problem) -> Prices | None:
        return (exact_or_estimated if self.may_estimate else price)(problem, self.budget)

    @property
    def count(self) -> ExactCount:
        """The same as the prices, in whole numbers."""
        self._count = self._count or count(self._problem, self.budget * RECOUNT)
        if not self._count:
            raise impossible(self.evidence, self.budget)
        return self._count

    def share_with_safe(self, cells: Iterable[Cell], exact: bool) -> Fraction | float:
        """The share of the layouts in which all these unproved cells are safe."""
        problem, share = self._problem, 1.0
        size = len(problem.frontier) + problem.free
        if exact:
            constraints = (*problem.constraints, Constraint.exactly(cells, 0))
            fewer = count(Problem.over(constraints, size, problem.mines), self.budget * RECOUNT)
            return Fraction(fewer.layouts if fewer else 0, self.count.layouts)
        for cell in cells:
            if not (prices := self._price(problem)):
                return 0.0
            share *= 1 - prices.risks.get(cell, prices.free_risk)
            constraints = (*problem.constraints, Constraint.exactly([cell], 0))
            problem = Problem.over(constraints, size, problem.mines)
        return share

    def open_facts(self) -> list[Fact]:
        closure = self.evidence.closure
        return [closure.facts[index] for index in closure.open_ends]

    def all_proved(self) -> dict[Cell, bool]:
        """Every closed cell that is proved: true for a mine."""
        closure, proved = self.evidence.closure, dict(self.forced.settled)
        proved.update(dict.fromkeys(closure.safe, False))
        proved.update(dict.fromkeys(closure.mines, True))
        if (view := self.evidence.view).cropped:
            return {cell: proved[cell] for cell in view.closed if cell in proved}
        return proved

    def proved(self, cell: Cell) -> bool | None:
        """True for a proved mine, false for a cell proved safe, else None."""
        mine = self.evidence.closure.known.get(cell)
        return self.forced.settled.get(cell) if mine is None else mine

    def next_safe(self) -> Cell | None:
        """The first cell that single clues prove safe, or else the first that the prover does."""
        if self.evidence.view.cropped:
            proved: Mapping[Cell, bool] = self.all_proved()
        elif safe := self.evidence.closure.safe:
            return min(safe)
        else:
            proved = self.forced.settled
        return min((cell for cell, mine in proved.items() if not mine), default=None)


def _with_easy_deductions(evidence: Evidence, proved: Mapping[Cell, bool]) -> dict[Cell, bool]:
    """A search that ran out may not have reached a cell that two clues prove."""
    prover = Prover.beyond(evidence)
    prover.take(proved)
    while prover.step(2):
        pass
    return prover.closure.known
