"""The `pafg-llm` player: PAFG with the adapter for the mechanics in play."""

from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.agents.pafg.adapters import clues, neighborhoods, placements, turns
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.agents.pafg.player import Pafg
from proofsweeper.errors import BadInput, PluginError, Remedy, describe_crash
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.moves import Move
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.members import Member
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.text import listed

BUILT_IN = Library().with_classes(
    *(
        kind
        for family in (turns, clues, neighborhoods, placements)
        for kind in vars(family).values()
        if isinstance(kind, type)
        and issubclass(kind, Adapter)
        and kind.__module__ == family.__name__
    )
)


def variant_mechanics(rules: Rules) -> dict[str, str]:
    """What an adapter for these rules has as its `mechanics`."""
    return {key: name for key, name in rules.changes().items() if key in FAMILIES}


def find_adapter(rules: Rules) -> Member | None:
    """The adapter for these mechanics, at any size or health. The latest plug-in's comes first."""
    return rules.adapter or BUILT_IN.adapter_for(rules.settings())


def no_adapter(rules: Rules) -> BadInput:
    named = (f"{key.replace('_', ' ')} {name}" for key, name in variant_mechanics(rules).items())
    return BadInput(f"pafg-llm has no adapter for {listed(named)}", Remedy.WRITE_ADAPTER)


def adapted_player(context: AgentContext) -> Agent:
    adapter = find_adapter(context.rules)
    if not adapter:
        raise no_adapter(context.rules)
    agent, plugin = Pafg(adapter.load()), adapter.plugin
    if not plugin:
        return agent

    def watched(view: View) -> Move:
        try:
            return agent(view)
        except (Exception, SystemExit) as error:
            crash = describe_crash(error, [plugin.filename])
            raise PluginError(f"the adapter {adapter.name} failed: {crash}") from error

    return watched
