"""A view as an array of numbers."""

import zlib
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View

CLOSED, FLAG, WARNING, EXPLODED = -1, -2, -3, -4

_SYMBOLS = {"parity": ("", "O", "E"), "direction": ("", *"↖↑↗←→↙↓↘")}
_FIRST_HASH = 1 << 16
_LAST_HASH = (1 << 24) - 1
"""Still exact as a 32-bit float, which is what most learners turn an observation into."""

Observation = NDArray[np.int32]


def observation_space(rules: Rules) -> gymnasium.Space[Any]:
    shape = rules.height, rules.width
    return gymnasium.spaces.Box(EXPLODED, _highest_code(rules), shape, np.int32)


def observe(view: View) -> Observation:
    rules = view.rules
    codes = [_code(view, cell) for cell in rules.grid.cells]
    return np.array(codes, np.int32).reshape(rules.height, rules.width)


def _code(view: View, cell: Cell) -> int:
    if cell in view.exploded:
        return EXPLODED
    if (label := view.labels.get(cell)) is None:
        return FLAG if cell in view.flags else WARNING if cell in view.warnings else CLOSED
    if label.isdecimal() and int(label) < _FIRST_HASH:
        return int(label)
    if label in (symbols := _SYMBOLS.get(view.rules.clue, ("",))):
        return symbols.index(label)
    return _FIRST_HASH + zlib.crc32(label.encode()) % (_LAST_HASH + 1 - _FIRST_HASH)


def _highest_code(rules: Rules) -> int:
    if not rules.mechanics.all_built_in:
        return _LAST_HASH
    neighbors = len(rules.offsets)
    beyond_counts = {
        "multiple": 2 * neighbors,
        "eyesight": rules.width + rules.height,
        "wall": 1111,
        # A label below zero is hashed, since those codes are taken.
        "sides-less-corners": _LAST_HASH,
        "above-less-below": _LAST_HASH,
    }
    # Noise and ranks reach one past the number of neighbours, and distances reach 9.
    return max(9, neighbors + 1, beyond_counts.get(rules.clue, 0))
