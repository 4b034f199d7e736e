"""Guesses that no number can help with: coin tosses, and dead cells. Classic rules only.

Whatever is named here is proved. On a board with very many unsettled cells, some may be missed.
"""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import isclose

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.backend import price
from proofsweeper.reasoning.count.plan import by_cell, reach
from proofsweeper.reasoning.problem import Prices, Problem

ENDGAME = 64
"""With more unsettled cells than this, only nearby numbers are consulted, and not the total."""


def tosses(analysis: Analysis) -> list[frozenset[Cell]]:
    """The groups of cells whose mines lie one of two ways, which no number can ever tell apart."""
    if not _applies(analysis):
        return []
    unsettled, found = _Unsettled(analysis), dict[Cell, frozenset[Cell]]()
    for cell in sorted(unsettled.cells):
        if cell not in found and (toss := unsettled.toss(cell)):
            found.update(dict.fromkeys(toss, toss))
    return sorted(set(found.values()), key=min)


def toss_of(analysis: Analysis, cell: Cell) -> frozenset[Cell] | None:
    """The coin toss that a closed cell is part of, if any."""
    is_even = _applies(analysis) and isclose(analysis.chances[cell], 0.5)
    return _Unsettled(analysis).toss(cell) if is_even else None


def dead_cells(analysis: Analysis) -> list[Cell]:
    """The unproved cells that can show only one number, so that to open one tells nothing more."""
    if not _applies(analysis):
        return []
    unsettled = _Unsettled(analysis)
    return sorted(filter(unsettled.is_dead, unsettled.cells))


def _applies(analysis: Analysis) -> bool:
    return analysis.view.is_classic and not analysis.view.unlaid and analysis.exact


MOST_NEAR = 72
"""How many of the nearest constraints are asked what a cell could show."""


class _Unsettled:
    """The closed cells that are not proved, and what is known of them."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, knowledge = analysis, analysis.knowledge
        self.cells = set(analysis.view.closed) - analysis.safe - analysis.mines
        self._problem = Problem.left_by(knowledge.evidence, knowledge.all_proved())
        self._touching = by_cell(self._problem.constraints)
        self._free = self.cells - self._problem.frontier
        self._is_endgame = len(self.cells) <= ENDGAME

    def toss(self, cell: Cell) -> frozenset[Cell] | None:
        """Take all that follows if the cell is a mine, and see whether its reverse looks the same.

        If so, reversing it turns each layout with a mine there into one without. At a risk of
        one half that accounts for all of them.
        """
        analysis = self._analysis
        if not isclose(analysis.chances[cell], 0.5):
            return None
        with suppress(BudgetExceeded):
            if not (prices := self._assuming(Constraint.exactly([cell], 1))):
                return None
            follows = dict(prices.settled)
            if self._is_endgame and prices.free_settled is not None:
                follows.update(dict.fromkeys(self._free - {cell}, prices.free_settled))
            if self._reverse_looks_the_same(follows) and analysis.risk(cell) == Fraction(1, 2):
                return frozenset(follows)
        return None

    def _reverse_looks_the_same(self, mines: dict[Cell, bool]) -> bool:
        """To the mine total, and to every other cell that shows a number or ever could."""
        analysis, change = self._analysis, Counter[Cell]()
        for cell, mine in mines.items():
            for witness in analysis.view.neighbors(cell):
                change[witness] += -1 if mine else 1
        changed = {cell for cell, by in change.items() if by} - analysis.view.exploded
        return 2 * sum(mines.values()) == len(mines) and changed - analysis.mines <= mines.keys()

    def is_dead(self, cell: Cell) -> bool:
        around = sorted(self.cells.intersection(self._analysis.view.neighbors(cell)))
        if not around:
            return True
        if not (self._is_endgame or self._free.isdisjoint(around)):
            return False
        safe, counts = Constraint.exactly([cell], 0), range(len(around) + 1)
        with suppress(BudgetExceeded):
            if prices := self._assuming(safe, Constraint.one_of(around, counts)):
                shown = round(sum(prices.risks[other] for other in around))
                return not self._assuming(safe, Constraint.one_of(around, set(counts) - {shown}))
        return False

    def _assuming(self, *assumed: Constraint) -> Prices | None:
        known, budget = self._problem.constraints, self._analysis.knowledge.budget
        if self._is_endgame:
            whole = Problem.over((*known, *assumed), len(self.cells), self._problem.mines)
            return price(whole, budget)
        first = {index for each in assumed for cell in each.cells for index in self._touching[cell]}
        near = islice(reach(known, self._touching, sorted(first)), MOST_NEAR)
        return price(Problem((*(known[index] for index in near), *assumed)), budget)
