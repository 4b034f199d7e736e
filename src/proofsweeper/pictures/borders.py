"""Fitting a lattice to the borders of cells, and seeing how far they reach."""

import math
from collections.abc import Callable, Sequence
from itertools import product

from proofsweeper.pictures.edges import Edges
from proofsweeper.pictures.fitting import fit_axis
from proofsweeper.pictures.lattice import Axis, Lattice
from proofsweeper.pictures.pixels import Pixels

_BOXED_SHARE = 0.4
"""A row or column is on the board if this share of its cells has borders."""
_OUTLINED_SHARE = 0.9
_OVERHANG = 0.15
"""How much of a cell may lie outside the picture."""
_ISLAND_SHARE, _WIDEST_GAP = 0.12, 6
"""Where open cells have no borders, closed ones are islands: so common, and so close together."""


class Borders:
    """The edges that are long enough to be the borders of cells of about one size."""

    def __init__(self, pixels: Pixels, upright: Edges, level: Edges, pitch: int) -> None:
        self._width, self._height, self._run = pixels.width, pixels.height, (pitch + 1) // 2
        self._slack = max(1, round(pitch / 7))
        self._upright, self._level = (
            edges.as_text(edges.straight(self._run)) for edges in (upright, level)
        )

    def fit(self, lattice: Lattice) -> Lattice:
        """The lattice whose lines best follow the edges within this one."""
        width = self._width
        xs, ys = _span(lattice.columns, width), _span(lattice.rows, self._height)
        by_column = [
            self._upright[ys.start * width + x : ys.stop * width : width].count("1") for x in xs
        ]
        by_row = [self._level.count("1", y * width + xs.start, y * width + xs.stop) for y in ys]
        return Lattice(fit_axis(lattice.columns, xs, by_column), fit_axis(lattice.rows, ys, by_row))

    def extent(self, lattice: Lattice) -> Lattice:
        """The same lines, over just the rows and columns whose cells mostly have borders."""
        columns, rows = _across(lattice.columns, self._width), _across(lattice.rows, self._height)
        everywhere = Lattice(columns, rows)
        ys = _within(lattice.rows, rows)
        xs = _best_run(
            [sum(self._merit(everywhere, y, x) for y in ys) for x in range(columns.count)]
        )
        ys = _best_run([sum(self._merit(everywhere, y, x) for x in xs) for y in range(rows.count)])
        return Lattice(columns.part(xs), rows.part(ys))

    def to_outline(self, lattice: Lattice) -> Lattice:
        """The lattice out to an unbroken outline, if it stops short of one.

        Some programs draw no lines between open cells, and compression wipes out faint ones.
        """
        columns, rows = _across(lattice.columns, self._width), _across(lattice.rows, self._height)
        everywhere, xs, ys = Lattice(columns, rows), *map(_within, lattice, (columns, rows))
        places = product(range(rows.count), range(columns.count))
        islands = {
            (y, x)
            for y, x in places
            if not (y in ys and x in xs) and self._sides(everywhere, y, x) == 4
        }
        wider = self._outline_round(everywhere, *_stretched(xs, ys, islands))
        if wider:
            new_xs, new_ys = map(_within, wider, everywhere)
            taken_in = sum(y in new_ys and x in new_xs for y, x in islands)
            if taken_in > max(3, _ISLAND_SHARE * (wider.area - lattice.area)):
                return wider
        return self._outline_round(everywhere, xs, ys) or lattice

    def _outline_round(self, lattice: Lattice, xs: range, ys: range) -> Lattice | None:
        def is_upright(line: int, cells: Sequence[int]) -> bool:
            return _mostly([self._has_upright(lattice, row, line) for row in cells])

        def is_level(line: int, cells: Sequence[int]) -> bool:
            return _mostly([self._has_level(lattice, line, col) for col in cells])

        wide = _out_to(xs, lattice.columns.count, lambda line: is_upright(line, ys))
        high = _out_to(ys, lattice.rows.count, lambda line: is_level(line, xs))
        # A short new stretch must be outlined too, and not pass on the strength of the rest.
        across = wide, [col for col in wide if col not in xs]
        down = high, [row for row in high if row not in ys]
        if all(is_level(*side) for side in product((high.start, high.stop), across)) and all(
            is_upright(*side) for side in product((wide.start, wide.stop), down)
        ):
            return Lattice(lattice.columns.part(wide), lattice.rows.part(high))
        return None

    def _merit(self, lattice: Lattice, row: int, col: int) -> float:
        return (0, 0, 0, 0.5, 1)[self._sides(lattice, row, col)] - _BOXED_SHARE

    def _sides(self, lattice: Lattice, row: int, col: int) -> int:
        return sum(
            self._has_upright(lattice, row, col + step) + self._has_level(lattice, row + step, col)
            for step in (0, 1)
        )

    def _has_upright(self, lattice: Lattice, row: int, col: int) -> bool:
        """Whether there is a border on the left of this cell."""
        start = max(0, round(lattice.rows.at(row + 0.5) - self._run / 2)) * self._width
        near = _near(lattice.columns.at(col), self._slack, self._width)
        return "1" in self._upright[start + near.start : start + near.stop]

    def _has_level(self, lattice: Lattice, row: int, col: int) -> bool:
        """Whether there is a border above this cell."""
        x, width = max(0, round(lattice.columns.at(col + 0.5) - self._run / 2)), self._width
        near = _near(lattice.rows.at(row), self._slack, self._height)
        return "1" in self._level[near.start * width + x : near.stop * width : width]


