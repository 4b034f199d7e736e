"""The game on show. The terminal and the page both drive it, so they mean the same by a click."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from proofsweeper.agents.players import PLAYERS, YOU, Player, find_player
from proofsweeper.errors import IllegalMove, ProofsweeperError
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.play import saved
from proofsweeper.play.hint import Hint, hint, hint_steps, must_guess, why
from proofsweeper.play.match import Frame, Match
from proofsweeper.play.record import Entry, Record, Undo
from proofsweeper.play.referee import Contestant, Referee, Result
from proofsweeper.play.repeating import Course, linked_course, repeat
from proofsweeper.play.setup import Setup
from proofsweeper.play.wording import word_result
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.text import counted


class Gesture(StrEnum):
    """What a person can do to a cell. The move that it stands for depends on the cell."""

    OPEN = "open"
    MARK = "mark"
    CHORD = "chord"


class Scene(NamedTuple):
    """The game between two turns. It can be drawn while another thread plays the next."""

    view: View
    entries: tuple[Entry, ...]
    undone: tuple[Undo, ...]
    result: Result
    mines: frozenset[Cell]
    """Empty until the game is over."""
    mines_seen_after: int | None = None
    """As in `Record`."""

    @property
    def summary(self) -> str:
        taken_back = f" {counted(len(self.undone), 'move')} taken back." if self.undone else ""
        seen = self.mines_seen_after is not None and self.mines_seen_after < len(self.entries)
        return word_result(self.result) + taken_back + " Played on after a review." * seen


class Session:
    """One game, which a person and any agents may play in turns. `player` has the next turn."""

    def __init__(self, setup: Setup, player: Player | str = YOU, guarded: bool = False) -> None:
        self.setup = setup
        self._match = Match(setup)
        self._seated: dict[tuple[str, bool], Contestant] = {}
        self._watched: Record | None = None
        self._frames: Iterator[Frame] = iter(())
        self._mines_seen_after: int | None = None
        self._hinted: tuple[View | None, int] = None, 0
        """The last position in which a hint was asked for, and how many times."""
        self.hand_to(player, guarded)
        self._look(undone=())

    @classmethod
    def watch(cls, record: Record) -> "Session":
        """A recorded game at its start. `advance` shows the next turn."""
        session = cls(record.setup)
        session._watched, session._frames = record, session._match.replay(record)
        session._mines_seen_after = record.mines_seen_after
        session._look(record.undone)
        return session

    @classmethod
    def resume(cls, record: Record) -> "Session":
        """A recorded game at its end. It goes on as it would have, random streams included."""
        session = cls(record.setup)
        session._play_again(record)
        session._mines_seen_after = record.mines_seen_after
        session._look(record.undone)
        return session

    @property
    def players(self) -> str:
        return self._watched.players if self._watched else self.player.name

    @property
    def is_persons_turn(self) -> bool:
        return self.player.is_person and not self._watched

    @property
    def over(self) -> bool:
        if self._watched:
            return len(self.scene.entries) == len(self._watched.entries)
        return self.scene.view.outcome is not None

    @property
    def can_advance(self) -> bool:
        """Whether there is a next turn, and it needs no word from a person."""
        fixed = self._match.referee.fixed_move is not None
        return not self.over and (fixed or not self.is_persons_turn)

    @property
    def can_undo(self) -> bool:
        """A first click that the set-up fixes would only be made again."""
        return not self._watched and len(self.scene.entries) > (1 if self.setup.start else 0)

    def hand_to(self, player: Player | str, guarded: bool = False) -> None:
        """Raises, and changes nothing, if the player cannot play these rules."""
        found = find_player(player) if isinstance(player, str) else player
        self._seat(self._match.referee, found, guarded)
        self.player, self.guarded = found, guarded

    def advance(self) -> None:
        """Take a turn that is an agent's, the set-up's or the recording's."""
        if self._watched:
            next(self._frames)
        else:
            self._match.step(self._contestant)
        self._look(self.scene.undone)

    def propose(self, move: Move) -> None:
        """The person's move. An illegal one raises `IllegalMove` and changes nothing."""
        self._match.play(self._contestant, move)
        self._look(self.scene.undone)

    def repeat(self, course: Course) -> bool:
        """The player's turn, as it once went. Returns whether it would have gone so anyway."""
        as_asked = repeat(self._match, self._contestant, course)
        self._look(self.scene.undone)
        return as_asked

    def linked_course(self, proposal: Move) -> Course | None:
        return linked_course(self._match.referee, proposal)

    def meaning(self, gesture: Gesture, cell: Cell) -> Move | None:
        """The move that a click stands for. None if it could do nothing, so it costs no turn."""
        view = self.scene.view
        if view.outcome:
            return None
        if cell in view.labels:
            chord = Move.chord(cell)
            # A label that is no count can equal the number of flags by accident.
            offered = view.counts_mines and gesture is not Gesture.MARK
            return chord if offered and view.clicks(chord) else None
        if view.flags_bind and cell in view.flags:
            return None
        if gesture is Gesture.MARK:
            return Move.unflag(cell) if cell in view.flags else Move.flag(cell)
        return Move.reveal(cell) if gesture is Gesture.OPEN else None

    def undo(self) -> Undo:
        """Take back the last turn. The record keeps a mark of it, for the player has seen more."""
        if not self.can_undo:
            raise IllegalMove("there is no move to take back")
        *kept, last = self.scene.entries
        self._play_again(Record(self.setup, self._match.first_layout, tuple(kept), None))
        self.mark_undone(last.move, bool(last.hit))
        return self.scene.undone[-1]

    def mark_undone(self, move: Move, hit: bool) -> None:
        """Note that a move was made from this position, and taken back."""
        standing = len(self._match.entries)
        if self._mines_seen_after is not None:
            self._mines_seen_after = min(self._mines_seen_after, standing)
        marks = (mark._replace(after=min(mark.after, standing)) for mark in self.scene.undone)
        self._look((*marks, Undo(standing, move, hit)))

    def board_before(self, number: int) -> View:
        """What the player saw when making turn `number`, counted from 1. It is only fit to draw."""
        view, earlier = self.scene.view, self.scene.entries[: number - 1]
        if view.broken:
            # A plug-in may have closed cells again, which no step tells of.
            frames = Match(self.setup).replay(self.record())
            return next(islice(frames, number - 1, None)).before.view
        board = View(view.rules, view.given, view.given_flags)
        steps = view.history[: sum(len(entry.played) for entry in earlier)]
        labels = {cell: label for step in steps for cell, label in step.labels.items()}
        if steps:
            board = board.after(steps[-1], {**view.given, **labels}, view.health, None)
        return board.marked(view.markings)

    @property
    def analysis(self) -> Analysis:
        """Of the position as it stands, for advice."""
        view = self.scene.view
        if view.outcome:
            raise IllegalMove(f"the game is over ({view.outcome})")
        return self._match.referee.analysis

    def why(self, cell: Cell) -> Hint:
        return why(self.analysis, cell)

    def hint(self) -> Hint:
        return hint(self.analysis, self.setup.world.is_random)

    def hint_steps(self) -> list[Hint]:
        return hint_steps(self.analysis, self.setup.world.is_random)

    def next_hint(self) -> Hint:
        """On a puzzle or a level, each time of asking gives away one step more."""
        layout, view = self.setup.layout, self.scene.view
        if not (layout and (layout.given or layout.markings)):
            return self.hint()
        self._hinted = view, 1 + (self._hinted[1] if self._hinted[0] is view else 0)
        *shown, step = (steps := self.hint_steps())[: self._hinted[1]]
        more = len(shown) + 1 < len(steps)
        return step._replace(text=f"{step.text} Ask again for more.") if more else step

    def must_guess(self) -> str:
        return must_guess(self.analysis)

    def record(self) -> Record:
        """A turn that was interrupted half way is left out, so that the rest plays out."""
        if self._watched:
            return self._watched
        scene = self.scene
        record = replace(self._match.record(), entries=scene.entries, undone=scene.undone)
        return replace(record, outcome=scene.view.outcome, mines_seen_after=scene.mines_seen_after)

    def save(self) -> str:
        return saved.dumps(self.record())

    @property
    def _contestant(self) -> Contestant:
        return self._seat(self._match.referee, self.player, self.guarded)

    def _seat(self, referee: Referee, player: Player, guarded: bool) -> Contestant:
        if (key := (player.name, guarded or player.guarded)) not in self._seated:
            self._seated[key] = referee.seat(player, guarded)
        return self._seated[key]

    def _play_again(self, record: Record) -> None:
        """The old match stays until the new one is ready, so that an interrupt saves all."""
        match, self._seated = Match(self.setup), {}
        frames = match.replay(record)
        for entry in record.entries:
            if not record.outcome:
                self._ask_again(match.referee, entry)
            next(frames)
        self._match = match

    def _ask_again(self, referee: Referee, entry: Entry) -> None:
        """Bring a built-in agent's memory and random stream to where this turn left them."""
        if entry.player in PLAYERS and not referee.fixed_move:
            with suppress(ProofsweeperError):
                contestant = self._seat(referee, PLAYERS[entry.player], bool(entry.verdict))
                if contestant.agent:
                    contestant.agent(referee.view)
                if contestant.gate:
                    contestant.gate.decide(referee.view, entry.proposal)

    def _look(self, undone: tuple[Undo, ...]) -> None:
        match, referee = self._match, self._match.referee
        self.scene = Scene(
            referee.view,
            tuple(match.entries),
            undone,
            referee.result,
            match.shown_mines,
            self._mines_seen_after,
        )
