"""The kernel's vector environment, against Gymnasium's own loop over single environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv

from proofsweeper import BadInput
from proofsweeper.gym import ID, MinesweeperVectorEnv
from proofsweeper.reasoning import backend

SMALL = {"size": "6x5", "mines": 4}
GAMES = 6


def both(games=GAMES, **settings):
    native = gymnasium.make_vec(ID, games, **settings)
    assert isinstance(native, MinesweeperVectorEnv)
    return native, gymnasium.make_vec(ID, games, "sync", **settings)


def assert_same(got, expected):
    """Two results of `reset` or `step`. Risks may differ by rounding, unless they are 0 or 1."""
    assert got[-1].keys() == expected[-1].keys()
    arrays = [dict(enumerate(result[:-1])) | result[-1] for result in (got, expected)]
    for key, theirs in arrays[1].items():
        ours = arrays[0][key]
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), key
        if key in ("risk", "least_risk", "risks"):
            assert np.allclose(ours, theirs, rtol=1e-9, atol=0), key
            assert np.array_equal(ours == 1, theirs == 1), key
        else:
            assert np.array_equal(ours, theirs), key


def choose(info, random):
    """Mostly legal moves, and safe ones where risks are shown, so that games go deep."""
    masks = info["action_mask"]
    appeal = random.random(masks.shape) + masks * (random.random((len(masks), 1)) < 0.9)
    if "risks" in info:
        risks = info["risks"].reshape(len(masks), -1)
        careful = random.random((len(masks), 1)) < 0.7
        appeal[:, : risks.shape[1]] += careful * (risks == 0) * masks[:, : risks.shape[1]]
    return appeal.argmax(axis=1)


def play_alike(first, second, info, steps):
    random, results = np.random.default_rng(0), []
    for _ in range(steps):
        actions = choose(info, random)
        results.append(first.step(actions))
        assert_same(results[-1], second.step(actions))
        info = results[-1][-1]
    return results


def start_alike(first, second, seed=3, **options):
    result = first.reset(seed=seed, options=dict(options))
    assert_same(result, second.reset(seed=seed, options=dict(options)))
    return result[1]


@pytest.mark.parametrize(
    "settings",
    [
        SMALL,
        SMALL | {"risk_info": True, "reward": "proved"},
        SMALL | {"reward": "proved", "flag_limit": 2, "first_click": "opening"},
        SMALL | {"risk_info": True, "reveal_only": True, "health": 2, "damage": 3},
        SMALL | {"risk_info": True, "move_limit": 7},
        {"size": "1x3", "mines": 0, "reward": "proved"},
        {"size": "expert", "risk_info": True, "reward": "proved", "games": 2},
    ],
    ids=str,
)
def test_it_gives_what_sync_gives(settings):
    native, sync = both(**settings)
    assert (native.action_space, native.observation_space) == (
        sync.action_space,
        sync.observation_space,
    )
    results = play_alike(native, sync, start_alike(native, sync), 100)
    assert any("seed" in result[-1] for result in results)
    assert np.array_equal(native.call("action_masks"), sync.call("action_masks"))


def test_the_seeds_stay_those_of_sync_over_many_episodes():
    native, sync = both(1, size="1x1", mines=0, reveal_only=True)
    results = play_alike(native, sync, start_alike(native, sync), 300)
    assert sum("seed" in result[-1] for result in results) == 150


def test_resets_with_options_masks_and_lists_of_seeds():
    native, sync = both(3, size="4x3", mines=2, risk_info=True, render_mode="ansi")
    play_alike(native, sync, start_alike(native, sync, [5, 2**64 - 1, 5]), 5)
    info = start_alike(native, sync, None, layout=["*...", "..*.", "*..."], start="B1")
    play_alike(native, sync, info, 1)
    info = start_alike(native, sync, None, reset_mask=np.array([False, True, False]))
    assert native.render() == sync.render()
    play_alike(native, sync, info, 30)


def test_python_finishes_a_game_that_the_kernel_declines():
    native, sync = both(**SMALL, risk_info=True)

    class Declining:
        def __init__(self, episodes):
            self.episodes = episodes

        def __getattr__(self, name):
            return getattr(self.episodes, name)

        def step(self, actions, wanted):
            self.episodes.step(actions, wanted)
            return [game for game in np.flatnonzero(wanted) if actions[game] % 5 == 0]

    vars(native)["_episodes"] = Declining(vars(native)["_episodes"])
    play_alike(native, sync, start_alike(native, sync), 40)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("options", [{}, {"start": "A1"}], ids=["kernel", "python"])
def test_a_copy_goes_on_as_the_original_would(clone, options):
    native, sync = both(**SMALL, risk_info=True, reward="proved")
    info = play_alike(native, sync, start_alike(native, sync, **options), 7)[-1][-1]
    play_alike(clone(native), native, info, 30)


@pytest.mark.parametrize(
    "settings", [{"rules": "knight"}, {"world": "kind"}, {"health": 2}, {"max_episode_steps": 3}]
)
def test_other_rules_fall_back_to_sync(settings):
    chosen, sync = (gymnasium.make_vec(ID, 2, m, **SMALL, **settings) for m in (None, "sync"))
    assert isinstance(chosen, SyncVectorEnv)
    play_alike(chosen, sync, start_alike(chosen, sync), 5)


def test_without_the_kernel_it_falls_back_too():
    with backend.using("python"):
        assert isinstance(gymnasium.make_vec(ID, 2), SyncVectorEnv)


def test_results_are_the_callers_to_keep():
    envs = gymnasium.make_vec(ID, 2)
    first, _ = envs.reset(seed=0)
    envs.step([0, 0])
    assert (first == -1).all()
    first[:] = 0


@pytest.mark.parametrize(
    ("actions", "cause"),
    [([0, 162], "below 162, not 162"), ([0, -1], "not -1"), ([0.0, 1.0], "whole"), ([0], "2 act")],
)
def test_a_bad_action_changes_nothing(actions, cause):
    native, sync = both(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        native.step([0, 0])
    info = start_alike(native, sync)
    with pytest.raises(BadInput, match=cause):
        native.step(actions)
    play_alike(native, sync, info, 2)


def test_np_random_is_that_of_sync_whenever_it_is_used():
    native, sync = both(2, size="2x2", mines=3, reveal_only=True)
    info = start_alike(native, sync)
    assert native.np_random_seed == native.get_attr("np_random_seed") == (3, 4)
    for steps in (0, 5):
        info = start_alike(native, sync, seed=steps)
        play_alike(native, sync, info, steps)
        held = native.np_random, sync.np_random
        for _ in range(2):
            assert [each.random() for each in held[0]] == [each.random() for each in held[1]]
            play_alike(native, sync, info, 6)


def test_call_acts_on_the_games_themselves():
    native, sync = both(2, **SMALL)
    info = play_alike(native, sync, start_alike(native, sync), 1)[-1][-1]
    for name, arguments in [("step", {"action": 31}), ("reset", {"seed": 9}), ("reset", {})]:
        ours, theirs = (envs.call(name, **arguments) for envs in (native, sync))
        assert np.array_equal([each[0] for each in ours], [each[0] for each in theirs])
        info = play_alike(native, sync, info, 20)[-1][-1]
    assert [spec.id for spec in native.get_attr("spec")] == [ID, ID]


@pytest.mark.parametrize("mode", ["ansi", "ansi_list", "rgb_array", "rgb_array_list"])
def test_every_render_mode_gives_what_sync_gives(mode):
    chosen, sync = (gymnasium.make_vec(ID, 2, m, **SMALL, render_mode=mode) for m in (None, "sync"))
    info = start_alike(chosen, sync)
    for _ in range(3):
        info = play_alike(chosen, sync, info, 2)[-1][-1]
        assert all(map(np.array_equal, chosen.render(), sync.render()))
