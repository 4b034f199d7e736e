"""Looks as numbers, for the network that names them."""

import math
from collections.abc import Sequence

from proofsweeper.game.view import View
from proofsweeper.pictures.faces import HEADS
from proofsweeper.pictures.glyphs import KINDS, strength
from proofsweeper.pictures.looks import Look
from proofsweeper.pictures.networks import Vector
from proofsweeper.pictures.tiles import GLYPH_COLUMNS, GLYPH_ROWS, Glyph

_NO_GLYPH = Glyph((0,) * (GLYPH_COLUMNS * GLYPH_ROWS), 0, 0, 0, 0, ())
IMPRESSION_UNIT = 60


def traits(look: Look) -> Vector:
    """What one of its cells shows by itself. Each number is about as large as 1."""
    (ground, surface, own), glyph = look.tile, look.tile.glyph or _NO_GLYPH
    ink = glyph.colour or ground
    return [
        bool(own),
        *(strength(look.chances.get(kind, 0)) / 6 for kind in KINDS),
        *(2 * share for share in glyph[1:5]),
        2 * sum(glyph.shape) / len(glyph.shape),
        *(value / 128 - 1 for value in (*ground, *ink)),
        *((red - max(others)) / 100 for red, *others in (ground, ink)),
        *(math.asinh(rim / 4) / 2 for rim in surface[3:]),
        math.log1p(math.dist(ink, ground) / 10) / 2,
    ]


def impression_of(look: Look) -> Vector:
    return [tenths / IMPRESSION_UNIT for tenths in look.impression or [0] * sum(HEADS)]


def circumstances(look: Look, board: View) -> Vector:
    size = len(look.cells)
    return [
        math.log(size) / 3,
        math.log(size / board.rules.area) / 3,
        size == 1,
        look.is_chequered and size > 3,
        board.counts_mines,
        board.rules.is_classic,
    ]


def gaps_between(looks: Sequence[Look], peers: Sequence[Look]) -> dict[Look, dict[Look, Vector]]:
    """How far each peer is from each look in every aspect, and how much commoner it is."""
    places = {look: aspects(look) for look in looks}

    def gaps(look: Look, peer: Look) -> Vector:
        apart = (math.log1p(gap) / 2 for gap in map(math.dist, places[look], places[peer]))
        return [*apart, math.log(len(peer.cells) / len(look.cells)) / 3]

    return {look: {peer: gaps(look, peer) for peer in peers if peer is not look} for look in looks}


def aspects(look: Look) -> list[tuple[float, ...]]:
    """The respects in which two looks are compared. In each, a distance of 1 can just be seen."""
    (ground, surface, _), glyph = look.tile, look.tile.glyph or _NO_GLYPH
    return [
        tuple(value / 4 for value in ground),
        tuple(value / 2 for value in surface[3:]),
        tuple(value / 10 for value in glyph.colour or ground),
        tuple(2 * value for value in glyph.shape),
        (30 * glyph.height,),
    ]
