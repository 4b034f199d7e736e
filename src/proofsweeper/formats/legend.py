"""What the symbols of a position mean. A few depend on which others are there."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from proofsweeper.errors import BadInput, Note, Remedy
from proofsweeper.formats.grid import SymbolGrid, without_invisible
from proofsweeper.game.rules import Rules


class Mark(Enum):
    CLOSED = auto()
    FLAG = auto()
    EXPLODED = auto()
    SHOWN_MINE = auto()
    WARNING = auto()
    NO_CLUE = auto()
    """An open cell that shows nothing."""
    HOLE = auto()


Legend = Mapping[str, Mark | str]
"""A symbol's mark, or the number that it shows."""

SQUARES = "⬜⬛🟦🟩🟫"
"""Emoji that some people use for a closed cell, and others for a zero."""
COMPASS = str.maketrans(
    {"↖": "NW", "↑": "N", "↗": "NE", "←": "W", "→": "E", "↙": "SW", "↓": "S", "↘": "SE"}
)
"""How a terminal with no Unicode spells arrows."""
_RISKS = {"ok", *(f"{percent}%" for percent in range(1, 100))}
"""Closed cells as `analyze` draws them. Anywhere else, `3%` is more likely a slip."""
_COMMON: Legend = {
    **{digit: digit for digit in "012345678"},
    **dict.fromkeys("?❓Uu⬜", Mark.CLOSED),
    **dict.fromkeys("Ff🚩❌", Mark.FLAG),
    **dict.fromkeys("@💣*", Mark.SHOWN_MINE),
    "💥": Mark.EXPLODED,
    "!": Mark.WARNING,
}
BOARD_FILE: Legend = {**_COMMON, "#": Mark.FLAG, "X": Mark.EXPLODED, "x": Mark.EXPLODED}
PASTED: Legend = {
    **_COMMON,
    **dict.fromkeys([*"#HhxX■.", *SQUARES, *_RISKS], Mark.CLOSED),
    **dict.fromkeys("⚑M", Mark.FLAG),
    **dict.fromkeys("✱m", Mark.SHOWN_MINE),
    "·": "0",
    "✖": Mark.EXPLODED,
    "◌": Mark.NO_CLUE,
}


@dataclass(frozen=True)
class NamedSymbols:
    """What the user says that symbols mean. It overrides every other rule."""

    closed: str | None = None
    zero: str | None = None
    no_clue: str | None = None

    def legend(self) -> Legend:
        legend: dict[str, Mark | str] = {}
        for what, given, meaning in (
            ("a closed cell", self.closed, Mark.CLOSED),
            ("a zero", self.zero, "0"),
            ("a cell with no clue", self.no_clue, Mark.NO_CLUE),
        ):
            if given is None:
                continue
            symbol = without_invisible(given)
            if (symbol.split() != [symbol] or len(symbol) > 3) and (symbol, meaning) != (" ", "0"):
                raise BadInput(f"{what} is one symbol, not {given!r}", Remedy.NAME_SYMBOLS)
            if legend.setdefault(symbol, meaning) != meaning:
                raise BadInput(f"{symbol!r} is named for two kinds of cell", Remedy.NAME_SYMBOLS)
        return legend


