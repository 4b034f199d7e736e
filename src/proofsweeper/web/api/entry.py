"""The one entry point, JSON in and JSON out, that the server and the Pyodide worker both call.

A request names presets, settings, players and cells. It can never name a file or code.
"""

import json
import secrets
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from proofsweeper.errors import BadInput, ProofsweeperError, unknown
from proofsweeper.formats.files import decode
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.known import Content, holds, parse_board, refuse_others
from proofsweeper.game.presets import PRESETS, Preset, adjust
from proofsweeper.game.rules import Rules
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.web.api.advice import explain
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.session import WebSession
from proofsweeper.web.api.upload import file_in

if TYPE_CHECKING:
    from proofsweeper.web.api import analyser, catalog, demo, paper, practice, review
else:

    class _Screen:
        """A module that is imported when it is first used, so that a game starts without it."""

        def __init__(self, name: str) -> None:
            self._name = f"{__package__}.{name}"

        def __getattr__(self, name: str) -> object:
            return getattr(import_module(self._name), name)

    analyser, catalog, demo = map(_Screen, ("analyser", "catalog", "demo"))
    paper, practice, review = map(_Screen, ("paper", "practice", "review"))

MOST_GAMES = 32

EntryPoint = Callable[[str], str]


class GameGone(ProofsweeperError):
    """The game was dropped, or its Python has restarted. The page makes it again from its link."""


class Api:
    """Answers requests, one at a time. `rule_sets` are offered after the presets, with any
    `figures` that were measured for them. `packs` are the routes of a site's own, by title.
    """

    def __init__(
        self,
        rule_sets: Mapping[str, Preset] | None = None,
        figures: Mapping[str, Json] | None = None,
        packs: Mapping[str, str] | None = None,
    ) -> None:
        self._rule_sets = {**PRESETS, **(rule_sets or {})}
        self._games: dict[str, WebSession] = {}
        """The game that was used longest ago comes first."""
        self._operations: dict[str, Callable[[Fields], Json]] = {
            "catalog": lambda _: catalog.catalog(self._rule_sets, figures or {}, packs or {}),
            "demo": lambda _: demo.recorded_game(),
            "analyze": lambda request: analyser.report(request, self._rule_sets),
            "explain": lambda request: analyser.argument(request, self._rule_sets),
            "read_picture": lambda request: analyser.picture(request, self._rule_sets),
            "position_text": lambda request: analyser.text_in(file_in(request)),
            "holds": lambda request: {"holds": holds(file_in(request))},
            "play_position": lambda request: analyser.saved_game(request, self._rule_sets),
            "pack": lambda request: paper.pack(request, self._rule_sets),
            "paper": lambda request: paper.puzzle(request, self._rule_sets),
            "paper_deal": lambda request: paper.deal(request, self._rule_sets),
            "paper_check": lambda request: paper.check(request, self._rule_sets),
            "paper_hint": lambda request: paper.hint(request, self._rule_sets),
            "new": self._new,
            "load": self._load,
            "move": self._move,
            "step": self._step,
            "undo": self._undo,
            "before": lambda request: self._game(request).board_before(
                request.required("turn", int)
            ),
            "why": lambda request: self._game(request).why(request.required("turn", int)),
            "look": lambda request: _scene(self._game(request), request),
            "hint": lambda request: self._game(request).hint(),
            "hint_steps": lambda request: self._game(request).hint_steps(),
            "must_guess": lambda request: self._game(request).must_guess(),
            "audit": lambda request: review.guesses_of(self._game(request).session.record()),
            "review": lambda request: review.overview(file_in(request)),
            "review_at": lambda request: review.position(
                file_in(request), request.required("move", int)
            ),
            "review_why": lambda request: review.argument(
                file_in(request), request.required("move", int), request.optional("cell", str)
            ),
            "review_graph": lambda request: review.graph(file_in(request)),
            "review_save": lambda request: review.saved_game(
                file_in(request), request.required("turns", int)
            ),
            "review_missed": lambda request: review.missed(file_in(request)),
            "drill": lambda request: practice.question(request, self._rule_sets),
            "drill_answer": lambda request: practice.verdict(request, self._rule_sets),
            "review_example": lambda _: review.example(),
            "save": lambda request: {"text": self._game(request).session.save()},
        }

    def __call__(self, text: str) -> str:
        """The answer to `{"op": NAME, ...}`, or `{"error": CAUSE}`."""
        try:
            request = _parse(text)
            if (name := request.required("op", str)) not in self._operations:
                raise unknown("operation", name, self._operations)
            answer = self._operations[name](request)
        except GameGone as error:
            answer = {"error": str(error), "gone": True}
        except ProofsweeperError as error:
            answer = {"error": explain(error)}
        return json.dumps(answer, separators=(",", ":"))

    def _new(self, request: Fields) -> Json:
        settings = request.required("settings", dict)
        game = WebSession.from_link(settings, self._rule_sets, request.each("played", str))
        return self._keep(game, request)

    def _load(self, request: Fields) -> Json:
        """A saved game, or a level or any other layout that is to be played from its start."""
        if Content.LAYOUT in holds(file := file_in(request)):
            layout, settings, seed = parse_board(file)
            record = Match(Setup(adjust(Rules(), settings), seed or 0, layout=layout)).record()
        else:
            refuse_others(file, Content.GAME)
            record = saved.loads(decode(file))
        rest = request.optional("settings", dict)
        game = WebSession.from_file(record, rest or {}, request.each("played", str))
        return self._keep(game, request)

    def _move(self, request: Fields) -> Json:
        game = self._game(request)
        gesture, cell = request.required("gesture", str), request.required("cell", str)
        game.touch(gesture, cell, bool(request.optional("guarded", bool)))
        return _scene(game, request)

    def _step(self, request: Fields) -> Json:
        game = self._game(request)
        game.step(request.required("agent", str), bool(request.optional("guarded", bool)))
        return _scene(game, request)

    def _undo(self, request: Fields) -> Json:
        game = self._game(request)
        remark = game.undo()
        return _scene(game, request) | {"remark": remark}

    def _keep(self, game: WebSession, request: Fields) -> Json:
        """A tab gives up its last game, so that it never crowds out another tab's."""
        key = secrets.token_urlsafe(12)
        answer = {"game": key, **game.heading(), "scene": _scene(game, request)}
        self._games.pop(request.optional("replaces", str) or "", None)
        self._games[key] = game
        if len(self._games) > MOST_GAMES:
            del self._games[next(iter(self._games))]
        return answer

    def _game(self, request: Fields) -> WebSession:
        if (key := request.required("game", str)) not in self._games:
            raise GameGone("this game is no longer kept")
        game = self._games[key] = self._games.pop(key)
        return game


def _parse(text: str) -> Fields:
    try:
        return Fields(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"a request must be a JSON object: {error}") from error


def _scene(game: WebSession, request: Fields) -> Json:
    return game.scene(request.optional("seen", int) or 0, bool(request.optional("risks", bool)))
