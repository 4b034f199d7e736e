"""The seeds of unseeded resets, for many games at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray

from proofsweeper.gym.env import SEED_LIMIT

AHEAD = 128
"""How many seeds a game draws at a time. Drawing them one by one costs as much as playing."""


class SeedStreams:
    """For each game, the seeds that a `MinesweeperEnv` would draw."""

    def __init__(self, games: int) -> None:
        self._sources = [np_random() for _ in range(games)]
        """Each game's generator, and the seed of that."""
        self._states: dict[int, Mapping[str, Any]] = {}
        """Where a generator stood before it drew ahead."""
        self._drawn = np.zeros((games, AHEAD), np.uint64)
        self._used = np.full(games, AHEAD)
        self._lent: set[int] = set()

    def reseed(self, game: int, seed: int | None) -> int:
        """The seed of a reset that is given this one."""
        if seed is None:
            return int(self.draw(np.array([game]))[0])
        self._sources[game], self._used[game] = np_random(seed), AHEAD
        self._lent.discard(game)
        return seed

    def draw(self, games: NDArray[np.intp]) -> NDArray[np.uint64]:
        for game in games[self._used[games] == AHEAD].tolist():
            generator, many = self._sources[game][0], 1 if game in self._lent else AHEAD
            self._states[game] = generator.bit_generator.state
            self._drawn[game, -many:] = generator.integers(SEED_LIMIT, size=many)
            self._used[game] = AHEAD - many
        seeds: NDArray[np.uint64] = self._drawn[games, self._used[games]]
        self._used[games] += 1
        return seeds

    def lend(self, game: int) -> tuple[np.random.Generator, int]:
        """Its generator, just past the seeds that were used. Others may now draw from it too."""
        generator = self._sources[game][0]
        if self._used[game] < AHEAD:
            generator.bit_generator.state = self._states[game]
            generator.integers(SEED_LIMIT, size=self._used[game])
        self.borrow(game, *self._sources[game])
        return self._sources[game]

    def borrow(self, game: int, generator: np.random.Generator, seed: int) -> None:
        """Go on with a generator that others hold too, and so never draw ahead on it."""
        self._sources[game], self._used[game] = (generator, seed), AHEAD
        self._lent.add(game)
