"""One measurement of a rule set, and the figures in it that a search can maximise."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from statistics import fmean
from typing import Any, NamedTuple

from proofsweeper.evolve.thinker import THINKER
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Entrant, Row
from proofsweeper.lab.spread import ADAPTED, DEEP, FIXED, LUCK, SHALLOW, PairedGames, Spread, sum_up
from proofsweeper.lab.stats import Interval, Mean
from proofsweeper.play.setup import Setup

Games = Mapping[str, Sequence[Row]]
"""Each agent's games on the same seeds, in order."""
PLAIN = "plain "
"""Before an agent's name, this stands for its games of plain Minesweeper on the same board."""
FOR_GAIN = (THINKER.name, PLAIN + THINKER.name, PLAIN + SHALLOW)


class Score(NamedTuple):
    """The figures that may be None are not in the first release's archives."""

    spread: float
    interval: Interval
    best: str
    guesses: float
    """The best agent's, for each game."""
    progress: dict[str, float]
    first_seed: int
    seeds: int
    depth: float | None = None
    depth_interval: Interval | None = None
    lift: float | None = None
    lift_interval: Interval | None = None
    forced_guesses: float | None = None
    """`solver`'s, for each game. It guesses only when nothing is proved."""
    within_reach: float | None = None
    """Of `solver`'s proofs that need more than one clue, the share that need only two."""
    thought: float | None = None
    """How much further short arguments lead than single clues. It needs the `FOR_GAIN` games."""
    plain_thought: float | None = None
    gain: float | None = None
    """The first less the second."""
    gain_interval: Interval | None = None

    @classmethod
    def of(cls, games: Games) -> "Score":
        usual = {agent: rows for agent, rows in games.items() if agent not in FOR_GAIN}
        found = spread_of(usual, [agent for agent in usual if agent != SHALLOW], Rules())
        return cls(
            found.spread,
            found.interval,
            found.best,
            found.results[found.best].guesses,
            found.progress,
            found.seeds.start,
            len(found.seeds),
            found.depth,
            found.depth_interval,
            found.lift,
            found.lift_interval,
            found.results[DEEP].guesses,
            _within_reach(found),
            *(_gain(games) if THINKER.name in games else (None, None, None, None)),
        )

    @classmethod
    def from_json(cls, figures: Mapping[str, Any]) -> "Score":
        intervals = {k: Interval(*v) for k, v in figures.items() if k.endswith("interval") and v}
        return cls(**{**figures, **intervals})


def _gain(games: Games) -> tuple[float, float, float, Interval]:
    def thought(rules: str) -> list[float]:
        pairs = zip(games[rules + THINKER.name], games[rules + SHALLOW], strict=True)
        return [thinking.progress - routine.progress for thinking, routine in pairs]

    own, plain, gain = thought(""), thought(PLAIN), Mean()
    for here, there in zip(own, plain, strict=True):
        gain.add(here - there)
    return fmean(own), fmean(plain), gain.value, gain.interval(-2, 2)


def _within_reach(found: Spread) -> float:
    beyond_one_clue = sum(share for level, share in found.levels.items() if level > 1)
    return found.levels[2] / beyond_one_clue if beyond_one_clue else 1.0


def pair(games: Games) -> PairedGames:
    paired = PairedGames(Entrant(agent, Setup()) for agent in games)
    paired.add(games.values())
    return paired


def spread_of(games: Games, line_up: Sequence[str], rules: Rules) -> Spread:
    seeds = range(games[LUCK][0].seed, games[LUCK][-1].seed + 1)
    return sum_up(pair(games), line_up, rules, seeds)


class Fitness(StrEnum):
    GAIN = "gain"
    DEPTH = "depth"
    SPREAD = "spread"
    LIFT = "lift"

    @property
    def least(self) -> float:
        """What a rule set must reach to be kept at all."""
        return 0.10 if self is Fitness.SPREAD else 0.05

    @property
    def agents(self) -> list[str]:
        """Who must play to measure it. `pafg-llm` plays only where it has an adapter."""
        skilled = [DEEP] if self.is_of_proof else [FIXED, ADAPTED, DEEP]
        return [LUCK, *skilled, SHALLOW, *(FOR_GAIN if self is Fitness.GAIN else ())]

    @property
    def is_of_proof(self) -> bool:
        return self in (Fitness.GAIN, Fitness.DEPTH)

    def of(self, score: Score) -> tuple[float, Interval]:
        value, interval = {
            Fitness.GAIN: (score.gain, score.gain_interval),
            Fitness.DEPTH: (score.depth, score.depth_interval),
            Fitness.SPREAD: (score.spread, score.interval),
            Fitness.LIFT: (score.lift, score.lift_interval),
        }[self]
        return value or 0.0, interval or Interval(0, 0)
