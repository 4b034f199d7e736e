"""Paper puzzles as collections publish them: `ROWS COLUMNS MINES`, and then `-` for each blank.

`#` is a hole, as in SmilingWayne's puzzlekit-dataset, and `?` a safe cell with no number.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.formats.grid import MOST_CHARACTERS, MOST_LINES
from proofsweeper.formats.position import Context, Position
from proofsweeper.formats.typed_position import read_pasted
from proofsweeper.game.shape import HOLE
from proofsweeper.text import counted

_GAP = r"""[ \t,;|"]"""
_NUMBER = "([0-9]{1,9})"
_HEADING = re.compile(rf"{_GAP}*{_NUMBER}{_GAP}+{_NUMBER}(?:{_GAP}+{_NUMBER})?{_GAP}*")
_PROSE = re.compile(r"[^\W\d_]{3}|^\s*```")
_DASHES = "-–—−"
"""Word processors turn the first into the others."""
_USUAL = dict.fromkeys(f"{_DASHES}._", "#") | {"#": HOLE, "?": "◌"}
_WORD = re.compile(r"""[^\s,;|"]+""")


class _Parts(NamedTuple):
    heading: re.Match[str] | None
    lines: dict[int, list[str]]
    """The cells of each line that is neither blank nor prose, by its place in the text."""


def _cells(line: str) -> list[str]:
    words = _WORD.findall(line)
    return list(words[0]) if len(words) == 1 else words


def _parts(text: str) -> _Parts:
    lines = text[:MOST_CHARACTERS].split("\n")[:MOST_LINES]
    rows = {n: _cells(line) for n, line in enumerate(lines) if not _PROSE.search(line)}
    rows = {n: cells for n, cells in rows.items() if cells}
    if len(rows) < 2 or not (heading := _HEADING.fullmatch(lines[top := min(rows)])):
        return _Parts(None, rows)
    first, second, *_ = rows.values()
    fits = (int(heading[1]), int(heading[2])) == (len(rows) - 1, len(second))
    has_dashes = any(cell in _DASHES for cells in rows.values() for cell in cells)
    if not fits and (len(first) == len(second) or not has_dashes):
        return _Parts(None, rows)  # It is a row of clues, or the labels of the columns.
    return _Parts(heading, {n: cells for n, cells in rows.items() if n != top})


def is_paper_grid(text: str) -> bool:
    """With no heading, only a grid of nothing but digits and dashes is taken for one."""
    heading, lines = _parts(text)
    used = {cell for cells in lines.values() for cell in cells}
    if heading:
        return not used.isdisjoint(f"{_DASHES}._")
    is_even = len({len(cells) for cells in lines.values()}) == 1
    return is_even and not used.isdisjoint(_DASHES) and used <= set(f"{_DASHES}0123456789")


def read_paper_grid(text: str, context: Context) -> Position:
    """It is rewritten in the usual symbols, line for line, so an error names the right place."""
    heading, rows = _parts(text)
    named = context.symbols.legend()
    if named and not heading:
        return read_pasted(text, context)  # Its user has said what the dashes are.
    lines = text.split("\n")
    for number, cells in rows.items():
        if len(_WORD.findall(lines[number])) == len(cells):
            lines[number] = _WORD.sub(lambda word: _USUAL.get(word[0], word[0]), lines[number])
        else:
            lines[number] = lines[number].translate(str.maketrans(_USUAL))
    if heading:
        height, width = int(heading[1]), int(heading[2])
        if (height, width) == (len(next(iter(rows.values()))), len(rows)) and height != width:
            raise BadInput(
                f"the heading gives {counted(height, 'row')} and then {counted(width, 'column')}, "
                "but the grid has them the other way round"
            )
        total = f"x{heading[3]}" if heading[3] else ", no mine total"
        lines[lines.index(heading[0])] = f"{width}x{height}{total}"
    return as_printed(read_pasted("\n".join(lines), replace(context, assumes_total=False)))


def as_printed(position: Position) -> Position:
    """The position as a puzzle's start: each open cell was given, and no move was made."""
    view = position.view
    # The sign of a hole that a note would name is ours, and may not be the file's.
    notes = tuple(note for note in position.notes if not note.text.startswith(HOLE))
    return replace(position, view=replace(view, given=view.labels), notes=notes)
