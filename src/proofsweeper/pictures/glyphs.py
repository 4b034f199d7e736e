"""Telling a glyph by its shape alone, with a small network."""

import math

from proofsweeper.pictures.networks import network, softmax, through
from proofsweeper.pictures.tiles import Glyph

FLAG, MINE, QUESTION_MARK, CROSS, OTHER = "F", "*", "?", "X", "~"
KINDS = "012345678" + FLAG + MINE + QUESTION_MARK + CROSS + OTHER
LEAST_CHANCE = 1e-4
"""No network is trusted to tell smaller chances apart."""

Chances = dict[str, float]


def features(glyph: Glyph) -> list[float]:
    return [*glyph.shape, glyph.width / glyph.height, glyph.height]


def recognise(glyph: Glyph) -> Chances:
    """How likely the glyph is to be of each kind. The chances are the network's estimates."""
    scores = through(network("glyphs")["layers"], features(glyph))
    return dict(zip(KINDS, softmax(scores), strict=True))


def strength(chance: float) -> float:
    """On a scale from 0 to about 9, on which doubling a chance always adds the same."""
    return math.log1p(chance / LEAST_CHANCE)
