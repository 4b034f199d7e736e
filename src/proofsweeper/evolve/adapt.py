"""Having a model write a `pafg-llm` adapter, and measuring what it adds."""

from collections.abc import Mapping
from dataclasses import replace

from proofsweeper.evolve import prompts
from proofsweeper.evolve.archive import Attempt
from proofsweeper.evolve.author import Author
from proofsweeper.evolve.bench import Bench, Rejected, pair
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.game.rules import Rules
from proofsweeper.lab.spread import ADAPTED, DEEP, FIXED, LUCK, SHALLOW, Spread, sum_up

PRACTICE = range(1 << 32, (1 << 32) + 30)
"""The seeds on which an adapter is accepted. No reported figure comes from them."""


def sources(rules: Rules) -> dict[str, str]:
    return {family: member.source() for family, member in rules.members.items()}


def write_adapter(
    author: Author, bench: Bench, genome: Genome, shown: Mapping[str, str], failures: list[Attempt]
) -> Part:
    """An adapter that is not clearly worse than none, or `Rejected`. `shown` is from `sources`."""
    plain = bench.play(replace(genome, adapter=None), PRACTICE, [FIXED])

    def accept(adapter: Part) -> Part:
        played = pair(plain | bench.play(replace(genome, adapter=adapter), PRACTICE, [ADAPTED]))
        if played.lead(ADAPTED, FIXED)[1].high < 0:
            progress = {agent: totals.progress.value for agent, totals in played.totals.items()}
            raise Rejected(
                f"with this adapter PAFG opens {progress[ADAPTED]:.1%} of the safe cells, "
                f"and with none {progress[FIXED]:.1%}"
            )
        return adapter

    return author.write(prompts.for_adapter(genome, shown), accept, failures)


def measure_lift(bench: Bench, genome: Genome, seeds: range) -> Spread:
    """`pafg` plays in a child of its own, where the adapter cannot hold it back."""
    plain = bench.play(replace(genome, adapter=None), seeds, [LUCK, FIXED, SHALLOW, DEEP])
    rows = plain | bench.play(genome, seeds, [ADAPTED])
    games = pair(rows)
    return sum_up(games, [games.totals[name].entrant for name in (LUCK, FIXED, ADAPTED)], seeds)
