"""What the symbols of a position mean. A few depend on which others are there."""

from collections.abc import Mapping, Set
from enum import Enum, auto

from proofsweeper.errors import BadInput


class Mark(Enum):
    CLOSED = auto()
    FLAG = auto()
    EXPLODED = auto()
    SHOWN_MINE = auto()


Legend = Mapping[str, Mark | str]
"""A symbol's mark, or the number that it shows."""

_RISKS = {"ok", *(f"{percent}%" for percent in range(1, 100))}
"""Closed cells as `analyze` draws them. Anywhere else, `3%` is more likely a slip."""
_COMMON: Legend = {
    **{digit: digit for digit in "012345678"},
    **dict.fromkeys("?❓Uu⬜", Mark.CLOSED),
    **dict.fromkeys("Ff🚩❌", Mark.FLAG),
    **dict.fromkeys("@💣*", Mark.SHOWN_MINE),
    "💥": Mark.EXPLODED,
}
BOARD_FILE: Legend = {**_COMMON, "#": Mark.FLAG, "X": Mark.EXPLODED, "x": Mark.EXPLODED}
PASTED: Legend = {
    **_COMMON,
    **dict.fromkeys([*"#HhxX■.", *_RISKS], Mark.CLOSED),
    "·": "0",
    "⚑": Mark.FLAG,
    "✱": Mark.SHOWN_MINE,
    "✖": Mark.EXPLODED,
}


def with_closed(legend: Legend, closed: str | None) -> Legend:
    if closed is None:
        return legend
    if len(closed.split()) != 1 or len(closed) > 3:
        raise BadInput(f"--closed takes one symbol, not {closed!r}")
    return {**legend, closed: Mark.CLOSED}


def settle(used: Set[str], closed: str | None, ours: bool) -> Legend:
    """The legend of a pasted grid with these symbols. `ours`: Proofsweeper printed it."""
    symbols = {symbol: means for symbol, means in PASTED.items() if ours or symbol not in _RISKS}
    legend = dict(with_closed(symbols, closed))
    if "X" in used and closed != "X" and (ours or closed in used or not used.isdisjoint("#*")):
        legend["X"] = Mark.EXPLODED
    if "." not in used or closed == ".":
        return legend

    others = sorted(symbol for symbol in used - {"."} if legend.get(symbol) is Mark.CLOSED)
    if closed is not None and closed not in used and not others:
        raise BadInput(f"--closed names {closed!r}, which is not in the grid")
    zeros = sorted(symbol for symbol in used if legend.get(symbol) == "0")
    if others and zeros and closed not in used:
        raise BadInput(
            f"'.' could be a closed cell or a zero, since {others[0]!r} and {zeros[0]!r} are both "
            f"here too; give --closed . if it is closed, or --closed {others[0]!r} if it is a zero"
        )
    if others or ours:
        legend["."] = "0"
    return legend
