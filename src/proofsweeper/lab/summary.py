"""Summing up how one entrant did."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from proofsweeper.agents.players import PLAYERS
from proofsweeper.game.view import Outcome
from proofsweeper.lab.batch import Entrant, Row
from proofsweeper.lab.stats import Interval, Mean, clopper_pearson
from proofsweeper.models.replies import Replies


@dataclass(frozen=True)
class Summary:
    """How one agent did in one world. `moves`, `guesses` and `progress` are means for a game."""

    agent: str
    world: str
    guarded: bool
    regime: str
    assumption_met: bool
    """False for a player that trusts its risks, in a world where they are no true chances."""
    won: int
    lost: int
    cut: int
    over_budget: int
    """How many of the games that were cut ran out of budget."""
    moves: float
    guesses: float
    overrides: int
    progress: float
    progress_interval: Interval
    model: str | None = None
    replies: Replies | None = None
    """What that model proposed."""

    @property
    def label(self) -> str:
        """Its name in a table, which says so if it was put behind the gate."""
        always_guarded = self.agent in PLAYERS and PLAYERS[self.agent].guarded
        return f"{self.agent} (guarded)" if self.guarded and not always_guarded else self.agent

    @property
    def games(self) -> int:
        return self.won + self.lost + self.cut

    @property
    def win_rate(self) -> float:
        return self.won / self.games

    @property
    def interval(self) -> Interval:
        """The exact 95% interval of the win rate."""
        return clopper_pearson(self.won, self.games)

    def to_json(self) -> dict[str, Any]:
        counts = ("games", "won", "lost", "cut", "over_budget", "moves")
        return {
            **{key: getattr(self, key) for key in ("agent", "world", "guarded", "regime", *counts)},
            "score": self.progress,
            "guesses": self.guesses,
            "overrides": self.overrides,
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "assumption_met": self.assumption_met,
            **({"model": self.model, "replies": self.replies.to_json()} if self.replies else {}),
        }


@dataclass
class Totals:
    """One entrant's sums so far. It keeps no rows, so a run of any length fits in memory."""

    entrant: Entrant
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    moves: int = 0
    guesses: int = 0
    overrides: int = 0
    over_budget: int = 0
    progress: Mean = field(default_factory=Mean)
    levels: Counter[int] = field(default_factory=Counter)
    replies: Replies = field(default_factory=Replies)

    def add(self, row: Row) -> None:
        if row.replies:
            self.replies = self.replies.plus(row.replies)
            if row.replies.refused:
                return
        self.outcomes[row.outcome] += 1
        self.moves += row.moves
        self.guesses += row.guesses
        self.overrides += row.overrides
        self.over_budget += row.over_budget
        self.progress.add(row.progress)
        self.levels.update(dict(enumerate(row.levels, 1)))

    def summary(self) -> Summary:
        entrant, games = self.entrant, self.progress.count
        if entrant.model and not games:
            raise entrant.model.nothing_to_score()
        player, world = entrant.player, entrant.setup.world
        return Summary(
            agent=entrant.agent,
            world=str(world),
            guarded=entrant.guarded or player.guarded,
            regime=player.regime,
            assumption_met=player.regime != "probabilistic" or world.is_random,
            won=self.outcomes[Outcome.WON],
            lost=self.outcomes[Outcome.LOST],
            cut=self.outcomes[Outcome.CUT],
            over_budget=self.over_budget,
            moves=self.moves / games,
            guesses=self.guesses / games,
            overrides=self.overrides,
            progress=self.progress.value,
            progress_interval=self.progress.interval(0, 1),
            model=entrant.model.endpoint.model if entrant.model else None,
            replies=self.replies if entrant.model else None,
        )
