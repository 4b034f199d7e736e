"""Reading a position, in whichever format its content shows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import NamedTuple

from proofsweeper.errors import BadInput, Note, Remedy
from proofsweeper.formats.board_file import BoardFile, is_board_file
from proofsweeper.formats.files import check_size, decode
from proofsweeper.formats.grid import SymbolGrid, clean, find_grid
from proofsweeper.formats.heading import Heading, read_heading
from proofsweeper.formats.labels import variant_legend
from proofsweeper.formats.layout_file import MINE_SYMBOLS, is_mbf, real_layout
from proofsweeper.formats.legend import BOARD_FILE, PASTED, Legend, Mark, NamedSymbols, settle
from proofsweeper.formats.links import link_query, position_in_link
from proofsweeper.formats.spaces import fill_spaces
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.rules import Rules, standard_mines
from proofsweeper.game.view import MINE_LABEL, Side, View

NO_CLUE_LABEL = "?"
NO_TOTAL = Note(
    "the mine total is not known, so there are no risks, and only the proofs that need no total",
    Remedy.GIVE_MINE_TOTAL,
)
_OTHER_NUMBERS = re.compile(r", ((?:clue|neighborhood|placement) [^,;:]+)")


@dataclass(frozen=True)
class Position:
    view: View
    notes: tuple[Note, ...]
    """What was assumed in reading it."""
    shown_mines: frozenset[Cell] = frozenset()
    """The mines that a lost game shows. In the view they are closed cells."""
    unsure: frozenset[Cell] = frozenset()
    """The cells of a picture that may have been misread."""
    stated: int | None = None
    """The mine total, if it was given or written down, and not assumed."""

    def rows(self) -> list[list[str]]:
        """Its symbols, as a pasted grid could give them."""
        view = self.view
        symbols = dict.fromkeys(view.rules.grid.cells, "#")
        symbols |= {cell: label or "0" for cell, label in view.labels.items()}
        marks = (view.flags, "F"), (self.shown_mines, "*"), (view.exploded, "✖"), (view.silent, "◌")
        for cells, symbol in marks:
            symbols |= dict.fromkeys(cells, symbol)
        flat, width = list(symbols.values()), view.rules.width
        return [flat[start : start + width] for start in range(0, len(flat), width)]

    def text(self) -> str:
        """The rows, with spaces between the cells only if a label is long."""
        rows = self.rows()
        gap = " " if any(len(symbol) > 1 for row in rows for symbol in row) else ""
        return "\n".join(map(gap.join, rows))


@dataclass(frozen=True)
class Context:
    """What the user knows about a position, beside what it shows."""

    mines: int | None = None
    """The total, flagged or not."""
    cropped: frozenset[Side] = frozenset()
    symbols: NamedSymbols = field(default_factory=NamedSymbols)
    rules: Rules = field(default_factory=Rules)
    """The mechanics. The size and the mines come from the position."""


class _Source(NamedTuple):
    """What a text says, before its symbols are looked up."""

    grid: SymbolGrid
    legend: Legend
    total: int | None
    notes: list[Note]


def parse_position(
    text: str,
    mines: int | None = None,
    closed: str | None = None,
    *,
    zero: str | None = None,
    no_clue: str | None = None,
    cropped: bool = False,
    rules: Rules | None = None,
) -> View:
    """Read a `.mine` or `.board` position, a link or a pasted grid. Raises `BadInput`.

    `mines` is the total, flagged or not. `closed`, `zero` and `no_clue` are symbols that mark such
    cells. A `cropped` board goes on beyond its edges. `rules` gives a variant's mechanics.
    """
    symbols = NamedSymbols(closed, zero, no_clue)
    context = Context(mines, frozenset(Side if cropped else ()), symbols, rules or Rules())
    return read_position(text, context).view


def read_position(data: bytes | str, context: Context) -> Position:
    """As `parse_position`, but from bytes too, and with notes for the user."""
    text, variant = _as_text(data), variant_legend(context.rules)
    read = _board_file if is_board_file(text) else _pasted
    named = {**{label: label for label in variant}, **context.symbols.legend()}
    grid, legend, stated, notes = read(text, context, named)
    meanings: dict[Cell, Mark | str] = {}
    for cell, symbol in grid.symbols.items():
        meaning = Mark.CLOSED if symbol.is_spoiler else legend.get(symbol.text)
        if variant and isinstance(meaning, str):
            meaning = variant.get(meaning)
        if meaning is None:
            raise symbol.unknown(remedy=Remedy.NAME_SYMBOLS)
        meanings[cell] = meaning
    position = make_position(meanings, stated, context)
    if grid.boards > 1:
        notes.append(Note(f"this is the last of {grid.boards} boards in the text"))
    if exploded := position.view.exploded:
        hit = f"{grid.symbols[min(exploded)].text} ({in_words(exploded)})"
        notes.append(Note(f"{hit} is read as a mine that was hit", Remedy.NAME_SYMBOLS))
    return replace(position, notes=(*position.notes, *notes))


def from_rows(rows: Sequence[Sequence[object]], context: Context) -> Position:
    """From what `Position.rows` gives, with none of the guessing that pasted text needs."""
    if len({len(row) for row in rows}) != 1:
        raise BadInput("a position is rows of equal length")
    Rules(len(rows[0]), len(rows), 0)  # Refuses a huge board before its cells are listed.
    variant = variant_legend(context.rules)
    legend = {s: mark for s, mark in PASTED.items() if isinstance(mark, Mark) or not variant}
    legend |= variant
    symbols = {Cell(r, c): str(s) for r, row in enumerate(rows) for c, s in enumerate(row)}
    for cell, symbol in symbols.items():
        if symbol not in legend:
            raise BadInput(f"{cell} shows {symbol[:20]!r}, which no cell can under these rules")
    return make_position({cell: legend[s] for cell, s in symbols.items()}, None, context)


def make_position(
    meanings: Mapping[Cell, Mark | str], stated: int | None, context: Context
) -> Position:
    """From each cell's mark or label, and the total that came with them, if one did."""
    marks = {mark: frozenset(c for c in meanings if meanings[c] is mark) for mark in Mark}
    labels = {cell: label for cell, label in meanings.items() if isinstance(label, str)}
    labels |= dict.fromkeys(marks[Mark.EXPLODED], MINE_LABEL)
    labels |= dict.fromkeys(marks[Mark.NO_CLUE], NO_CLUE_LABEL)
    height, width = (last + 1 for last in max(meanings))
    total, notes = _total(width, height, stated, context)
    if total is None and (placement := context.rules.placement) != Rules.placement:
        remedy = None if context.cropped else Remedy.GIVE_MINE_TOTAL
        raise BadInput(f"the {placement} rule needs the whole board and its mine total", remedy)
    rules = replace(context.rules, width=width, height=height, mines=total or 0)
    if context.cropped and not rules.mechanics.clue.is_count:
        raise BadInput("a cropped position must have numbers that count their mines")
    view = View(
        rules,
        MappingProxyType(labels),
        marks[Mark.FLAG],
        marks[Mark.EXPLODED],
        silent=marks[Mark.NO_CLUE],
        total_known=total is not None,
        cropped=context.cropped,
    )
    if rules.plugins:
        notes.append(Note("with no game to check them in, a plug-in's constraints are trusted"))
    if marks[Mark.SHOWN_MINE]:
        notes.append(Note("the mines that are shown count as closed cells, as they were in play"))
    stated = stated if context.mines is None else context.mines
    return Position(view, tuple(notes), marks[Mark.SHOWN_MINE], stated=stated)


