"""A position, and making one from what each cell shows, whichever format that came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType

from proofsweeper.errors import BadInput, Note, Remedy
from proofsweeper.formats.heading import write_heading
from proofsweeper.formats.labels import variant_legend
from proofsweeper.formats.legend import PASTED, Mark, NamedSymbols
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.layout import Layout
from proofsweeper.game.markings import SILENT_LABEL, Markings
from proofsweeper.game.rehearsal import rehearsed
from proofsweeper.game.rules import Rules, standard_mines
from proofsweeper.game.shape import HOLE
from proofsweeper.game.view import MINE_LABEL, Side, View

NO_TOTAL = Note(
    "the mine total is not known, so there are no risks, and only the proofs that need no total",
    Remedy.GIVE_MINE_TOTAL,
)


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
    level: Layout | None = None
    """The whole level, if this is the start of one."""
    seed: int = 0
    """What that level is played with."""

    @property
    def caption(self) -> tuple[str, ...]:
        return self.level.markings.caption if self.level else ()

    def rows(self) -> list[list[str]]:
        """Its symbols, as a pasted grid could give them."""
        view, grid = self.view, self.view.rules.grid
        symbols = {cell: "#" if grid.has(cell) else HOLE for cell in grid.places}
        symbols |= {cell: label or "0" for cell, label in view.labels.items()}
        marks = view.warnings, view.flags, self.shown_mines, view.exploded, view.silent
        for cells, symbol in zip(marks, "!F*✖◌", strict=True):
            symbols |= dict.fromkeys(cells, symbol)
        flat, width = list(symbols.values()), view.rules.width
        return [flat[start : start + width] for start in range(0, len(flat), width)]

    def text(self) -> str:
        """The rows, with spaces between the cells only if a label is long."""
        rows = self.rows()
        gap = " " if any(len(symbol) > 1 for row in rows for symbol in row) else ""
        return "\n".join(map(gap.join, rows))

    def as_file(self) -> str:
        """Text that is read as this same position, with no option given."""
        view = self.view
        rules, total = view.rules, view.rules.mines if view.total_known else None
        as_assumed = self.stated is None and total == standard_mines(rules.width, rules.height)
        if as_assumed and view.is_classic and not view.cropped:
            return f"{self.text()}\n"
        lines = write_heading(rules, total, view.cropped), self.text(), *view.marking_lines
        return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Context:
    """What the user knows about a position, beside what it shows."""

    mines: int | None = None
    """The total, flagged or not."""
    cropped: frozenset[Side] = frozenset()
    symbols: NamedSymbols = field(default_factory=NamedSymbols)
    rules: Rules = field(default_factory=Rules)
    """The mechanics. The size and the mines come from the position."""
    assumes_total: bool = True
    """Whether a standard size with no total gets its usual one."""
    given: frozenset[Cell] = frozenset()
    """The cells that were open before the first move, as a puzzle's are."""
    safe_start: Cell | None = None
    markings: tuple[str, ...] = ()
    """Lines such as `row 3 holds 4`."""


def from_rows(rows: Sequence[Sequence[object]], context: Context) -> Position:
    """From what `Position.rows` gives, with none of the guessing that pasted text needs."""
    if len({len(row) for row in rows}) != 1:
        raise BadInput("a position is rows of equal length")
    Rules(len(rows[0]), len(rows), 0)  # Refuses a huge board before its cells are listed.
    variant = variant_legend(context.rules)
    legend = {s: mark for s, mark in PASTED.items() if isinstance(mark, Mark) or not variant}
    legend |= {HOLE: Mark.HOLE, **variant}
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
    shape = context.rules.shape.without(marks[Mark.HOLE])
    if context.cropped and not shape.is_plain:
        raise BadInput("only a plain rectangle of squares can be cropped")
    labels = {cell: label for cell, label in meanings.items() if isinstance(label, str)}
    labels |= dict.fromkeys(marks[Mark.EXPLODED], MINE_LABEL)
    labels |= dict.fromkeys(marks[Mark.NO_CLUE], SILENT_LABEL)
    height, width = (last + 1 for last in max(meanings))
    total, notes = _total(width, height, stated, context)
    if total is None and (placement := context.rules.placement) != Rules.placement:
        remedy = None if context.cropped else Remedy.GIVE_MINE_TOTAL
        raise BadInput(f"the {placement} rule needs the whole board and its mine total", remedy)
    rules = replace(context.rules, width=width, height=height, mines=total or 0, shape=shape)
    if (rules.width, rules.height) != (width, height):
        raise BadInput(
            f"the shape is {rules.width}x{rules.height}, but the grid is {width}x{height}"
        )
    for cell in (
        meanings.keys() - marks[Mark.HOLE] - marks[Mark.CLOSED] if not shape.is_plain else ()
    ):
        rules.cell(cell)  # Refuses what is shown in a hole.
    if context.cropped and not rules.mechanics.clue.is_count:
        raise BadInput("a cropped position must have numbers that count their mines")
    kinds = rules.mechanics
    if marks[Mark.WARNING] and kinds.mine_behavior.is_idle:
        warned = in_words(marks[Mark.WARNING])
        raise BadInput(f"! is a warning ({warned}), and these rules give none", Remedy.NAME_RULES)
    # Where turns give something away, some may have passed though no more cells are open.
    given = context.given if kinds.mine_behavior.is_idle and not kinds.win.declares else ()
    view = View(
        rules,
        MappingProxyType(labels),
        marks[Mark.FLAG],
        marks[Mark.EXPLODED],
        marks[Mark.WARNING],
        max(0, rules.health - rules.damage * len(marks[Mark.EXPLODED])),
        safe_start=context.safe_start,
        given=MappingProxyType({cell: labels[cell] for cell in given if cell in labels}),
        silent=marks[Mark.NO_CLUE],
        total_known=total is not None,
        cropped=context.cropped,
    )
    if context.markings:
        view = _marked(view, Markings.parse(context.markings, rules.grid))
    if rules.plugins:
        view = rehearsed(view)
        notes.append(
            Note("a position has no mines to check a plug-in by, so it was tried in games")
        )
    if marks[Mark.SHOWN_MINE]:
        notes.append(Note("the mines that are shown count as closed cells, as they were in play"))
    stated = stated if context.mines is None else context.mines
    return Position(view, tuple(notes), marks[Mark.SHOWN_MINE], stated=stated)


def _marked(view: View, markings: Markings) -> View:
    """What is still held back, as in a file that has the layout too, is left out."""
    if view.cropped:
        raise BadInput("a cropped position cannot have clues of the board")
    markings.check_rules(view.rules)
    marked = view.marked(replace(markings, silent=view.silent))
    for clue in marked.clues:
        if clue.at and clue.kind == "around" and view.labels.get(clue.at) != str(clue.mines):
            raise BadInput(f"{clue.subject} is marked {clue.face}, but its cell shows otherwise")
    return marked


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
    usual = rules.mines if own_size else standard_mines(width, height)
    if usual is None or not context.assumes_total:
        return None, [NO_TOTAL]
    return usual, [Note(f"assuming {usual} mines, as is usual on {size}", Remedy.GIVE_MINE_TOTAL)]
