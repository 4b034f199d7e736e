"""Looking at every cell of a lattice, and mending what only the whole board shows to be wrong."""

import math
from dataclasses import replace
from statistics import median

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.lattice import Lattice
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.tiles import Tile, look_at

_LARGEST_CELL = 56
"""Larger cells are read at half their size, which is as good and quicker."""
_OFF_CENTRE = 0.07
_SPECK = 0.28
"""A glyph so low may be the one bright part of something larger, and lie anywhere."""
_FOREIGN = 40


def survey(pixels: Pixels, lattice: Lattice) -> tuple[Lattice, dict[Cell, Tile]]:
    """The lattice, mended, and what each of its cells looks like."""
    lattice, tiles = _centred(pixels, lattice)
    return _trimmed(lattice, tiles)


def _trimmed(lattice: Lattice, tiles: dict[Cell, Tile]) -> tuple[Lattice, dict[Cell, Tile]]:
    """Without an outer row or column that is part of the window, and so of other colours."""
    rows, columns = range(lattice.rows.count), range(lattice.columns.count)
    if min(len(rows), len(columns)) < 5:
        return lattice, tiles
    inner = {tiles[Cell(row, col)].ground for row in rows[1:-1] for col in columns[1:-1]}

    def is_foreign(ys: range, xs: range) -> bool:
        grounds = [tiles[Cell(row, col)].ground for row in ys for col in xs]
        strange = [
            all(math.dist(ground, other) > _FOREIGN for other in inner) for ground in grounds
        ]
        return sum(strange) > 0.6 * len(strange)

    ys = rows[is_foreign(rows[:1], columns) : len(rows) - is_foreign(rows[-1:], columns)]
    xs = columns[is_foreign(rows, columns[:1]) : len(columns) - is_foreign(rows, columns[-1:])]
    kept = {Cell(y - ys.start, x - xs.start): tiles[Cell(y, x)] for y in ys for x in xs}
    return Lattice(lattice.columns.part(xs), lattice.rows.part(ys)), kept


def _centred(pixels: Pixels, lattice: Lattice) -> tuple[Lattice, dict[Cell, Tile]]:
    """Lopsided borders can pull a lattice aside, so it is moved to where the glyphs are."""
    tiles = _tiles(pixels, lattice)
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
        tiles = _tiles(pixels, lattice)
    return lattice, tiles


def _tiles(pixels: Pixels, lattice: Lattice) -> dict[Cell, Tile]:
    while lattice.columns.pitch > _LARGEST_CELL:
        pixels, lattice = pixels.halved, lattice.scaled(0.5)
    columns, rows = lattice
    pitch = min(columns.pitch, rows.pitch)
    centres = {
        Cell(row, col): (columns.at(col + 0.5), rows.at(row + 0.5))
        for row in range(rows.count)
        for col in range(columns.count)
    }
    tiles = {cell: look_at(pixels, x, y, pitch) for cell, (x, y) in centres.items()}

    # A digit that nearly fills its cell can be taken for the ground, and the ground for its ink.
    inks = {cell: tile.glyph.colour for cell, tile in tiles.items() if tile.glyph}
    grounds = sorted((tiles[cell].ground for cell in inks), key=sum)
    for cell, ink in inks.items():
        usual = grounds[len(grounds) // 2]
        if math.dist(ink, usual) < 0.7 * math.dist(tiles[cell].ground, usual):
            again = look_at(pixels, *centres[cell], pitch, usual)
            tiles[cell] = min(tiles[cell], again, key=lambda tile: tile.rim_contrast)
    return tiles
