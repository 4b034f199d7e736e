"""One game of a batch, played step by step."""

import gc

import pytest

from proofsweeper import Move
from proofsweeper.game.presets import preset
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.play.setup import Setup


@pytest.mark.full
@pytest.mark.parametrize("name", ["classic", "drifting", "folded"])
def test_a_game_leaves_nothing_for_the_collector_which_it_pauses(name):
    entrant = Entrant("gated", Setup(preset(name)))
    play_seed(entrant, 0)
    gc.collect()
    play_seed(entrant, 1)
    assert gc.isenabled()
    assert gc.collect() == 0


def test_the_collector_runs_for_an_agent_of_ones_own():
    collecting = set()

    def agent(view):
        collecting.add(gc.isenabled())
        return Move.reveal(view.revealable[0])

    play_seed(Entrant("mine", Setup(), function=agent), 0)
    assert collecting == {True}
