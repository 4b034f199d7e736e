"""The `--games` file: a line of JSON for each game, from which a stopped run can go on.

Lines are only ever appended, in a fixed order. So whatever a kill leaves is the start of the whole
file, with at worst half a line at its end.
"""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import check_writable
from proofsweeper.game.view import Outcome
from proofsweeper.integrations.model_player import Replies
from proofsweeper.lab.batch import Entrant, Row
from proofsweeper.lab.compare import Games, check_entrants, play_games
from proofsweeper.lab.workers import Runner

VERSION = 1
LONGEST_LINE = 1 << 16


def play_into(path: Path, entrants: Sequence[Entrant], seeds: range, runner: Runner) -> Games:
    """As `play_games`, but games that the file holds are read back, and the rest are added."""
    check_entrants(entrants, seeds)
    check_writable(path)
    run = _fingerprint(entrants, seeds)
    try:
        resumable = path.is_file() or not path.exists()
        with path.open("a+b" if resumable else "wb") as file:
            done = 0
            if resumable:
                _lock(file, path)
                for game in _read(file, path, entrants, seeds, run):
                    done += 1
                    yield game
            with closing(play_games(entrants, seeds, runner, skip=done)) as games:
                for entrant, row in games:
                    file.write(_line(entrant, row, run))
                    yield entrant, row
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


def _fingerprint(entrants: Sequence[Entrant], seeds: range) -> str:
    """Stands for every setting that a line depends on. Stored files rely on it staying as it is."""
    settings: list[object] = [seeds.start, seeds.stop]
    for entrant in entrants:
        agent, setup, guarded = entrant.agent, entrant.setup, entrant.guarded
        sources = [plugin.source for plugin in entrant.plugins]
        layout = setup.layout and [setup.layout.rows(), setup.layout.start]
        reasoning = [setup.budget, setup.estimate]
        board = [setup.rules.changes(), sources, str(setup.world), setup.start, layout]
        settings.append([agent, guarded, *board, *reasoning, *(entrant.model or ())[:2]])
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:16]


def _line(entrant: Entrant, row: Row, run: str) -> bytes:
    fields = {"agent": entrant.agent, "world": str(entrant.setup.world), **row._asdict()}
    if replies := fields.pop("replies"):
        fields["replies"] = replies._asdict()
    return json.dumps(fields | {"version": VERSION, "run": run}).encode() + b"\n"


def _read(
    file: BinaryIO, path: Path, entrants: Sequence[Entrant], seeds: range, run: str
) -> Iterator[tuple[Entrant, Row]]:
    file.seek(0)
    due = ((entrant, seed) for entrant in entrants for seed in seeds)
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
        entrant, seed = next(due, (None, None))
        if entrant and _is_torn(line, entrant):
            file.truncate(file.tell() - len(line))
            return
        try:
            row = _parse(line, run)
            if not entrant or row.seed != seed:
                raise ValueError("its game is out of order")
        except ValueError as error:
            raise BadInput(
                f"{path}, line {number}: {error}; the file is unchanged, so name another"
            ) from error
        yield entrant, row


def _is_torn(line: bytes, entrant: Entrant) -> bool:
    """Whether this is the start of the line that was due, and no more."""
    opening = json.dumps({"agent": entrant.agent, "world": str(entrant.setup.world)})[:-1].encode()
    return not line.endswith(b"\n") and opening.startswith(line[: len(opening)])


def _parse(line: bytes, run: str) -> Row:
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
    replies = Replies._make(map(counts.get, Replies._fields)) if isinstance(counts, dict) else None
    figures = (row.moves, row.guesses, row.overrides, row.score, row.over_budget, *(replies or ()))
    if not all(isinstance(figure, int | float) for figure in figures):
        raise ValueError("its figures are damaged")
    return row._replace(outcome=Outcome(row.outcome), replies=replies)


def _lock(file: BinaryIO, path: Path) -> None:
    """Two runs on one file would double its seeds."""
    if sys.platform != "win32":
        import fcntl  # noqa: PLC0415

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"another run is writing {path}") from None
