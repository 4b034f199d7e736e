"""Checking what a saved game says about one turn against a fresh analysis."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from proofsweeper.agents.gate import Gate, Verdict, unproved
from proofsweeper.errors import IllegalMove
from proofsweeper.game.moves import Action
from proofsweeper.play.record import Entry, risk_of, targets
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.reasoning.estimate import BEAM_SHARE
from proofsweeper.reasoning.notation import Risk, risk_text, short
from proofsweeper.reasoning.problem import BUDGET, Problem
from proofsweeper.reasoning.proof import Basis, Proof
from proofsweeper.reasoning.search import denial, refutes


class Objection(NamedTuple):
    claim: str
    wrong: bool
    """False if the count was out of reach, so that the claim is only unconfirmed."""


def objections(entry: Entry, analysis: Analysis, setup: Setup) -> list[Objection]:
    """The claims of an entry that do not stand up. Estimates claim nothing exact, and pass."""
    claims = list(_failed_claims(entry, analysis))
    if claims and not analysis.exact:
        # The kernel may have made the claim, and its beam is wider.
        budget = setup.budget * BEAM_SHARE["python"] // BEAM_SHARE["kernel"]
        analysis = Reasoner(budget, setup.estimate).analyze(analysis.view)
        claims = list(_failed_claims(entry, analysis))
    return [Objection(claim, analysis.exact) for claim in claims]


def _failed_claims(entry: Entry, analysis: Analysis) -> Iterator[str]:
    guess = bool(unproved(analysis, analysis.view.clicks(entry.move)))
    if guess != entry.guess and (guess or analysis.exact):
        yield f"{entry.move} is recorded as {'no' if guess else 'a'} guess"
    if entry.proof and not _holds(entry.proof, entry, analysis):
        yield f"the proof does not hold ({entry.proof})"
    if isinstance(entry.risk, Fraction):
        yield from _compare("risk", entry.risk, risk_of(analysis, entry.move))
    if isinstance(entry.rejected_risk, Fraction):
        yield from _compare("rejected risk", entry.rejected_risk, risk_of(analysis, entry.proposal))
    if isinstance(entry.least_risk, Fraction):
        yield from _compare("least risk", entry.least_risk, analysis.least_risk)
    if entry.layouts is not None and entry.layouts != analysis.layouts:
        found = short(analysis.layouts) if analysis.layouts else "no exact number"
        yield f"{short(entry.layouts)} layouts are recorded, but the count gives {found}"
    if entry.verdict:
        yield from _failed_verdict(entry, analysis)


def _compare(name: str, claimed: Risk, actual: Risk | None) -> Iterator[str]:
    if claimed != actual:
        found = "none" if actual is None else risk_text(actual)
        yield f"the {name} is recorded as {risk_text(claimed)}, but the count gives {found}"


def _failed_verdict(entry: Entry, analysis: Analysis) -> Iterator[str]:
    gate = Gate(person=entry.player == "you", reasoner=analysis.reasoner)
    try:
        decision = gate.decide(analysis.view, entry.proposal)
    except IllegalMove as refusal:
        yield f"the gate refuses {entry.proposal}: {refusal}"
        return
    if entry.check != decision.check:
        yield f"the check is recorded as {entry.check}, but it is {decision.check}"
    if entry.verdict is not Verdict.DEGRADE and entry.overridden:
        yield f"the verdict is {entry.verdict}, but {entry.proposal} was not played"
    # Where proofs are incomplete, finding one more than the gate did is no fault of the record's.
    if analysis.exact or entry.verdict is Verdict.ACT:
        if entry.verdict is not decision.verdict:
            yield f"the verdict is recorded as {entry.verdict}, but it is {decision.verdict}"
        elif entry.guess and (safe := analysis.next_safe()):
            yield f"the gate let a guess through while {safe} was proved safe"


def _holds(proof: Proof, entry: Entry, analysis: Analysis) -> bool:
    """Whether a proof is about the move played, is true, and follows from what it names."""
    if proof.cell not in targets(analysis.view, entry.move):
        return False
    flagged = entry.move.action is Action.FLAG
    if proof.mine is not flagged or analysis.proved(proof.cell) is not flagged:
        return False
    if proof.basis is Basis.FIRST_CLICK:
        return analysis.view.unlaid
    if proof.basis is Basis.COUNT:
        return True

    view, evidence = analysis.view, analysis.knowledge.evidence
    given = {cell: evidence.closure.known.get(cell) for cell in (*view.labels, *proof.given)}
    known = {cell: mine for cell, mine in given.items() if mine is not None}
    if len(known) < len(given) or proof.cell in known:
        return False
    named = [f.constraint for f in evidence.closure.facts if not f.cell or f.cell in proof.clues]
    constraints = [c.given(known) for c in (denial(proof.cell, proof.mine), *named)]
    total = view.rules.mines - sum(known.values()) if proof.basis is Basis.TOTAL else None
    problem = Problem.over(constraints, view.rules.area - len(known), total)
    return refutes(problem, max(BUDGET, analysis.knowledge.budget))
