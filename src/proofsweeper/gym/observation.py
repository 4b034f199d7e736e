"""A view as an array of numbers."""

import zlib
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View

CLOSED, FLAG, WARNING, EXPLODED, HOLE = -1, -2, -3, -4, -5

_FIRST_HASH = 1 << 16
_LAST_HASH = (1 << 24) - 1
"""Still exact as a 32-bit float, which is what most learners turn an observation into."""

Observation = NDArray[np.int32]


def observation_space(rules: Rules) -> gymnasium.Space[Any]:
    shape = rules.height, rules.width
    return gymnasium.spaces.Box(*_bounds(rules), shape, np.int32)


def observe(view: View) -> Observation:
    rules = view.rules
    codes = [_code(view, cell) for cell in rules.grid.places]
    if len(codes) > rules.area:
        codes = [
            c if rules.grid.has(p) else HOLE for c, p in zip(codes, rules.grid.places, strict=True)
        ]
    return np.array(codes, np.int32).reshape(rules.height, rules.width)


def _code(view: View, cell: Cell) -> int:
    if cell in view.exploded:
        return EXPLODED
    if (label := view.labels.get(cell)) is None:
        return FLAG if cell in view.flags else WARNING if cell in view.warnings else CLOSED
    return _label_code(label, view.rules)


def _label_code(label: str, rules: Rules) -> int:
    if label.removeprefix("-").isdecimal() and abs(number := int(label)) < _FIRST_HASH:
        # The codes just below zero are taken, so negative labels go on beneath them.
        return number if number >= 0 else HOLE + number
    if label in (declared := rules.labels or ("",)):
        return declared.index(label)
    return _FIRST_HASH + zlib.crc32(label.encode()) % (_LAST_HASH + 1 - _FIRST_HASH)


def _bounds(rules: Rules) -> tuple[int, int]:
    if not rules.mechanics.all_built_in:
        return HOLE - _FIRST_HASH, _LAST_HASH
    codes = [_label_code(label, rules) for label in rules.labels]
    # Most clues share one space, so that a model trained under one can be tried under another.
    lowest = HOLE if len(rules.grid.places) > rules.area else EXPLODED
    return min(lowest, *codes), max(9, rules.grid.degree + 1, *codes)
