"""Looking at every cell of a lattice, and mending what only the whole board shows to be wrong."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from statistics import median

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.glyphs import recognise
from proofsweeper.pictures.lattice import Lattice
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.tiles import Glyph, Tile, look_at

_LARGEST_CELL = 56
"""Larger cells are read at half their size, which is quicker, unless their glyphs are specks."""
_OFF_CENTRE, _FEWEST = 0.07, 5
_RING = 30
"""A blank cell whose rim stands out more than this may be filled by a glyph."""
_SPECK = 0.28
"""A glyph so low may be the one bright part of something larger, and lie anywhere."""


def survey(pixels: Pixels, lattice: Lattice) -> tuple[Lattice, dict[Cell, Tile]]:
    """Each cell's tile. Lopsided borders can pull a lattice aside, so it is moved to the glyphs."""
    tiles = tiles_of(pixels, lattice, largest := _LARGEST_CELL)
    heights = [tile.glyph.height for tile in tiles.values() if tile.glyph]
    if heights and median(heights) < _SPECK and lattice.columns.pitch > largest:
        tiles = tiles_of(pixels, lattice, largest := 2 * largest)
    for _ in range(2):
        glyphs = [t.glyph for t in tiles.values() if t.glyph and t.glyph.height > _SPECK]
        # A texture on closed cells may lie anywhere, so any plain digits have the last word.
        if not (_offsets(glyphs) and (offsets := _offsets(_digits(glyphs) or glyphs))):
            break
        moved = zip(lattice, offsets, strict=True)
        centred = Lattice(*(replace(axis, start=axis.at(offset)) for axis, offset in moved))
        again = tiles_of(pixels, centred, largest)
        # Where the numbers do stand aside, the borders would now pass for glyphs.
        if _drawn(again) > 1.5 * _drawn(tiles):
            break
        lattice, tiles = centred, again
    return lattice, tiles


def _drawn(tiles: dict[Cell, Tile]) -> int:
    return sum(tile.glyph is not None for tile in tiles.values())


def _offsets(glyphs: list[Glyph]) -> tuple[float, float] | None:
    """How far from the centre they are, if there are enough to tell, and it matters."""
    if len(glyphs) < _FEWEST:
        return None
    offsets = median(glyph.right for glyph in glyphs), median(glyph.down for glyph in glyphs)
    return offsets if max(map(abs, offsets)) >= _OFF_CENTRE else None


def _digits(glyphs: list[Glyph]) -> list[Glyph]:
    """Nothing, if they are too few to go by."""
    digits = list(islice(filter(_is_digit, glyphs), 5 * _FEWEST))
    return digits if len(digits) >= _FEWEST else []


@lru_cache(maxsize=64)
def _is_digit(glyph: Glyph) -> bool:
    return max(map(recognise(glyph).__getitem__, "12345678")) > 0.9


def tiles_of(pixels: Pixels, lattice: Lattice, largest: int = _LARGEST_CELL) -> dict[Cell, Tile]:
    while (pitch := min(axis.pitch for axis in lattice)) > largest:
        pixels, lattice = pixels.halved, lattice.scaled(0.5)
    tiles = {cell: look_at(pixels, *lattice.centre(cell), pitch) for cell in lattice.cells()}

    # A glyph that nearly fills its cell can be taken for the ground, and the ground for its ink.
    if not (grounds := sorted((tile.ground for tile in tiles.values() if tile.glyph), key=sum)):
        return tiles
    usual = grounds[len(grounds) // 2]
    blanks = Counter(tile.ground for tile in tiles.values() if not tile.glyph)
    plain = max(blanks, key=blanks.__getitem__, default=usual)
    for cell, tile in tiles.items():
        if glyph := tile.glyph:
            ground = min(usual, plain, key=partial(math.dist, glyph.colour))
            is_suspect = math.dist(glyph.colour, ground) < 0.7 * math.dist(tile.ground, ground)
            is_suspect = is_suspect and not _is_digit(glyph)
        else:
            ground, is_suspect = usual, tile.rim_contrast > _RING
        if is_suspect and (again := look_at(pixels, *lattice.centre(cell), pitch, ground)).glyph:
            tiles[cell] = min(tile, again, key=lambda tile: tile.rim_contrast)
    return tiles
