"""Train a small network with sb3-contrib's action masks, and compare it with random play."""

from collections.abc import Callable

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO

from proofsweeper.gym import CLOSED, ID

STEPS = 10_000
TEST_SEEDS = range(500)


def make_env() -> gymnasium.Env:
    """A number is a kind of cell, not an amount, so each kind gets an input of its own."""
    env = gymnasium.make(ID, size="4x4", mines=2, reveal_only=True, reward="proved")
    kinds = np.array([CLOSED, 0, 1, 2]).reshape(-1, 1, 1)
    space = gymnasium.spaces.Box(0, 1, (len(kinds), 4, 4))
    return TransformObservation(env, lambda board: (board == kinds).astype(np.float32), space)


def wins(choose: Callable[[np.ndarray, np.ndarray], int]) -> int:
    env, won = make_env(), 0
    for seed in TEST_SEEDS:
        observation, info = env.reset(seed=seed)
        ended = False
        while not ended:
            observation, _, ended, _, info = env.step(choose(observation, info["action_mask"]))
        won += info["score"] == 1
    return won


torch.set_num_threads(1)
model = MaskablePPO(
    "MlpPolicy", make_env(), gamma=0.3, learning_rate=0.003, batch_size=256, seed=1_000_000_000
)
model.learn(STEPS)

random = np.random.default_rng(0)
trained = wins(lambda board, mask: model.predict(board, action_masks=mask, deterministic=True)[0])
untrained = wins(lambda board, mask: random.choice(np.flatnonzero(mask)))
print(f"Of {len(TEST_SEEDS)} games, the network won {trained} and random play won {untrained}.")
