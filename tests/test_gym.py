"""The Gymnasium environment, against the plain game."""

import importlib
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from proofsweeper import BadInput, Cell, Game, Move, Rules, Unavailable, analyze
from proofsweeper.game.mechanics.plugins import Plugin, install
from proofsweeper.game.mechanics.registry import FAMILIES
from proofsweeper.game.presets import PRESETS
from proofsweeper.gym import CLOSED, EXPLODED, FLAG, ID, WARNING

SMALL = {"size": "6x5", "mines": 5}
SETTINGS = [
    *({"rules": name} for name in PRESETS),
    *({"clue": name} for name in FAMILIES["clue"].members),
    *({"world": name} for name in ("no_guess", "adversarial", "kind:0.5")),
    {"flag_limit": 1},
]


def reveal(name):
    row, col = Cell.of(name)
    return 9 * row + col


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_it_passes_check_env_and_the_mask_tells_the_truth(settings):
    env = gymnasium.make(ID, risk_info=True, **SMALL, **settings)
    check_env(env.unwrapped)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    ended = cut = False
    while not (ended or cut):
        action, before = env.action_space.sample(), observation
        allowed = bool(info["action_mask"][action])
        observation, _, ended, cut, info = env.step(action)
        assert observation in env.observation_space
        assert info["legal"] == allowed
        assert np.array_equal(observation, before) != allowed


def test_a_seed_gives_the_game_that_it_gives_elsewhere():
    game, env = Game(seed=0), gymnasium.make(ID, render_mode="ansi")
    assert (env.reset(seed=0)[0] == CLOSED).all()
    game.apply(Move.reveal("C5"))
    env.step(reveal("C5"))
    observation = env.step(81 + reveal("I1"))[0]
    expected = np.full((9, 9), CLOSED)
    for cell, label in game.view().labels.items():
        expected[cell] = int(label)
    expected[0, 8] = FLAG
    assert np.array_equal(observation, expected)
    assert env.render().splitlines()[1] == "1 # # # # # # # # F"

    observation, reward, ended, cut, _ = env.step(reveal("A2"))
    expected[1, 0] = EXPLODED
    assert np.array_equal(observation, expected)
    assert (reward, ended, cut) == (-1, True, False)
    assert env.step(reveal("A1"))[1:3] == (0, True)


def test_resets_without_a_seed_give_new_boards():
    env = gymnasium.make(ID, first_click="opening")
    env.reset(seed=0)
    boards = set()
    for _ in range(5):
        env.reset()
        boards.add(env.step(reveal("E5"))[0].tobytes())
    assert len(boards) == 5


def test_risk_info_prices_the_move_as_it_stood_before():
    env = gymnasium.make(ID, world="kind", risk_info=True)
    env.reset(seed=0)
    rewards, forced = [], 0
    while not (view := env.unwrapped.view).outcome:
        analysis = analyze(view)
        cell = min(cell for cell in view.closed if cell not in analysis.mines)
        _, reward, _, _, info = env.step(reveal(cell))
        rewards.append(reward)
        assert info["risk"] == pytest.approx(analysis.risk(cell))
        assert info["least_risk"] == pytest.approx(min(map(analysis.risk, view.closed)))
        assert info["safe_move_existed"] == (info["least_risk"] == 0)
        assert (info["exact"], info["assumption_met"]) == (True, False)
        forced += not info["safe_move_existed"]
    assert forced
    assert rewards == [0] * (len(rewards) - 1) + [1]
    assert info["score"] == 1


@pytest.mark.parametrize("action", [reveal("C5"), 81], ids=["masked", "flag and unflag"])
def test_a_game_that_goes_nowhere_is_truncated(action):
    env = gymnasium.make(ID, move_limit=3)
    env.reset(seed=0)
    steps = [env.step(a) for a in (reveal("C5"), action, action)]
    assert [step[1:4] for step in steps] == [(0, False, False)] * 2 + [(0, False, True)]
    assert "risk" not in steps[0][4]


def test_warnings_and_plugin_labels_can_be_told_apart():
    source = "class Words(InfoStrategy):\n  def encode(self, b, r, c): return ['up', '²'][r % 2]"
    install(Plugin("words.py", source))
    env = gymnasium.make(ID, rules=Rules(clue="Words", mine_behavior="telegraphed"))
    env.reset(seed=0)
    observation = env.step(reveal("C5"))[0]
    view = env.unwrapped.view
    assert observation in env.observation_space
    assert {observation[cell] for cell in view.warnings} == {WARNING}
    assert len({observation[cell] for cell in view.labels}) == 2


def test_bad_input_is_named():
    with pytest.raises(BadInput, match="did you mean 'mines'"):
        gymnasium.make(ID, mine=3)
    env = gymnasium.make(ID).unwrapped
    with pytest.raises(BadInput, match="below 162"):
        env.step(-1)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "proofsweeper.gym")
    with pytest.raises(Unavailable, match=r"\[gym\]"):
        importlib.import_module("proofsweeper.gym")
