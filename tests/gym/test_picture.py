from itertools import pairwise

import gymnasium
import numpy as np
import pytest
from oracles import shrunk

from proofsweeper.game.cells import is_dark
from proofsweeper.game.presets import PRESETS
from proofsweeper.gym import ID
from proofsweeper.gym.picture import SIDE

SQUARED = [name for name, preset in PRESETS.items() if preset.rules.shape.is_plain]


@pytest.mark.parametrize("name", SQUARED)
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


@pytest.mark.parametrize(
    ("shape", "rightwards"), [("square without A1", 0), ("hex", 0.5), ("triangle", 0)]
)
def test_cells_lie_where_their_shape_puts_them(shape, rightwards):
    env = gymnasium.make(ID, size="4x4", mines=2, shape=shape, render_mode="rgb_array")
    env.reset(seed=0)
    pictures = [env.render() for _ in map(env.step, (16 + 15, 16 + 1, 16 + 5))]
    b1, b2 = (np.argwhere((a != b).any(axis=2)).mean(axis=0) for a, b in pairwise(pictures))
    down, right = (b2 - b1) / SIDE
    assert (down > 0.8, right) == (True, pytest.approx(rightwards, abs=0.1))
