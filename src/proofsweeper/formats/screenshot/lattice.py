"""Finding the board in a picture: the largest patch of equal squares, side by side."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from proofsweeper.formats.screenshot.edges import Edges, cell_corners, spread
from proofsweeper.formats.screenshot.pixels import Pixels
from proofsweeper.formats.screenshot.regions import regions
from proofsweeper.game.cells import Cell

SMALLEST_CELL = 10
_LARGEST_CELL = 56
"""Larger cells are found in the picture at half its size, or at a quarter, and so on."""
_FAINT, _PLAIN = 2, 6
"""The least contrast of a cell's border and of a board's outline. Google's greens differ by 3."""
_MOST_TRIES = 5
_BOXED_SHARE = 0.4
"""A row or column is on the board if this share of its cells has borders."""
_OUTLINED_SHARE = 0.9
_OVERHANG = 0.15
"""How much of a cell may lie outside the picture."""


@dataclass(frozen=True)
class Axis:
    """Where the columns lie, or the rows, in pixels."""

    start: float
    pitch: float
    count: int

    @property
    def end(self) -> float:
        return self.at(self.count)

    def at(self, cells: float) -> float:
        return self.start + cells * self.pitch

    def scaled(self, factor: float) -> "Axis":
        return Axis(self.start * factor, self.pitch * factor, self.count)

    def part(self, cells: range) -> "Axis":
        return Axis(self.at(cells.start), self.pitch, len(cells))


class Lattice(NamedTuple):
    columns: Axis
    rows: Axis

    @property
    def area(self) -> int:
        return self.columns.count * self.rows.count

    def scaled(self, factor: float) -> "Lattice":
        return Lattice(self.columns.scaled(factor), self.rows.scaled(factor))


class _Scale:
    """The picture at one size, with its edges."""

    def __init__(self, pixels: Pixels, factor: int, contrast: int = _FAINT) -> None:
        self.width, self.height, self.factor = pixels.width, pixels.height, factor
        self.pixels = pixels
        self.upright, self.level = Edges(pixels, True, contrast), Edges(pixels, False, contrast)

    @cached_property
    def plain(self) -> "_Scale":
        return _Scale(self.pixels, self.factor, _PLAIN)


class _Seed(NamedTuple):
    """The part of a picture that squares of one size cover."""

    cells: float
    pitch: int
    scale: _Scale
    covered: int


def find_lattices(pixels: Pixels) -> list[Lattice]:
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
    borders = _Borders(scale, pitch)
    for _ in range(3):
        lattice = borders.extent(borders.fit(lattice))
        if min(lattice.columns.count, lattice.rows.count) < 2:
            return None
    lattice = _Borders(scale.plain, pitch).to_outline(lattice)
    return lattice if 0.8 < lattice.columns.pitch / lattice.rows.pitch < 1.25 else None


class _Borders:
    """The edges that are long enough to be the borders of cells of about one size."""

    def __init__(self, scale: _Scale, pitch: int) -> None:
        self._width, self._height, self._run = scale.width, scale.height, (pitch + 1) // 2
        self._slack = max(1, round(pitch / 7))
        self._upright, self._level = (
            edges.as_text(edges.straight(self._run)) for edges in (scale.upright, scale.level)
        )

    def fit(self, lattice: Lattice) -> Lattice:
        """The lattice whose lines best follow the edges within this one."""
        width = self._width
        xs, ys = _span(lattice.columns, width), _span(lattice.rows, self._height)
        by_column = [
            self._upright[ys.start * width + x : ys.stop * width : width].count("1") for x in xs
        ]
        by_row = [self._level.count("1", y * width + xs.start, y * width + xs.stop) for y in ys]
        return Lattice(
            _fit_axis(lattice.columns, xs, by_column), _fit_axis(lattice.rows, ys, by_row)
        )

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

        def is_upright(line: int, cells: Sequence[int]) -> bool:
            return _mostly([self._has_upright(everywhere, row, line) for row in cells])

        def is_level(line: int, cells: Sequence[int]) -> bool:
            return _mostly([self._has_level(everywhere, line, col) for col in cells])

        wide = _out_to(xs, columns.count, lambda line: is_upright(line, ys))
        high = _out_to(ys, rows.count, lambda line: is_level(line, xs))
        new_xs, new_ys = [x for x in wide if x not in xs], [y for y in high if y not in ys]
        if all(is_level(line, new_xs) for line in (high.start, high.stop)) and all(
            is_upright(line, new_ys) for line in (wide.start, wide.stop)
        ):
            return Lattice(columns.part(wide), rows.part(high))
        return lattice

    def _merit(self, lattice: Lattice, row: int, col: int) -> float:
        sides = sum(
            self._has_upright(lattice, row, col + step) + self._has_level(lattice, row + step, col)
            for step in (0, 1)
        )
        return (0, 0, 0, 0.5, 1)[sides] - _BOXED_SHARE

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


def _fit_axis(axis: Axis, places: range, edges: Sequence[int]) -> Axis:
    """The pitch at which the edges repeat most strongly, and the phase at which they bunch."""
    weighted = [(place + 0.5, count) for place, count in zip(places, edges, strict=True) if count]

    overtones = range(1, min(9, round(axis.pitch / 3)))

    def wave(pitch: float) -> complex:
        return sum(cmath.rect(count, math.tau * place / pitch) for place, count in weighted)

    def sharpness(pitch: float) -> float:
        return sum(abs(wave(pitch / overtone)) ** 2 for overtone in overtones)

    # The plain wave finds the pitch from far off. Its overtones pin it down, since they are not
    # swayed by the thick borders of closed cells on one side and thin ones on the other.
    step = min(axis.pitch / axis.count / 4, 0.5)
    pitch = _best_near(axis.pitch, step, math.ceil(1.2 / step), lambda pitch: abs(wave(pitch)))
    pitch = _best_near(pitch, 1.5 / axis.count, 7, sharpness)
    pitch = _best_near(pitch, 0.3 / axis.count, 3, sharpness)
    line = cmath.phase(wave(pitch)) / math.tau * pitch
    return replace(axis, start=line + round((axis.start - line) / pitch) * pitch, pitch=pitch)


def _best_near(centre: float, step: float, steps: int, merit: Callable[[float], float]) -> float:
    tries = (centre + step * n for n in range(-steps, steps + 1))
    return max((value for value in tries if 0.85 < value / centre < 1.15), key=merit)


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
