"""Positions as text: a grid that was typed, pasted or printed, or the `[view]` of a `.board`."""

import re
from collections.abc import Set
from dataclasses import replace

from proofsweeper.errors import BadInput, Note, Remedy
from proofsweeper.formats.board_file import BoardFile
from proofsweeper.formats.grid import (
    SymbolGrid,
    find_grid,
    may_have_holes,
    start_of_last_board,
    take_shape_line,
)
from proofsweeper.formats.heading import SHOWN_SETTINGS, Heading, find_heading, read_heading
from proofsweeper.formats.labels import variant_legend
from proofsweeper.formats.layout_file import MINE_SYMBOLS, checked_settings, real_layout
from proofsweeper.formats.legend import BOARD_FILE, COMPASS, PASTED, Legend, Mark, settle
from proofsweeper.formats.position import Context, Position, make_position
from proofsweeper.formats.spaces import fill_spaces
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.markings import BINDING, CLUE_NAME
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.rules import MAX_SIDE, Rules
from proofsweeper.game.shape import DRAWN, HOLE, SQUARE, Shape
from proofsweeper.game.table import TOTAL

LONGEST_CHANCE_RUN = 4
"""So many cells along an edge may well count up by chance. More look like labels."""

_MARKING = re.compile(
    rf"^[ \t>]*((?:the )?(?:{CLUE_NAME}) holds\b.*|{BINDING}(?=\s*$))", re.IGNORECASE | re.MULTILINE
)
_TOTALS = re.compile(rf"(?:^ ?|  ){TOTAL}(?: +[-{{]?[0-9]+[-}}]?)+ *$", re.MULTILINE)
"""What a drawn board repeats of its markings, beside its rows and under its columns."""


def read_board_view(text: str, context: Context) -> Position:
    file = BoardFile(text)
    settings = checked_settings(file.rules)
    context = _under(Heading(settings=settings, whole_rules=bool(settings)), context)
    legend = {**BOARD_FILE, **_named(context, text)}
    if not (grid := file.grid("view", legend.keys(), _edges_are_plain(context))):
        raise BadInput("this .board file has no [view]")
    total = file.number("mines")
    if total is None and (layout := real_layout(file)):
        total = len(layout.mines)
    size = Rules(grid.width, grid.height, 0)
    start = size.cell(file.start) if file.start else None
    context = replace(context, given=frozenset(map(size.cell, file.given)), safe_start=start)
    context = replace(context, markings=tuple(file.markings))
    return _look_up(grid, legend, total, context, [])


def read_pasted(text: str, context: Context) -> Position:
    """A `.mine` file is one of these, under a heading."""
    # The rules say which symbols make a row, so they are needed before the grid is found.
    text, tiling = take_shape_line(text)
    text, markings = _take_markings(text)
    context = replace(context, markings=(*context.markings, *markings))
    above = find_heading(text)
    context = _under(
        above._replace(settings={**above.settings, "shape": tiling}) if tiling else above, context
    )
    named = _named(context, text)
    grid, heading, notes = _pasted_grid(text, named, _edges_are_plain(context))
    has_blanks = "" in variant_legend(context.rules).values()
    legend, assumed = settle(grid, named, heading.ours, has_blanks)
    total = heading.mines
    if any(symbol.is_spoiler for symbol in grid.symbols.values()):
        notes.append(Note("spoilers count as closed cells"))
        mines = sum(symbol.text in MINE_SYMBOLS for symbol in grid.symbols.values())
        total = total if total is not None else mines or None
    if heading.is_puzzle:
        context = replace(context, given=frozenset(grid.symbols))
    return _look_up(grid, legend, total, context, notes + assumed)


def _take_markings(text: str) -> tuple[str, list[str]]:
    """The text with its lines of markings blank, and those that go with its last board."""
    markings = _MARKING.findall(text, start_of_last_board(text))
    return _MARKING.sub("", _TOTALS.sub("", text) if markings else text), markings


def _under(heading: Heading, context: Context) -> Context:
    """What the user said, filled in with what the file says. The two must agree on mechanics."""
    for key, family in FAMILIES.items():
        chosen = getattr(context.rules, key)
        stated = heading.settings.get(key, family.default if heading.whole_rules else chosen)
        if chosen not in (stated, family.default):
            what = key.replace("_", " ")
            raise BadInput(f"this game has the {what} {stated}, not {chosen}", Remedy.NAME_RULES)
    settings = {key: value for key, value in heading.settings.items() if key in SHOWN_SETTINGS}
    return replace(
        context,
        rules=replace(_shaped(context.rules, heading), **settings),  # type: ignore[arg-type]
        cropped=context.cropped | heading.cropped,
        assumes_total=context.assumes_total and not heading.lacks_total,
    )


