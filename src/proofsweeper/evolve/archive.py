"""The archive: every candidate of a search, in SQLite.

A candidate is one row, written once and in one statement, and the elites are worked out from the
rows. So a kill loses at most the candidate that was being measured.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.niches import Niche, Score
from proofsweeper.formats.files import check_writable
from proofsweeper.game.rules import Rules
from proofsweeper.lab.stats import Interval

VERSION = 1
APPLICATION = int.from_bytes(b"PfSw")

_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS candidates (
        id INTEGER PRIMARY KEY,
        parent INTEGER REFERENCES candidates,
        change TEXT NOT NULL,
        fingerprint TEXT,
        rejection TEXT,
        genome TEXT NOT NULL,
        selection TEXT NOT NULL,
        score TEXT NOT NULL,
        attempts TEXT NOT NULL
    );
    PRAGMA application_id = {APPLICATION};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Attempt(NamedTuple):
    """Something that a model wrote, and why it was sent back."""

    source: str
    error: str


@dataclass(frozen=True)
class Candidate:
    id: int
    parent: int | None
    change: str
    genome: Genome
    fingerprint: str | None = None
    rejection: str | None = None
    """None if it was admitted."""
    selection: Score | None = None
    """On the seeds that all candidates share. Being chosen by it makes it too high on average."""
    score: Score | None = None
    """On fresh seeds. Every admitted candidate has one."""
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def spread(self) -> float | None:
        return self.score.spread if self.score else None


class Archive:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        if create:
            check_writable(path)
        elif not path.is_file():
            raise BadInput(f"there is no archive {path}; make one with evolve --iterations N")
        with self._connection() as database:
            rows = self._rows(database, create)
        try:
            self.candidates = {row[0]: _decode(*row) for row in rows}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise BadInput(f"the archive {path} is damaged: {error}") from error

    def _rows(self, database: sqlite3.Connection, create: bool) -> list[Any]:
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or tables):
            if create:
                database.executescript(_SCHEMA)
            return []
        if application != APPLICATION:
            raise BadInput(f"{self.path} is some other program's database, not an archive")
        if version != VERSION:
            raise BadInput(
                f"the archive {self.path} has version {version}; only {VERSION} is known"
            )
        return database.execute("SELECT * FROM candidates ORDER BY id").fetchall()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path.absolute(), isolation_level=None)) as database:
                yield database
        except sqlite3.IntegrityError:
            raise BadInput(f"another run is writing {self.path}") from None
        except sqlite3.Error as error:
            raise BadInput(f"cannot use {self.path} as an archive: {error}") from error

    def add(self, candidate: Candidate) -> None:
        with self._connection() as database:
            database.execute(
                "INSERT INTO candidates VALUES (?,?,?,?,?,?,?,?,?)", _encode(candidate)
            )
        self.candidates[candidate.id] = candidate

    def find(self, number: int | str) -> Candidate:
        """A candidate that can be played. It need not have been admitted."""
        found = next((c for c in self.candidates.values() if str(c.id) == str(number)), None)
        if not found:
            raise BadInput(f"{self.path} has no entry {number}; evolve --list shows what it has")
        if not found.selection:
            raise BadInput(f"candidate {number} was never played: {found.rejection}")
        return found

    @property
    def next_id(self) -> int:
        return max(self.candidates, default=0) + 1

    @property
    def elites(self) -> dict[Niche, Candidate]:
        """The holder of each niche: the last to be admitted there, since it beat the one before."""
        admitted = (c for c in self.candidates.values() if not c.rejection)
        return dict(sorted({c.score.niche: c for c in admitted if c.score}.items()))

    def lineage(self, candidate: Candidate) -> list[Candidate]:
        """Its ancestors and itself, the oldest first."""
        line = [candidate]
        while (parent := self.candidates.get(line[0].parent or 0)) and parent.id < line[0].id:
            line.insert(0, parent)
        return line


def _encode(c: Candidate) -> list[object]:
    scores = (score and score._asdict() for score in (c.selection, c.score))
    documents = (asdict(c.genome), *scores, [attempt._asdict() for attempt in c.attempts])
    return [c.id, c.parent, c.change, c.fingerprint, c.rejection, *map(json.dumps, documents)]


def _decode(
    number: int, parent: int | None, change: str, fingerprint: str, rejection: str, *documents: str
) -> Candidate:
    genome, selection, score, attempts = map(json.loads, documents)
    return Candidate(
        number,
        parent,
        change,
        Genome(
            {key: genome["settings"][key] for key in Rules().settings()},
            {family: _part(**part) for family, part in genome["parts"].items()},
            genome["adapter"] and _part(**genome["adapter"]),
        ),
        fingerprint,
        rejection,
        selection and _score(**selection),
        score and _score(**score),
        [Attempt(**attempt) for attempt in attempts],
    )


def _score(interval: list[float], **figures: Any) -> Score:
    return Score(interval=Interval(*interval), **figures)


def _part(source: str, recipe: list[Any]) -> Part:
    return Part(str(source), tuple(recipe))
