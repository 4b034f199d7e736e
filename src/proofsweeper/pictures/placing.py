"""A grid that the player places, where the reader finds none or a wrong one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from proofsweeper.errors import BadInput
from proofsweeper.game.rules import MAX_SIDE, parse_size
from proofsweeper.pictures.board import Board, lattices_in, surveyed
from proofsweeper.pictures.borders import Borders
from proofsweeper.pictures.edges import Edges
from proofsweeper.pictures.extent import exactly
from proofsweeper.pictures.lattice import Axis, Lattice
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.search import FAINT, SMALLEST_CELL

_CORNERS = re.compile(r" *([0-9]{1,9}) *" + r", *([0-9]{1,9}) *" * 3)
_LARGEST_CELL = 56
"""Larger cells are fitted at half their size, which is quicker."""
_SLIP = 0.45
"""How far from a line the player may have put it, in cells."""
_FEW = 2


@dataclass(frozen=True)
class PlacedGrid:
    columns: int
    rows: int
    corners: tuple[int, ...] = ()
    """Its left, top, right and bottom, in pixels. With none, it fills the picture."""

    @classmethod
    def parse(cls, text: str) -> "PlacedGrid":
        """From `9x9` or `9x9@40,100,400,460`."""
        size, at, place = text.partition("@")
        columns, rows, _ = parse_size(size)
        if not 2 <= min(columns, rows) <= max(columns, rows) <= MAX_SIDE:
            raise BadInput(
                f"a grid has from 2 to {MAX_SIDE} columns and rows, not {columns}x{rows}"
            )
        if not at:
            return cls(columns, rows)
        if not (corners := _CORNERS.fullmatch(place)):
            raise BadInput(
                f"a grid is placed by its left, top, right and bottom in whole pixels, as in "
                f"9x9@40,100,400,460, not by {place!r:.40}"
            )
        return cls(columns, rows, tuple(map(int, corners.groups())))

    def board_in(self, pixels: Pixels) -> Board:
        """A finger is never exact, so the grid is moved to the lines that are near."""
        rough = self._lattice_in(pixels)
        boards = []
        for lattice in _guesses(pixels, rough):
            if all(map(_is_near, lattice, rough)):
                boards.append(surveyed(pixels, exactly(pixels, lattice)))
                if boards[-1].oddities <= _FEW:
                    break
        return min(boards, key=lambda board: board.oddities)

    def _lattice_in(self, pixels: Pixels) -> Lattice:
        left, top, right, bottom = self.corners or (0, 0, pixels.width, pixels.height)
        across, down = (right - left) / self.columns, (bottom - top) / self.rows
        overhangs = right - pixels.width > _SLIP * across or bottom - pixels.height > _SLIP * down
        if overhangs or min(across, down) <= 0:
            raise BadInput(
                f"the grid must run rightwards and downwards, within the picture's "
                f"{pixels.width}x{pixels.height} pixels"
            )
        if round(min(across, down)) < SMALLEST_CELL:
            raise BadInput(
                f"that grid's cells are {across:.0f}x{down:.0f} pixels, "
                f"and the least that can be read is {SMALLEST_CELL}x{SMALLEST_CELL}"
            )
        return Lattice(Axis(left, across, self.columns), Axis(top, down, self.rows))


def _guesses(pixels: Pixels, rough: Lattice) -> Iterator[Lattice]:
    yield (fitted := _fitted(pixels, rough))
    yield from (Lattice(*map(_along, found, rough)) for found in lattices_in(pixels))
    # Where cells have no borders, the edges of their glyphs give the pitch but not the lines.
    yield Lattice(*map(_centred, fitted, rough))
    yield rough


def _fitted(pixels: Pixels, rough: Lattice) -> Lattice:
    if (pitch := round(min(axis.pitch for axis in rough))) > _LARGEST_CELL:
        return _fitted(pixels.halved, rough.scaled(0.5)).scaled(2)
    upright, level = Edges(pixels, True, FAINT), Edges(pixels, False, FAINT)
    return Borders(pixels, upright, level, pitch).fit(rough)


def _along(lines: Axis, rough: Axis) -> Axis:
    first = round((rough.start - lines.start) / lines.pitch)
    return lines.part(range(first, first + rough.count))


def _centred(axis: Axis, on: Axis) -> Axis:
    return Axis(on.at(on.count / 2) - axis.pitch * axis.count / 2, axis.pitch, axis.count)


def _is_near(axis: Axis, to: Axis) -> bool:
    return max(abs(axis.start - to.start), abs(axis.end - to.end)) <= _SLIP * to.pitch
