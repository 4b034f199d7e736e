"""One row of an archive."""

from dataclasses import dataclass, field
from typing import NamedTuple

from proofsweeper.evolve.genome import Genome
from proofsweeper.evolve.score import Score


class Published(NamedTuple):
    """What another program measured, with its own agents."""

    spread: float
    games: int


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
    published: Published | None = None
