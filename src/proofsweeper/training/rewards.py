"""What a move earns in an environment."""

from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.view import Outcome
from proofsweeper.reasoning.analysis import Analysis

REWARDS = ("outcome", "proved")
OUTCOME_REWARDS: dict[Outcome | None, float] = {Outcome.WON: 1.0, Outcome.LOST: -1.0}
PROVED, FORCED, WASTED = 1.0, 0.0, -1.0
"""No move earns less than one that stalls, and a loss costs nothing, so stalling never pays."""


def earn(analysis: Analysis, move: Move, paid_flags: set[Cell]) -> float:
    """For a legal move, by what could be known and not by what happens. A flag is paid once."""
    if move.action is Action.FLAG:
        if not analysis.proved(move.cell) or move.cell in paid_flags:
            return WASTED
        paid_flags.add(move.cell)
        return PROVED
    proved = list(map(analysis.proved, analysis.view.clicks(move)))
    if set(proved) == {False}:
        return PROVED
    return FORCED if proved == [None] and not analysis.next_safe() else WASTED
