"""What a child does with a candidate: check it, or play it."""

from collections.abc import Sequence
from dataclasses import replace

from proofsweeper.agents.pafg.adapted import variant_mechanics
from proofsweeper.errors import PluginError
from proofsweeper.evolve.fingerprint import built_in_twin, fingerprint
from proofsweeper.evolve.genome import Genome
from proofsweeper.game.library import install
from proofsweeper.game.mechanics.plugins import Plugin
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Entrant, Row, play_seed
from proofsweeper.lab.check.examine import examine
from proofsweeper.lab.check.exploring import Level
from proofsweeper.lab.spread import LUCK, line_up
from proofsweeper.play.setup import Setup

BUDGET = 50_000
MOVES_PER_CELL = 2
"""These two cap a game's work. They count work, not time, so that a seeded search repeats."""


def check(genome: Genome, own: Sequence[Plugin], new: str | None) -> str:
    """The fingerprint. Raises if the `new` family's mechanic is unsound, or nothing new."""
    rules = _rules_of(genome, own)
    if new:
        plugin = rules.members[new].plugin
        for remark in examine(plugin) if plugin and plugin.model_written else ():
            if remark.level is Level.ERROR:
                raise PluginError(remark.text)
        if twin := built_in_twin(rules, new):
            raise PluginError(f"{getattr(rules, new)} behaves just like the built-in {twin}")
    return fingerprint(rules)


def play(
    genome: Genome, own: Sequence[Plugin], agents: Sequence[str] | None, seeds: range
) -> dict[str, list[Row]]:
    setup = Setup(_rules_of(genome, own), budget=BUDGET, estimate=True)
    return {
        agent: [play_seed(Entrant(agent, setup, graded=agent != LUCK), seed) for seed in seeds]
        for agent in agents or line_up(setup)
    }


def _rules_of(genome: Genome, own: Sequence[Plugin]) -> Rules:
    plugins = [plugin._replace(trusted=True) for plugin in (*own, *genome.plugins)]
    for plugin in plugins:
        install(plugin)
    rules = Rules(**genome.settings)
    rules = replace(rules, move_limit=min(rules.max_moves, MOVES_PER_CELL * rules.area))
    if genome.adapter and not (rules.adapter and rules.adapter.plugin == plugins[-1]):
        raise PluginError(f"the adapter needs the line mechanics = {variant_mechanics(rules)}")
    return rules
