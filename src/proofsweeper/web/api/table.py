"""One game on the page, which a person and any agents play in turns."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from proofsweeper.agents.players import PLAYERS, YOU, Player
from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove, ProofsweeperError, unknown
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move
from proofsweeper.game.presets import Preset
from proofsweeper.game.rules import Rules
from proofsweeper.play import audit, hint
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.wording import NOT_MET, priced, word_audit, word_result
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.web.api import link, pictures
from proofsweeper.web.api.pictures import Json

GESTURES = ("open", "mark", "chord")
NEW_SEEDS = 1_000_000


def offered_agents() -> dict[str, Player]:
    """Not `llm`: a page must not be able to spend its user's key."""
    return {name: player for name, player in PLAYERS.items() if player.build and name != "llm"}


class Table:
    def __init__(self, match: Match, settings: dict[str, str], calls: list[link.Call] | None):
        self.match = match
        self._settings = settings
        self._calls = calls
        """None for a saved game, which a link cannot make again."""
        self._setup = setup = match.referee.setup
        self._seated: dict[tuple[str, bool], Contestant] = {}
        # With a reasoner of its own, advice cannot change the order in which agents find proofs.
        self._adviser = Reasoner(setup.budget, setup.estimate)

    @classmethod
    def from_settings(cls, given: Mapping[str, Any], rule_sets: Mapping[str, Preset]) -> "Table":
        """The game of a link, played as far as the link goes."""
        settings = {key: str(value) for key, value in given.items() if value != ""}
        settings.setdefault("seed", str(secrets.randbelow(NEW_SEEDS)))
        moves = settings.pop("moves", "")
        table = cls(Match(link.read_setup(settings, rule_sets)), settings, [])
        try:
            for call in link.read_calls(moves):
                table._take_turn(call)
        except (BadInput, IllegalMove) as error:
            number = len(table.match.entries) + 1
            raise BadInput(f"move {number} of this link does not play out: {error}") from error
        if first := table.match.referee.fixed_move:
            table._take_turn(link.Call(first, guarded=False))
        return table

    @classmethod
    def from_record(cls, record: Record) -> "Table":
        setup = record.setup
        usual = link.rule_settings(Rules())
        settings = {k: v for k, v in link.rule_settings(setup.rules).items() if v != usual.get(k)}
        settings.update(mines=str(setup.rules.mines), world=str(setup.world), seed=str(setup.seed))
        return cls(Match.resume(record), settings, None)

    def touch(self, gesture: str, name: str, guarded: bool) -> None:
        """A person's click. One that could do nothing does not cost a turn."""
        if gesture not in GESTURES:
            raise unknown("gesture", gesture, GESTURES)
        if move := self._meaning(gesture, self._setup.rules.cell(name)):
            self._take_turn(link.Call(move, guarded))

    def step(self, agent: str, guarded: bool) -> None:
        self._take_turn(link.Call(agent, guarded))

    def heading(self) -> Json:
        """What stays the same all game."""
        setup = self._setup
        return {
            "shape": pictures.shape(setup.rules),
            "settings": self._settings,
            "rules": link.rule_settings(setup.rules),
            "agents": [name for name, player in offered_agents().items() if self._admits(player)],
        }

    def scene(self, seen: int, with_risks: bool) -> Json:
        """The game as it stands, with the turns that follow the first `seen`."""
        referee, world = self.match.referee, self._setup.world
        view, turns = referee.view, list(enumerate(self.match.entries, 1))[seen:]
        return {
            "board": pictures.board(view, self.match.shown_mines),
            "turns": [pictures.turn(number, entry, world) for number, entry in turns],
            "rings": pictures.ripples(view) if len(turns) == 1 else [],
            "result": word_result(referee.result) if view.outcome else None,
            "link": None if self._calls is None else link.write_link(self._settings, self._calls),
            "heat": self._heat() if with_risks and not view.outcome else None,
        }

    def must_guess(self) -> Json:
        return {"text": hint.must_guess(self._advice()), "spot": None}

    def hint(self) -> Json:
        text, cell, clues = hint.hint(self._advice(), self._setup.world.is_random)
        return {"text": text, "spot": pictures.spot(cell, clues) if cell else None}

    def audit(self) -> Json:
        report, world = audit.audit(self.match.record()), self._setup.world
        guesses = [
            {
                "number": number,
                "move": str(line.move),
                "grade": line.grade,
                "risk": priced(line.risk or 0, world),
                "least": priced(line.least_risk or 0, world),
                "hit": line.hit,
                "spot": pictures.spot(line.move.cell),
            }
            for number, line in enumerate(report.lines, 1)
            if line.grade in audit.GUESSES
        ]
        grades = [line.grade for line in report.lines]
        return {"sentences": word_audit(report), "grades": grades, "guesses": guesses}

    def _meaning(self, gesture: str, cell: Cell) -> Move | None:
        view = self.match.referee.view
        if view.outcome:
            return None
        if cell in view.labels:
            chord = Move.chord(cell)
            return chord if gesture != "mark" and view.clicks(chord) else None
        if gesture == "mark":
            return Move.unflag(cell) if cell in view.flags else Move.flag(cell)
        return Move.reveal(cell) if gesture == "open" else None

    def _take_turn(self, call: link.Call) -> None:
        what, guarded = call
        if isinstance(what, Move):
            self.match.play(self._seat(YOU, guarded), what)
        elif what in (agents := offered_agents()):
            self.match.step(self._seat(agents[what], guarded))
        else:
            raise unknown("agent", what, agents)
        if self._calls is not None:
            self._calls.append(call)

    def _seat(self, player: Player, guarded: bool) -> Contestant:
        if (key := (player.name, guarded)) not in self._seated:
            self._seated[key] = self.match.referee.seat(player, guarded)
        return self._seated[key]

    def _admits(self, player: Player) -> bool:
        """Tried at a spare referee, since seating a player may draw on the game's stream."""
        with suppress(ProofsweeperError):
            return bool(Referee(self._setup).seat(player))
        return False

    def _advice(self) -> Analysis:
        view = self.match.referee.view
        if view.outcome:
            raise IllegalMove(f"the game is over ({view.outcome})")
        return self._adviser.analyze(view)

    def _heat(self) -> Json:
        """The move that led here is made, so a count that fails must not fail the request."""
        analysis = self._advice()
        try:
            risks, note = pictures.risks(analysis), pictures.precision(analysis)
        except BudgetExceeded as error:
            return {"risks": {}, "note": f"No risks can be shown: {error}."}
        if not self._setup.world.is_random:
            note += f" They assume a random world [{NOT_MET}]."
        return {"risks": risks, "note": note}
