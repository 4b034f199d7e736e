"""The pitch and the phase at which edges repeat along one axis."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from proofsweeper.pictures.lattice import Axis


def fit_axis(axis: Axis, places: range, edges: Sequence[int]) -> Axis:
    """The pitch at which the edges repeat most strongly, and the phase at which they bunch."""
    weighted = [(place + 0.5, count) for place, count in zip(places, edges, strict=True) if count]

    overtones = range(1, min(9, round(axis.pitch / 3)))

    def wave(pitch: float) -> complex:
        return sum(cmath.rect(count, math.tau * place / pitch) for place, count in weighted)

    def sharpness(pitch: float) -> float:
        return sum(abs(wave(pitch / overtone)) ** 2 for overtone in overtones)

    # The plain wave finds the pitch from far off. Its overtones pin it down, since they are not
    # swayed by the thick borders of closed cells on one side and thin ones on the other.
    step = min(axis.pitch / axis.count / 4, 0.5)
    pitch = _best_near(axis.pitch, step, math.ceil(1.2 / step), lambda pitch: abs(wave(pitch)))
    pitch = _best_near(pitch, 1.5 / axis.count, 7, sharpness)
    pitch = _best_near(pitch, 0.3 / axis.count, 3, sharpness)
    line = cmath.phase(wave(pitch)) / math.tau * pitch
    return replace(axis, start=line + round((axis.start - line) / pitch) * pitch, pitch=pitch)


def _best_near(centre: float, step: float, steps: int, merit: Callable[[float], float]) -> float:
    tries = (centre + step * n for n in range(-steps, steps + 1))
    return max((value for value in tries if 0.85 < value / centre < 1.15), key=merit)
