"""The one entry point, JSON in and JSON out, that the server and the Pyodide worker both call.

A request names presets, settings, players and cells. It can never name a file or code.
"""

import base64
import json
import secrets
from collections.abc import Callable, Mapping

from proofsweeper.errors import BadInput, ProofsweeperError, unknown
from proofsweeper.formats.files import decode
from proofsweeper.formats.json_fields import Fields
from proofsweeper.game.presets import PRESETS, Preset
from proofsweeper.play import saved
from proofsweeper.web.api import analyser, catalog, demo
from proofsweeper.web.api.pictures import Json
from proofsweeper.web.api.table import Table

MOST_GAMES = 32

EntryPoint = Callable[[str], str]


class Api:
    """Answers requests, one at a time. `rule_sets` are offered after the presets."""

    def __init__(self, rule_sets: Mapping[str, Preset] | None = None) -> None:
        self._rule_sets = {**PRESETS, **(rule_sets or {})}
        self._tables: dict[str, Table] = {}
        """The game that was used longest ago comes first."""
        self._operations: dict[str, Callable[[Fields], Json]] = {
            "catalog": lambda _: catalog.catalog(self._rule_sets),
            "demo": lambda _: demo.recorded_game(),
            "analyze": _analyze,
            "new": self._new,
            "load": self._load,
            "move": self._move,
            "step": self._step,
            "look": lambda request: _scene(self._table(request), request),
            "hint": lambda request: self._table(request).hint(),
            "must_guess": lambda request: self._table(request).must_guess(),
            "audit": lambda request: self._table(request).audit(),
            "save": lambda request: {"text": saved.dumps(self._table(request).match.record())},
        }

    def __call__(self, text: str) -> str:
        """The answer to `{"op": NAME, ...}`, or `{"error": CAUSE}`."""
        try:
            request = _parse(text)
            if (name := request.required("op", str)) not in self._operations:
                raise unknown("operation", name, self._operations)
            answer = self._operations[name](request)
        except ProofsweeperError as error:
            answer = {"error": str(error)}
        return json.dumps(answer, separators=(",", ":"))

    def _new(self, request: Fields) -> Json:
        settings = request.required("settings", dict)
        return self._keep(Table.from_settings(settings, self._rule_sets), request)

    def _load(self, request: Fields) -> Json:
        return self._keep(Table.from_record(saved.loads(decode(_file(request)))), request)

    def _move(self, request: Fields) -> Json:
        table = self._table(request)
        gesture, cell = request.required("gesture", str), request.required("cell", str)
        table.touch(gesture, cell, bool(request.optional("guarded", bool)))
        return _scene(table, request)

    def _step(self, request: Fields) -> Json:
        table = self._table(request)
        table.step(request.required("agent", str), bool(request.optional("guarded", bool)))
        return _scene(table, request)

    def _keep(self, table: Table, request: Fields) -> Json:
        """A tab gives up its last game, so that it never crowds out another tab's."""
        key = secrets.token_urlsafe(12)
        answer = {"game": key, **table.heading(), "scene": _scene(table, request)}
        self._tables.pop(request.optional("replaces", str) or "", None)
        self._tables[key] = table
        if len(self._tables) > MOST_GAMES:
            del self._tables[next(iter(self._tables))]
        return answer

    def _table(self, request: Fields) -> Table:
        if (key := request.required("game", str)) not in self._tables:
            raise BadInput("this game is no longer kept; reload the page to go on with it")
        table = self._tables[key] = self._tables.pop(key)
        return table


def _parse(text: str) -> Fields:
    try:
        return Fields(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"a request must be a JSON object: {error}") from error


def _scene(table: Table, request: Fields) -> Json:
    return table.scene(request.optional("seen", int) or 0, bool(request.optional("risks", bool)))


def _analyze(request: Fields) -> Json:
    text = request.optional("text", str)
    return analyser.report(
        _file(request) if text is None else text,
        request.optional("mines", str) or "",
        request.optional("closed", str) or None,
    )


def _file(request: Fields) -> bytes:
    """The content of a file that the user chose. It comes as bytes, for it may be UTF-16."""
    content = request.required("base64", str)
    try:
        return base64.b64decode(content, validate=True)
    except ValueError as error:
        raise BadInput(f"the file did not arrive whole: {error}") from error
