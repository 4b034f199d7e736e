"""The players that the others are measured against."""

from proofsweeper.agents.seat import Agent, Seat, mark_time, open_cell
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View


def random_player(seat: Seat) -> Agent:
    def move(view: View) -> Move:
        cells = view.revealable
        return Move.reveal(seat.stream.choice(cells)) if cells else mark_time(view)

    return move


def rules_player(seat: Seat) -> Agent:
    def move(view: View) -> Move:
        if not view.labels:
            return open_cell(view, view.safe_start or view.rules.grid.cells[0])
        safe, mines = seat.reasoner.analyze(view).by_single_numbers
        if safe:
            return open_cell(view, min(safe))
        if view.flags_left and (unflagged := mines - view.flags):
            return Move.flag(min(unflagged))
        cells = [cell for cell in view.revealable if cell not in mines] or sorted(
            view.flags - mines
        )
        return open_cell(view, seat.stream.choice(cells), "at random") if cells else mark_time(view)

    return move


def clairvoyant_player(seat: Seat) -> Agent:
    def move(view: View) -> Move:
        assert seat.peek
        mines = seat.peek()
        if safe := next((cell for cell in view.closed if cell not in mines), None):
            return open_cell(view, safe)
        return mark_time(view)

    return move
