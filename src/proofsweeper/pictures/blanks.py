"""Which of the cells with nothing drawn on them are closed, and which are zeros.

No colour says so in every program. But a zero opens its neighbours, so blank cells that touch are
all of one kind, and the numbers show some such region to be closed, since they need it for their
mines. The others are closed if they look more like that one than like the cells under the numbers.
"""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from statistics import median
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.glyphs import FLAG
from proofsweeper.pictures.regions import around, regions
from proofsweeper.pictures.tiles import Surface

CLOSED = "#"
ALIKE = 14
"""Surfaces that are this close may be the same one, in another light or after compression."""
_STRANGE = 50
"""A cell so unlike the closed ones has something over it, or is a mine that fills it."""
_MOST_LOOKS = 40
_NEEDED_SHARE = 0.35
"""A region is closed, whatever it looks like, if this share of its shore needs it to be."""


class Looks:
    """A sample of the surfaces of one kind of cell."""

    def __init__(self, surfaces: Iterable[Surface]) -> None:
        self._sample = _some(list(surfaces))

    def distance(self, surface: Surface) -> float:
        """To the nearest but a few, since a few may be of another kind, and misread."""
        distances = sorted(math.dist(surface, other) for other in self._sample)
        return distances[len(distances) // 12] if distances else math.inf

    def usual_distance(self, surfaces: Sequence[Surface]) -> float:
        return median(map(self.distance, _some(surfaces)))


def _some(surfaces: Sequence[Surface]) -> Sequence[Surface]:
    return surfaces[:: len(surfaces) // _MOST_LOOKS + 1]


class _Region(NamedTuple):
    cells: list[Cell]
    surfaces: list[Surface]
    shore: int
    """How many cells with a glyph it touches."""
    needing: int
    """Those of them that are flags or mines, or that would lack their mines if it were zeros."""
    to_open: float
    """How unlike the cells under the numbers it looks."""


def read_blanks(
    surfaces: Mapping[Cell, Surface], drawn: Mapping[Cell, str], at_the_frame: Set[Cell]
) -> tuple[dict[Cell, str], set[Cell]]:
    """`0` or `CLOSED` for each cell that is not `drawn` on, and those that are in doubt.

    A number `at_the_frame` of the picture may have its mines out of sight.
    """
    numbers = {cell: int(kind) for cell, kind in drawn.items() if kind.isdigit()}
    if not numbers:
        return dict.fromkeys(surfaces.keys() - drawn.keys(), CLOSED), set()
    room = {c: [o for o in around(c) if o in surfaces and o not in numbers] for c in numbers}
    open_looks = Looks(surfaces[cell] for cell in numbers)

    def survey(cells: list[Cell]) -> _Region:
        inside, own = set(cells), [surfaces[cell] for cell in cells]
        shore = {other for cell in cells for other in around(cell) if other in drawn}
        shore -= at_the_frame & numbers.keys()
        needing = sum(
            cell not in numbers or len(set(room[cell]) - inside) < numbers[cell] for cell in shore
        )
        return _Region(cells, own, len(shore), needing, open_looks.usual_distance(own))

    blank = [survey(cells) for cells in regions(surfaces.keys() - drawn.keys())]
    flags = [surfaces[cell] for cell, kind in drawn.items() if kind == FLAG]
    closed_looks = Looks(_surely_closed(blank, flags))
    mine_looks = Looks(
        surfaces[o]
        for c in numbers.keys() - at_the_frame
        if len(room[c]) == numbers[c]
        for o in room[c]
    )

    def is_closed(region: _Region, to_zero: float) -> bool:
        looks_closed = closed_looks.usual_distance(region.surfaces) < 0.8 * to_zero
        return looks_closed or region.needing > _NEEDED_SHARE * region.shore

    # A large digit spills onto its cell's rim, so the zeros that are plain make a better guide.
    plain = [r for r in blank if not (r.needing or is_closed(r, r.to_open))]
    zero_looks = Looks(surface for region in plain for surface in region.surfaces)

    symbols, unsure = {}, set()
    for region in blank:
        to_zero = min(region.to_open, zero_looks.usual_distance(region.surfaces))
        closed = is_closed(region, to_zero)
        to_closed = closed_looks.usual_distance(region.surfaces)
        own, other = (to_closed, to_zero) if closed else (to_zero, to_closed)
        if other < 1.5 * own + 1 and not (closed and region.needing):
            unsure.update(region.cells)
        for cell, surface in zip(region.cells, region.surfaces, strict=True):
            # Some rules open no neighbours, and a picture may catch a cascade half way.
            own_looks, others = (mine_looks, open_looks) if closed else (zero_looks, closed_looks)
            is_stray = (
                others.distance(surface) < ALIKE / 2
                and 2 * ALIKE < own_looks.distance(surface) < math.inf
            )
            symbols[cell] = CLOSED if closed != is_stray else "0"
            if closed and _STRANGE < closed_looks.distance(surface) < math.inf and not is_stray:
                unsure.add(cell)
    return symbols, unsure


def _surely_closed(blank: Sequence[_Region], flags: list[Surface]) -> list[Surface]:
    """What closed cells look like. One misread number must not make zeros pass for them."""
    needed = [
        region
        for region in blank
        if region.needing and (region.to_open > ALIKE / 2 or region.needing > region.shore / 6)
    ]
    if needed:
        return max(needed, key=lambda region: region.needing * (1 + region.to_open)).surfaces
    unlike_open = [region for region in blank if region.to_open > ALIKE]
    if flags or not unlike_open:
        return flags
    return max(unlike_open, key=lambda region: region.to_open).surfaces
