"""A view as a picture, for `render_mode="rgb_array"` and so for videos."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, sqrt
from statistics import fmean, median

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.grid import Grid
from proofsweeper.game.tiles import Polygon
from proofsweeper.game.view import View
from proofsweeper.terminal.board import ASCII

SIDE = 32
"""Pixels to a square cell. Cells of other shapes get about as much room."""
LONGEST_SIDE = 8192
_BLOCK = 16
"""Video encoders want sizes that divide by this."""
_CLOSED, _OPEN, _WARNED, _EXPLODED = "#aab4c3", "#f4f5f7", "#f0c850", "#d03030"
_INK, _FLAG_INK, _LINES = "#20242c", "#c01818", "#7d8797"
_NUMBER_INKS = {"1": "#1d4ed8", "2": "#15803d", "3": "#c2410c", "4": "#6d28d9", "5": "#92400e"}
_SHADE, _FONT_SIZE = 0.85, 22


def draw_picture(view: View) -> NDArray[np.uint8]:
    """Rows of pixels, each red, green and blue. It shows no mine that has not exploded."""
    size, polygons = _laid_out(view.rules.grid)
    picture = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(picture)
    for cell, corners in polygons.items():
        ground, text, ink = _face(view, cell)
        shade = _SHADE if view.rules.mechanics.chequered and is_dark(cell) else 1
        pen.polygon(corners, tuple(round(shade * n) for n in ImageColor.getrgb(ground)), _LINES)
        if text:
            left, top = (round(fmean(axis) - SIDE / 2) for axis in zip(*corners, strict=True))
            picture.paste(ink, (left, top), _lettering(text))
    return np.array(picture)


@lru_cache(maxsize=8)
def _laid_out(grid: Grid) -> tuple[tuple[int, int], dict[Cell, Polygon]]:
    """The picture's width and height, and each cell's corners in it."""
    corners = np.concatenate(list(grid.polygons.values()))
    origin, extent = corners.min(axis=0), np.ptp(corners, axis=0)
    scale = min(SIDE / sqrt(median(map(_area, grid.polygons.values()))), LONGEST_SIDE / max(extent))
    width, height = (ceil(round(side * scale) / _BLOCK) * _BLOCK for side in extent)
    return (width, height), {
        cell: tuple(map(tuple, np.rint((polygon - origin) * scale).tolist()))
        for cell, polygon in grid.polygons.items()
    }


def _area(polygon: Polygon) -> float:
    twice = sum(x * b - a * y for (x, y), (a, b) in pairwise((*polygon, polygon[0])))
    return abs(twice) / 2 or 1


def _face(view: View, cell: Cell) -> tuple[str, str, str]:
    """Its ground, its text and the text's colour."""
    if cell in view.exploded:
        return _EXPLODED, ASCII.hit, "white"
    if (label := view.labels.get(cell)) is not None:
        text = "" if label == "0" and view.counts_mines else label.translate(ASCII.spelt)
        # The font has little beyond ASCII, and labels that differ must look different.
        return (
            _OPEN,
            text.encode("ascii", "backslashreplace").decode(),
            _NUMBER_INKS.get(text, _INK),
        )
    if cell in view.flags:
        return _CLOSED, ASCII.flag, _FLAG_INK
    return (_WARNED, ASCII.warning, _INK) if cell in view.warnings else (_CLOSED, "", _INK)


@lru_cache(maxsize=512)
def _lettering(text: str) -> Image.Image:
    width = ImageFont.load_default(_FONT_SIZE).getlength(text)
    font = ImageFont.load_default(max(4, _FONT_SIZE * min(1, (SIDE - 6) / (width or 1))))
    mask = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(mask).text((SIDE / 2, SIDE / 2), text, 255, font, anchor="mm")
    return mask
