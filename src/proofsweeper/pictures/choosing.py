"""Choosing, of the grids in a picture, the one that reads best as a game."""

from collections.abc import Iterable, Sequence

from proofsweeper.errors import BadInput, Remedy
from proofsweeper.formats.position import Context
from proofsweeper.game.rules import standard_mines
from proofsweeper.pictures.answers import Answer
from proofsweeper.pictures.board import find_boards
from proofsweeper.pictures.pixels import Pixels
from proofsweeper.pictures.placing import placed_board
from proofsweeper.pictures.position import MOST_ASKED, NamedLook, Screenshot, read_board
from proofsweeper.pictures.search import SMALLEST_CELL

_MOST_UNKNOWN = 12
"""A grid with more unknown looks than this, and few numbers, is a table of something else."""


def read_pixels(
    pixels: Pixels, context: Context, answers: Sequence[Answer] = (), grid: str | None = None
) -> Screenshot:
    """Raises `BadInput` if there is no board. One that no layout fits is returned all the same."""
    if grid is not None:
        return read_board(placed_board(pixels, grid), context, answers)
    readings, grids, misfits = list[Screenshot](), [], []
    for board in find_boards(pixels):
        grids.append(f"{board.lattice.columns.count}x{board.lattice.rows.count}")
        if readings and board.oddities > readings[0].board.oddities + _MOST_UNKNOWN:
            continue  # It could not do better, and would be slow to read.
        try:
            reading = read_board(board, context, answers)
        except BadInput as error:  # The rules, or the mine total, may not suit a grid of this size.
            misfits.append(error)
            continue
        if _is_minesweeper(reading) and (reading.fits or not readings):
            readings.append(reading)
            is_whole = reading.fits and reading.view.cropped == context.cropped
            asked = len(reading.questions)
            if is_whole and asked <= MOST_ASKED and _merit(reading) >= max(1, 2 * asked):
                break
    if misfits and not any(reading.fits for reading in readings):
        raise misfits[0]
    if readings:
        return max(readings, key=_merit)
    raise BadInput(
        f"there is no board in this picture: its grid of {grids[0]} squares shows no numbers "
        "that could be Minesweeper's"
        if grids
        else "there is no board in this picture: it has no grid of squares that are "
        f"{SMALLEST_CELL} pixels wide or more",
        Remedy.PLACE_GRID,
    )


def _drawn(reading: Screenshot) -> list[NamedLook]:
    return [n for n, look in zip(reading.looks, reading.board.looks, strict=True) if look.kind]


def _known_numbers(reading: Screenshot) -> int:
    pairs = zip(reading.looks, reading.board.looks, strict=True)
    return _cells(n for n, o in pairs if o.kind.isdigit() and n.symbol == o.kind and not n.rivals)


def _merit(reading: Screenshot) -> float:
    numbers = _known_numbers(reading)
    return (
        (numbers if reading.fits else numbers / 2 - 1)
        - len(reading.questions)
        - len(reading.view.cropped) / 2
    )


def _is_minesweeper(reading: Screenshot) -> bool:
    if not (drawn := _drawn(reading)):
        return len(reading.looks) < 6 and bool(standard_mines(*reading.board.lattice.size))
    asked = [look for look in drawn if look.rivals]
    # Numbers in a style that the network does not know still come again and again.
    repeats = 0 < len(asked) <= min(_cells(asked) / 2, _MOST_UNKNOWN)
    has_blanks = len(drawn) < len(reading.looks)
    return _known_numbers(reading) > _cells(asked) / 3 or (repeats and has_blanks)


def _cells(looks: Iterable[NamedLook]) -> int:
    return sum(len(look.cells) for look in looks)
