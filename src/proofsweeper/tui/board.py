"""The board as a widget. It draws only what is in sight, under headings that do not scroll away."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.game.table import TOTAL
from proofsweeper.play.session import Scene
from proofsweeper.terminal.board import Face, Glyphs, face
from proofsweeper.terminal.clues import column_totals, row_totals, tinted, tints


class Mark(NamedTuple):
    """A highlight. The sign goes in the gap before the cell, so it shows without colour too."""

    sign: str
    style: str


PLAYED = Mark(">", "bold black on green")
REFUSED = Mark("x", "bold black on orange1")
SUGGESTED = Mark("?", "bold black on bright_cyan")
CITED = Mark(" ", "underline")
NEIGHBOR = Mark(" ", "on grey23")
"""Of the cursor, on a board that wraps round."""
UNMARKED = Mark(" ", "")

MOST_ROOMY = 16
"""So many columns of hexagons fit a small terminal at four characters each."""
_BOLD = Style(bold=True)


def why_not_drawn(rules: Rules, layout: Layout | None) -> str | None:
    if not rules.shape.suits_text:
        return "the live view draws only squares and rows of hexagons"
    if layout and any(clue.at or clue.kind == "line" for clue in layout.markings.clues):
        return "the live view draws only the clues of rows, columns, diagonals and regions"
    return None


class BoardView(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        cell: Cell
        secondary: bool
        """The right button, or the left with Ctrl."""

    def __init__(self, scene: Scene, glyphs: Glyphs) -> None:
        super().__init__()
        self._glyphs = glyphs
        self.cursor: Cell | None = None
        self._pitch = 2
        self.show(scene, {}, {})

    def show(self, scene: Scene, overlay: Mapping[Cell, Face], marks: Mapping[Cell, Mark]) -> None:
        """`overlay` replaces the faces of its cells."""
        self._scene, self._overlay, self._marks = scene, overlay, marks
        view, spelt = scene.view, self._glyphs.spelt
        rules, self._tints = view.rules, tints(view.clues)
        self._beside, self._under = row_totals(view.clues), column_totals(view.clues)
        texts = {label.translate(spelt) for label in {*view.labels.values(), *self._under.values()}}
        self._pitch = 1 + max(1, 2 * bool(overlay), *map(cell_len, texts))
        if staggered := rules.shape.is_staggered:
            # Rows are twice as high as characters are wide, so this makes the hexagons regular.
            self._pitch = max(4 if rules.width <= MOST_ROOMY else 2, self._pitch + self._pitch % 2)
        self._stagger = self._pitch // 2 if staggered else 0
        self._margin = len(str(rules.height))
        # Two-letter column names are stacked where they would run together.
        self._heading = 2 if rules.width > 26 and self._pitch < 3 else 1
        after = max((len(self._total_of(row)) for row in self._beside), default=self._stagger)
        self.virtual_size = Size(
            self._margin + rules.width * self._pitch + after + 1,
            self._heading + rules.height + bool(self._under),
        )
        self.refresh()

    def place(self, cell: Cell) -> Region:
        """Where a cell is, with the gap before it, on a board that is not scrolled."""
        x = self._margin + self._indent(cell.row) + cell.col * self._pitch
        return Region(x, self._heading + cell.row, self._pitch, 1)

    def bring_into_sight(self, cell: Cell) -> None:
        clear_of_headings = self.place(cell).grow((self._heading, 1, 0, self._margin))
        self.scroll_to_region(clear_of_headings, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        rules, (left, top) = self._scene.view.rules, self.scroll_offset
        width, row = self.size.width, top + y - self._heading
        indent = self._indent(row) if y >= self._heading else 0
        first = max(0, left - indent) // self._pitch
        cols = range(first, min(rules.width, first + width // self._pitch + 2))
        if y < self._heading:
            number, segments = "", [self._column_name(col, y) for col in cols]
        elif row < rules.height:
            number, segments = str(row + 1), [s for col in cols for s in self._draw(Cell(row, col))]
            segments.append(Segment(self._total_of(row), _BOLD))
        elif row == rules.height and self._under:
            number = TOTAL
            segments = [Segment(self._under.get(col, "").rjust(self._pitch), _BOLD) for col in cols]
        else:
            return Strip.blank(width, self.rich_style)
        segments.insert(0, Segment(" " * indent, Style()))
        hidden = left - first * self._pitch
        margin = Strip([Segment(number.rjust(self._margin), Style(dim=True))])
        line = Strip.join([margin, Strip(segments).crop(hidden)])
        return line.adjust_cell_length(width, Style()).apply_style(self.rich_style)

    def _indent(self, row: int) -> int:
        return self._stagger * (row % 2)

    def _total_of(self, row: int) -> str:
        gap = " " * (1 + self._stagger - self._indent(row))
        return f"{gap}{TOTAL} {self._beside[row]}" if row in self._beside else ""

    def _column_name(self, col: int, y: int) -> Segment:
        name = column_name(col) if self._heading == 1 else column_name(col).rjust(2)[y]
        return Segment(name.rjust(self._pitch), Style(dim=True))

    def _draw(self, cell: Cell) -> list[Segment]:
        view, mines = self._scene.view, self._scene.mines
        grid = view.rules.grid
        if not grid.has(cell):
            return [Segment(" " * self._pitch, Style())]
        text, look = self._overlay.get(cell) or face(view, cell, self._glyphs, mines)
        is_seen = grid.shape.wraps and self.cursor and cell in grid.neighbors[self.cursor]
        mark = self._marks.get(cell, NEIGHBOR if is_seen else UNMARKED)
        style = Style.parse(tinted(look, self._tints.get(cell)))
        marking = Style.parse(mark.style)
        if cell not in view.exploded:
            style += marking
        if cell == self.cursor:
            style += Style(color="default", bgcolor="default", reverse=True, dim=False)
        padding = " " * (self._pitch - 1 - cell_len(text))
        return [
            Segment(mark.sign, marking if mark.sign != " " else Style()),
            Segment(padding + text, style),
        ]

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is None or event.widget is not self or at.x < self._margin or at.y < self._heading:
            return
        x, y = at + self.scroll_offset
        row = y - self._heading
        cell = Cell(row, (x - self._margin - self._indent(row)) // self._pitch)
        if cell in self._scene.view.rules.grid.neighbors:
            self.post_message(self.Clicked(cell, event.button == 3 or event.ctrl))
