"""Drawing a board."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from proofsweeper.formats.legend import COMPASS
from proofsweeper.formats.position import Position
from proofsweeper.game.board_clues import BoardClue
from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.rules import Rules
from proofsweeper.game.table import TOTAL, laid_out, shape_heading
from proofsweeper.game.view import Outcome, View
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.terminal.clues import column_totals, row_totals, tinted, tints

Face = tuple[str, str]
"""A cell's text and its style."""


class Glyphs(NamedTuple):
    closed: str
    flag: str
    zero: str
    mine: str
    hit: str
    warning: str
    silent: str
    spelt: dict[int, str]
    """Plain forms of characters in labels."""


UNICODE = Glyphs("■", "⚑", "·", "✱", "✖", "!", "◌", {})
ASCII = Glyphs("#", "F", ".", "*", "X", "!", "o", COMPASS)

_LABEL_STYLES = {
    "1": "bright_blue",
    "2": "green",
    "3": "bright_red",
    "4": "magenta",
    "5": "yellow",
    "6": "cyan",
    "O": "bright_blue",
    "E": "green",
}
_RISK_STYLES = ((0.1, "cyan"), (0.2, "yellow"), (0.4, "dark_orange"), (1.0, "bright_red"))


def glyphs_for(encoding: str) -> Glyphs:
    return UNICODE if encoding.lower().startswith("utf") else ASCII


def face(view: View, cell: Cell, glyphs: Glyphs, mines: Set[Cell] = frozenset()) -> Face:
    """How a cell looks. `mines` are shown only after a loss."""
    text, style = _unshaded_face(view, cell, glyphs, mines)
    if view.rules.mechanics.chequered and is_dark(cell) and " on " not in style:
        colour = "bold bright_red" if cell in view.flags else "bold bright_white"
        style = f"{'grey70' if text == glyphs.closed else colour} on grey35"
    return text, style


def _unshaded_face(view: View, cell: Cell, glyphs: Glyphs, mines: Set[Cell]) -> Face:
    if cell in view.exploded:
        return glyphs.hit, "bold white on red"
    if cell in view.silent:
        return glyphs.silent, "dim"
    if (label := view.labels.get(cell)) is not None:
        # A dot reads as "no mines here", which is not what every clue means by 0.
        if not label or (label == "0" and view.counts_mines):
            return glyphs.zero, "dim"
        return label.translate(glyphs.spelt), f"bold {_LABEL_STYLES.get(label, '')}"
    if cell in view.flags:
        return glyphs.flag, "bold red"
    if cell in mines and view.outcome is Outcome.LOST:
        return glyphs.mine, "red"
    if cell in view.warnings:
        return glyphs.warning, "bold black on yellow"
    return glyphs.closed, "bright_black"


def risk_style(chance: float) -> str:
    return next((style for limit, style in _RISK_STYLES if chance < limit), "bright_red")


def draw_board(view: View, glyphs: Glyphs, mines: Set[Cell] = frozenset()) -> Text:
    return _with_clues(view, lambda cell: face(view, cell, glyphs, mines))


def _with_clues(view: View, face_of: Callable[[Cell], Face]) -> Text:
    """The lines under the grid say all of the clues, for a screen reader and for `analyze`."""
    board = draw_grid(view.rules, face_of, view.clues)
    return Text("\n").join([board, *map(Text, view.marking_lines)])


def draw_solution(view: View, glyphs: Glyphs, mines: Set[Cell], marked: Set[Cell]) -> Text:
    """A puzzle's clues with these mines among them. The `marked` cells stand out."""

    def solved_face(cell: Cell) -> Face:
        if cell in view.labels:
            return glyphs.silent if cell in view.silent else view.labels[
                cell
            ] or glyphs.zero, "bold"
        text, style = (glyphs.mine, "red") if cell in mines else ("-", "dim")
        return text, "black on yellow" if cell in marked else style

    return draw_grid(view.rules, solved_face)


def draw_reading(position: Position, glyphs: Glyphs) -> Text:
    """A position as it was read from a picture, with its doubtful cells marked."""

    def marked_face(cell: Cell) -> Face:
        text, style = face(position.view, cell, glyphs)
        if cell in position.shown_mines:
            text, style = glyphs.mine, "red"
        return text, "black on yellow" if cell in position.unsure else style

    return draw_grid(position.view.rules, marked_face)


def risk_face(analysis: Analysis, cell: Cell, glyphs: Glyphs) -> Face:
    """A closed cell as `ok`, a mine, or its risk in per cent."""
    view = analysis.view
    if cell in view.labels or (view.flags_bind and cell in view.flags):
        return face(analysis.view, cell, glyphs)[0], "dim"
    if cell in analysis.mines:
        return glyphs.mine, "bold red"
    if cell in analysis.safe:
        return "ok", "bold green"
    if not analysis.view.total_known:
        return face(analysis.view, cell, glyphs)
    chance = analysis.chances[cell]
    return f"{min(99, max(1, round(100 * chance)))}%", risk_style(chance)


def draw_risk_map(analysis: Analysis, glyphs: Glyphs, best: Cell | None = None) -> Text:
    """Every cell's `risk_face`, with `best` marked, or else the solver's choice."""
    best = best or (analysis.best if analysis.view.total_known else analysis.next_safe())

    def marked_face(cell: Cell) -> Face:
        text, style = risk_face(analysis, cell, glyphs)
        return text, f"{style} reverse" if cell == best else style

    return _with_clues(analysis.view, marked_face)


def draw_grid(
    rules: Rules, face_of: Callable[[Cell], Face], clues: Sequence[BoardClue] = ()
) -> Text:
    """Faces under column letters and beside row numbers, in columns as wide as the widest."""
    beside, under, tint_of = row_totals(clues), column_totals(clues), tints(clues)

    def tinted_face(cell: Cell) -> Face:
        text, style = face_of(cell)
        return text, style if "reverse" in style else tinted(style, tint_of.get(cell))

    foot = [(under.get(col, ""), "bold") for col in range(rules.width)] if under else []
    rows = laid_out(rules.grid, tinted_face, lambda t: (t, "dim"), lambda f: cell_len(f[0]), foot)
    lines = [Text(heading, "dim") for heading in shape_heading(rules.grid)]
    for row, faces in enumerate(rows, -1):
        lines.append(line := Text())
        for gap, (text, style) in faces:
            line.append(" " * gap).append(text, style)
        if row in beside:
            line.append(f"  {TOTAL} ", "dim").append(beside[row], "bold")
    return Text("\n").join(lines)
