"""Where flags alone win and a wrong one costs nothing, each layout can be tried in turn."""

from contextlib import suppress

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.forced import some_layout


def flag_trial(analysis: Analysis) -> Move | None:
    """The next flag to move, if trying every layout is sure to win before the move limit."""
    view = analysis.view
    if not (_flags_can_be_tried(view) and _are_few_enough(analysis)):
        return None
    problem = Problem.left_by(analysis.knowledge.evidence, analysis.knowledge.all_proved())
    if (on_frontier := some_layout(problem)[0]) is None:
        return None
    free = sorted(set(view.closed) - problem.frontier - analysis.safe - analysis.mines)
    layout = analysis.mines.union(on_frontier, free[: (problem.mines or 0) - len(on_frontier)])
    if wrong := view.flags - layout:
        return Move.unflag(min(wrong))
    return Move.flag(min(layout - view.flags)) if layout != view.flags else None


def _flags_can_be_tried(view: View) -> bool:
    rules, kinds = view.rules, view.rules.mechanics
    enough = rules.flag_limit is None or rules.flag_limit >= rules.mines - len(view.exploded)
    harmless = kinds.all_built_in and kinds.mine_behavior.is_idle and not view.flags_bind
    return kinds.win.needs_flags and enough and harmless and bool(view.total) and not view.unlaid


def _are_few_enough(analysis: Analysis) -> bool:
    """At worst, each layout after the first moves every unproved flag, at two turns a flag."""
    view = analysis.view
    unproved = view.rules.mines - len(view.exploded) - len(analysis.mines)
    turns = view.rules.max_moves - len(view.history) - len(view.flags ^ analysis.mines) - unproved
    with suppress(BudgetExceeded):
        return (
            not analysis.margin and 2 * unproved * (analysis.knowledge.count.layouts - 1) <= turns
        )
    return False
