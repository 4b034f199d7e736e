"""Reading a position, in whichever format its content shows."""

import re
from dataclasses import dataclass
from types import MappingProxyType

from proofsweeper.errors import BadInput
from proofsweeper.formats.board_file import BoardFile, is_board_file
from proofsweeper.formats.files import check_size, decode
from proofsweeper.formats.grid import Grid, clean, find_grid
from proofsweeper.formats.heading import read_heading
from proofsweeper.formats.layout_file import is_mbf, real_layout
from proofsweeper.formats.legend import BOARD_FILE, PASTED, Legend, Mark, settle, with_closed
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.rules import Rules, standard_mines
from proofsweeper.game.view import MINE_LABEL, View

_NOT_A_POSITION = "this is a layout of mines, not a position; play it with `play --board`"
_OTHER_NUMBERS = re.compile(r", ((?:clue|neighborhood) [^,;:]+)")


@dataclass(frozen=True)
class Position:
    view: View
    notes: tuple[str, ...]
    """What was assumed in reading it."""


def parse_position(text: str, mines: int | None = None, closed: str | None = None) -> View:
    """Read a `.mine` or `.board` position, or a pasted grid. Raises `BadInput` with the cause.

    `mines` is the total, flagged or not. `closed` is a symbol that marks closed cells.
    """
    return read_position(text, mines, closed).view


def read_position(
    data: bytes | str, mines: int | None = None, closed: str | None = None
) -> Position:
    """As `parse_position`, but from bytes too, and with notes for the user."""
    check_size(data, "the position")
    if isinstance(data, bytes) and is_mbf(data):
        raise BadInput(_NOT_A_POSITION)
    text = clean(data if isinstance(data, str) else decode(data))
    if re.match(r'\s*\{\s*"', text):
        raise BadInput("this is JSON, not a position; a saved game goes to `audit`")
    grid, legend, stated = (_board_file if is_board_file(text) else _pasted)(text, closed)

    marks: dict[Mark, set[Cell]] = {mark: set() for mark in Mark}
    labels: dict[Cell, str] = {}
    for cell, symbol in grid.symbols.items():
        if (meaning := legend.get(symbol.text)) is None:
            raise symbol.unknown("; if it marks a closed cell, name it with --closed")
        if isinstance(meaning, Mark):
            marks[meaning].add(cell)
        else:
            labels[cell] = meaning
    flags, exploded = frozenset(marks[Mark.FLAG]), frozenset(marks[Mark.EXPLODED])
    labels.update(dict.fromkeys(exploded, MINE_LABEL))

    total, notes = _total(grid, stated, mines)
    view = View(Rules(grid.width, grid.height, total), MappingProxyType(labels), flags, exploded)
    return Position(view, (*notes, *_remarks(grid, marks)))


def _board_file(text: str, closed: str | None) -> tuple[Grid, Legend, int | None]:
    file, legend = BoardFile(text), with_closed(BOARD_FILE, closed)
    if not (grid := file.grid("view", legend.keys())):
        raise BadInput(_NOT_A_POSITION if real_layout(file) else "this .board file has no [view]")
    total = file.number("mines")
    if total is None and (layout := real_layout(file)):
        total = len(layout.mines)
    return grid, legend, total


def _pasted(text: str, closed: str | None) -> tuple[Grid, Legend, int | None]:
    """A `.mine` file is one of these, under a heading."""
    grid = find_grid(text, with_closed(PASTED, closed).keys())
    heading = read_heading(grid)
    if heading and (variant := _OTHER_NUMBERS.search(heading.rest)):
        raise BadInput(f"this game has the {variant[1]}; a position must have classic numbers")
    used = {symbol.text for symbol in grid.symbols.values()}
    legend = settle(used, closed, ours=bool(heading and heading.ours))
    return grid, legend, heading.mines if heading else None


def _total(grid: Grid, stated: int | None, given: int | None) -> tuple[int, list[str]]:
    if given is not None:
        overruled = stated not in (None, given)
        return given, [f"counting {given} mines, though the file says {stated}"] * overruled
    if stated is not None:
        return stated, []
    size = f"{grid.width}x{grid.height}"
    if (usual := standard_mines(grid.width, grid.height)) is None:
        raise BadInput(f"{size} is not a standard size, so give the mine total with --mines")
    return usual, [f"assuming {usual} mines, as is usual on {size}; --mines gives another total"]


def _remarks(grid: Grid, marks: dict[Mark, set[Cell]]) -> list[str]:
    notes = []
    if grid.boards > 1:
        notes.append(f"this is the last of {grid.boards} boards in the text")
    if marks[Mark.SHOWN_MINE]:
        notes.append("the mines that are shown count as closed cells, as they were during play")
    if exploded := marks[Mark.EXPLODED]:
        symbol = grid.symbols[min(exploded)].text
        notes.append(
            f"{symbol} ({in_words(exploded)}) is read as a mine that was hit; "
            f"--closed {symbol} reads it as a closed cell"
        )
    return notes
