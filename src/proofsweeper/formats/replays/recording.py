"""What a replay of any format holds: a layout, and the clicks that its mouse events come to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action


class MouseEvent(NamedTuple):
    seconds: float
    name: str
    """As in ms-toollib: `l`, `r` or `m` for the button, then `c` for down or `r` for up.

    A letter alone is whichever of the two is due. `cc` presses left and right, `sc` presses left
    with Shift, `pf` is a flag from before the game, and `mv` is a movement. `mt` switches
    question marks on or off.
    """
    cell: Cell


class Click(NamedTuple):
    seconds: float
    action: Action
    """`FLAG` stands for any right click."""
    cell: Cell
    """It may lie outside the board."""
    begins_chord: bool = False
    """Whether the left button joined this right click before it was let go."""
    marks_switched: bool = False
    """Whether the setting for question marks was the opposite of the one at the start."""


def read_clicks(events: Iterable[MouseEvent]) -> list[Click]:
    """A right click acts on the press. A left click and a chord act on the release."""
    clicks: list[Click] = []
    down: set[str] = set()
    due: Action | None = None
    held: int | None = None  # The right click whose button is still down.
    switched = False
    for seconds, name, cell in events:
        if len(name) == 1:
            name += "r" if name in down else "c"
        match name:
            case "mt":
                switched = not switched
            case "pf":
                clicks.append(Click(seconds, Action.FLAG, cell))
            case "rc" if not down & {"l", "r"}:
                held = len(clicks)
                clicks.append(Click(seconds, Action.FLAG, cell, marks_switched=switched))
                down.add("r")
            case "lc" if "r" not in down:
                down.add("l")
                due = Action.REVEAL
            case "lc" | "rc" | "cc":
                if held is not None:
                    clicks[held] = clicks[held]._replace(begins_chord=True)
                down |= {"l", "r"} if name == "cc" else {name[0]}
                due = Action.CHORD if down >= {"l", "r"} else due
            case "sc":
                down.add("l")
                due = Action.CHORD
            case "mc":
                down.add("m")
            case "mr":
                down.discard("m")
                clicks.append(Click(seconds, Action.CHORD, cell))
            case "lr" | "rr":
                down.discard(name[0])
                held = held if "r" in down else None
                if due and (name == "lr" or due is Action.CHORD):
                    clicks.append(Click(seconds, due, cell))
                    due = None
    return clicks


@dataclass(frozen=True)
class Recording:
    kind: str
    """The format's suffix, without its dot."""
    player: str
    mode: int | None
    """By the numbers that the EVF and RMV formats share."""
    layout: Layout
    clicks: list[Click]
    seconds: float | None
    won: bool
    """Whether the file says so."""
    marks: bool | None
    """Whether a right click turned a flag into a question mark. None if the file cannot say."""
    has_shift_click: bool = False
    left_chords: bool = False
    """Whether a left click on an open cell was a chord."""


def damaged(kind: str, cause: object) -> BadInput:
    return BadInput(f"this .{kind} replay is damaged: {cause}")


def read_layout(kind: str, rows: Iterable[str], mines: int | None) -> Layout:
    try:
        layout = Layout.from_rows(rows)
    except BadInput as error:
        raise damaged(kind, error) from error
    if mines not in (None, len(layout.mines)):
        raise damaged(kind, f"it has {len(layout.mines)} mines, not the {mines} it says")
    return layout
