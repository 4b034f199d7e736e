"""Keeps a sweep narrow without bias.

A state is kept with a chance of one in some whole number, and then stands for that many. The
chances follow the optimal resampling of Fearnhead and Clifford (2003).
"""

from collections.abc import Mapping

from proofsweeper.game.chance import SEEDS, Stream
from proofsweeper.reasoning.count.beliefs import Beliefs

NARROWEST = 32
TRUST = 0.75
"""The beliefs are rough, so a state's promise is trusted only to this power."""
LEAST = 1e-60
"""Every state has some chance of being kept."""


class Sampler:
    """It keeps about `states` in all, over one sweep."""

    def __init__(self, beliefs: Beliefs, states: int, stream: Stream) -> None:
        self.beliefs, self.left, self._stream = beliefs, states, stream
        self.dropped_any = False

    def thin(self, promises: Mapping[int, float], step: int) -> dict[int, int]:
        """The states to keep before a step, each with the number that it stands for."""
        width = max(NARROWEST, self.left // (len(self.beliefs.priors) - step))
        self.left -= min(width, len(promises))
        if len(promises) <= width:
            return dict.fromkeys(promises, 1)
        self.dropped_any = True
        merits = [(promise + LEAST) ** TRUST for promise in promises.values()]
        bar, kept = _bar(merits, width), {}
        # One draw serves them all, so that like states, which are neighbours, are thinned evenly.
        due = self._stream.word() / SEEDS
        for state, merit in zip(promises, merits, strict=True):
            boost = max(1, round(bar / merit))
            if (due := due + 1 / boost) >= 1:
                due -= 1
                kept[state] = boost
        return kept


def _bar(merits: list[float], width: int) -> float:
    """The merit from which a state is sure to be kept, so that `width` are kept in all."""
    bar = sum(merits) / width
    while True:
        rest = [merit for merit in merits if merit < bar]
        room = width - (len(merits) - len(rest))
        if room <= 0 or (lower := sum(rest) / room) > 0.98 * bar:
            return bar
        bar = lower
