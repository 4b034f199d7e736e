"""Scores, and the map of niches: how far luck gets, by how often skill has to guess."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from proofsweeper.lab.spread import LUCK, Spread
from proofsweeper.lab.stats import Interval

LUCK_EDGES = (0.20, 0.35, 0.55)
GUESS_EDGES = (0.5, 1.5, 3.0)


class Niche(NamedTuple):
    luck: int
    guesses: int

    def __str__(self) -> str:
        return f"luck {bands(LUCK_EDGES)[self.luck]}, guesses {bands(GUESS_EDGES)[self.guesses]}"


def bands(edges: Sequence[float]) -> list[str]:
    inner = [f"{low:g}-{high:g}" for low, high in pairwise(edges)]
    return [f"<{edges[0]:g}", *inner, f"{edges[-1]:g}+"]


class Score(NamedTuple):
    """One measurement of a rule set."""

    spread: float
    interval: Interval
    best: str
    guesses: float
    """The best agent's, for each game."""
    progress: dict[str, float]
    first_seed: int
    seeds: int

    @classmethod
    def of(cls, spread: Spread, seeds: range) -> "Score":
        best = spread.best
        guesses, progress = spread.results[best].guesses, spread.progress
        return cls(spread.spread, spread.interval, best, guesses, progress, seeds.start, len(seeds))

    @property
    def niche(self) -> Niche:
        luck = bisect_right(LUCK_EDGES, self.progress[LUCK])
        return Niche(luck, bisect_right(GUESS_EDGES, self.guesses))
