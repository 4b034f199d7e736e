"""Recipes for placements: a pattern, and how many mines it may hold wherever it is put."""

from typing import NamedTuple

from proofsweeper.evolve.recipes.writing import Offset, Recipe, write_class
from proofsweeper.text import listed


class _Rule(NamedTuple):
    name: str
    sentence: str
    patterns: list[list[Offset]]
    counts: list[int]


def _apart(name: str, words: str, *offsets: Offset) -> _Rule:
    return _Rule(name, f"No two mines {words}.", [[(0, 0), offset] for offset in offsets], [0, 1])


def _lines(length: int) -> list[list[Offset]]:
    return [[(0, n) for n in range(length)], [(n, 0) for n in range(length)]]


def _block(side: int) -> list[list[Offset]]:
    return [[(r, c) for r in range(side) for c in range(side)]]


_RULES = (
    _apart("SidesApart", "share a side", (0, 1), (1, 0)),
    _apart("CornersApart", "touch at a corner", (1, 1), (1, -1)),
    _apart("KnightsApart", "are a knight's move apart", (1, 2), (2, 1), (1, -2), (2, -1)),
    _apart("LeapsApart", "are exactly two steps apart in a row or a column", (0, 2), (2, 0)),
    _apart("RowsApart", "lie side by side in a row", (0, 1)),
    _Rule("LightBlocks", "No 2x2 block holds more than two mines.", _block(2), [0, 1, 2]),
    _Rule("NoHalfBlocks", "No 2x2 block holds exactly two mines.", _block(2), [0, 1, 3, 4]),
    _Rule("NoEmptyYards", "Every 3x3 block holds a mine.", _block(3), list(range(1, 10))),
    _Rule("LightYards", "No 3x3 block holds more than three mines.", _block(3), [0, 1, 2, 3]),
    _Rule(
        "NoFiveClear",
        "Among any five cells side by side in a row or a column, one is a mine.",
        _lines(5),
        [1, 2, 3, 4, 5],
    ),
    _Rule(
        "OneInThree",
        "Among any three cells side by side in a row or a column, at most one is a mine.",
        _lines(3),
        [0, 1],
    ),
)


def _spacing(rule: int) -> str:
    name, sentence, patterns, counts = _RULES[rule]
    rows = "".join(f"\n            {steps}," for steps in patterns)
    body = f"""
        COUNTS = {counts}
        PATTERNS = ({rows}
        )
        instance = "the mines in {{}} number {listed(map(str, counts), 9, "or")}"
    """
    return write_class(name, "Spacing", sentence, body)


RECIPES = {"spacing": Recipe("placement", _spacing, lambda stream: [stream.below(len(_RULES))])}
