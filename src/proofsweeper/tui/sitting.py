"""The game on show, whether an agent plays it, a person does, or it comes from a file."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.play.match import Match
from proofsweeper.play.record import Entry, Record
from proofsweeper.play.referee import Contestant, Result


class Scene(NamedTuple):
    """The game between two turns. It can be drawn while another thread plays the next."""

    view: View
    entries: tuple[Entry, ...]
    result: Result
    mines: frozenset[Cell]
    """Empty until the game is over."""


class Sitting:
    def __init__(self, match: Match, source: Contestant | Record) -> None:
        """`source` supplies the moves of `match`, which is new."""
        self.match, self.setup = match, match.referee.setup
        self._source = source
        self._turn: Callable[[], object]
        if isinstance(source, Record):
            self.players, self.person = source.players, None
            self._turn = match.replay(source).__next__
        else:
            self.players, self.person = source.name, None if source.agent else source
            self._turn = lambda: match.step(source)
        self.scene = self._look()

    @property
    def over(self) -> bool:
        if isinstance(self._source, Record):
            return len(self.scene.entries) == len(self._source.entries)
        return self.scene.view.outcome is not None

    @property
    def can_advance(self) -> bool:
        """Whether there is a next turn, and it needs no word from a person."""
        return not self.over and (not self.person or self.match.referee.fixed_move is not None)

    def advance(self) -> None:
        self._turn()
        self.scene = self._look()

    def propose(self, move: Move) -> None:
        """The person's move. An illegal one raises `IllegalMove` and changes nothing."""
        assert self.person
        self.match.play(self.person, move)
        self.scene = self._look()

    def record(self) -> Record:
        """What to save. A turn that was interrupted half way is left out, so the rest plays out."""
        if isinstance(self._source, Record):
            return self._source
        scene = self.scene
        return replace(self.match.record(), entries=scene.entries, outcome=scene.view.outcome)

    def _look(self) -> Scene:
        match = self.match
        return Scene(
            match.referee.view, tuple(match.entries), match.referee.result, match.shown_mines
        )
