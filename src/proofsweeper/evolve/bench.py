"""Checking and measuring rule sets in child processes. None of their code runs in this one."""

import json
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

from proofsweeper.errors import ProofsweeperError
from proofsweeper.evolve.genome import Genome
from proofsweeper.game.mechanics.plugins import Plugin
from proofsweeper.game.view import Outcome
from proofsweeper.integrations import sandbox
from proofsweeper.lab.batch import Row
from proofsweeper.lab.spread import Spread
from proofsweeper.play.setup import Setup

SECONDS = 10
"""Of CPU time for a child, with as much again for each thousand cells that it plays."""
PATIENCE = 20
"""A child that waits uses no CPU, so it is also stopped after this many times as long."""
LONGEST_ERROR = 500
MOST_BYTES = 1 << 26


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
        return str(self._ask(genome, [{"new": new}])[0])

    def measure(self, genome: Genome, seeds: range) -> Spread:
        """The spread among the usual agents. It does not depend on `jobs`."""
        return tally(self.play(genome, seeds))

    def play(
        self, genome: Genome, seeds: range, agents: Sequence[str] | None = None
    ) -> dict[str, list[Row]]:
        """Each agent's games, in the order of their seeds."""
        size = -(-len(seeds) // self.jobs)
        shares = [list(seeds[first : first + size]) for first in range(0, len(seeds), size)]
        answers = self._ask(genome, [{"agents": agents, "seeds": share} for share in shares])
        return {
            agent: [Row(s, Outcome(end), *rest) for a in answers for s, end, *rest in a[agent]]
            for agent in answers[0]
        }

    def _ask(self, genome: Genome, tasks: list[dict[str, Any]]) -> list[Any]:
        """Give each task to a child of its own, all at once. Raises `Rejected`."""
        plugins = [*self.plugins, *genome.plugins]
        confined = self._confines(plugins)
        shared = {
            "settings": genome.settings,
            "plugins": [(plugin.filename, plugin.source) for plugin in plugins],
            "has_adapter": bool(genome.adapter),
        }
        cells = genome.settings["width"] * genome.settings["height"]
        seconds = SECONDS * (1000 + cells * len(tasks[0].get("seeds", [0]))) // 1000
        with ExitStack() as stack:
            running = []
            for task in tasks:
                request, reply, noise = (stack.enter_context(TemporaryFile()) for _ in range(3))
                request.write(json.dumps(shared | task).encode())
                request.seek(0)
                streams: dict[str, Any] = {"stdin": request, "stdout": reply, "stderr": noise}
                module, limits = ["proofsweeper.evolve.trial"], sandbox.Limits(seconds)
                child = sandbox.spawn(module, limits, confined=confined, **streams)
                running.append((stack.enter_context(child), reply, noise))
            return [_collect(*each, patience=seconds * PATIENCE) for each in running]

    def _confines(self, plugins: Sequence[Plugin]) -> bool:
        if not any(plugin.model_written for plugin in plugins):
            return False
        if not self.trusted:
            sandbox.require()
        return not sandbox.obstacle()


def tally(rows: dict[str, list[Row]]) -> Spread:
    # The real set-up cannot be built without running its code, and no figure depends on it.
    spread = Spread(Setup(), list(rows))
    for games in zip(*rows.values(), strict=True):
        spread.add(dict(zip(rows, games, strict=True)))
    return spread


def _collect(child: sandbox.Child, reply: IO[bytes], noise: IO[bytes], patience: int) -> Any:
    try:
        status = child.process.wait(patience)
    except subprocess.TimeoutExpired:
        raise Rejected(f"it had not finished after {patience} s") from None
    reply.seek(0)
    noise.seek(0)
    if status:
        last_words = noise.read(MOST_BYTES).decode(errors="replace").strip().rpartition("\n")[2]
        words = ": ".join(filter(None, [sandbox.cause_of_death(status), last_words]))
        raise Rejected(words[:LONGEST_ERROR])
    result = json.loads(reply.read(MOST_BYTES))
    if "error" in result:
        raise Rejected(result["error"][:LONGEST_ERROR].encode(errors="replace").decode())
    return result["answer"]
