"""The gate: a proposed move is played only on proof, or when nothing can be proved."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from proofsweeper.agents.context import Agent, open_cell
from proofsweeper.agents.recall import Recall
from proofsweeper.agents.solver import proved_flag, safest_guess, telling_flag
from proofsweeper.errors import IllegalMove
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.moves import FLAG, REVEAL, Action, Move
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis, Reasoner


class Verdict(StrEnum):
    ACT = "act"
    """The proposal has a proof, and is played."""
    DEGRADE = "degrade"
    """It has none. The gate plays a proved move, or else its fallback's guess."""
    ABSTAIN = "abstain"
    """It has none, but it is a person's to make, and is played."""


ACT = Verdict.ACT
"""Quicker to look up, as the actions are."""


@dataclass(frozen=True, init=False)
class Decision:
    proposal: Move
    verdict: Verdict
    moves: tuple[Move, ...]
    """What to play: one move, or an unflag and then a reveal of that cell."""

    def __init__(self, proposal: Move, verdict: Verdict, moves: tuple[Move, ...]) -> None:
        # A frozen dataclass's own takes twice as long, which shows in a game's time.
        fields = self.__dict__
        fields["proposal"], fields["verdict"], fields["moves"] = proposal, verdict, moves

    @property
    def played(self) -> Move:
        return self.moves[-1]

    @property
    def check(self) -> str | None:
        """The name of the check that the proposal had to pass. An unflag needs none."""
        checks = {Action.FLAG: "proved_mine", Action.UNFLAG: None}
        return checks.get(self.proposal.action, "proved_safe")


class Gate:
    """Checks the moves of one game. It sees what the proposer sees, and no more.

    `fallback` chooses the move when a guess is forced on an agent. A `person` keeps their own.
    Its choice depends on the view and the proposal alone. Only before a built-in player, whose
    `recall` it shares, does it play proved cells in that player's order.
    """

    def __init__(
        self,
        fallback: Callable[[Analysis], Move] = safest_guess,
        *,
        person: bool = False,
        reasoner: Reasoner | None = None,
        recall: Recall | None = None,
    ) -> None:
        self._fallback = fallback
        self._person = person
        self._reasoner = reasoner or Reasoner()
        self._recall = recall

    def guard(self, agent: Agent) -> Agent:
        """The same agent, behind this gate."""
        return lambda view: self.decide(view, agent(view)).moves[0]

    def decide(self, view: View, proposal: Move) -> Decision:
        """Raises `IllegalMove` if the rules forbid the proposal, or nothing can take its place."""
        view.check(proposal)
        analysis, recall = self._reasoner.analyze(view), self._recall or Recall()
        flagging = proposal.action is FLAG
        if flagging or proposal.action is REVEAL:
            has_proof = recall.proved(analysis, proposal.cell) is flagging
        else:
            has_proof = not recall.unproved(analysis, view.clicks(proposal))
        if has_proof:
            return Decision(proposal, ACT, (proposal,))
        if flagging and self._person and not view.flags_bind:
            return Decision(proposal, Verdict.ABSTAIN, (proposal,))

        clicks = view.clicks(proposal)
        if self._person:
            recall = Recall()
            recall.unproved(analysis, clicks)
        # A chord that fails keeps its safe part, as far as one move can.
        wanted = next((cell for cell in clicks if recall.proved(analysis, cell) is False), None)
        if safe := wanted or recall.next_safe(analysis):
            return _degrade(analysis, proposal, open_cell(view, safe))
        if not self._person:
            return _degrade(
                analysis, proposal, proved_flag(analysis, recall) or self._fallback(analysis)
            )
        if flag := telling_flag(analysis):
            return _degrade(analysis, proposal, flag)
        if mine := next(filter(analysis.proved, clicks), None):
            if not view.flags_left:
                raise IllegalMove(f"{mine} is a proved mine, and no flag is left to put on it")
            return _degrade(analysis, proposal, Move.flag(mine))
        # Its cells may be sure to hold a mine between them, though none is proved to be one.
        if proposal.action is Action.CHORD:
            raise IllegalMove(
                f"this chord would open {in_words(clicks)} without proof; "
                "no cell is proved safe, so guess by opening one cell"
            )
        return Decision(proposal, Verdict.ABSTAIN, (proposal,))


def unproved(analysis: Analysis, cells: tuple[Cell, ...]) -> list[Cell]:
    """Those of the cells that are not proved safe: to reveal one is to guess."""
    return [cell for cell in cells if analysis.proved(cell) is not False]


def _degrade(analysis: Analysis, proposal: Move, move: Move) -> Decision:
    """An unflag is followed by its reveal, unless mines may move in the turn between them."""
    moves = [move]
    if move.action is Action.UNFLAG and not (
        analysis.view.mines_move or analysis.proved(move.cell)
    ):
        moves.append(Move.reveal(move.cell, move.note))
    return Decision(proposal, Verdict.DEGRADE, tuple(moves))
