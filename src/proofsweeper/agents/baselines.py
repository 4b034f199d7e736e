"""The players that the others are measured against."""

from proofsweeper.agents.context import Agent, AgentContext, mark_time, open_cell
from proofsweeper.game.moves import FLAG, Move, make_move
from proofsweeper.game.view import View


def random_player(context: AgentContext) -> Agent:
    def move(view: View) -> Move:
        cells = view.revealable
        return Move.reveal(context.stream.choice(cells)) if cells else mark_time(view)

    return move


def rules_player(context: AgentContext) -> Agent:
    def move(view: View) -> Move:
        if not view.labels:
            return open_cell(view, view.safe_start or view.rules.grid.cells[0])
        safe, mines = context.reasoner.analyze(view).by_single_numbers
        if safe:
            return open_cell(view, min(safe))
        if (unflagged := mines - view.flags) and view.flags_left:
            return make_move(FLAG, min(unflagged))
        cells = view.revealable
        if not mines <= view.flags:
            cells = [cell for cell in cells if cell not in mines]
        cells = cells or sorted(view.flags - mines)
        return (
            open_cell(view, context.stream.choice(cells), "at random") if cells else mark_time(view)
        )

    return move


def clairvoyant_player(context: AgentContext) -> Agent:
    def move(view: View) -> Move:
        assert context.peek
        mines = context.peek()
        if safe := next((cell for cell in view.closed if cell not in mines), None):
            return open_cell(view, safe)
        return mark_time(view)

    return move
