"""Recipes for neighbourhoods."""

import hashlib

from proofsweeper.evolve.recipes.writing import Offset, Recipe, all_round, write_class
from proofsweeper.game.chance import Stream
from proofsweeper.text import listed

_PIECES = (
    ("Sides", "the four cells at its sides", all_round((-1, 0))),
    ("Corners", "the four cells at its corners", all_round((-1, -1))),
    ("Leaps", "the four cells exactly two steps along its row and column", all_round((-2, 0))),
    ("Hops", "the four cells exactly two steps along its diagonals", all_round((-2, -2))),
    ("Knights", "the eight cells a knight's move away", all_round((-2, -1), (-2, 1))),
    ("Wings", "the two cells exactly two steps along its row", [(0, -2), (0, 2)]),
    ("Slash", "the cells at its upper right and lower left corners", [(-1, 1), (1, -1)]),
    ("Roof", "the cells at its two upper corners", [(-1, -1), (-1, 1)]),
    ("Row", "the cells to its left and right", [(0, -1), (0, 1)]),
)
_SIZES = range(5, 13)


def _draw_pieces(stream: Stream) -> list[int]:
    while True:
        pieces = sorted(stream.sample(range(len(_PIECES)), stream.choice([2, 2, 3])))
        offsets = [offset for piece in pieces for offset in _PIECES[piece][2]]
        if len(set(offsets)) == len(offsets) in _SIZES:
            return pieces


def _pieces(*pieces: int) -> str:
    (*firsts, last), words, offsets = zip(*(_PIECES[piece] for piece in pieces), strict=True)
    summary = f"A cell's neighbours are {listed(words)}."
    steps = sorted(offset for piece in offsets for offset in piece)
    return _neighborhood(f"{''.join(firsts)}And{last}", summary, steps)


def _offsets(*numbers: int) -> str:
    """Any offsets at all. No sentence tells a person such a shape, so only old archives have it."""
    steps = list(zip(numbers[::2], numbers[1::2], strict=True))
    tag = hashlib.sha256(repr(steps).encode()).hexdigest()[:4].upper()
    summary = f"A cell has {len(steps)} neighbours, up to two steps away."
    return _neighborhood(f"Reach{len(steps)}x{tag}", summary, steps)


def _neighborhood(name: str, summary: str, steps: list[Offset]) -> str:
    picture = [
        " ".join("x" if (r, c) in steps else "." if r or c else "o" for c in range(-2, 3))
        for r in range(-2, 3)
    ]
    lines = ["def offsets(self):", *(f"    # {row}" for row in picture), f"    return {steps}"]
    return write_class(name, "Neighborhood", summary, "\n".join(lines))


RECIPES = {
    "pieces": Recipe("neighborhood", _pieces, _draw_pieces),
    "offsets": Recipe("neighborhood", _offsets, None),
}
