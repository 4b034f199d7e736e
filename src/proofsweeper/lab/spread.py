"""How much a rule set rewards skill (its spread), and how much it rewards thinking (its depth)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from proofsweeper.agents.pafg.adapted import find_adapter
from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Batch, Entrant, Row
from proofsweeper.lab.games import Agents, Tick, batch_size, check_entrants, named, seed_range
from proofsweeper.lab.stats import TAIL, Interval, Mean
from proofsweeper.lab.summary import Summary, Totals
from proofsweeper.lab.workers import Runner, runner_for
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.prove.levels import LEVELS

LUCK, FIXED, ADAPTED = "random", "pafg", "pafg-llm"
SHALLOW, DEEP = "rules", "solver"
"""Depth is how much further the second gets than the first, which reads one clue at a time."""
AGENTS = (LUCK, FIXED, ADAPTED, DEEP)


@dataclass(frozen=True)
class Spread:
    """Each figure is a difference in mean progress on the same seeds, with its 95% interval."""

    rules: Rules
    seeds: range
    results: Mapping[str, Summary]
    """Of `random` and the agents that were asked for. Their guesses are not tallied."""
    best: str
    spread: float
    """The best skilled agent, less `random`."""
    interval: Interval
    depth: float
    """`solver`, less `rules`."""
    depth_interval: Interval
    lift: float | None
    """`pafg-llm`, less `pafg`, if both played."""
    lift_interval: Interval | None
    levels: Mapping[int, float]
    """The share of `solver`'s proved reveals at each level: the easiest that was then on offer."""
    plain: "Spread | None" = None
    """The same figures for plain Minesweeper on the same board."""

    @property
    def progress(self) -> dict[str, float]:
        return {agent: result.progress for agent, result in self.results.items()}

    def to_json(self) -> dict[str, Any]:
        results = self.results.items()
        return {
            "rules": self.rules.settings(),
            "games": len(self.seeds),
            **self._headline(),
            "best": self.best,
            "levels": {str(level): share for level, share in self.levels.items()},
            "lift": self.lift,
            "lift_interval": list(self.lift_interval) if self.lift_interval else None,
            "plain": self.plain._headline() if self.plain else None,  # noqa: SLF001
            "progress": self.progress,
            "progress_interval": {agent: list(s.progress_interval) for agent, s in results},
            "win_rate": {agent: s.win_rate for agent, s in results},
            "win_interval": {agent: list(s.interval) for agent, s in results},
            "over_budget": {agent: s.over_budget for agent, s in results},
        }

    def _headline(self) -> dict[str, Any]:
        return {
            "spread": self.spread,
            "interval": list(self.interval),
            "depth": self.depth,
            "depth_interval": list(self.depth_interval),
        }


class PairedGames:
    """Several entrants' games on the same seeds. It keeps sums, never games."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self.totals = {entrant.agent: Totals(entrant) for entrant in entrants}
        self._leads: dict[tuple[str, str], Mean] = defaultdict(Mean)

    def add(self, columns: Iterable[Sequence[Row]]) -> None:
        """Take in a column of games for each entrant, in order."""
        for games in zip(*columns, strict=True):
            rows = dict(zip(self.totals, games, strict=True))
            for agent, row in rows.items():
                self.totals[agent].add(row)
            for first, second in permutations(rows, 2):
                self._leads[first, second].add(rows[first].progress - rows[second].progress)

    def lead(self, first: str, second: str) -> tuple[float, Interval]:
        """How far one agent's progress is above another's, with its paired 95% interval."""
        lead = self._leads[first, second]
        return lead.value, lead.interval(-1, 1)

    def best_lead(self, agents: Sequence[str], over: str) -> tuple[str, float, Interval]:
        """The best of several may just have been lucky, so they share the interval's lower tail."""
        leads = {agent: self._leads[agent, over] for agent in agents}
        best = max(leads, key=lambda agent: self.totals[agent].progress.value)
        low = max(lead.interval(-1, 1, TAIL / len(leads)).low for lead in leads.values())
        high = max(lead.interval(-1, 1).high for lead in leads.values())
        return best, leads[best].value, Interval(low, high)


