"""Finding a board by its borders: the largest patch of equal squares, side by side."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.borders import Borders
from proofsweeper.pictures.edges import Edges, cell_corners, spread
from proofsweeper.pictures.lattice import Axis, Lattice, regions
from proofsweeper.pictures.pixels import Pixels

SMALLEST_CELL = 10
_LARGEST_CELL = 56
"""Larger cells are found in the picture at half its size, or at a quarter, and so on."""
_FAINT = 2
"""The least contrast of a cell's border. Google's greens differ by 3."""
_MOST_TRIES = 5


class _Scale:
    """The picture at one size, with its edges."""

    def __init__(self, pixels: Pixels, factor: int) -> None:
        self.width, self.height, self.factor = pixels.width, pixels.height, factor
        self.pixels = pixels
        self.upright, self.level = Edges(pixels, True, _FAINT), Edges(pixels, False, _FAINT)


class _Seed(NamedTuple):
    """The part of a picture that squares of one size cover."""

    cells: float
    pitch: int
    scale: _Scale
    covered: int


def by_borders(pixels: Pixels) -> list[Lattice]:
    """The patches that could be the board, the one with most cells first."""
    found: list[Lattice] = []
    tried: list[_Seed] = []
    for seed in sorted(_seeds(pixels), key=lambda seed: -seed.cells):
        if len(tried) == _MOST_TRIES or (tried and seed.cells < tried[0].cells / 8):
            break
        size = seed.pitch * seed.scale.factor
        if not any(abs(size / lattice.columns.pitch - 1) < 0.1 for lattice in found):
            tried.append(seed)
            if lattice := _grow(seed):
                found.append(lattice.scaled(seed.scale.factor))
    return sorted(found, key=lambda lattice: -lattice.area)


def _seeds(pixels: Pixels) -> Iterator[_Seed]:
    factor, smallest = 1, SMALLEST_CELL
    while (room := min(pixels.width, pixels.height) // 2) >= smallest:
        scale = _Scale(pixels, factor)
        for pitch in range(smallest, min(room, _LARGEST_CELL) + 1):
            if corners := cell_corners(scale.upright, scale.level, pitch):
                covered = spread(spread(corners, 1, pitch), scale.width, pitch)
                yield _Seed(covered.bit_count() / pitch**2, pitch, scale, covered)
        pixels, factor, smallest = pixels.halved, 2 * factor, _LARGEST_CELL // 3


def _grow(seed: _Seed) -> Lattice | None:
    """Fit a lattice to the seed's largest patch, see how far it reaches, and fit it to that."""
    scale, pitch = seed.scale, seed.pitch
    covered = scale.upright.as_text(seed.covered)
    samples = {
        Cell(y // pitch, x // pitch)
        for y in range(pitch // 2, scale.height, pitch)
        for x in range(pitch // 2, scale.width, pitch)
        if covered[y * scale.width + x] == "1"
    }
    if not samples:
        return None
    rows, columns = zip(*max(regions(samples), key=len), strict=True)
    lattice = Lattice(
        *(Axis(min(at) * pitch, pitch, max(at) - min(at) + 2) for at in (columns, rows))
    )
    borders = Borders(scale.pixels, scale.upright, scale.level, pitch)
    for _ in range(3):
        lattice = borders.extent(borders.fit(lattice))
        if min(lattice.columns.count, lattice.rows.count) < 2:
            return None
    return lattice if 0.8 < lattice.columns.pitch / lattice.rows.pitch < 1.25 else None
