"""The games file: a line of JSON for each game, from which a stopped run can go on.

Lines are only ever appended, in a fixed order. So whatever a kill leaves is the start of the whole
file, with at worst half a line at its end.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, BinaryIO

from proofsweeper.agents.code_digest import code_digest
from proofsweeper.agents.own import import_agent
from proofsweeper.agents.players import PLAYERS
from proofsweeper.errors import BadInput, Note
from proofsweeper.formats.files import check_writable
from proofsweeper.game.view import Outcome
from proofsweeper.lab.batch import Entrant, Row
from proofsweeper.lab.games import Games, check_entrants, play_games
from proofsweeper.lab.lock import locked
from proofsweeper.lab.workers import Runner
from proofsweeper.models.replies import Replies
from proofsweeper.reasoning import backend

VERSION = 1
LONGEST_LINE = 1 << 16


class GamesFile:
    def __init__(self, path: Path, entrants: Sequence[Entrant], seeds: range) -> None:
        check_entrants(entrants, seeds)
        check_writable(path)
        self._path, self._entrants, self._seeds = path, entrants, seeds
        self._run = _fingerprint(entrants, seeds)
        self._held = 0
        self._backends: set[str | None] = set()
        """Those that played the games held which may rest on estimates."""
        self._outdated: Counter[str] = Counter()
        """By agent, the games held that another edition of it played."""
        self._code = {entrant.agent: _code_of(entrant) for entrant in entrants}
        self._of_unknown_code: set[str] = set()
        self.notes: list[Note] = []

    def play(self, runner: Runner) -> Games:
        """As `play_games`, but games that the file holds are read back, and the rest are added."""
        path, entrants, seeds = self._path, self._entrants, self._seeds
        try:
            with ExitStack() as stack:
                if path.is_file() or not path.exists():
                    stack.enter_context(locked(path))
                    file: BinaryIO = stack.enter_context(path.open("a+b"))
                    yield from self._read(file)
                else:
                    file = stack.enter_context(path.open("wb"))
                self._note_editions()
                if self._held < len(entrants) * len(seeds):
                    self._check_backend()
                games = play_games(entrants, seeds, runner, skip=self._held)
                for entrant, row in stack.enter_context(closing(games)):
                    file.write(_line(entrant, row, self._run, self._code[entrant.agent]))
                    if entrant.model:
                        file.flush()  # Such a game may have taken minutes, and cost money.
                    yield entrant, row
        except BrokenPipeError:
            raise
        except OSError as error:
            raise BadInput(f"cannot write {path}: {error.strerror}") from error

    def _read(self, file: BinaryIO) -> Iterator[tuple[Entrant, Row]]:
        file.seek(0)
        due = ((entrant, seed) for entrant in self._entrants for seed in self._seeds)
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
            entrant, seed = next(due, (None, None))
            if entrant and _is_torn(line, entrant):
                file.truncate(file.tell() - len(line))
                return
            try:
                row, fields = _parse(line, self._run)
                if not entrant or row.seed != seed:
                    raise ValueError("its game is out of order")
                self._check_code(entrant.agent, fields.get("code"))
            except ValueError as error:
                raise BadInput(
                    f"{self._path}, line {number}: {error}; the file is unchanged, so name another"
                ) from error
            self._held += 1
            if _may_estimate(entrant):
                self._backends.add(str(fields["backend"]) if "backend" in fields else None)
            if fields.get("edition", 1) != _edition(entrant):
                self._outdated[entrant.agent] += 1
            yield entrant, row

    def _check_code(self, agent: str, played_by: object) -> None:
        if played_by not in (None, self._code[agent]):
            raise ValueError(f"the code of {agent} has been edited since it played this game")
        if played_by is None and self._code[agent]:
            self._of_unknown_code.add(agent)

    def _note_editions(self) -> None:
        for agent in sorted(self._of_unknown_code):
            self.notes.append(
                Note(
                    f"{self._path} does not say which code of {agent} played its first games; if "
                    "that has been edited since, name another file"
                )
            )
        for agent, games in self._outdated.items():
            due = len(self._seeds) * sum(entrant.agent == agent for entrant in self._entrants)
            self.notes.append(
                Note(
                    f"{games:,} of the {due:,} games of {agent} in {self._path} were played by "
                    f"another edition of it, which made other moves; name another file to measure "
                    "this edition alone"
                )
            )

    def _check_backend(self) -> None:
        """The two back ends give the same exact counts, but not the same estimates."""
        if other := next(iter(self._backends - {None, backend.name()}), None):
            raise BadInput(
                f"{self._path} may hold estimates from the {other:.20} back end, and this one's "
                f"differ; set {backend.VARIABLE}={other:.20} to go on, or name another file"
            )
        if None in self._backends:
            self.notes.append(
                Note(
                    f"{self._path} does not say which back end played its first games; if it was "
                    f"not the {backend.name()} one, it now mixes two kinds of estimate"
                )
            )


def _code_of(entrant: Entrant) -> str | None:
    """A built-in player has an edition instead."""
    if entrant.agent in PLAYERS:
        return None
    agent = entrant.function or entrant.agent
    if isinstance(agent, str):
        return agent if agent in PLAYERS else code_digest(import_agent(agent))
    return code_digest(agent)


def _edition(entrant: Entrant) -> int:
    return PLAYERS[entrant.agent].edition if entrant.agent in PLAYERS else 1


def _may_estimate(entrant: Entrant) -> bool:
    setup = entrant.setup
    return not setup.rules.is_classic if setup.estimate is None else setup.estimate


def _fingerprint(entrants: Sequence[Entrant], seeds: range) -> str:
    """Stands for every setting that a line depends on. Stored files rely on it staying as it is."""
    settings: list[object] = [seeds.start, seeds.stop, *([] if seeds.step == 1 else [seeds.step])]
    for entrant in entrants:
        agent, setup, guarded = entrant.agent, entrant.setup, entrant.guarded
        sources = [plugin.source for plugin in entrant.plugins]
        layout = setup.layout and [setup.layout.rows(), setup.layout.start]
        reasoning = [setup.budget, setup.estimate]
        board = [setup.rules.changes(), sources, str(setup.world), setup.start, layout]
        settings.append([agent, guarded, *board, *reasoning, *_of_model(entrant)])
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:16]


def _of_model(entrant: Entrant) -> list[object]:
    if not entrant.model:
        return []
    endpoint = entrant.model.endpoint
    return [endpoint.url, endpoint.model, *filter(None, [endpoint.sampling, endpoint.template])]


def _line(entrant: Entrant, row: Row, run: str, code: str | None) -> bytes:
    fields = {"agent": entrant.agent, "world": str(entrant.setup.world), **row._asdict()}
    del fields["levels"]
    if replies := fields.pop("replies"):
        fields["replies"] = replies._asdict()
    if _may_estimate(entrant):
        fields["backend"] = backend.name()
    if (edition := _edition(entrant)) > 1:
        fields["edition"] = edition
    if code:
        fields["code"] = code
    return json.dumps(fields | {"version": VERSION, "run": run}).encode() + b"\n"


def _is_torn(line: bytes, entrant: Entrant) -> bool:
    """Whether this is the start of the line that was due, and no more."""
    opening = json.dumps({"agent": entrant.agent, "world": str(entrant.setup.world)})[:-1].encode()
    return not line.endswith(b"\n") and opening.startswith(line[: len(opening)])


def _parse(line: bytes, run: str) -> tuple[Row, dict[str, Any]]:
    """The game, and all that the line says."""
    try:
        fields = json.loads(line)
        version, made_by = fields["version"], fields["run"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("it is not a game that compare wrote") from None
    if version != VERSION:
        raise ValueError(f"it has version {version!r:.20}, and only {VERSION} is known")
    if made_by != run:
        raise ValueError("it was made with other settings (agents, worlds, rules or seeds)")
    row = Row._make(fields.get(name, Row._field_defaults.get(name)) for name in Row._fields)
    counts = fields.get("replies")
    replies = Replies.from_json(counts) if isinstance(counts, dict) else None
    figures = (row.moves, row.guesses, row.overrides, row.score, row.over_budget)
    if not all(isinstance(figure, int | float) for figure in figures):
        raise ValueError("its figures are damaged")
    return row._replace(outcome=Outcome(row.outcome), replies=replies), fields
