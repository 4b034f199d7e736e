"""Running the reader's small networks in plain Python.

A layer's weights for one input lie side by side in one huge integer, so that a single
multiplication serves all its units.
"""

import json
import math
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

WEIGHT_UNIT = 128
"""The weights are stored as whole numbers, in these parts of 1."""
_VALUE_UNIT, _LANE = 1024, 32

Vector = list[float]


class Layer:
    def __init__(self, units: Sequence[Sequence[int]]) -> None:
        """Each unit has a weight for every input, and then its bias."""
        *self._weights, bias = map(_packed, zip(*units, strict=True))
        # Starting each sum from the middle of its lane keeps it from borrowing from the next.
        self._middles = _packed([1 << _LANE - 1] * len(units))
        self._start = self._middles + _VALUE_UNIT * bias
        self._whole = (1 << _LANE * len(units)) - 1
        self._lanes = struct.Struct(f"<{len(units)}i")

    def __call__(self, values: Iterable[float]) -> Vector:
        pairs = zip(values, self._weights, strict=True)
        sums = sum((round(_VALUE_UNIT * v) * weights for v, weights in pairs if v), self._start)
        lanes = (sums & self._whole ^ self._middles).to_bytes(self._lanes.size, "little")
        return [lane / (_VALUE_UNIT * WEIGHT_UNIT) for lane in self._lanes.unpack(lanes)]


Stack = Sequence[Layer]


def _packed(numbers: Iterable[int]) -> int:
    return sum(number << _LANE * place for place, number in enumerate(numbers))


@cache
def network(name: str) -> dict[str, Stack]:
    """Its parts, by name."""
    parts = json.loads(files(__package__).joinpath("weights", f"{name}.json").read_text())
    return {part: list(map(Layer, stack)) for part, stack in parts.items()}


def through(stack: Stack, values: Iterable[float]) -> Vector:
    for layer in stack[:-1]:
        values = rectified(layer(values))
    return stack[-1](values)


def rectified(values: Iterable[float]) -> Vector:
    return [value if value > 0 else 0 for value in values]


def squashed(values: Iterable[float]) -> Vector:
    """To between 0 and 1, along the logistic curve."""
    return [(1 + math.tanh(value / 2)) / 2 for value in values]


def softmax(scores: Sequence[float]) -> Vector:
    top = max(scores)
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds)
    return [value / total for value in odds]
