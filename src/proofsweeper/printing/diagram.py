"""One puzzle or its answer, drawn on any shape. Lengths are in millimetres, and y runs down."""

from collections.abc import Set
from dataclasses import replace
from itertools import chain, count
from math import dist, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import is_color_like, to_rgb
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from proofsweeper.game.board_clues import LINES, BoardClue, place_of
from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.grid import Grid
from proofsweeper.game.shape import Shape
from proofsweeper.game.tiles import Polygon
from proofsweeper.game.view import View

POINTS = 72 / 25.4
"""In a millimetre."""
DARK, FAINT, HOLE = "0.84", "0.6", "0.35"
HALO = [withStroke(linewidth=3, foreground="w")]
"""Keeps a number clear of a line that passes behind it."""

Point = tuple[float, float]


class Extent(NamedTuple):
    """Of a diagram, in the units of its polygons."""

    left: float
    top: float
    width: float
    height: float
    cell: float
    """The room for writing in a typical cell."""


def extent(view: View) -> Extent:
    grid = view.rules.grid
    cell = sorted(map(_room, grid.polygons.values()))[len(grid.cells) // 2]
    places = [at for _, at in _line_numbers(view, cell)]
    margins = [(x + step, y + step) for x, y in places for step in (-cell / 3, cell / 3)]
    xs, ys = zip(*chain(*grid.polygons.values(), *_holes(grid)), *margins, strict=True)
    return Extent(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys), cell)


def draw(
    axes: Any, view: View, corner: Point, scale: float, mines: Set[Cell] = frozenset()
) -> None:
    """`scale` is the millimetres in one unit."""
    grid, box = view.rules.grid, extent(view)

    def placed(x: float, y: float) -> Point:
        return corner[0] + scale * (x - box.left), corner[1] + scale * (y - box.top)

    def write(at: Point, text: str, room: float, **style: Any) -> None:
        size = room * POINTS * min(0.62, 1.35 / max(1, len(text)))
        axes.text(*at, text, size=size, ha="center", va="center_baseline", **style)

    polygons = {c: tuple(placed(*point) for point in each) for c, each in grid.polygons.items()}
    centres = {cell: _centre(polygon) for cell, polygon in polygons.items()}
    holes = [[placed(*point) for point in hole] for hole in _holes(grid)]
    axes.add_collection(PolyCollection(holes, facecolors=HOLE, edgecolors=HOLE, linewidths=0.3))
    fills = [_fill(view, cell) for cell in polygons]
    axes.add_collection(
        PolyCollection(list(polygons.values()), facecolors=fills, edgecolors="0.25", linewidths=0.5)
    )
    axes.add_collection(
        LineCollection(_borders(view, polygons), colors="k", linewidths=1.3, capstyle="round")
    )
    if view.rules.shape.tiles:
        pairs = ((centres[c], centres[other]) for c in view.labels for other in grid.neighbors[c])
        ties = [(_between(a, b, 0.3), _between(a, b, 0.8)) for a, b in pairs]
        axes.add_collection(LineCollection(ties, colors=FAINT, linewidths=0.4))
    for cell, label in view.labels.items():
        is_digits = view.rules.mechanics.clue.drawn_as == "digits"
        text = "\u2009".join(label) if is_digits else label
        write(centres[cell], text or "·", _room(polygons[cell]), color="0.35" if mines else "k")
    for cell in sorted(mines):
        axes.add_patch(Circle(centres[cell], 0.28 * _room(polygons[cell]), color="k", linewidth=0))
    room = scale * box.cell
    for clue, at in _line_numbers(view, box.cell):
        number, first = placed(*at), centres[clue.cells[0]]
        write(number, clue.face, 0.72 * room, path_effects=HALO)
        gap = dist(number, first)
        pointer = (
            _between(number, first, 0.24 * room / gap),
            _between(first, number, 0.3 * room / gap),
        )
        axes.add_collection(LineCollection([pointer], colors="k", linewidths=0.8))
    for clue in view.clues:
        if clue.kind == "region":  # Not every printer has colours.
            cell = min(clue.cells, key=lambda cell: (cell in view.labels, cell))
            at = _between(centres[cell], min(polygons[cell], key=sum), 0.62)
            write(at, clue.colour[0].upper(), 0.36 * room)


def _line_numbers(view: View, cell: float) -> list[tuple[BoardClue, Point]]:
    """Each stands back along its line, until it is clear of those that were placed before it."""
    grid, found = view.rules.grid, list[tuple[BoardClue, Point]]()
    for clue in (clue for clue in view.clues if clue.kind in LINES):
        first, usual = _centre(grid.polygons[clue.cells[0]]), place_of(clue, grid)[:2]
        further = (_between(first, usual, 1.15 + step / 8) for step in count())
        at = next(at for at in further if all(dist(at, other) > cell / 2 for _, other in found))
        found.append((clue, at))
    return found


def _holes(grid: Grid) -> list[Polygon]:
    if not grid.shape.holes:
        return []
    whole = replace(grid, shape=Shape(grid.shape.tiling)).polygons
    return [whole[hole] for hole in sorted(grid.shape.holes)]


def region_counts(view: View) -> str:
    return ", ".join(f"{c.colour} {c.face}" for c in view.clues if c.kind == "region")


def _fill(view: View, cell: Cell) -> object:
    is_shaded = view.rules.mechanics.chequered and is_dark(cell)
    for clue in view.clues:
        if clue.kind == "region" and cell in clue.cells and is_color_like(clue.colour):
            return [(0.7 + 0.3 * part) * (0.84 if is_shaded else 1) for part in to_rgb(clue.colour)]
    return DARK if is_shaded else "w"


def _borders(view: View, polygons: dict[Cell, Polygon]) -> list[tuple[Point, ...]]:
    """The sides that have no cell beyond them, or another region."""
    region = {cell: c.colour for c in view.clues if c.kind == "region" for cell in c.cells}
    sides: dict[tuple[Point, ...], list[str | None]] = {}
    for cell, polygon in polygons.items():
        corners = [(round(x, 2), round(y, 2)) for x, y in polygon]
        for side in zip(corners, corners[1:] + corners[:1], strict=True):
            sides.setdefault(tuple(sorted(side)), []).append(region.get(cell))
    return [side for side, beside in sides.items() if len(set(beside)) == len(beside)]


def _centre(polygon: Polygon) -> Point:
    xs, ys = zip(*polygon, strict=True)
    return fmean(xs), fmean(ys)


def _room(polygon: Polygon) -> float:
    """About the width of the largest circle inside it."""
    sides = list(zip(polygon, polygon[1:] + polygon[:1], strict=True))
    area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / 2
    return min(sqrt(area), 4 * area / sum(dist(a, b) for a, b in sides))


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
