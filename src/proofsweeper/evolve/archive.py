"""The archive: every candidate of a search, in SQLite.

A candidate is one row, written once and in one statement, and the elites are worked out from the
rows. So a kill loses at most the candidate that was being measured.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from proofsweeper.errors import BadInput, Remedy
from proofsweeper.evolve import rulesweeper
from proofsweeper.evolve.candidate import Attempt, Candidate
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.niches import FIRST_NICHES, NICHES, Niche
from proofsweeper.evolve.score import Fitness, Score
from proofsweeper.formats.files import check_writable
from proofsweeper.game.rules import SETTINGS, Rules

VERSION = 2
"""Version 1 has no table `search`. Its fitness is the spread, and it has other niches."""
APPLICATION = int.from_bytes(b"PfSw")

_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS search AS SELECT '{{fitness}}' AS fitness;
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


class Archive:
    def __init__(self, path: Path, create: Fitness | None = None) -> None:
        """With `create`, an archive that is not there yet is made, for a search by that fitness."""
        self.path, self.fitness, self.niches = path, create or Fitness.DEPTH, NICHES
        if create:
            check_writable(path)
        elif not path.is_file():
            raise BadInput(f"there is no archive {path}", Remedy.START_ARCHIVE)
        self.imported = rulesweeper.is_theirs(path)
        """Whether it is RuleSweeper's, which can be read but not searched."""
        if self.imported:
            if create:
                raise BadInput(f"{path} is JSON, and a search cannot add to it; name another file")
            self.candidates = rulesweeper.read_archive(path)
            return
        with self._connection() as database:
            fitness, rows = self._read(database, bool(create))
        try:
            self.fitness = Fitness(fitness)
            self.candidates = {row[0]: _decode(*row) for row in rows}
            _ = self.elites
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise BadInput(f"the archive {path} is damaged: {error}") from error

    def _read(self, database: sqlite3.Connection, create: bool) -> tuple[Any, list[Any]]:
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or tables):
            if create:
                database.executescript(_SCHEMA.format(fitness=self.fitness))
            return self.fitness, []
        if application != APPLICATION:
            raise BadInput(f"{self.path} is some other program's database, not an archive")
        if version not in (1, VERSION):
            raise BadInput(
                f"the archive {self.path} has version {version}; only 1 and {VERSION} are known"
            )
        rows = database.execute("SELECT * FROM candidates ORDER BY id").fetchall()
        if version == 1:
            self.niches = FIRST_NICHES
            return Fitness.SPREAD, rows
        return database.execute("SELECT max(fitness) FROM search").fetchone()[0], rows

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
            raise BadInput(f"{self.path} has no entry {number}", Remedy.LIST_ARCHIVE)
        if found.rejection and not found.selection:
            trouble = "cannot be played" if self.imported else "was never played"
            raise BadInput(f"candidate {number} {trouble}: {found.rejection}")
        return found

    @property
    def next_id(self) -> int:
        return max(self.candidates, default=0) + 1

    @property
    def shared_seeds(self) -> int | None:
        """How many seeds selected the latest candidate that played them all."""
        selected = [c.selection for c in self.candidates.values() if c.score and c.selection]
        return selected[-1].seeds if selected else None

    @property
    def elites(self) -> dict[Niche, Candidate]:
        """The holder of each niche: the last to be admitted there, since it beat the one before."""
        admitted = (c for c in self.candidates.values() if not c.rejection)
        return dict(sorted({self.niches.place(c.score): c for c in admitted if c.score}.items()))

    @property
    def highlights(self) -> list[Candidate]:
        """The elites, or else every entry of an imported archive."""
        if self.imported:
            return [c for c in self.candidates.values() if not c.rejection]
        return list(self.elites.values())

    def ranked(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """The fittest first."""

        def fitness(c: Candidate) -> float:
            return (
                self.fitness.of(c.score)[0] if c.score else c.published.spread if c.published else 0
            )

        return sorted(candidates, key=fitness, reverse=True)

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
            _settings(genome["settings"]),
            {family: _part(**part) for family, part in genome["parts"].items()},
            genome["adapter"] and _part(**genome["adapter"]),
        ),
        fingerprint,
        rejection,
        selection and Score.from_json(selection),
        score and Score.from_json(score),
        [Attempt(**attempt) for attempt in attempts],
    )


def _settings(stored: dict[str, Any]) -> dict[str, Any]:
    """A setting that is newer than the archive has its default."""
    return Rules().settings() | {key: stored[key] for key in SETTINGS if key in stored}


def _part(source: str, recipe: list[Any]) -> Part:
    return Part.stored(str(source), recipe)
