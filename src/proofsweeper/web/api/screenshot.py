"""A screenshot on the page: from its pixels, or from its sorted cells and one more answer."""

import base64
import zlib
from contextlib import suppress

from proofsweeper.errors import BadInput
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.position import NO_TOTAL, Context
from proofsweeper.game.cells import names
from proofsweeper.game.rules import standard_mines
from proofsweeper.game.view import Side
from proofsweeper.pictures import answers
from proofsweeper.pictures.board import Board
from proofsweeper.pictures.choosing import read_pixels
from proofsweeper.pictures.pixels import Pixels, check_picture_size
from proofsweeper.pictures.position import SYMBOL_NAMES, read_board, symbols_of
from proofsweeper.web.api.advice import explain
from proofsweeper.web.api.board_json import Json


def reading(request: Fields, context: Context) -> Json:
    """The page goes on from its rows, as from any that were clicked in."""
    earlier: tuple[answers.Answer, ...] = ()
    with suppress(BadInput):  # Damaged storage must not keep every picture from being read.
        earlier = answers.loads(request.optional("answers", str) or "")
    if pixels := request.inner("pixels"):
        shot = read_pixels(_pixels(pixels), context, earlier, request.optional("grid", str))
    else:
        shot = read_board(
            Board.from_json(Fields(request.required("board", dict))), context, earlier
        )
    if said := request.inner("said"):
        shot = shot.answered({said.required("cell", str): said.required("symbol", str)})
    (columns, rows), cropped = shot.board.lattice, shot.view.cropped
    has_usual_total = standard_mines(columns.count, rows.count) and not cropped
    return {
        "rows": shot.rows(),
        "unsure": names(shot.unsure),
        "cropped": [side for side in Side if side in cropped - context.cropped],
        "total_misfits": bool(has_usual_total and NO_TOTAL in shot.notes),
        "notes": [explain(note) for note in shot.remarks],
        "looks": [
            {
                "cells": list(map(str, look.cells)),
                "at": look.cells[0],
                "symbol": look.symbol,
                "rivals": look.rivals,
                "may_be_open": look.may_be_open,
            }
            for look in shot.looks
        ],
        "symbols": [[s, SYMBOL_NAMES.get(s, s)] for s in symbols_of(context.rules)],
        "board": shot.board.to_json(),
        "box": [columns.start, rows.start, columns.end - columns.start, rows.end - rows.start],
        "answers": answers.dumps(shot.answers) if shot.answers else "",
    }


def _pixels(picture: Fields) -> Pixels:
    """The browser has decoded the picture, and sends its pixels deflated."""
    width, height = picture.required("width", int), picture.required("height", int)
    check_picture_size(width, height)
    try:
        packed = base64.b64decode(picture.required("rgb", str), validate=True)
        return Pixels.from_rgb(
            width, height, zlib.decompressobj().decompress(packed, 3 * width * height)
        )
    except (ValueError, zlib.error) as error:
        raise BadInput(f"the picture did not arrive whole: {error}") from error
