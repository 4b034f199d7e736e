"""A stand-in for a person: `rules`, but it also finds every safe cell that has a short argument.

It guesses no better than `rules`, so whatever it gains is by thought alone.
"""

from proofsweeper.agents.baselines import rules_player
from proofsweeper.agents.context import Agent, AgentContext, open_cell
from proofsweeper.agents.players import Player
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.arguer import Arguer

SHORT = 4
"""The most steps in an argument that it follows."""


def shortly_safe(analysis: Analysis) -> Cell | None:
    """For a position in which single clues give no safe cell."""
    if not (safe := analysis.safe):
        return None
    arguer = Arguer(analysis.knowledge.evidence, analysis.reasoner.budget, plainly=True)
    lengths = {cell: claim.length for cell, claim in arguer.first_claims(safe).items() if claim}
    return min((cell for cell in lengths if lengths[cell] <= SHORT), default=None)


def _thinker(context: AgentContext) -> Agent:
    routine = rules_player(context)

    def move(view: View) -> Move:
        if view.labels:
            analysis = context.reasoner.analyze(view)
            safe, mines = analysis.by_single_numbers
            has_routine = safe or (view.flags_left and not mines <= view.flags)
            if not has_routine and (cell := shortly_safe(analysis)):
                return open_cell(view, cell)
        return routine(view)

    return move


THINKER = Player("thinker", "baseline", "Follows short arguments.", "", _thinker)
