"""A view as a picture, for `render_mode="rgb_array"` and so for videos."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.view import View
from proofsweeper.terminal.board import ASCII

SIDE = 32
"""Pixels to a cell. Video encoders want sizes that divide by 16."""
_CLOSED, _OPEN, _WARNED, _EXPLODED = "#aab4c3", "#f4f5f7", "#f0c850", "#d03030"
_INK, _FLAG_INK, _LINES = "#20242c", "#c01818", "#7d8797"
_NUMBER_INKS = {"1": "#1d4ed8", "2": "#15803d", "3": "#c2410c", "4": "#6d28d9", "5": "#92400e"}
_SHADE, _FONT_SIZE = 0.85, 22


def draw_picture(view: View) -> NDArray[np.uint8]:
    """Rows of pixels, each red, green and blue. It shows no mine that has not exploded."""
    rules = view.rules
    pixels = np.zeros((rules.height * SIDE, rules.width * SIDE, 3), np.uint8)
    for cell in rules.grid.cells:
        tile, top, left = _tile(*_face(view, cell)), cell.row * SIDE, cell.col * SIDE
        is_shaded = rules.mechanics.chequered and is_dark(cell)
        pixels[top : top + SIDE, left : left + SIDE] = tile * _SHADE if is_shaded else tile
    return pixels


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
def _tile(ground: str, text: str, ink: str) -> NDArray[np.uint8]:
    tile = Image.new("RGB", (SIDE, SIDE), ground)
    pen = ImageDraw.Draw(tile)
    pen.rectangle((0, 0, SIDE, SIDE), outline=_LINES)
    width = ImageFont.load_default(_FONT_SIZE).getlength(text)
    font = ImageFont.load_default(max(4, _FONT_SIZE * min(1, (SIDE - 6) / (width or 1))))
    pen.text((SIDE / 2, SIDE / 2), text, ink, font, anchor="mm")
    return np.asarray(tile)