def settle(
    grid: SymbolGrid, named: Legend, ours: bool, has_blanks: bool
) -> tuple[Legend, list[Note]]:
    """The legend of a pasted grid, and what it assumes.

    `ours`: Proofsweeper printed its heading. `has_blanks`: a label of its rules may be blank.
    """
    used = {symbol.text for symbol in grid.symbols.values() if not symbol.is_spoiler}
    legend = {symbol: means for symbol, means in PASTED.items() if ours or symbol not in _RISKS}
    legend |= {"o": Mark.NO_CLUE} if ours else {}
    legend |= named
    closed = next((symbol for symbol in named if named[symbol] is Mark.CLOSED), None)
    if "X" in used - named.keys() and (ours or closed in used or not used.isdisjoint("#*")):
        legend["X"] = Mark.EXPLODED
    # This is `str(view)`, which has no other sign for a hit, and shows no mines after a loss.
    is_view = grid.is_drawn and not ours and Mark.EXPLODED not in map(legend.get, used)
    if is_view and "*" not in named:
        legend["*"] = Mark.EXPLODED
    notes = []
    if zero := _zero_square(grid, used, legend, named):
        legend[zero] = "0"
        notes.append(Note(f"{zero} could be closed, but is read as a zero", Remedy.NAME_SYMBOLS))
    dot_is_blank = grid.is_drawn and has_blanks and used.isdisjoint("0·")
    if "." in used - named.keys() and _dot_is_zero(used, legend, closed, ours or dot_is_blank):
        legend["."] = "0"
    if "?" in used - named.keys():
        _check_question_mark(used, legend)
    return legend, notes


def _check_question_mark(used: set[str], legend: Legend) -> None:
    """Windows marks a closed cell with it, and "14 Minesweeper Variants" an open one."""
    others = sorted(symbol for symbol in used - {"?"} if legend.get(symbol) is Mark.CLOSED)
    if others and Mark.NO_CLUE not in map(legend.get, used):
        raise BadInput(
            f"'?' could be a closed cell or an open one with no clue, since {others[0]!r} marks "
            "closed cells here",
            Remedy.NAME_SYMBOLS,
        )


def _dot_is_zero(used: set[str], legend: Legend, closed: str | None, ours: bool) -> bool:
    others = sorted(symbol for symbol in used - {"."} if legend.get(symbol) is Mark.CLOSED)
    if closed is not None and closed not in used and not others:
        raise BadInput(f"the closed symbol {closed!r} is not in the grid", Remedy.NAME_SYMBOLS)
    zeros = sorted(symbol for symbol in used if legend.get(symbol) == "0")
    if others and zeros and closed not in used:
        raise BadInput(
            f"'.' could be a closed cell or a zero, since {others[0]!r} and {zeros[0]!r} are both "
            "here too",
            Remedy.NAME_SYMBOLS,
        )
    return bool(others) or ours


def _zero_square(grid: SymbolGrid, used: set[str], legend: Legend, named: Legend) -> str | None:
    """The square that stands for zero: the only one that can, if nothing else does."""
    squares = [square for square in SQUARES if square in used - named.keys()]
    # A question mark is a closed cell with a mark on it, so it does not rival a square.
    closed = {symbol for symbol in used - set("?❓") if legend.get(symbol) is Mark.CLOSED}
    rivals = len(closed) + any(symbol.is_spoiler for symbol in grid.symbols.values())
    if not squares or rivals < 2 or any(legend.get(symbol) == "0" for symbol in used):
        return None
    possible = [square for square in squares if _can_be_zero(square, grid, legend)]
    if len(possible) > 1 or (not possible and len(squares) > 1):
        raise BadInput(
            f"{' and '.join(squares)} could each be a closed cell or a zero", Remedy.NAME_SYMBOLS
        )
    if not possible and closed & named.keys():
        raise BadInput(f"{squares[0]} could be a closed cell or a zero", Remedy.NAME_SYMBOLS)
    return possible[0] if possible else None


def _can_be_zero(square: str, grid: SymbolGrid, legend: Legend) -> bool:
    """Whether such a zero touches no cell that is not open, and leaves each number its mines."""
    meanings = {
        cell: Mark.CLOSED if s.is_spoiler else "0" if s.text == square else legend.get(s.text)
        for cell, s in grid.symbols.items()
    }
    for cell, around in Rules(grid.width, grid.height, 0).grid.neighbors.items():
        if isinstance(number := meanings[cell], str):
            room = sum(isinstance(meanings[other], Mark) for other in around)
            if room < int(number) or (room and number == "0"):
                return False
    return True
