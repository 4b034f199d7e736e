"""Skill spread: how much further the best skilled agent gets under a rule set than `random`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import permutations
from typing import Any

from proofsweeper.agents.pafg.adapted import find_adapter
from proofsweeper.agents.players import find_player
from proofsweeper.errors import BadInput
from proofsweeper.lab.batch import Batch, Entrant, Row
from proofsweeper.lab.compare import Summary, batch_size, check_entrants
from proofsweeper.lab.stats import Interval, Mean
from proofsweeper.lab.workers import Runner, in_process
from proofsweeper.play.setup import Setup

LUCK, FIXED, ADAPTED = "random", "pafg", "pafg-llm"
AGENTS = (LUCK, FIXED, ADAPTED, "solver")
TAIL = 0.025
"""The chance left out at each end of a 95% interval."""


def line_up(setup: Setup, agents: Sequence[str] | None = None) -> list[str]:
    """Who plays: `random` and the `agents`, or else the usual ones that can play these rules."""
    if agents is None:
        agents = [name for name in AGENTS if name != ADAPTED or find_adapter(setup.rules)]
    if not any(map(_is_skilled, agents)):
        raise BadInput("a spread needs a skilled agent; random and clairvoyant do not count")
    return list(dict.fromkeys([LUCK, *agents]))


def _is_skilled(agent: str) -> bool:
    return agent != LUCK and not find_player(agent).sees_layout


class Spread:
    """How the agents did under one rule set. It keeps sums, never games."""

    def __init__(self, setup: Setup, agents: Sequence[str]) -> None:
        self.setup = setup
        self.summaries = {agent: Summary(Entrant(agent, setup, graded=False)) for agent in agents}
        self.progress = {agent: Mean() for agent in agents}
        self._skilled = list(filter(_is_skilled, agents))
        self._leads: dict[tuple[str, str], Mean] = defaultdict(Mean)

    def add(self, rows: dict[str, Row]) -> None:
        """Take in every agent's game on one seed."""
        for agent, row in rows.items():
            self.summaries[agent].add(row)
            self.progress[agent].add(row.score)
        for first, second in permutations(rows, 2):
            self._leads[first, second].add(rows[first].score - rows[second].score)

    def lead(self, first: str, second: str) -> tuple[float, Interval]:
        """How far one agent's progress is above another's, with its paired 95% interval."""
        lead = self._leads[first, second]
        return lead.value, lead.interval(-1, 1, TAIL)

    @property
    def best(self) -> str:
        return max(self._skilled, key=lambda agent: self.progress[agent].value)

    @property
    def spread(self) -> float:
        return self._leads[self.best, LUCK].value

    @property
    def interval(self) -> Interval:
        """A 95% interval. The best of several may just have been lucky, so they share one tail."""
        leads = [self._leads[agent, LUCK] for agent in self._skilled]
        return Interval(
            max(lead.interval(-1, 1, TAIL / len(leads)).low for lead in leads),
            max(lead.interval(-1, 1, TAIL).high for lead in leads),
        )

    @property
    def lift(self) -> tuple[float, Interval] | None:
        """What the adapter adds to PAFG, if both played."""
        return self.lead(ADAPTED, FIXED) if {ADAPTED, FIXED} <= self.progress.keys() else None

    def progress_interval(self, agent: str) -> Interval:
        return self.progress[agent].interval(0, 1, TAIL)

    def to_json(self) -> dict[str, Any]:
        summaries, lift = self.summaries, self.lift
        return {
            "rules": self.setup.rules.settings(),
            "games": summaries[LUCK].games,
            "spread": self.spread,
            "interval": list(self.interval),
            "best": self.best,
            "lift": lift[0] if lift else None,
            "lift_interval": list(lift[1]) if lift else None,
            "progress": {agent: mean.value for agent, mean in self.progress.items()},
            "progress_interval": {
                agent: list(self.progress_interval(agent)) for agent in summaries
            },
            "win_rate": {agent: s.won / s.games for agent, s in summaries.items()},
            "win_interval": {agent: list(s.interval) for agent, s in summaries.items()},
            "over_budget": {agent: s.over_budget for agent, s in summaries.items()},
        }


def measure_spreads(
    setups: Sequence[Setup],
    seeds: range,
    agents: Sequence[str] | None = None,
    runner: Runner = in_process,
    tick: Callable[[], None] = lambda: None,
) -> list[Spread]:
    """Play each set-up's `line_up` on the same seeds. `tick` is called after each game."""
    spreads = [Spread(setup, line_up(setup, agents)) for setup in setups]
    check_entrants([s.entrant for spread in spreads for s in spread.summaries.values()], seeds)

    # The agents take turns at a few seeds, so that games can be paired and then forgotten.
    def blocks() -> Iterator[tuple[Spread, range]]:
        size, total = batch_size(seeds), seeds.stop - seeds.start
        return ((s, seeds[n : n + size]) for s in spreads for n in range(0, total, size))

    batches = (
        Batch(summary.entrant, block, tuple(summary.entrant.plugins))
        for spread, block in blocks()
        for summary in spread.summaries.values()
    )
    with closing(runner(batches)) as played:
        for spread, _ in blocks():
            columns = [next(played)[1] for _ in spread.summaries]
            for rows in zip(*columns, strict=True):
                spread.add(dict(zip(spread.summaries, rows, strict=True)))
                for _ in rows:
                    tick()
        next(played, None)  # Lets the runner send its workers home.
    return spreads
