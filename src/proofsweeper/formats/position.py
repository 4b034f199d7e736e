"""Reading a position, in whichever format its content shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from proofsweeper.errors import BadInput, Note, Remedy
from proofsweeper.formats.board_file import BoardFile, is_board_file
from proofsweeper.formats.files import check_size, decode
from proofsweeper.formats.grid import SymbolGrid, clean, find_grid
from proofsweeper.formats.heading import Heading, read_heading
from proofsweeper.formats.layout_file import MINE_SYMBOLS, is_mbf, real_layout
from proofsweeper.formats.legend import BOARD_FILE, PASTED, Legend, Mark, NamedSymbols, settle
from proofsweeper.formats.links import link_query, position_in_link
from proofsweeper.formats.spaces import fill_spaces
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.rules import Rules, standard_mines
from proofsweeper.game.view import MINE_LABEL, View

_OTHER_NUMBERS = re.compile(r", ((?:clue|neighborhood) [^,;:]+)")


@dataclass(frozen=True)
class Position:
    view: View
    notes: tuple[Note, ...]
    """What was assumed in reading it."""


class _Source(NamedTuple):
    """What a text says, before its symbols are looked up."""

    grid: SymbolGrid
    legend: Legend
    total: int | None
    notes: list[Note]


def parse_position(
    text: str, mines: int | None = None, closed: str | None = None, *, zero: str | None = None
) -> View:
    """Read a `.mine` or `.board` position, a link or a pasted grid. Raises `BadInput`.

    `mines` is the total, flagged or not. `closed` and `zero` are symbols that mark such cells.
    """
    return read_position(text, mines, NamedSymbols(closed, zero)).view


def read_position(
    data: bytes | str, mines: int | None = None, symbols: NamedSymbols | None = None
) -> Position:
    """As `parse_position`, but from bytes too, and with notes for the user."""
    text, named = _as_text(data), symbols.legend() if symbols else {}
    grid, legend, stated, notes = (_board_file if is_board_file(text) else _pasted)(text, named)

    marks: dict[Mark, set[Cell]] = {mark: set() for mark in Mark}
    labels: dict[Cell, str] = {}
    for cell, symbol in grid.symbols.items():
        if (meaning := Mark.CLOSED if symbol.is_spoiler else legend.get(symbol.text)) is None:
            raise symbol.unknown(remedy=Remedy.NAME_SYMBOLS)
        if isinstance(meaning, Mark):
            marks[meaning].add(cell)
        else:
            labels[cell] = meaning
    flags, exploded = frozenset(marks[Mark.FLAG]), frozenset(marks[Mark.EXPLODED])
    labels.update(dict.fromkeys(exploded, MINE_LABEL))

    total, assumed = _total(grid, stated, mines)
    view = View(Rules(grid.width, grid.height, total), MappingProxyType(labels), flags, exploded)
    return Position(view, (*assumed, *notes, *_remarks(grid, marks)))


def _as_text(data: bytes | str) -> str:
    check_size(data, "the position")
    if isinstance(data, bytes) and is_mbf(data):
        raise _not_a_position()
    text = clean(data if isinstance(data, str) else decode(data))
    if re.match(r'\s*\{\s*"', text):
        raise BadInput("this is JSON, not a position", Remedy.AUDIT_THE_GAME)
    return text if (query := link_query(text)) is None else position_in_link(query)


def _not_a_position() -> BadInput:
    return BadInput("this is a layout of mines, not a position", Remedy.PLAY_THE_LAYOUT)


def _board_file(text: str, named: Legend) -> _Source:
    file, legend = BoardFile(text), {**BOARD_FILE, **named}
    if not (grid := file.grid("view", legend.keys())):
        raise _not_a_position() if real_layout(file) else BadInput("this .board file has no [view]")
    total = file.number("mines")
    if total is None and (layout := real_layout(file)):
        total = len(layout.mines)
    return _Source(grid, legend, total, [])


def _pasted(text: str, named: Legend) -> _Source:
    """A `.mine` file is one of these, under a heading."""
    grid, heading, notes = _pasted_grid(text, named)
    if heading and (variant := _OTHER_NUMBERS.search(heading.rest)):
        raise BadInput(f"this game has the {variant[1]}; a position must have classic numbers")
    legend, assumed = settle(grid, named, ours=bool(heading and heading.ours))
    total = heading.mines if heading else None
    if any(symbol.is_spoiler for symbol in grid.symbols.values()):
        notes.append(Note("spoilers count as closed cells"))
        mines = sum(symbol.text in MINE_SYMBOLS for symbol in grid.symbols.values())
        total = total if total is not None else mines or None
    return _Source(grid, legend, total, notes + assumed)


def _pasted_grid(text: str, named: Legend) -> tuple[SymbolGrid, Heading | None, list[Note]]:
    """Spaces part the cells, unless the text makes sense only with spaces as zeros."""
    legend = {**PASTED, **named}
    closed = {symbol for symbol in legend if legend[symbol] is Mark.CLOSED}
    if " " in named:
        if not (filled := fill_spaces(text, legend.keys(), closed=set())):
            raise BadInput("there is no grid here with spaces for its zeros", Remedy.NAME_SYMBOLS)
        text = filled
    filled = fill_spaces(text, legend.keys(), closed)
    try:
        grid = find_grid(text, legend.keys())
        # A row of zeros looks like a blank line, and skipping it would join the rows beside it.
        if not (filled and " " * grid.width in text.split("\n")):
            return grid, read_heading(grid), []
    except BadInput:
        if not filled:
            raise
    grid = find_grid(filled, legend.keys())
    return grid, read_heading(grid), [Note("the spaces are read as zeros")]


def _total(grid: SymbolGrid, stated: int | None, given: int | None) -> tuple[int, list[Note]]:
    if given is not None:
        if stated in (None, given):
            return given, []
        return given, [Note(f"counting {given} mines, though the file says {stated}")]
    if stated is not None:
        return stated, []
    size = f"{grid.width}x{grid.height}"
    if (usual := standard_mines(grid.width, grid.height)) is None:
        raise BadInput(f"{size} is not a standard size", Remedy.GIVE_MINE_TOTAL)
    return usual, [Note(f"assuming {usual} mines, as is usual on {size}", Remedy.GIVE_MINE_TOTAL)]


def _remarks(grid: SymbolGrid, marks: dict[Mark, set[Cell]]) -> Iterator[Note]:
    if grid.boards > 1:
        yield Note(f"this is the last of {grid.boards} boards in the text")
    if marks[Mark.SHOWN_MINE]:
        yield Note("the mines that are shown count as closed cells, as they were during play")
    if exploded := marks[Mark.EXPLODED]:
        symbol = grid.symbols[min(exploded)].text
        text = f"{symbol} ({in_words(exploded)}) is read as a mine that was hit"
        yield Note(text, Remedy.NAME_SYMBOLS)