def text_of(file: bytes) -> str:
    if is_mbf(file):
        raise _not_a_position()
    return decode(file)


def _as_text(data: bytes | str) -> str:
    check_size(data, "the position")
    text = clean(data if isinstance(data, str) else text_of(data))
    if re.match(r'\s*\{\s*"', text):
        raise BadInput("this is JSON, not a position", Remedy.AUDIT_THE_GAME)
    return text if (query := link_query(text)) is None else position_in_link(query)


def _not_a_position() -> BadInput:
    return BadInput("this is a layout of mines, not a position", Remedy.PLAY_THE_LAYOUT)


def _board_file(text: str, context: Context, named: Legend) -> _Source:
    file, legend = BoardFile(text), {**BOARD_FILE, **named}
    if not (grid := file.grid("view", legend.keys())):
        raise _not_a_position() if real_layout(file) else BadInput("this .board file has no [view]")
    total = file.number("mines")
    if total is None and (layout := real_layout(file)):
        total = len(layout.mines)
    return _Source(grid, legend, total, [])


def _pasted(text: str, context: Context, named: Legend) -> _Source:
    """A `.mine` file is one of these, under a heading."""
    grid, heading, notes = _pasted_grid(text, named)
    for setting in _OTHER_NUMBERS.findall(heading.rest if heading else ""):
        if setting not in str(context.rules).split(", "):
            raise BadInput(f"this game has the {setting}", Remedy.NAME_RULES)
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


def _total(
    width: int, height: int, stated: int | None, context: Context
) -> tuple[int | None, list[Note]]:
    given, size = context.mines, f"{width}x{height}"
    if context.cropped:
        unused = "" if given is None and stated is None else ", and the mine total is of no use"
        return None, [Note(f"only a part of the board is in sight, so there are no risks{unused}")]
    if given is not None:
        if stated in (None, given):
            return given, []
        return given, [Note(f"counting {given} mines, though the file says {stated}")]
    if stated is not None:
        return stated, []
    rules = context.rules
    own_size = (width, height) == (rules.width, rules.height)
    if (usual := rules.mines if own_size else standard_mines(width, height)) is None:
        return None, [NO_TOTAL]
    return usual, [Note(f"assuming {usual} mines, as is usual on {size}", Remedy.GIVE_MINE_TOTAL)]
