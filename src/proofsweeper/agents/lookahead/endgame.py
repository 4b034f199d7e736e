"""The exact search under any rules, which needs every layout that is left."""

from typing import NamedTuple

from proofsweeper.agents.lookahead.table import (
    MOST_SIGHTS,
    is_quick,
    tabulate,
    tabulate_late,
    unsettled,
)
from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.backend import kernel
from proofsweeper.reasoning.dealing import Deal

MOST_CELLS = 64
ANY_CELL = -1


class Reach(NamedTuple):
    layouts: int
    labels: int
    """The most to work out, where they cannot be looked up."""
    budget: int
    rival_budget: int
    """For each other cell that is priced."""


IN_PLAY = Reach(2500, 30_000, 1_000_000, 1_000_000)
PATIENT = Reach(10_000, 100_000, 50_000_000, 10_000_000)


class Endgame:
    def __init__(self, analysis: Analysis, dealt: Deal, reach: Reach) -> None:
        self._analysis, self._dealt, self._reach = analysis, dealt, reach
        self._cells, self.layouts = unsettled(analysis), len(dealt.layouts)
        self._table = tabulate(analysis.view, self._cells, dealt.layouts)
        self.best = self._solve(reach.budget, ANY_CELL)
        """A best cell, and the layouts that it wins. None if the search ran out."""
        self._wins: dict[Cell, int | None] = dict([self.best]) if self.best else {}

    @classmethod
    def of(cls, analysis: Analysis, dealt: Deal, reach: Reach) -> "Endgame | None":
        """None unless the layouts are few, and each gives a cell just one label."""
        view, cells, layouts = analysis.view, unsettled(analysis), dealt.layouts
        clue = view.rules.mechanics.clue
        if clue.by_chance or not dealt.complete or not view.warnings.isdisjoint(cells):
            return None
        too_slow = not is_quick(view.rules) and len(cells) * len(layouts) > reach.labels
        if too_slow or len(cells) > MOST_CELLS:
            return None
        return cls(analysis, dealt, reach)

    @property
    def is_faithful(self) -> bool:
        """Whether the table holds all that play could show, and the aim is to clear the board.

        If not, the search still suggests a move, but its wins are not those of perfect play.
        """
        view, table, layouts = self._analysis.view, self._table, self._dealt.layouts
        rules, kinds = view.rules, view.rules.mechanics
        turns_left = rules.max_moves - len(view.history) - len(view.flags)
        return (
            self._analysis.exact
            and kinds.clue.fixed
            and MOST_SIGHTS not in table.entries
            and kinds.reveal.built_in
            and (kinds.reveal.follows_every_zero or table.tells_openings_by_label)
            and kinds.mine_behavior.is_idle
            and rules.win == Rules.win
            and turns_left >= len(self._cells)
            # A plug-in may draw lots, or heed what is open, whatever it says.
            and (kinds.clue.built_in or table == tabulate_late(rules, self._cells, layouts))
        )

    def wins(self, cell: Cell) -> int | None:
        """If an unsettled cell is opened next. None if the search runs out."""
        if self.best and cell not in self._wins:
            found = self._solve(self._reach.rival_budget, self._cells.index(cell))
            self._wins[cell] = found and found[1]
        return self._wins.get(cell)

    def _solve(self, budget: int, first: int) -> tuple[Cell, int] | None:
        lives = self._analysis.view.lives
        found = kernel.solve_table(self._table.entries, self.layouts, lives, budget, first)
        return found and (self._cells[found[0]], found[1])
