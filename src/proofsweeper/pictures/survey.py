"""Looking at every cell of a lattice, and mending what only the whole board shows to be wrong."""

import math
from dataclasses import replace
from statistics import median

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.lattice import Lattice
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.tiles import Tile, look_at

_LARGEST_CELL = 56
"""Larger cells are read at half their size, which is quicker, unless their glyphs are specks."""
_OFF_CENTRE = 0.07
_SPECK = 0.28
"""A glyph so low may be the one bright part of something larger, and lie anywhere."""


def survey(pixels: Pixels, lattice: Lattice) -> tuple[Lattice, dict[Cell, Tile]]:
    """Each cell's tile. Lopsided borders can pull a lattice aside, so it is moved to the glyphs."""
    tiles = _tiles(pixels, lattice, largest := _LARGEST_CELL)
    heights = [tile.glyph.height for tile in tiles.values() if tile.glyph]
    if heights and median(heights) < _SPECK and lattice.columns.pitch > largest:
        tiles = _tiles(pixels, lattice, largest := 2 * largest)
    for _ in range(2):
        glyphs = [
            tile.glyph for tile in tiles.values() if tile.glyph and tile.glyph.height > _SPECK
        ]
        if len(glyphs) < 5:
            break
        offsets = median(glyph.right for glyph in glyphs), median(glyph.down for glyph in glyphs)
        if max(map(abs, offsets)) < _OFF_CENTRE:
            break
        moved = zip(lattice, offsets, strict=True)
        lattice = Lattice(*(replace(axis, start=axis.at(offset)) for axis, offset in moved))
        tiles = _tiles(pixels, lattice, largest)
    return lattice, tiles


def _tiles(pixels: Pixels, lattice: Lattice, largest: int) -> dict[Cell, Tile]:
    while lattice.columns.pitch > largest:
        pixels, lattice = pixels.halved, lattice.scaled(0.5)
    pitch = min(axis.pitch for axis in lattice)
    tiles = {cell: look_at(pixels, *lattice.centre(cell), pitch) for cell in lattice.cells()}

    # A digit that nearly fills its cell can be taken for the ground, and the ground for its ink.
    inks = {cell: tile.glyph.colour for cell, tile in tiles.items() if tile.glyph}
    grounds = sorted((tiles[cell].ground for cell in inks), key=sum)
    for cell, ink in inks.items():
        usual = grounds[len(grounds) // 2]
        if math.dist(ink, usual) < 0.7 * math.dist(tiles[cell].ground, usual):
            again = look_at(pixels, *lattice.centre(cell), pitch, usual)
            tiles[cell] = min(tiles[cell], again, key=lambda tile: tile.rim_contrast)
    return tiles