def spread(
    rules: Rules | None = None,
    seeds: int | range = 200,
    *,
    agents: Agents | None = None,
    world: str = "random",
    start: CellLike | None = None,
    budget: int = BUDGET,
    estimate: bool | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    on_game: Tick = lambda: None,
) -> Spread:
    """Measure a rule set, and plain Minesweeper on its board. `agents` are set against `random`."""
    rules = rules or Rules()
    first_click = None if start is None else Cell.of(start)
    setup = Setup(rules, 0, World.parse(world), first_click, None, budget, estimate)
    return measure_spreads([setup], seed_range(seeds), agents, jobs, cluster, on_game)[0]


def measure_spreads(
    setups: Sequence[Setup],
    seeds: range,
    agents: Agents | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    on_game: Tick = lambda: None,
) -> list[Spread]:
    """As `spread`, for several set-ups. Those that have one board share its plain games."""
    line_ups = _line_ups(setups, agents)
    paired = {setup: PairedGames(_with_depth(line_up)) for setup, line_up in line_ups.items()}
    entrants = [totals.entrant for games in paired.values() for totals in games.totals.values()]
    check_entrants(entrants, seeds)
    _play(list(paired.values()), seeds, runner_for(entrants, seeds, jobs, cluster), on_game)
    spreads = {
        setup: sum_up(paired[setup], [each.agent for each in line_up], setup.rules, seeds)
        for setup, line_up in line_ups.items()
    }
    return [replace(spreads[setup], plain=spreads[plain_twin(setup)]) for setup in setups]


def games_for_each_seed(setups: Sequence[Setup], agents: Agents | None) -> int:
    return sum(len(_with_depth(line_up)) for line_up in _line_ups(setups, agents).values())


def plain_twin(setup: Setup) -> Setup:
    rules = setup.rules
    plain = Rules(rules.width, rules.height, rules.mines, rules.first_click, shape=rules.shape)
    return replace(setup, rules=plain)


def usual_agents(rules: Rules) -> list[str]:
    return [name for name in AGENTS if name != ADAPTED or find_adapter(rules)]


def _line_ups(setups: Sequence[Setup], agents: Agents | None) -> dict[Setup, list[Entrant]]:
    """For each set-up and its plain twin: `random`, then the `agents` or else the usual ones."""
    chosen, line_ups = None if agents is None else named(agents), {}
    for setup in [*setups, *map(plain_twin, setups)]:
        players = {LUCK: None} | (named(usual_agents(setup.rules)) if chosen is None else chosen)
        line_up = [Entrant(name, setup, graded=False, function=f) for name, f in players.items()]
        if not _skilled(line_up):
            raise BadInput("a spread needs a skilled agent; random and clairvoyant do not count")
        line_ups[setup] = line_up
    return line_ups


def _skilled(line_up: Sequence[Entrant]) -> list[str]:
    return [each.agent for each in line_up if each.agent != LUCK and not each.player.sees_layout]


def _with_depth(line_up: list[Entrant]) -> list[Entrant]:
    playing = {entrant.agent for entrant in line_up}
    absent = [name for name in (SHALLOW, DEEP) if name not in playing]
    everyone = [*line_up, *(line_up[0]._replace(agent=name) for name in absent)]
    return [entrant._replace(levelled=entrant.agent == DEEP) for entrant in everyone]


def _play(groups: list[PairedGames], seeds: range, runner: Runner, on_game: Tick) -> None:
    """The entrants take turns at a few seeds, so that games can be paired and then forgotten."""

    def blocks() -> Iterator[tuple[PairedGames, range]]:
        size = batch_size(seeds)
        return ((g, seeds[n : n + size]) for g in groups for n in range(0, len(seeds), size))

    batches = (
        Batch(totals.entrant, block)
        for group, block in blocks()
        for totals in group.totals.values()
    )
    with closing(runner(batches)) as played:
        for group, block in blocks():
            group.add([next(played)[1] for _ in group.totals])
            for _ in range(len(block) * len(group.totals)):
                on_game()


def sum_up(games: PairedGames, line_up: Sequence[str], rules: Rules, seeds: range) -> Spread:
    totals = [games.totals[agent] for agent in line_up]
    results = {each.entrant.agent: each.summary() for each in totals}
    skill = games.best_lead(_skilled([each.entrant for each in totals]), LUCK)
    lift = games.lead(ADAPTED, FIXED) if {ADAPTED, FIXED} <= results.keys() else (None, None)
    proofs = games.totals[DEEP].levels
    levels = {level: proofs[level] / (proofs.total() or 1) for level in LEVELS}
    depth, (lift_value, lift_interval) = games.lead(DEEP, SHALLOW), lift
    return Spread(rules, seeds, results, *skill, *depth, lift_value, lift_interval, levels)
