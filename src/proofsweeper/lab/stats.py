"""Confidence intervals. SciPy is imported on first use, as it is slow to load."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

TAIL = 0.025
"""The chance left out at each end of a 95% interval."""


class Interval(NamedTuple):
    low: float
    high: float


@dataclass
class Mean:
    """A running mean and variance, by Welford's method."""

    count: int = 0
    value: float = 0.0
    squares: float = 0.0

    def add(self, sample: float) -> None:
        self.count += 1
        step = sample - self.value
        self.value += step / self.count
        self.squares += step * (sample - self.value)

    def interval(self, least: float, most: float, tail: float = TAIL) -> Interval:
        """Student's, leaving out `tail` at each end, and kept within what a sample can be."""
        from scipy.special import stdtrit  # noqa: PLC0415

        if self.count < 2:
            return Interval(least, most)
        error = sqrt(self.squares / (self.count - 1) / self.count)
        reach = float(stdtrit(self.count - 1, 1 - tail)) * error
        return Interval(max(least, self.value - reach), min(most, self.value + reach))


def clopper_pearson(won: int, games: int, confidence: float = 0.95) -> Interval:
    """The exact interval for a win rate."""
    from scipy.special import betaincinv  # noqa: PLC0415

    tail = (1 - confidence) / 2
    return Interval(
        float(betaincinv(won, games - won + 1, tail)) if won else 0.0,
        float(betaincinv(won + 1, games - won, 1 - tail)) if won < games else 1.0,
    )


def difference(first_won: int, second_won: int, games: int) -> Interval:
    """A simultaneous 95% interval for a difference of win rates, from two 97.5% ones."""
    first, second = (clopper_pearson(won, games, 0.975) for won in (first_won, second_won))
    return Interval(first.low - second.high, first.high - second.low)


def paired_difference(only_first: int, only_second: int, games: int) -> Interval:
    """Tango's (1998) 95% score interval for that difference, from the seeds that just one won."""
    from scipy.optimize import brentq  # noqa: PLC0415

    z = NormalDist().inv_cdf(0.975)

    def upper_end(ahead: int, behind: int) -> float:
        def excess(delta: float) -> float:
            slope = (2 * games - ahead + behind) * delta - ahead - behind
            root = sqrt(max(0.0, slope**2 + 8 * games * behind * delta * (1 - delta)))
            variance = games * ((root - slope) / (2 * games) + delta * (1 - delta))
            return games * delta - (ahead - behind) - z * sqrt(max(0.0, variance))

        observed = (ahead - behind) / games
        return 1.0 if observed == 1 else float(brentq(excess, observed + 1e-12, 1))

    return Interval(-upper_end(only_second, only_first), upper_end(only_first, only_second))
