"""From the mouse events of a replay to clicks, and from clicks to the moves of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.record import Entry, Record, effects
from proofsweeper.play.setup import Setup


class MouseEvent(NamedTuple):
    seconds: float
    name: str
    """As in ms-toollib: `l`, `r` or `m` for the button, then `c` for down or `r` for up.

    A letter alone is whichever of the two is due. `cc` presses left and right, `sc` presses left
    with Shift, `pf` is a flag from before the game, and `mv` is a movement.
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


def read_clicks(events: Iterable[MouseEvent]) -> list[Click]:
    """A right click acts on the press. A left click and a chord act on the release."""
    clicks: list[Click] = []
    down: set[str] = set()
    due: Action | None = None
    held: int | None = None  # The right click whose button is still down.
    for seconds, name, cell in events:
        if len(name) == 1:
            name += "r" if name in down else "c"
        match name:
            case "pf":
                clicks.append(Click(seconds, Action.FLAG, cell))
            case "rc" if not down & {"l", "r"}:
                held = len(clicks)
                clicks.append(Click(seconds, Action.FLAG, cell))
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


class Played(NamedTuple):
    record: Record
    times: tuple[float, ...]
    clicks: int
    view: View
    """At the end."""


def play_clicks(
    clicks: Sequence[Click], layout: Layout, player: str, laid_late: bool, marks: bool
) -> Played:
    """Play the clicks that change the board. With `marks`, a flag turns into a question mark."""
    rules = layout.fit(Rules())
    if len(clicks) >= rules.max_moves:
        rules = layout.fit(Rules(move_limit=len(clicks) + 1))
    game, marked = Game(rules, layout=layout), set[Cell]()
    entries, times, count = [], [], 0
    for click in clicks:
        if (view := game.view()).outcome:
            break
        # Players' programs count the two buttons of a chord as one click.
        count += not (click.begins_chord and click.cell in view.labels)
        if move := _move_of(click, view, marked):
            opened, hit = effects((game.apply(move),))
            entries.append(Entry(player, move, (move,), opened=opened, hit=hit))
            times.append(click.seconds)
            if marks and move.action is Action.UNFLAG:
                marked.add(move.cell)
        elif click.action is Action.FLAG:
            marked.discard(click.cell)

    first = next((entry for entry in entries if entry.move.action is Action.REVEAL), None)
    if laid_late and first and first.opened:
        layout = replace(layout, start=first.move.cell)
    # No seed deals this board, so it is given: it must be the same after an undo of every move.
    setup = Setup(rules, layout=layout)
    record = Record(setup, layout.mines, tuple(entries), game.outcome)
    start = times[entries.index(first)] if first else 0.0
    clock = tuple(round(max(time - start, 0.0), 3) for time in times)
    return Played(record, clock, count, game.view())


def _move_of(click: Click, view: View, marked: set[Cell]) -> Move | None:
    """A question mark changes only what a right click does."""
    cell = click.cell
    if cell.row >= view.rules.height or cell.col >= view.rules.width:
        return None
    if click.action is Action.CHORD:
        return Move.chord(cell) if view.clicks(Move.chord(cell)) else None
    if click.action is Action.REVEAL:
        return Move.reveal(cell) if view.can_reveal(cell) else None
    if cell in view.labels or cell in marked:
        return None
    return Move.unflag(cell) if cell in view.flags else Move.flag(cell)
