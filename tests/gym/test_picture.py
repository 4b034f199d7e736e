import gymnasium
import numpy as np
import pytest
from oracles import shrunk

from proofsweeper.game.cells import is_dark
from proofsweeper.game.presets import PRESETS
from proofsweeper.gym import ID
from proofsweeper.gym.picture import SIDE


@pytest.mark.parametrize("name", PRESETS)
def test_two_cells_look_alike_just_when_they_are_observed_alike(name):
    rules = shrunk(PRESETS[name].rules, 8, 8, 9)
    env, seen = gymnasium.make(ID, rules=rules, render_mode="rgb_array"), set()
    height, width = env.reset(seed=1)[0].shape
    for action in (rules.area // 2, rules.area, rules.area - 1, 5, 7):
        observation, picture = env.step(action)[0], env.render()
        assert (picture.shape, picture.dtype) == ((height * SIDE, width * SIDE, 3), np.uint8)
        tiles = picture.reshape(height, SIDE, width, SIDE, 3).swapaxes(1, 2)
        for cell in rules.grid.cells:
            code = observation[cell], bool(rules.mechanics.chequered and is_dark(cell))
            seen.add((code, tiles[cell].tobytes()))
    assert len(seen) == len(dict(seen)) == len({tile for _, tile in seen}) > 2
