"""The gate: a proposed move is played only on proof, or when nothing can be proved."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

from proofsweeper.agents.context import Agent, open_cell
from proofsweeper.agents.recall import Recall
from proofsweeper.agents.solver import proved_flag, safest_guess, telling_flag
from proofsweeper.errors import BudgetExceeded, IllegalMove
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.moves import FLAG, REVEAL, Action, Move
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.reasoning.arguments.argument import Statement
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.notation import Risk, risk_text, risk_to_json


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
    """Its risks and proofs are worked out when they are first asked for, which may be later."""

    proposal: Move
    verdict: Verdict
    moves: tuple[Move, ...]
    """What to play: one move, or an unflag and then a reveal of that cell."""
    analysis: Analysis = field(compare=False, repr=False)
    """Of the view in which it was made."""

    def __init__(
        self, proposal: Move, verdict: Verdict, moves: tuple[Move, ...], analysis: Analysis
    ) -> None:
        # A frozen dataclass's own takes twice as long, which shows in a game's time.
        fields = self.__dict__
        fields["proposal"], fields["verdict"], fields["moves"] = proposal, verdict, moves
        fields["analysis"] = analysis

    @property
    def played(self) -> Move:
        return self.moves[-1]

    @property
    def check(self) -> str | None:
        """The name of the check that the proposal had to pass. An unflag needs none."""
        checks = {Action.FLAG: "proved_mine", Action.UNFLAG: None}
        return checks.get(self.proposal.action, "proved_safe")

    @cached_property
    def risk(self) -> Risk | None:
        """Of what is played. None if there is nothing to price, or its count is over budget."""
        return self._price(self.played)

    @cached_property
    def proposal_risk(self) -> Risk | None:
        return self._price(self.proposal)

    @cached_property
    def proofs(self) -> tuple[Proof, ...]:
        """Of what is played: one for each cell that it flags or clicks. A guess has none."""
        if self.risk != (1 if self.played.action is FLAG else 0):
            return ()
        cells = targets(self.analysis.view, self.played)
        return tuple(filter(None, map(self.analysis.proof, cells)))

    @property
    def argument(self) -> tuple[Statement, ...]:
        """That of the first proof."""
        return self.proofs[0].argument if self.proofs else ()

    @property
    def reason(self) -> str:
        """What became of the proposal and why, in sentences that its proposer can be told."""
        proofs = [f"{proof}." for proof in self.proofs]
        if self.verdict is ACT:
            return " ".join([f'"{self.proposal}" passed the gate.', *proofs])
        if self.verdict is Verdict.ABSTAIN:
            return f'"{self.proposal}" was left to you. {self._objection()}'
        if self.played == self.proposal:
            opening = [f'"{self.proposal}" was played as a guess.']
        else:
            instead = " and then ".join(f'"{move}"' for move in self.moves)
            opening = [f'"{self.proposal}" was replaced by {instead}.', self._objection()]
        if not proofs and self.played.action is REVEAL and self.risk is not None:
            proofs = [
                f"No cell is proved safe, and {self.played.cell} has risk {risk_text(self.risk)}."
            ]
        return " ".join(dict.fromkeys([*opening, *proofs]))

    def to_json(self) -> dict[str, Any]:
        risks = {"proposal_risk": self.proposal_risk, "risk": self.risk}
        return {
            "proposal": str(self.proposal),
            "verdict": str(self.verdict),
            "check": self.check,
            "moves": list(map(str, self.moves)),
            "played": str(self.played),
            **{key: None if risk is None else risk_to_json(risk) for key, risk in risks.items()},
            "proofs": [proof.to_json() for proof in self.proofs],
            "reason": self.reason,
        }

    def _price(self, move: Move) -> Risk | None:
        with suppress(BudgetExceeded):
            return risk_of(self.analysis, move)
        return None

    def _objection(self) -> str:
        """What is wrong with a proposal that has no proof."""
        analysis, risk = self.analysis, self.proposal_risk
        cells, flagging = targets(analysis.view, self.proposal), self.proposal.action is FLAG
        # Before the mines are laid a cell is safe to click, but a flag on it may yet be right.
        for cell in () if analysis.unlaid or risk is None else cells:
            if analysis.proved(cell) is (not flagging):
                return f"{analysis.proof(cell)}."
        chance = "" if risk is None else f": the chance of a mine is {risk_text(risk)}"
        return f"It is not proved {'to be on a mine' if flagging else 'safe'}{chance}."


class Gate:
    """Checks the moves of one game. It sees what the proposer sees, and no more.

    `fallback` chooses the move when a guess is forced on an agent. A `person` keeps their own.
    Its choice depends on the view and the proposal alone. Only before a built-in player, whose
    `recall` it shares, does it play proved cells in that player's order. `listener` hears of each
    proposal that is replaced.
    """

    def __init__(
        self,
        fallback: Callable[[Analysis], Move] = safest_guess,
        *,
        person: bool = False,
        reasoner: Reasoner | None = None,
        recall: Recall | None = None,
        listener: Callable[[Decision], None] | None = None,
    ) -> None:
        self._fallback = fallback
        self._person = person
        self._reasoner = reasoner or Reasoner()
        self._recall = recall
        self._listener = listener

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
            return Decision(proposal, ACT, (proposal,), analysis)
        if flagging and self._person and not view.flags_bind:
            return Decision(proposal, Verdict.ABSTAIN, (proposal,), analysis)

        clicks = view.clicks(proposal)
        if self._person:
            recall = Recall()
            recall.unproved(analysis, clicks)
        # A chord that fails keeps its safe part, as far as one move can.
        wanted = next((cell for cell in clicks if recall.proved(analysis, cell) is False), None)
        if safe := wanted or recall.next_safe(analysis):
            return self._degrade(analysis, proposal, open_cell(view, safe))
        if not self._person:
            return self._degrade(
                analysis, proposal, proved_flag(analysis, recall) or self._fallback(analysis)
            )
        if flag := telling_flag(analysis):
            return self._degrade(analysis, proposal, flag)
        if mine := next(filter(analysis.proved, clicks), None):
            if not view.flags_left:
                raise IllegalMove(f"{mine} is a proved mine, and no flag is left to put on it")
            return self._degrade(analysis, proposal, Move.flag(mine))
        # Its cells may be sure to hold a mine between them, though none is proved to be one.
        if proposal.action is Action.CHORD:
            raise IllegalMove(
                f"this chord would open {in_words(clicks)} without proof; "
                "no cell is proved safe, so guess by opening one cell"
            )
        return Decision(proposal, Verdict.ABSTAIN, (proposal,), analysis)

    def _degrade(self, analysis: Analysis, proposal: Move, move: Move) -> Decision:
        """An unflag is followed by its reveal, unless mines may move in the turn between them."""
        moves = [move]
        if move.action is Action.UNFLAG and not (
            analysis.view.mines_move or analysis.proved(move.cell)
        ):
            moves.append(Move.reveal(move.cell, move.note))
        decision = Decision(proposal, Verdict.DEGRADE, tuple(moves), analysis)
        if self._listener and decision.played != proposal:
            self._listener(decision)
        return decision


def targets(view: View, move: Move) -> tuple[Cell, ...]:
    """The cells that a move makes a claim about."""
    return (move.cell,) if move.action is Action.FLAG else view.clicks(move)


def risk_of(analysis: Analysis, move: Move) -> Risk | None:
    """The chance that a reveal or a chord hits a mine, or that a flag is on one."""
    view = analysis.view
    if move.action is Action.FLAG and view.unlaid:
        # Only the cell that is clicked first is spared.
        density = Fraction(view.rules.mines, view.rules.area)
        # A placement rule may favour some cells, and then this is only an estimate.
        return float(density) if view.rules.conditions else density
    cells = targets(view, move)
    return analysis.risk_of_any(cells) if cells else None


def unproved(analysis: Analysis, cells: tuple[Cell, ...]) -> list[Cell]:
    """Those of the cells that are not proved safe: to reveal one is to guess."""
    return [cell for cell in cells if analysis.proved(cell) is not False]
