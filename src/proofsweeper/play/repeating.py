"""A turn taken again as it once went, whatever its agent and its gate would choose today."""

from contextlib import suppress
from typing import NamedTuple

from proofsweeper.agents.gate import Decision, Gate, Verdict, unproved
from proofsweeper.errors import IllegalMove, ProofsweeperError
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.play.match import Match
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.reasoning.analysis import Analysis


class Course(NamedTuple):
    """How a turn went."""

    proposal: Move
    played: tuple[Move, ...]


class _Decided(Gate):
    def __init__(self, decision: Decision) -> None:
        self._decision = decision

    def decide(self, view: View, proposal: Move) -> Decision:
        return self._decision


def repeat(match: Match, contestant: Contestant, course: Course) -> bool:
    """Play the turn. Returns whether it would have gone so anyway.

    The agent and the gate are still asked, so that their memory and their random stream move on.
    """
    (proposal, played), referee = course, match.referee
    view, as_asked = referee.view, True
    if contestant.agent and not referee.fixed_move:
        own = None
        with suppress(ProofsweeperError):
            own = contestant.agent(view)
        as_asked = own == proposal
        proposal = own if own and as_asked else proposal
    if contestant.gate:
        decision = contestant.gate.decide(view, proposal)
        if decision.moves != played:
            decision, as_asked = _instead(referee.analysis, decision, played), False
        contestant = contestant._replace(gate=_Decided(decision))
    elif played != (proposal,):
        raise IllegalMove("only the gate plays another move than was proposed")
    match.play(contestant, proposal)
    return as_asked


def linked_course(referee: Referee, proposal: Move) -> Course | None:
    """What a link means by a person's guarded move that is not spelled out, if it is replaced.

    In its place goes the proved cell that a built-in player's gate would choose.
    """
    analysis = referee.analysis
    gate = Gate(reasoner=analysis.reasoner, recall=referee.recall)
    if referee.recall.unproved(analysis, analysis.view.clicks(proposal)) and analysis.next_safe():
        return Course(proposal, gate.decide(analysis.view, proposal).moves)
    return None


def _instead(analysis: Analysis, decision: Decision, played: tuple[Move, ...]) -> Decision:
    """Anyone can write a link, and none may show the gate guessing where it has a proof."""
    view, last = analysis.view, played[-1]
    view.check(played[0])
    if len(played) > 1 and played != (Move.unflag(last.cell), Move.reveal(last.cell)):
        raise IllegalMove("a turn is one move, or an unflag and a reveal of one cell")

    def guesses(moves: tuple[Move, ...]) -> bool:
        return bool(unproved(analysis, view.clicks(moves[0]) or tuple(m.cell for m in moves[1:])))

    if guesses(played) and not guesses(decision.moves):
        raise IllegalMove(f"the gate would not {last}")
    return Decision(decision.proposal, Verdict.DEGRADE, played, analysis)
