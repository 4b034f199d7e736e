"""Watching over a game with plug-ins. The engine believes the board, and nothing that they say.

Reading a plug-in's source cannot show what it depends on. But the engine has the real layout, so
it gathers the evidence itself, and passes on to the players only what that layout satisfies. A
cell that such facts prove is then so in the real layout, whatever the plug-in does.
"""

from collections.abc import Callable
from typing import TypeVar

from proofsweeper.errors import PluginError
from proofsweeper.game.board import Board, Square
from proofsweeper.game.cells import Cell
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.evidence.trial import tried_interpreter
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.plugins.calling import call
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import BrokenInvariant, Checked, View

T = TypeVar("T")


class PluginMonitor:
    """Without `explains`, views carry no facts. That saves their cost where nobody reasons."""

    def __init__(self, rules: Rules, board: Board, explains: bool) -> None:
        self._rules, self._board = rules, board
        board.counts_are_true = False
        self.interpreter = tried_interpreter(rules) if explains else None
        self._evidence: Evidence | None = None
        self._mines: frozenset[Cell] | None = None

    def note_laid(self) -> None:
        if self._mines is None:
            self._mines = self._board.mines()
            self._evidence = None  # What it holds was gathered with no layout to check it against.

    def run(self, mechanic: Mechanic, code: Callable[[], T]) -> T:
        result = call(type(mechanic), code)
        if not mechanic.built_in:
            self._tidy(mechanic.name)
        return result

    def vouch(self, view: View, before: View) -> View:
        """The view, with what plug-ins have broken and with the facts that can be relied on."""
        mines = self._board.mines()
        view = view.vouched(before.broken | self._broken(view, before, mines), None)
        if not self.interpreter:
            gap = "what the mechanics showed, which this game did not work out"
            return view.vouched(view.broken, Checked((), (0,) * (len(view.history) + 1), (gap,)))

        self.interpreter.layout = None if self._mines is None else mines
        if self._evidence and self._evidence.leads_to(view):
            self._evidence.advance(view)
        else:
            self._evidence = Evidence(view, self.interpreter)
        # A plug-in may have kept hold of the board, and explaining is no time to move a mine.
        self._board.follow_grid()
        self._board.lay(mines)
        found = self._evidence
        doubted = tuple(gap.what for gap in self.interpreter.discredited.values())
        checked = Checked((*found.closure.facts,), (*found.turn_ends,), (*found.gaps,), doubted)
        return view.vouched(view.broken, checked)

    def _broken(self, view: View, before: View, mines: frozenset[Cell]) -> set[BrokenInvariant]:
        if self._mines is None:
            return set()
        old, self._mines = self._mines, mines
        moves_mines = self._rules.mechanics.mine_behavior.moves_mines
        changed = {
            BrokenInvariant.TOTAL: len(mines) != len(old),
            BrokenInvariant.PLACES: mines != old and not moves_mines,
            BrokenInvariant.OPEN: not before.labels.keys() <= view.labels.keys(),
        }
        return set(filter(changed.__getitem__, changed))

    def _tidy(self, culprit: str) -> None:
        board, rules = self._board, self._rules
        try:
            whole = [len(row) for row in board.grid] == [rules.width] * rules.height
        except TypeError:
            whole = False
        if whole:
            board.follow_grid()
        if not (whole and all(isinstance(square, Square) for square in board.squares.values())):
            raise PluginError(f"{culprit} left board.grid without a square for each cell")
        for square in board.squares.values():
            # Nobody sees a flag on an open cell, so no clue may.
            if square.is_revealed:
                square.is_flagged = False
