"""Playing a search's rule sets. Model-written code runs only in children that have limits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Self

from proofsweeper.errors import ProofsweeperError, Unavailable
from proofsweeper.evolve import trial
from proofsweeper.evolve.score import Games
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Row
from proofsweeper.process import Child, ChildKilled, Limits, Pool, sandbox

SECONDS = 10
"""Of CPU time for a child, with as much again for each thousand cells that it plays."""
CLOCK_FACTOR = 20
"""A child that waits uses no CPU, so it is also stopped after this many times as long."""
LONGEST_ERROR = 500


class Rejected(ProofsweeperError):
    """A candidate has failed. The search goes on."""


class Bench:
    """With `trusted`, model-written code may run unconfined where there is no sandbox.

    `own_plugins` says that a plug-in which no model wrote may be the user's, and not a recipe's.
    """

    def __init__(self, jobs: int = 1, trusted: bool = False, own_plugins: bool = False) -> None:
        self._jobs, self._trusted, self._own_plugins = jobs, trusted, own_plugins
        self._workers = Pool(jobs)

    def check(self, rules: Rules, family: str) -> None:
        """Raise `Rejected` if this family's mechanic is unsound, or is a built-in one's twin."""
        self._ask(trial.check, rules, [(family,)], games=1)

    def play(self, rules: Rules, seeds: range, agents: Sequence[str]) -> Games:
        """The games do not depend on the number of jobs. Raises `Rejected`."""
        composed = not (self._own_plugins or any(p.model_written for p in rules.plugins))
        size = -(-len(seeds) // self._jobs)
        tasks = [(composed, agents, seeds[n : n + size]) for n in range(0, len(seeds), size)]
        answers = self._ask(trial.play, rules, tasks, games=size)
        return {
            agent: [Row.from_json(row) for answer in answers for row in answer[agent]]
            for agent in agents
        }

    def _ask(
        self, work: Callable[..., Any], rules: Rules, tasks: Sequence[Sequence[Any]], games: int
    ) -> list[Any]:
        with self._submitter(rules, games) as submit:
            pending = [submit(work, rules, *task) for task in tasks]
            try:
                return [each.result() for each in pending]
            except (ChildKilled, Unavailable):
                raise  # That is no fault of the candidate's, so nothing is held against it.
            except ProofsweeperError as error:
                cause = str(error)[:LONGEST_ERROR].encode(errors="replace").decode()
                raise Rejected(cause) from error

    @contextmanager
    def _submitter(self, rules: Rules, games: int) -> Iterator[Callable[..., Any]]:
        """Model-written code gets fresh children, so that it can spoil no other's games."""
        if not any(plugin.model_written for plugin in rules.plugins):
            yield self._workers.submit
            return
        confined = not (self._trusted and sandbox.obstacle())
        seconds = SECONDS * (1000 + rules.area * games) // 1000
        with Pool(self._jobs, partial(Child, Limits(seconds), confined=confined)) as pool:
            yield partial(pool.submit, timeout=seconds * CLOCK_FACTOR)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.close()
