"""The presets that the search found are the games that its recipes write."""

import pytest

from proofsweeper.evolve import trial
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.recipes import RECIPES
from proofsweeper.evolve.twins import THINKERS
from proofsweeper.game.presets import PRESETS

FOUND = {
    "knights-apart": [("pieces", 4, 8), ("spacing", 1)],
    "sides-less-corners": [("balance", 1, 1), ("spacing", 5)],
    "odd-blocks": [("tally", 3, 2), ("spacing", 10)],
    "no-half-blocks": [("spacing", 6)],
    "folded": [("spread", 1, 0, 2, 1), ("function", 5, 1)],
    "above-less-below": [("balance", 3, 1), ("spacing", 7)],
}


def test_just_these_are_marked_as_found():
    assert [name for name, preset in PRESETS.items() if "evolve" in preset.origin] == list(FOUND)


@pytest.mark.parametrize("name", FOUND)
def test_each_plays_as_its_recipes_do(name):
    rules = PRESETS[name].rules
    genome = Genome(rules.settings())
    for recipe in FOUND[name]:
        genome = genome.with_mechanic(RECIPES[recipe[0]].family, Part.composed(*recipe))
    composed, built_in = (
        trial.play(r, True, THINKERS, range(10, 12)) for r in (genome.rules(), rules)
    )
    assert composed == built_in
