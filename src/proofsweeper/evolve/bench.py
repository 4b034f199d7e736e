"""Checking and measuring rule sets in child processes. None of their code runs in this one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from proofsweeper.errors import ProofsweeperError
from proofsweeper.evolve import trial
from proofsweeper.evolve.genome import Genome
from proofsweeper.game.mechanics.plugins import Plugin
from proofsweeper.integrations import sandbox
from proofsweeper.integrations.child import Child, ChildKilled, Limits, Pool
from proofsweeper.lab.batch import Entrant, Row
from proofsweeper.lab.spread import LUCK, SHALLOW, PairedGames, Spread, sum_up
from proofsweeper.play.setup import Setup

SECONDS = 10
"""Of CPU time for a child, with as much again for each thousand cells that it plays."""
CLOCK_FACTOR = 20
"""A child that waits uses no CPU, so it is also stopped after this many times as long."""
LONGEST_ERROR = 500


class Rejected(ProofsweeperError):
    """A candidate has failed. The search goes on."""


@dataclass(frozen=True)
class Bench:
    jobs: int = 1
    trusted: bool = False
    """Whether model-written code may run unconfined if there is no sandbox."""
    plugins: Sequence[Plugin] = ()
    """The user's own, which a rule set may need beside its parts."""

    def check(self, genome: Genome, new: str | None = None) -> str:
        """The rule set's fingerprint. `new` names a family whose mechanic is still untried."""
        return str(self._ask(trial.check, genome, [(new,)], games=1)[0])

    def measure(self, genome: Genome, seeds: range) -> Spread:
        """The spread among the usual agents. It does not depend on `jobs`."""
        return tally(self.play(genome, seeds))

    def play(
        self, genome: Genome, seeds: range, agents: Sequence[str] | None = None
    ) -> dict[str, list[Row]]:
        """Each agent's games, in the order of their seeds."""
        size = -(-len(seeds) // self.jobs)
        tasks = [(agents, seeds[first : first + size]) for first in range(0, len(seeds), size)]
        answers = self._ask(trial.play, genome, tasks, games=size)
        return {
            agent: [Row.from_json(row) for answer in answers for row in answer[agent]]
            for agent in answers[0]
        }

    def _ask(
        self, work: Callable[..., Any], genome: Genome, tasks: Sequence[Sequence[Any]], games: int
    ) -> list[Any]:
        """Give each task to a child of its own, all at once. Raises `Rejected`."""
        cells = genome.settings["width"] * genome.settings["height"]
        seconds = SECONDS * (1000 + cells * games) // 1000
        confined = self._confines([*self.plugins, *genome.plugins])
        with Pool(len(tasks), partial(Child, Limits(seconds), confined=confined)) as pool:
            submit = partial(pool.submit, timeout=seconds * CLOCK_FACTOR)
            pending = [submit(work, genome, self.plugins, *task) for task in tasks]
            try:
                return [each.result() for each in pending]
            except ChildKilled:
                raise  # That is no fault of the candidate's, so nothing is held against it.
            except ProofsweeperError as error:
                cause = str(error)[:LONGEST_ERROR].encode(errors="replace").decode()
                raise Rejected(cause) from error

    def _confines(self, plugins: Sequence[Plugin]) -> bool:
        if not any(plugin.model_written for plugin in plugins):
            return False
        if not self.trusted:
            sandbox.require()
        return not sandbox.obstacle()


def pair(rows: dict[str, list[Row]]) -> PairedGames:
    # The real set-up cannot be built without running its code, and no figure depends on it.
    games = PairedGames(Entrant(agent, Setup()) for agent in rows)
    games.add(rows.values())
    return games


def tally(rows: dict[str, list[Row]]) -> Spread:
    games, seeds = pair(rows), [row.seed for row in rows[LUCK]]
    line_up = [totals.entrant for agent, totals in games.totals.items() if agent != SHALLOW]
    return sum_up(games, line_up, range(seeds[0], seeds[-1] + 1))
