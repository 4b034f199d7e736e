"""The Gymnasium environment, against the plain game."""

import copy
import importlib
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from proofsweeper import BadInput, Cell, Game, Layout, Move, Rules, Unavailable, analyze
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.library import install
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import PRESETS
from proofsweeper.game.view import View
from proofsweeper.gym import CLOSED, EXPLODED, FLAG, ID, WARNING
from proofsweeper.gym.observation import observation_space, observe

SMALL = {"size": "6x5", "mines": 5}
SETTINGS = [
    *({"rules": name} for name in PRESETS if PRESETS[name].rules.placement == "uniform"),
    {"placement": "pairs", "mines": 4},
    *({"clue": name} for name in FAMILIES["clue"].built_ins),
    *({"world": name} for name in ("no_guess", "adversarial", "kind:0.5")),
    {"flag_limit": 1},
]


def reveal(name):
    row, col = Cell.of(name)
    return 9 * row + col


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_it_passes_check_env_and_the_mask_tells_the_truth(settings):
    env = gymnasium.make(ID, risk_info=True, **SMALL | settings)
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


@pytest.mark.parametrize("clue", FAMILIES["clue"].built_ins)
@pytest.mark.parametrize(
    "rows",
    [["*****", "*****", "**.**", "*****", "****."], ["*.*..", ".....", "*.*..", *["....."] * 9]],
    ids=["crowded", "empty"],
)
def test_the_largest_labels_are_in_the_space(clue, rows):
    start = "C3" if len(rows) == 5 else "B2"
    env = gymnasium.make(ID, size=f"5x{len(rows)}", mines=1, clue=clue).unwrapped
    assert env.reset(options={"layout": rows, "start": start})[0] in env.observation_space


def test_a_puzzle_starts_with_its_given_cells_open():
    puzzle = Layout.from_rows(["*...*"], given=["B1"])
    envs = gymnasium.make_vec(ID, 2, size="5x1")
    assert envs.reset(options={"layout": puzzle})[0].tolist() == [[[-1, 1, -1, -1, -1]]] * 2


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


def test_an_unseeded_reset_reports_its_seed():
    env, again = gymnasium.make(ID), gymnasium.make(ID)
    env.reset(seed=0)
    seed = env.reset()[1]["seed"]
    assert seed == np.random.default_rng(0).integers(2**63)
    assert again.reset(seed=seed)[1]["seed"] == seed
    assert np.array_equal(env.step(40)[0], again.step(40)[0])


ROWS = ["*...", "....", "..*."]
OPENED = [[-1, 1, 0, 0], [-1, 2, 1, 1], [-1, -1, -1, -1]]


@pytest.mark.parametrize(
    "options",
    [
        {"layout": ROWS, "start": "D1"},
        {"layout": "\n".join(ROWS), "start": (0, 3)},
        {"layout": np.array([[mark == "*" for mark in row] for row in ROWS]), "start": np.int64(3)},
        {"layout": Layout.from_rows(ROWS, "D1")},
        {"layout": "board.txt", "start": np.array([0, 3])},
    ],
)
def test_reset_takes_a_layout_and_a_start(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text("\n".join(ROWS))
    env = gymnasium.make(ID, size="4x3", mines=5)
    assert env.reset(options=options)[0].tolist() == OPENED
    assert env.step(0)[1:3] == (-1, True)
    assert (env.reset()[0] == CLOSED).all()
    assert env.unwrapped.view.rules.mines == 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"layout": ROWS[:2]}, "is 4x2, but the environment was made for 4x3"),
        ({"layout": ROWS, "start": "A1"}, "holds a mine"),
        ({"layout": 7}, "rows of"),
        ({"layout": [[0, 2]]}, "rows of"),
        ({"start": 12}, "outside"),
        ({"start": 1.5}, "a start is a cell"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(BadInput, match=cause):
        gymnasium.make(ID, size="4x3").reset(options=options)


def test_an_unknown_option_is_pointed_out_but_stops_nothing():
    with pytest.warns(UserWarning, match="did you mean 'layout'"):
        observation, _ = gymnasium.make(ID, size="4x3").reset(options={"layuot": ["*..."]})
    assert observation.shape == (3, 4)


def test_the_reward_for_proved_moves_and_the_risk_of_every_cell():
    env = gymnasium.make(ID, size="4x1", reward="proved", risk_info=True)
    _, info = env.reset(options={"layout": ["*..."], "start": "B1"})
    assert info["risks"].tolist() == [[0.5, 0, 0.5, 0]]
    assert env.step(2)[1:3] == (-1, True), "a needless guess, though it wins"

    env.reset(options={"layout": ["*..*"], "start": "B1"})
    assert [env.step(action)[1] for action in (4 + 3, 4 + 3, 4 + 3, 4 + 0, 1)] == [1] + [-1] * 4
    assert env.step(2)[1:3] == (0, True), "a forced guess"
    env.reset(seed=0)
    assert env.step(0)[1] == 1


@pytest.mark.parametrize("discount", [0.5, 0.99, 1])
def test_stalling_on_a_flag_is_worse_than_any_guess(discount):
    def value(actions):
        env = gymnasium.make(ID, size="4x1", reward="proved")
        env.reset(options={"layout": ["*..*"], "start": "B1"})
        env.step(4 + 3)
        steps = [env.step(action) for action in actions]
        assert any(steps[-1][2:4])
        return sum(step[1] * discount**turn for turn, step in enumerate(steps))

    assert value([4 + 3] * 78) < value([0]) == value([2]) == 0


def test_reveals_only():
    env = gymnasium.make(ID, reveal_only=True)
    check_env(env.unwrapped)
    assert env.action_space.n == len(env.reset()[1]["action_mask"]) == 81
    with pytest.raises(BadInput, match="cannot win"):
        gymnasium.make(ID, rules="flag-hunter", reveal_only=True)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("settings", [{}, {"rules": "drifting"}, {"world": "kind:0.5"}], ids=str)
def test_a_copy_goes_on_as_the_original_would(clone, settings):
    def go_on(env):
        trail = []
        for action in range(0, 30, 2):
            observation, reward, ended, _, info = env.step(action)
            trail.append((observation.tolist(), reward, info["risks"].tolist()))
            if ended:
                trail.append(env.reset()[1]["seed"])
        return trail

    env = gymnasium.make(ID, risk_info=True, reward="proved", **SMALL, **settings)
    env.reset(seed=4, options={"start": "F5"})
    assert go_on(clone(env)) == go_on(env)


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


@pytest.mark.parametrize("name", PRESETS)
def test_labels_keep_their_order_and_their_own_codes(name):
    rules = PRESETS[name].rules
    views = (View(rules, {Cell(0, 0): label}) for label in rules.labels)
    observed = [observe(view) for view in views]
    codes = [int(each[0, 0]) for each in observed]
    assert codes == sorted(set(codes) - {-1, -2, -3, -4})
    assert all(map(observation_space(rules).contains, observed))
