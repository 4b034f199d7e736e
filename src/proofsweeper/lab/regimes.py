"""The regime table: what hidden mines cost, what the gate costs, and what an adversary costs."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from proofsweeper.game.view import Outcome
from proofsweeper.lab.batch import Entrant
from proofsweeper.lab.games import Games, Tick, play_games, summarize
from proofsweeper.lab.stats import Interval, difference, paired_difference
from proofsweeper.lab.summary import Summary
from proofsweeper.lab.workers import runner_for
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World

LINE_UP = (
    ("clairvoyant", "random"),
    ("solver", "random"),
    ("gated", "random"),
    ("solver", "adversarial"),
    ("gated", "adversarial"),
)
COSTS = (("hidden mines", 0, 1), ("the gate", 1, 2), ("an adversary", 2, 4))
"""Each cost, and the two places in the line-up whose win rates it lies between."""


class Cost(NamedTuple):
    of: str
    between: str
    difference: float
    interval: Interval
    paired_interval: Interval


def regimes(
    setup: Setup,
    seeds: range,
    jobs: int | None = 1,
    cluster: str | None = None,
    on_game: Tick = lambda: None,
) -> tuple[list[Summary], list[Cost]]:
    entrants = [Entrant(agent, replace(setup, world=World(world))) for agent, world in LINE_UP]
    runner = runner_for(entrants, seeds, jobs, cluster)
    wins: dict[tuple[str, str], set[int]] = defaultdict(set)

    def noting_wins() -> Games:
        for entrant, row in play_games(entrants, seeds, runner):
            if row.outcome is Outcome.WON:
                wins[entrant.agent, entrant.setup.world.mode].add(row.seed)
            yield entrant, row

    summaries = summarize(noting_wins(), on_game)
    costs = []
    for name, *places in COSTS:
        first, second = (wins[LINE_UP[place]] for place in places)
        costs.append(
            Cost(
                name,
                " - ".join(" ".join(LINE_UP[place]) for place in places),
                (len(first) - len(second)) / len(seeds),
                difference(len(first), len(second), len(seeds)),
                paired_difference(len(first - second), len(second - first), len(seeds)),
            )
        )
    return summaries, costs
