"""Seeded randomness that is the same on every platform, Python version and back end.

The generator is SplitMix64 (Steele, Lea and Flood, 2014), which the kernel repeats. Stored seeds
depend on every detail here, so none may change.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TypeVar

from proofsweeper.errors import BadInput

T = TypeVar("T")

SEEDS = 1 << 64
_MASK = SEEDS - 1
_GOLDEN = 0x9E3779B97F4A7C15


class Purpose(IntEnum):
    """Each has a stream of its own: a player that shared the board's would click the mines."""

    BOARD = 1
    WORLD = 2
    MECHANICS = 3
    AGENT = 4
    REPAIR = 5


def check_seed(seed: int) -> None:
    if type(seed) is not int or not 0 <= seed < SEEDS:
        raise BadInput(f"a seed is a whole number from 0 to 2^64 - 1, not {seed!r}")


def _mix(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _MASK
    return word ^ word >> 31


class Stream:
    """The random numbers that one seed gives for one purpose."""

    def __init__(self, seed: int, purpose: Purpose) -> None:
        check_seed(seed)
        self._state = _mix(_mix(seed + _GOLDEN & _MASK) + purpose * _GOLDEN & _MASK)

    def word(self) -> int:
        """64 random bits."""
        self._state = self._state + _GOLDEN & _MASK
        return _mix(self._state)

    def below(self, limit: int) -> int:
        """Any of 0 to `limit` - 1, each exactly as likely, however large `limit` is."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        bits = (limit - 1).bit_length()
        while True:
            value = self.word() if bits else 0
            for _ in range(64, bits, 64):
                value = value << 64 | self.word()
            value >>= -bits % 64
            if value < limit:
                return value

    def toss(self, chance: float) -> bool:
        return self.word() < chance * SEEDS

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, drawn in proportion to its whole-number weight."""
        ticket = self.below(sum(weights))
        index = 0
        while ticket >= weights[index]:
            ticket -= weights[index]
            index += 1
        return index

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` of the items, by a partial Fisher-Yates shuffle."""
        pool = list(items)
        for taken in range(count):
            pick = taken + self.below(len(pool) - taken)
            pool[taken], pool[pick] = pool[pick], pool[taken]
        return pool[:count]
