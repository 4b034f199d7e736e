"""puzz.link's `mines` links, as https://github.com/robx/pzprjs reads and writes them.

After the columns and the rows comes each cell in reading order: a digit, `.` for a `?`, or a letter
from `g` to `z` for 1 to 20 blanks. There is no mine total.
"""

import re
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from proofsweeper.errors import BadInput
from proofsweeper.formats.links import MOST_CHARACTERS
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View

_BLANKS = "ghijklmnopqrstuvwxyz"
_LINK = re.compile(
    r"/p(?:\.html)?\?(?:\w+=\w+&)*(?:v:\w*/)?(\w+?)(?:_edit|_play)?/([^\s<>\"')\]&#]*)"
)
_BODY = re.compile(r"(?:v:\w*/)?([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*)/?)?")


def is_puzz_link(text: str) -> bool:
    return _find(text) is not None


def _find(text: str) -> re.Match[str] | None:
    line = text.strip()
    return None if "\n" in line or len(line) > MOST_CHARACTERS else _LINK.search(unquote(line))


def grid_in_puzz_link(text: str) -> str:
    """As a grid under a heading."""
    link = _find(text)
    if not link or link[1] != "mines":
        kind = f"{link[1]:.30}" if link else "other"
        raise BadInput(f"this links to a puzzle of the kind {kind!r}; only 'mines' is read")
    if not (body := _BODY.fullmatch(link[2].rstrip(","))):
        raise BadInput("this link is damaged: after 'mines' it should be like /5/5/g2m13l13g0j")
    board, cells = Rules(int(body[1]), int(body[2]), 0), ""
    for sign in body[3] or "":
        if len(cells) >= board.area and sign == ".":
            break  # The full stop of a sentence.
        if sign not in f"{_BLANKS}.012345678":
            raise BadInput(f"this link is damaged: {sign!r} is no clue, and no run of blanks")
        cells += "#" * (_BLANKS.index(sign) + 1) if sign in _BLANKS else sign.replace(".", "◌")
        if len(cells) > board.area:
            raise BadInput(f"this link is damaged: it has more than {board.area} cells")
    if cells and len(cells) < board.area:
        raise BadInput(f"this link is cut short: it has {len(cells)} of its {board.area} cells")
    cells = cells.ljust(board.area, "#")
    rows = (cells[at : at + board.width] for at in range(0, board.area, board.width))
    return "\n".join([f"{board.width}x{board.height}, no mine total", *rows])


def puzz_link(view: View) -> str | None:
    """None unless its clues are classic ones, on a plain rectangle."""
    rules, code = view.rules, ""
    if not replace(rules, reveal=Rules.reveal).is_classic or view.clues:
        return None
    for is_clue, run in groupby(rules.grid.cells, view.labels.__contains__):
        if is_clue:
            code += "".join("." if cell in view.silent else view.labels[cell] for cell in run)
        else:
            whole, rest = divmod(len(list(run)), len(_BLANKS))
            code += _BLANKS[-1] * whole + _BLANKS[rest - 1] * bool(rest)
    return f"https://puzz.link/p?mines/{rules.width}/{rules.height}/{code}"