def _shaped(rules: Rules, heading: Heading) -> Rules:
    """Of any size that has room for the shape, since the grid will give the real one."""
    chosen = rules.shape
    stated = heading.settings.get("shape", SQUARE if heading.whole_rules else chosen.tiling)
    if stated == chosen.tiling:
        return rules
    if stated == DRAWN:
        raise BadInput("this board's cells are drawn in a shape file; name that file as the shape")
    if chosen != (shape := Shape(stated)) and not chosen.is_plain and chosen != shape.tiling:
        raise BadInput(f"this game has the shape {shape.brief}, not {chosen.brief}")
    if not (shape.holes or shape.tiles):
        return replace(rules, shape=shape)
    return replace(rules, width=MAX_SIDE, height=MAX_SIDE, mines=0, shape=shape)


def _variant(rules: Rules) -> dict[str, str]:
    """The label of each of a variant's symbols, and of its spelling in a plain terminal."""
    variant = variant_legend(rules)
    return {symbol.translate(COMPASS): label for symbol, label in variant.items()} | variant


def _named(context: Context, text: str) -> Legend:
    holes = {HOLE: Mark.HOLE} if may_have_holes(text) or context.rules.shape.tiles else {}
    return {
        **holes,
        **{symbol: symbol for symbol in _variant(context.rules)},
        **context.symbols.legend(),
    }


def _edges_are_plain(context: Context) -> bool:
    """Whether an edge's numbers are classic counts, of which no three can run 1, 2, 3."""
    rules = context.rules
    classic = rules.mechanics.clue.is_count and rules.offsets == Rules().offsets
    return classic and rules.shape.is_plain and not context.cropped


def _look_up(
    grid: SymbolGrid, legend: Legend, total: int | None, context: Context, notes: list[Note]
) -> Position:
    variant = _variant(context.rules)
    meanings: dict[Cell, Mark | str] = {}
    for cell, symbol in grid.symbols.items():
        meaning = Mark.CLOSED if symbol.is_spoiler else legend.get(symbol.text)
        if variant and isinstance(meaning, str):
            meaning = variant.get(meaning)
        if meaning is None:
            raise symbol.unknown(remedy=Remedy.NAME_SYMBOLS)
        meanings[cell] = meaning
    position = make_position(meanings, total, context)
    if grid.boards > 1:
        notes.append(Note(f"this is the last of {grid.boards} boards in the text"))
    if holes := position.view.rules.shape.holes - context.rules.shape.holes:
        notes.append(Note(f"{HOLE} ({in_words(holes)}) is read as a hole, where there is no cell"))
    if exploded := position.view.exploded:
        hit = f"{grid.symbols[min(exploded)].text} ({in_words(exploded)})"
        notes.append(Note(f"{hit} is read as a mine that was hit", Remedy.NAME_SYMBOLS))
    return replace(position, notes=(*position.notes, *notes))


def _pasted_grid(
    text: str, named: Legend, plain_edges: bool
) -> tuple[SymbolGrid, Heading, list[Note]]:
    """Spaces part the cells, unless the text makes sense only with spaces as zeros."""
    legend = {**PASTED, **named}
    closed = {symbol for symbol in legend if legend[symbol] is Mark.CLOSED}
    if " " in named:
        if not (filled := fill_spaces(text, legend.keys(), closed=set())):
            raise BadInput("there is no grid here with spaces for its zeros", Remedy.NAME_SYMBOLS)
        text = filled
    filled = fill_spaces(text, legend.keys(), closed)
    try:
        grid, notes = _grid(text, legend.keys(), plain_edges)
        # A row of zeros looks like a blank line, and skipping it would join the rows beside it.
        if not (filled and " " * grid.width in text.split("\n")):
            return grid, read_heading(grid), notes
    except BadInput:
        if not filled:
            raise
    grid, notes = _grid(filled, legend.keys(), plain_edges)
    return grid, read_heading(grid), [*notes, Note("the spaces are read as zeros")]


def _grid(text: str, known: Set[str], plain_edges: bool) -> tuple[SymbolGrid, list[Note]]:
    """Unless the edges are plain, numbers that count up along one may be labels or cells."""
    if plain_edges:
        return find_grid(text, known), []
    readings, errors = list[SymbolGrid](), []
    for bare_labels in (False, True):
        try:
            read_heading(grid := find_grid(text, known, bare_labels=bare_labels))
            readings.append(grid)
        except BadInput as error:
            errors.append(error)
    if not readings:
        raise errors[-1]
    whole, inner = readings[0], readings[-1]
    on_left, on_top = whole.width != inner.width, whole.height != inner.height
    # Both edges counting up is no chance, and no cell shows a number that is not known.
    if on_left == on_top or any(symbol.text not in known for symbol in whole.symbols.values()):
        return inner, []
    edge, length = ("column", whole.height) if on_left else ("row", whole.width)
    if length > LONGEST_CHANCE_RUN:
        raise whole.symbols[Cell(0, 0)].refused(
            f"a {edge} that counts up may be labels or cells; delete it if it is labels, or else "
            f"write the columns' letters above the grid"
        )
    return whole, [Note(f"the {edge} that counts up is read as cells, not as labels")]