def _stretched(xs: range, ys: range, islands: set[tuple[int, int]]) -> tuple[range, range]:
    """These columns and rows, stretched over the islands that lie near them or each other."""
    while near := {(y, x) for y, x in islands if _is_near(x, xs) and _is_near(y, ys)}:
        islands = islands - near
        rows, columns = zip(*near, (ys[0], xs[0]), (ys[-1], xs[-1]), strict=True)
        xs, ys = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
    return xs, ys


def _is_near(place: int, cells: range) -> bool:
    return cells.start - _WIDEST_GAP <= place < cells.stop + _WIDEST_GAP


def _mostly(found: Sequence[bool]) -> bool:
    return sum(found) >= _OUTLINED_SHARE * len(found)


def _out_to(cells: range, count: int, is_outline: Callable[[int], bool]) -> range:
    """The cells up to the nearest outline on each side."""
    start = next(filter(is_outline, range(cells.start, -1, -1)), cells.start)
    return range(start, next(filter(is_outline, range(cells.stop, count + 1)), cells.stop))


def _within(part: Axis, whole: Axis) -> range:
    first = round((part.start - whole.start) / whole.pitch)
    return range(max(first, 0), min(first + part.count, whole.count))


def _near(place: float, slack: int, size: int) -> range:
    return range(max(0, round(place) - slack - 1), min(size, round(place) + slack + 1))


def _span(axis: Axis, size: int) -> range:
    """A whole number of periods. It leaves out the board's frame if there is enough without."""
    margin = axis.pitch / (-2 if axis.count > 4 else 5)
    return range(max(0, round(axis.start - margin)), min(size, round(axis.end + margin)))


def _across(axis: Axis, size: int) -> Axis:
    """The same lines, from one side of the picture to the other."""
    first = math.ceil(-axis.start / axis.pitch - _OVERHANG)
    last = math.floor((size - axis.start) / axis.pitch + _OVERHANG)
    return axis.part(range(first, last))


def _best_run(merits: Sequence[float]) -> range:
    """The stretch with the greatest sum."""
    best, best_sum, start, total = range(0), 0.0, 0, 0.0
    for place, merit in enumerate(merits):
        if total <= 0:
            start, total = place, 0.0
        total += merit
        if total > best_sum:
            best, best_sum = range(start, place + 1), total
    return best
