"""Where flags alone win and a wrong one costs nothing, each layout can be tried in turn."""

from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.moves import Move
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.forced import some_layout


def flag_trial(analysis: Analysis) -> Move | None:
    """The next flag to move, if trying every layout is sure to win before the move limit."""
    view, rules = analysis.view, analysis.view.rules
    hidden = rules.mines - len(view.exploded)
    enough_flags = rules.flag_limit is None or rules.flag_limit >= hidden
    harmless = rules.mechanics.all_built_in and rules.mechanics.mine_behavior.is_idle
    if not (rules.mechanics.win.needs_flags and enough_flags and harmless) or analysis.unlaid:
        return None
    with suppress(BudgetExceeded):
        problem = Problem.left_by(analysis.knowledge.evidence, analysis.knowledge.all_proved())
        first_try = len(view.flags ^ analysis.mines) + (unproved := hidden - len(analysis.mines))
        layouts = view.total and not analysis.margin and analysis.knowledge.count.layouts
        if not layouts or first_try + 2 * unproved * (layouts - 1) > rules.max_moves - len(
            view.history
        ):
            return None
        if (on_frontier := some_layout(problem)[0]) is None:
            return None
        free = sorted(set(view.closed) - problem.frontier - analysis.safe - analysis.mines)
        layout = analysis.mines.union(on_frontier, free[: unproved - len(on_frontier)])
        if wrong := view.flags - layout:
            return Move.unflag(min(wrong))
        return Move.flag(min(layout - view.flags)) if layout != view.flags else None
    return None
