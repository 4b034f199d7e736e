"""The map of niches: kinds of game, of each of which the search keeps the best."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from proofsweeper.evolve.score import Score
from proofsweeper.lab.spread import LUCK

Niche = tuple[int, int]
"""A band of each axis, counted from 0."""


class Axis(NamedTuple):
    name: str
    meaning: str
    edges: tuple[float, ...]
    measure: Callable[[Score], float]

    @property
    def bands(self) -> list[str]:
        inner = [f"{low:g}-{high:g}" for low, high in pairwise(self.edges)]
        return [f"<{self.edges[0]:g}", *inner, f"{self.edges[-1]:g}+"]

    def band_of(self, score: Score) -> int:
        return bisect_right(self.edges, self.measure(score))


class NicheMap(NamedTuple):
    across: Axis
    up: Axis

    @property
    def size(self) -> int:
        return len(self.across.bands) * len(self.up.bands)

    def place(self, score: Score) -> Niche:
        return self.across.band_of(score), self.up.band_of(score)

    def describe(self, score: Score) -> str:
        return ", ".join(f"{axis.name} {axis.bands[axis.band_of(score)]}" for axis in self)


NICHES = NicheMap(
    Axis(
        "reach",
        "of the proofs that need several clues, the share that need only two",
        (0.25, 0.5, 0.75),
        lambda score: score.within_reach or 0,
    ),
    Axis("guesses", "forced guesses a game", (0.5, 1.0, 2.0), lambda s: s.forced_guesses or 0),
)
FIRST_NICHES = NicheMap(
    Axis("luck", "random's progress", (0.20, 0.35, 0.55), lambda score: score.progress[LUCK]),
    Axis("guesses", "the best agent's guesses a game", (0.5, 1.5, 3.0), lambda s: s.guesses),
)
"""Those of the first release, whose archives keep them."""
