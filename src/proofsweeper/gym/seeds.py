"""The seeds of unseeded resets, for many games at once."""

import numpy as np
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray

from proofsweeper.gym.env import SEED_LIMIT

AHEAD = 128
"""How many seeds a game draws at a time. Drawing them one by one costs as much as playing."""


class SeedStreams:
    """For each game, the seeds that a `MinesweeperEnv` would draw."""

    def __init__(self, games: int) -> None:
        self._generators = [np_random()[0] for _ in range(games)]
        self._drawn = np.zeros((games, AHEAD), np.uint64)
        self._used = np.full(games, AHEAD)

    def reseed(self, game: int, seed: int | None) -> int:
        """The seed of a reset that is given this one."""
        if seed is None:
            return int(self.draw(np.array([game]))[0])
        self._generators[game], self._used[game] = np_random(seed)[0], AHEAD
        return seed

    def draw(self, games: NDArray[np.intp]) -> NDArray[np.uint64]:
        for game in games[self._used[games] == AHEAD]:
            self._drawn[game] = self._generators[game].integers(SEED_LIMIT, size=AHEAD)
            self._used[game] = 0
        seeds: NDArray[np.uint64] = self._drawn[games, self._used[games]]
        self._used[games] += 1
        return seeds
