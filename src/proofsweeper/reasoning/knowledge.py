"""What one player has worked out so far: the evidence, and what counting has added to it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.view import View
from proofsweeper.reasoning.backend import classic_prices, price, suits_classic_engine
from proofsweeper.reasoning.count import counter
from proofsweeper.reasoning.count.estimate import estimate
from proofsweeper.reasoning.problem import BUDGET, Prices, Problem
from proofsweeper.reasoning.prove.clash import impossible

SMALL_BOARD = 64


class Knowledge:
    """No question changes the answer to another about the same view.

    One that `remembers` carries a count's proofs on to later views, if `decide` or `next_safe`
    needed that count. So drawing a risk map never changes the order of a player's moves.
    """

    def __init__(
        self, view: View, budget: int, may_estimate: bool | None, remembers: bool = False
    ) -> None:
        self.evidence = Evidence(view)
        self.budget, self._remembers = budget, remembers
        self.may_estimate = not view.rules.is_classic if may_estimate is None else may_estimate
        self._is_plain = budget == BUDGET and suits_classic_engine(view.rules)
        self._counted: dict[Cell, bool] = {}
        """What the counts of earlier views proved."""
        self._counted_safe: set[Cell] = set()
        """Those of them that are safe, and were closed when they were last looked at."""
        self._count_was_needed = False
        self._forget_counts()

    def advance(self, view: View) -> None:
        evidence, before = self.evidence, self.evidence.view
        if self._count_was_needed and self._remembers:
            self._counted.update(self._fresh)
            self._counted_safe.update(cell for cell, mine in self._fresh.items() if not mine)
        self._count_was_needed = False
        facts = evidence.turn_ends[-1]
        evidence.advance(view)
        if evidence.closure.clash or (
            self._prices
            and (facts, len(before.labels)) != (evidence.turn_ends[-1], len(view.labels))
        ):
            self._forget_counts()

    def _forget_counts(self) -> None:
        self._prices: Prices | None = None
        self._count: counter.ExactCount | None = None
        self._left: Problem | None = None
        self._fresh: dict[Cell, bool] = {}
        if self.evidence.closure.clash:
            raise impossible(self.evidence, self.budget)

    @property
    def _problem(self) -> Problem:
        self._left = self._left or Problem.left_by(self.evidence, self._counted)
        return self._left

    @property
    def prices(self) -> Prices:
        if not self._prices:
            prices = classic_prices(self.evidence.view) if self._is_plain else None
            prices = prices or self._price(self._problem)
            if not prices:
                raise impossible(self.evidence, self.budget)
            self._prices, self._fresh = prices, dict(prices.settled)
            if prices.free_settled is not None and self._problem.free:
                spoken_for = (self.evidence.closure.known, self._counted, prices.risks)
                free = set(self.evidence.view.closed).difference(*spoken_for)
                self._fresh.update(dict.fromkeys(free, prices.free_settled))
        return self._prices

    def _price(self, problem: Problem) -> Prices | None:
        rules = self.evidence.view.rules
        if not self.may_estimate:
            return price(problem, self.budget)
        # Small boards, and plain counts of few neighbours, nearly always count exactly.
        plain = rules.mechanics.clue.is_count and len(rules.offsets) <= 8 and not rules.conditions
        if plain or rules.area <= SMALL_BOARD:
            with suppress(BudgetExceeded):
                return price(problem, self.budget // (1 if rules.is_classic else 10))
        return estimate(problem, self.budget)

    @property
    def count(self) -> counter.ExactCount:
        """The same problem as the prices's, in whole numbers."""
        _ = self.prices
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
        _ = self.prices
        closure, labels = self.evidence.closure, self.evidence.view.labels
        proved = {cell: mine for cell, mine in self._counted.items() if cell not in labels}
        proved.update(self._fresh)
        proved.update(dict.fromkeys(closure.safe, False))
        proved.update(dict.fromkeys(closure.mines, True))
        if (view := self.evidence.view).cropped:
            return {cell: proved[cell] for cell in view.closed if cell in proved}
        return proved

    def peek(self, cell: Cell) -> bool | None:
        """True for a proved mine, false for a cell proved safe, else None."""
        if (mine := self._recall(cell)) is not None:
            return mine
        _ = self.prices
        return self._fresh.get(cell)

    def decide(self, cell: Cell) -> bool | None:
        """As `peek`, for a player who may act on the answer."""
        if (mine := self._recall(cell)) is not None:
            return mine
        return self._needed_count().get(cell)

    def next_safe(self, asked: Iterable[Cell] = ()) -> Cell | None:
        """The first safe cell known, counting only if there is none or an `asked` cell needs it."""
        if self.evidence.view.cropped:
            return min((cell for cell, mine in self.all_proved().items() if not mine), default=None)
        safe = self.evidence.closure.safe
        if self._counted_safe:
            labels = self.evidence.view.labels
            self._counted_safe = {cell for cell in self._counted_safe if cell not in labels}
            safe = safe | self._counted_safe
        if not safe or None in map(self._recall, asked):
            safe = safe.union(cell for cell, mine in self._needed_count().items() if not mine)
        return min(safe) if safe else None

    def _recall(self, cell: Cell) -> bool | None:
        mine = self.evidence.closure.known.get(cell)
        return self._counted.get(cell) if mine is None else mine

    def _needed_count(self) -> dict[Cell, bool]:
        _ = self.prices
        self._count_was_needed = True
        return self._fresh
