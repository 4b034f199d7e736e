"""The exact player: proved moves first, and otherwise the least risky cell."""

from proofsweeper.agents.context import Agent, AgentContext, mark_time, open_cell
from proofsweeper.agents.recall import Recall
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis


def solver_player(context: AgentContext) -> Agent:
    def move(view: View) -> Move:
        analysis = context.reasoner.analyze(view)
        return proved_move(analysis, context.recall) or safest_guess(analysis)

    return move


def proved_move(analysis: Analysis, recall: Recall) -> Move | None:
    """Open a cell that is proved safe, or else flag a proved mine."""
    view = analysis.view
    # A mine that is not pinned now may be somewhere else next turn.
    if view.rules.mechanics.mine_behavior.moves_mines and (pin := proved_flag(analysis, recall)):
        return pin
    if safe := recall.next_safe(analysis):
        return open_cell(view, safe)
    return proved_flag(analysis, recall)


def proved_flag(analysis: Analysis, recall: Recall) -> Move | None:
    mine = recall.next_mine(analysis) if analysis.view.flags_left else None
    return Move.flag(mine) if mine else None


def telling_flag(analysis: Analysis) -> Move | None:
    """A proved flag that may show a number. While there is one, no guess is forced."""
    return proved_flag(analysis, Recall()) if analysis.view.flags_bind else None


def safest_guess(analysis: Analysis) -> Move:
    best = analysis.best
    return open_cell(analysis.view, best) if best else mark_time(analysis.view)
