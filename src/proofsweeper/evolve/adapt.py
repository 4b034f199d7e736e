"""Having a model write a `pafg-llm` adapter, and measuring what it adds."""

from dataclasses import replace

from proofsweeper.agents.pafg.adapted import variant_mechanics
from proofsweeper.evolve import prompts
from proofsweeper.evolve.author import Author
from proofsweeper.evolve.bench import Bench, Rejected
from proofsweeper.evolve.candidate import Attempt
from proofsweeper.evolve.genome import Part
from proofsweeper.evolve.score import pair, spread_of
from proofsweeper.game.rules import Rules
from proofsweeper.lab.spread import ADAPTED, DEEP, FIXED, LUCK, SHALLOW, Spread

PRACTICE = range(1 << 32, (1 << 32) + 30)
"""The seeds on which an adapter is accepted. No reported figure comes from them."""


def write_adapter(author: Author, bench: Bench, rules: Rules, failures: list[Attempt]) -> Part:
    """An adapter that is not clearly worse than none, or `Rejected`."""
    without = bench.play(rules, PRACTICE, [FIXED])

    def accept(adapter: Part) -> Part:
        played = pair({**without, **bench.play(_adapted(rules, adapter), PRACTICE, [ADAPTED])})
        if played.lead(ADAPTED, FIXED)[1].high < 0:
            progress = {agent: totals.progress.value for agent, totals in played.totals.items()}
            raise Rejected(
                f"with this adapter PAFG opens {progress[ADAPTED]:.1%} of the safe cells, "
                f"and with none {progress[FIXED]:.1%}"
            )
        return adapter

    return author.write(prompts.for_adapter(rules), accept, failures)


def measure_lift(bench: Bench, rules: Rules, adapter: Part, seeds: range) -> Spread:
    """The others play in children of their own, where the adapter cannot hold them back."""
    others = bench.play(rules, seeds, [LUCK, FIXED, DEEP, SHALLOW])
    adapted = bench.play(_adapted(rules, adapter), seeds, [ADAPTED])
    return spread_of({**others, **adapted}, [LUCK, FIXED, ADAPTED], rules)


def _adapted(rules: Rules, adapter: Part) -> Rules:
    adapted = replace(rules, library=rules.library.with_plugins(adapter.plugin))
    if not (adapted.adapter and adapted.adapter.plugin == adapter.plugin):
        raise Rejected(f"the adapter needs the line mechanics = {variant_mechanics(rules)}")
    return adapted
