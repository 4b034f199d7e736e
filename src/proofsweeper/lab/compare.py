"""Playing several entrants on the same seeds, and summing up how each did."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from proofsweeper.agents.players import find_player
from proofsweeper.errors import BadInput
from proofsweeper.game.chance import check_seed
from proofsweeper.game.view import Outcome
from proofsweeper.integrations.model_player import Replies
from proofsweeper.lab.batch import Batch, Entrant, Row
from proofsweeper.lab.stats import Interval, clopper_pearson
from proofsweeper.lab.workers import Runner, in_process
from proofsweeper.play.referee import Referee

Games = Generator[tuple[Entrant, Row], None, None]


@dataclass
class Summary:
    """One entrant's totals. It keeps no rows, so a run of any length fits in memory."""

    entrant: Entrant
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    moves: int = 0
    guesses: int = 0
    overrides: int = 0
    score: float = 0.0
    over_budget: int = 0
    replies: Replies = field(default_factory=Replies)

    def add(self, row: Row) -> None:
        self.outcomes[row.outcome] += 1
        self.moves += row.moves
        self.guesses += row.guesses
        self.overrides += row.overrides
        self.score += row.score
        self.over_budget += row.over_budget
        if row.replies:
            self.replies = self.replies.plus(row.replies)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    @property
    def won(self) -> int:
        return self.outcomes[Outcome.WON]

    @property
    def interval(self) -> Interval:
        return clopper_pearson(self.won, self.games)

    @property
    def regime(self) -> str:
        return find_player(self.entrant.agent).regime

    @property
    def assumption_met(self) -> bool:
        """False for a player that trusts its risks, in a world where they are no true chances."""
        return self.regime != "probabilistic" or self.entrant.setup.world.is_random

    def to_json(self) -> dict[str, Any]:
        return {
            "agent": self.entrant.agent,
            "world": str(self.entrant.setup.world),
            "guarded": self.entrant.guarded or find_player(self.entrant.agent).guarded,
            "regime": self.regime,
            "games": self.games,
            **{outcome.value: self.outcomes[outcome] for outcome in Outcome},
            "over_budget": self.over_budget,
            "moves": self.moves / self.games,
            "score": self.score / self.games,
            "guesses": self.guesses / self.games,
            "overrides": self.overrides,
            "win_rate": self.won / self.games,
            "interval": list(self.interval),
            "assumption_met": self.assumption_met,
            **({"replies": self.replies.to_json()} if self.entrant.model else {}),
        }


def check_entrants(entrants: Sequence[Entrant], seeds: range) -> None:
    """Raise now whatever would stop a game from starting."""
    if not seeds:
        raise BadInput("there must be at least one seed")
    check_seed(seeds[0])
    check_seed(seeds[-1])
    for entrant in entrants:
        if not Referee(entrant.setup).seat(entrant.player, entrant.guarded).agent:
            raise BadInput(f"{entrant.agent!r} is a person; only agents can play many games")


def play_games(
    entrants: Sequence[Entrant], seeds: range, runner: Runner = in_process, skip: int = 0
) -> Games:
    """Every seed of the first entrant, then of the next, and so on, less the first `skip` games."""
    check_entrants(entrants, seeds)
    with closing(runner(_batches(entrants, seeds, skip))) as played:
        for batch, rows in played:
            for row in rows:
                yield batch.entrant, row


def batch_size(seeds: range) -> int:
    return max(1, min(250, (seeds.stop - seeds.start) // 20))


def _batches(entrants: Sequence[Entrant], seeds: range, skip: int) -> Iterator[Batch]:
    total = seeds.stop - seeds.start
    size = batch_size(seeds)
    for place, entrant in enumerate(entrants):
        plugins = tuple(entrant.plugins)
        for first in range(max(0, skip - place * total), total, size):
            yield Batch(entrant, seeds[first : first + size], plugins)


def summarize(games: Games, tick: Callable[[], None] = lambda: None) -> list[Summary]:
    """A summary for each entrant, in order. `tick` is called after each game."""
    summaries: list[Summary] = []
    with closing(games):
        for entrant, row in games:
            if not summaries or summaries[-1].entrant is not entrant:
                summaries.append(Summary(entrant))
            summaries[-1].add(row)
            tick()
    return summaries
