"""From the clicks of a replay to the moves of a game."""

from dataclasses import replace
from typing import NamedTuple

from proofsweeper.formats.replays.recording import Click, Recording
from proofsweeper.game.cells import Cell
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.record import Entry, Record, effects
from proofsweeper.play.setup import Setup


class Played(NamedTuple):
    layout: Layout
    record: Record
    times: tuple[float, ...]
    clicks: int
    view: View
    """At the end."""


def play_clicks(recording: Recording, laid_late: bool) -> Played:
    """Play the clicks that change the board."""
    clicks, layout, player = recording.clicks, recording.layout, recording.player or "someone"
    rules = layout.fit(Rules())
    if len(clicks) >= rules.max_moves:
        rules = layout.fit(Rules(move_limit=len(clicks) + 1))
    game, marked = Game(rules, layout=layout), set[Cell]()
    entries, times, count = [], [], 0
    for click in clicks:
        if (view := game.view()).outcome:
            break
        count += _is_counted(click, view)
        is_chord = recording.left_chords and click.action is Action.REVEAL
        meant = Action.CHORD if is_chord and click.cell in view.labels else click.action
        if move := _move_of(meant, click.cell, view, marked):
            opened, hit = effects((game.apply(move),))
            entries.append(Entry(player, move, (move,), opened=opened, hit=hit))
            times.append(click.seconds)
            if bool(recording.marks) != click.marks_switched and move.action is Action.UNFLAG:
                marked.add(move.cell)
        elif click.action is Action.FLAG:
            marked.discard(click.cell)
        if not (game.view().labels or game.view().flags):
            count = 0  # The game has not begun while the board is blank.

    first = next((entry for entry in entries if entry.move.action is Action.REVEAL), None)
    if laid_late and first and first.opened:
        layout = replace(layout, start=first.move.cell)
    # No seed deals this board, so it is given: it must be the same after an undo of every move.
    setup = Setup(rules, layout=layout)
    record = Record(setup, layout.mines, tuple(entries), game.outcome)
    start = times[entries.index(first)] if first else 0.0
    clock = tuple(round(max(time - start, 0.0), 3) for time in times)
    return Played(layout, record, clock, count, game.view())


def _is_counted(click: Click, view: View) -> bool:
    """As in ms-toollib, a chord's two buttons are one click, or none if it leaves the board."""
    is_on_board = click.cell in view.rules.grid.neighbors
    if click.action is Action.CHORD:
        return is_on_board
    return not (click.begins_chord and (click.cell in view.labels or not is_on_board))


def _move_of(action: Action, cell: Cell, view: View, marked: set[Cell]) -> Move | None:
    """A question mark changes only what a right click does."""
    if cell not in view.rules.grid.neighbors:
        return None
    if action is Action.CHORD:
        return Move.chord(cell) if view.clicks(Move.chord(cell)) else None
    if action is Action.REVEAL:
        return Move.reveal(cell) if view.can_reveal(cell) else None
    if cell in view.labels or cell in marked:
        return None
    return Move.unflag(cell) if cell in view.flags else Move.flag(cell)
