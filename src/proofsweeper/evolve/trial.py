"""What a child does with a candidate: a request in JSON on stdin, and its answer on stdout."""

import json
import sys
from dataclasses import replace
from typing import Any

from proofsweeper.agents.pafg.adapted import adapter_plugin, variant_mechanics
from proofsweeper.errors import PluginError, ProofsweeperError
from proofsweeper.evolve.fingerprint import built_in_twin, fingerprint
from proofsweeper.game.mechanics.plugins import ORIGINS, Plugin, install
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Entrant, Row, play_seed
from proofsweeper.lab.check.examine import examine
from proofsweeper.lab.check.trial import Level
from proofsweeper.lab.spread import LUCK, line_up
from proofsweeper.play.setup import Setup

BUDGET = 50_000
MOVES_PER_CELL = 2
"""These two cap a game's work. They count work, not time, so that a seeded search repeats."""


def check(rules: Rules, new: str | None) -> str:
    """The fingerprint. Raises if the `new` family's mechanic is unsound, or nothing new."""
    if new:
        plugin = ORIGINS[getattr(rules.mechanics, new)]
        for remark in examine(plugin) if plugin.model_written else ():
            if remark.level is Level.ERROR:
                raise PluginError(remark.text)
        if twin := built_in_twin(rules, new):
            raise PluginError(f"{getattr(rules, new)} behaves just like the built-in {twin}")
    return fingerprint(rules)


def play(rules: Rules, agents: list[str] | None, seeds: list[int]) -> dict[str, list[Row]]:
    setup = Setup(rules, budget=BUDGET, estimate=True)
    return {
        agent: [play_seed(Entrant(agent, setup, graded=agent != LUCK), seed) for seed in seeds]
        for agent in agents or line_up(setup)
    }


def answer(request: dict[str, Any]) -> object:
    plugins = [Plugin(filename, source, trusted=True) for filename, source in request["plugins"]]
    for plugin in plugins:
        install(plugin)
    rules = Rules(**request["settings"])
    rules = replace(rules, move_limit=min(rules.max_moves, MOVES_PER_CELL * rules.area))
    if request["has_adapter"] and adapter_plugin(rules) != plugins[-1]:
        raise PluginError(f"the adapter needs the line mechanics = {variant_mechanics(rules)}")
    if "seeds" in request:
        return play(rules, request["agents"], request["seeds"])
    return check(rules, request["new"])


def main() -> None:
    output, sys.stdout = sys.stdout, sys.stderr  # A user's own plug-in may print.
    try:
        reply = {"answer": answer(json.load(sys.stdin))}
    except ProofsweeperError as error:
        reply = {"error": str(error)}
    json.dump(reply, output)


if __name__ == "__main__":
    main()
