"""A screenshot at the command line: what was read, the questions, and the player's answers."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from proofsweeper.cli.options import split
from proofsweeper.cli.output import glyphs, show
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text, write_atomically
from proofsweeper.formats.position import Context
from proofsweeper.game.cells import CellLike
from proofsweeper.pictures import answers
from proofsweeper.pictures.choosing import read_pixels
from proofsweeper.pictures.files import decode_picture
from proofsweeper.pictures.position import SYMBOL_NAMES, NamedLook, Screenshot
from proofsweeper.terminal.board import draw_reading

_WORDS = {"closed": "#", "flag": "F", "f": "F", "mine": "*", "no-clue": "◌"}
"""A shell gives some of these symbols a meaning of its own."""


def read(
    data: bytes,
    context: Context,
    looks: Sequence[str],
    memory: Path | None,
    grid: str | None,
    json: bool,
) -> Screenshot:
    """It is shown before the count, since a misread may leave no layout to count."""
    pixels, said = decode_picture(data), _said(looks)
    try:
        earlier = answers.loads(read_text(memory)) if memory and memory.exists() else ()
    except BadInput as error:
        raise BadInput(f"{memory}: {error}") from error
    shot = read_pixels(pixels, context, earlier, grid).answered(said)
    if memory and said:
        write_atomically(memory, answers.dumps(shot.answers))
    elif memory and not memory.exists():
        raise BadInput(f"there is no {memory} yet; --look gives the first answer to keep in it")
    questions = [_ask(look) for look in shot.questions]
    where = [f"If rows or columns are wrong, mend --grid {_grid_of(shot)}"] * (grid is None)
    if json:
        print("Read from the picture:", shot.text(), *where, *questions, sep="\n", file=sys.stderr)
    else:
        show("Read from the picture:", "", draw_reading(shot, glyphs()), "")
        show(*(Text(line, "dim") for line in where), *[""] * bool(where))
        show(*(Text(question, "yellow") for question in questions), *[""] * bool(questions))
    return shot


def _grid_of(shot: Screenshot) -> str:
    """As --grid takes it, so that one that is nearly right can be mended."""
    columns, rows = shot.board.lattice
    corners = (round(at) for at in (columns.start, rows.start, columns.end, rows.end))
    return f"{columns.count}x{rows.count}@{','.join(map(str, corners))}"


def _said(looks: Sequence[str]) -> dict[CellLike, str]:
    said: dict[CellLike, str] = {}
    for answer in (answer for text in looks for answer in split(text, "--look")):
        cell, _, symbol = (part.strip() for part in answer.partition("="))
        if not symbol:
            raise BadInput(f"--look takes a cell and what it shows, such as C3=2, not {answer!r}")
        said[cell] = symbol if symbol in _WORDS.values() else _WORDS.get(symbol.lower(), symbol)
    return said


def _ask(look: NamedLook) -> str:
    cell, others = look.cells[0], len(look.cells) - 1
    word = next((word for word in _WORDS if _WORDS[word] == look.symbol), look.symbol)
    alike = f" {others} more {'looks' if others == 1 else 'look'} like it." if others else ""
    guess = SYMBOL_NAMES.get(look.symbol, look.symbol)
    return f"What is {cell}?{alike} If it is {guess}, give --look {shlex.quote(f'{cell}={word}')}"
