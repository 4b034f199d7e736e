"""Telling a glyph by its shape alone, with a small network that `tools/fit_glyphs` trains."""

import json
import math
from functools import cache
from importlib.resources import files
from operator import mul

from proofsweeper.pictures.tiles import Glyph

FLAG, MINE, QUESTION_MARK, CROSS, OTHER = "F", "*", "?", "X", "~"
KINDS = "012345678" + FLAG + MINE + QUESTION_MARK + CROSS + OTHER
WEIGHT_UNIT = 128
"""The weights are stored as whole numbers, in these parts of 1."""

Chances = dict[str, float]


def features(glyph: Glyph) -> list[float]:
    return [*glyph.shape, glyph.width / glyph.height, glyph.height]


def recognise(glyph: Glyph) -> Chances:
    """How likely the glyph is to be of each kind. The chances are the network's estimates."""
    values = features(glyph)
    for layer in _layers():
        values.append(1.0)
        sums = [sum(map(mul, weights, values)) for weights in layer]
        values = [max(0.0, value) for value in sums]
    top = max(sums)
    odds = [math.exp(value - top) for value in sums]
    total = sum(odds)
    return {kind: value / total for kind, value in zip(KINDS, odds, strict=True)}


@cache
def _layers() -> list[list[list[float]]]:
    """For each layer and each of its units, a weight for every input and then the bias."""
    stored = json.loads(files(__package__).joinpath("glyphs.json").read_text())
    return [[[weight / WEIGHT_UNIT for weight in unit] for unit in layer] for layer in stored]
