"""A session as the page asks for it and draws it. Its link can always make it again."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from proofsweeper.agents.players import PLAYERS, YOU, Player
from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove, ProofsweeperError, unknown
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.presets import Preset
from proofsweeper.game.view import Outcome
from proofsweeper.play.hint import Hint
from proofsweeper.play.preflight import check_playable
from proofsweeper.play.record import Record
from proofsweeper.play.referee import Referee
from proofsweeper.play.session import Gesture, Session
from proofsweeper.review.audit import position_before
from proofsweeper.review.verify import Verified, verify
from proofsweeper.web.api import board_json, link, narration, puzzles, why
from proofsweeper.web.api.advice import explain
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.rule_words import explain_rules, tips

NEW_SEEDS = 1_000_000


def offered_agents() -> dict[str, Player]:
    """Not `llm`: a page must not be able to spend its user's key."""
    return {
        name: player
        for name, player in PLAYERS.items()
        if not (player.is_person or player.needs_model)
    }


class WebSession:
    def __init__(self, session: Session, settings: dict[str, str], file: Verified | None = None):
        self.session = session
        self._settings = settings
        self._file = file
        self._is_puzzle = "level" in settings
        self._loaded = file.record.entries if file else ()
        """The file's turns that still stand, worked out again. The link holds what came after."""
        self._spelled_out: set[int] = set()
        """The places of the turns that went otherwise than their player would take them now."""

    @classmethod
    def from_link(
        cls, given: Mapping[str, Any], rule_sets: Mapping[str, Preset], played: Sequence[str] = ()
    ) -> "WebSession":
        """The game that some settings name, played as far as their `moves` go.

        `played` is what the scenes said of the turns. Where the link would go otherwise, it holds.
        """
        settings = {key: str(value) for key, value in given.items() if value != ""}
        settings.setdefault("seed", str(secrets.randbelow(NEW_SEEDS)))
        moves = settings.pop("moves", "")
        if "level" in settings and "board" not in settings:
            settings = puzzles.deal(settings, rule_sets)
        of_game = {k: v for k, v in settings.items() if k not in ("level", "number")}
        setup = link.read_setup(of_game, rule_sets)
        if "level" in settings:
            settings["level"] = str(puzzles.true_level(setup))
        if not moves:
            check_playable(setup)
        game = cls(Session(setup), settings)
        game._follow(moves, played)
        if game.session.setup.start and not game.session.scene.entries:
            game.session.advance()
        return game

    @classmethod
    def from_file(
        cls, record: Record, given: Mapping[str, Any], played: Sequence[str] = ()
    ) -> "WebSession":
        """A saved game. With `turns`, only so many of its turns, and then the link's `moves`."""
        if "turns" in given:
            record = _cut_short(record, link.whole_number("turns", str(given["turns"])))
        setup = record.setup
        settings = link.changed_settings(setup.rules)
        settings.update(world=str(setup.world), seed=str(setup.seed))
        game = cls(Session.resume(record), settings, verify(record))
        game._follow(str(given.get("moves", "")), played)
        return game

    def touch(self, gesture: str, name: str, guarded: bool) -> None:
        if gesture not in list(Gesture):
            raise unknown("gesture", gesture, Gesture)
        if move := self.session.meaning(Gesture(gesture), self.session.setup.rules.cell(name)):
            # The gate would tell a wrong flag from a right one.
            self._play(move, guarded and not (self._is_puzzle and move.action is Action.FLAG))

    def step(self, agent: str, guarded: bool) -> None:
        self.session.hand_to(_agent(agent), guarded)
        self.session.advance()

    def undo(self) -> Json:
        """Returns what to say of it."""
        mark = self.session.undo()
        self._loaded = self._loaded[: mark.after]
        self._spelled_out.discard(mark.after)
        return narration.of_undo(mark)

    def heading(self) -> Json:
        """What stays the same all game, and whether the person last played behind the gate."""
        rules, entries = self.session.setup.rules, self.session.scene.entries
        own = [entry for entry in entries if entry.player == YOU.name]
        return {
            "shape": board_json.shape(rules),
            "caption": layout.markings.caption if (layout := self.session.setup.layout) else (),
            "settings": self._settings,
            "rules": link.rule_settings(rules),
            "agents": [name for name, player in offered_agents().items() if self._admits(player)],
            "explained": explain_rules(rules),
            "tips": tips(rules),
            "grade": puzzles.grade_of(self._settings),
            "objections": narration.of_objections(self._file.objections if self._file else ()),
            "guarded": bool(own and own[-1].verdict),
        }

    def scene(self, seen: int, with_risks: bool) -> Json:
        """The game as it stands, with the turns that follow the first `seen`."""
        scene, world = self.session.scene, self.session.setup.world
        view, entries = scene.view, self._loaded + scene.entries[len(self._loaded) :]
        turns = list(enumerate(entries, 1))[seen:]
        worded = narration.puzzle_turn if self._is_puzzle else narration.turn
        latest = narration.of_latest_in_puzzle if self._is_puzzle else narration.of_latest
        board = board_json.board(view, scene.mines)
        if self._is_puzzle and view.outcome is Outcome.LOST:
            # Undo goes on with it, so a slip must not show the answer.
            board |= {"mines": [], "outcome": None}
        return {
            "board": board,
            "count": len(scene.entries),
            "turns": [worded(number, entry, world) for number, entry in turns],
            "played": [
                str(link.SpelledOut.of(entry)) if number > len(self._loaded) else ""
                for number, entry in turns
            ],
            "undone": [narration.undone(mark) for mark in scene.undone],
            "can_undo": self.session.can_undo,
            "rings": board_json.ripples(view) if len(turns) == 1 else [],
            "remark": latest(entries[-1], scene, world) if turns else None,
            "legend": narration.legend(scene, world),
            "result": scene.summary if view.outcome else None,
            "link": self._link(),
            "heat": self._heat() if with_risks and not view.outcome else None,
        }

    def board_before(self, number: int) -> Json:
        """What the player saw when making this turn."""
        entries = self.session.scene.entries
        if not 1 <= number <= len(entries):
            raise BadInput(f"this game has no move {number}")
        return board_json.board(self.session.board_before(number))

    def must_guess(self) -> Json:
        return narration.remark(self.session.must_guess(), "advice")

    def why(self, number: int) -> Json:
        """The argument for a turn, on the board of that time."""
        record = self.session.record()
        analysis, move = position_before(record, number), record.entries[number - 1].move
        if self._is_puzzle and move.action is Action.FLAG:
            raise BadInput("a puzzle does not say whether a flag is right")
        return why.of_move(analysis, move, record.setup.world)

    def hint(self) -> Json:
        return self._hinted(self.session.hint())

    def hint_steps(self) -> Json:
        return {"steps": list(map(self._hinted, self.session.hint_steps()))}

    def _hinted(self, hint: Hint) -> Json:
        remark = narration.of_hint_step(hint)
        if hint.cell and hint.cards:
            remark["why"] = why.of_hint(self.session.analysis, hint.cell, hint.cards)
        return remark

    def _play(self, move: Move, guarded: bool) -> None:
        self.session.hand_to(YOU, guarded)
        self.session.propose(move)

    def _play_linked(self, move: Move, guarded: bool) -> None:
        try:
            if guarded and (course := self.session.linked_course(move)):
                self._repeat(link.SpelledOut(YOU.name, guarded, course))
            else:
                self._play(move, guarded)
        except IllegalMove:
            if move.action is not Action.CHORD:
                raise
            # The gate of release 0.1 let an unproved chord through, and its links must still open.
            self._play(move, guarded=False)

    def _repeat(self, turn: link.SpelledOut) -> None:
        place = len(self.session.scene.entries)
        self.session.hand_to(YOU if turn.player == YOU.name else _agent(turn.player), turn.guarded)
        if not self.session.repeat(turn.course):
            self._spelled_out.add(place)

    def _follow(self, moves: str, played: Sequence[str]) -> None:
        try:
            for call in link.read_moves(moves):
                place = len(self.session.scene.entries)
                if isinstance(call, link.TakenBack):
                    self.session.mark_undone(call.move, call.hit)
                elif place < len(played):
                    self._repeat(link.SpelledOut.parse(played[place]))
                elif isinstance(call, link.SpelledOut):
                    self._repeat(call)
                elif isinstance(call.what, Move):
                    self._play_linked(call.what, call.guarded)
                else:
                    self.step(call.what, call.guarded)
        except (BadInput, IllegalMove) as error:
            number = len(self.session.scene.entries) + 1
            raise BadInput(f"move {number} of this link does not play out: {error}") from error

    def _link(self) -> str:
        query = {"turns": str(len(self._loaded))} if self._file else dict(self._settings)
        if moves := link.write_moves(self.session.scene, len(self._loaded), self._spelled_out):
            query["moves"] = moves
        return urlencode(query, safe=",:!*")

    def _admits(self, player: Player) -> bool:
        """Tried at a spare referee, since seating a player may draw on the game's stream."""
        with suppress(ProofsweeperError):
            return bool(Referee(self.session.setup).seat(player))
        return False

    def _heat(self) -> Json:
        """The move that led here is made, so a count that fails must not fail the request."""
        analysis, world = self.session.analysis, self.session.setup.world
        try:
            risks, note = board_json.risks(analysis), board_json.precision(analysis)
        except BudgetExceeded as error:
            return {"risks": {}, "note": f"No risks can be shown: {explain(error)}."}
        if not world.is_random:
            note += f" {narration.assumption(world)}"
        return {"risks": risks, "note": note}


def _agent(name: str) -> Player:
    if name not in (agents := offered_agents()):
        raise unknown("agent", name, agents)
    return agents[name]


def _cut_short(record: Record, turns: int) -> Record:
    if turns > len(record.entries):
        raise BadInput(f"this saved game has no move {turns}")
    if record.mines_seen_after is not None:
        record = record.with_mines_seen(turns)
    return replace(
        record,
        entries=record.entries[:turns],
        outcome=record.outcome if turns == len(record.entries) else None,
        undone=tuple(mark for mark in record.undone if mark.after < turns),
    )
