"""Checking what a saved game says against a fresh analysis."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from proofsweeper.agents.gate import Gate, Verdict, unproved
from proofsweeper.agents.players import YOU
from proofsweeper.errors import IllegalMove
from proofsweeper.game.constraint import Fact
from proofsweeper.game.moves import Action
from proofsweeper.play.match import Match
from proofsweeper.play.record import Entry, Record, risk_of, targets, with_claims
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.reasoning.arguments.proof import Basis, Proof
from proofsweeper.reasoning.count.estimate import matching_kernel
from proofsweeper.reasoning.notation import Risk, risk_text, short
from proofsweeper.reasoning.problem import BUDGET, Problem
from proofsweeper.reasoning.prove.cores import denial
from proofsweeper.reasoning.prove.forced import refutes
from proofsweeper.review.objection import Objection
from proofsweeper.review.origin import origin_objections


class Verified(NamedTuple):
    record: Record
    """With every proof, reason and risk worked out again, so that it is fit to show."""
    objections: tuple[Objection, ...]


def verify(record: Record) -> Verified:
    """Check every claim of a record that came from outside."""
    entries, found = [], list(origin_objections(record))
    for number, (entry, before, _) in enumerate(Match(record.setup).replay(record), 1):
        guess = bool(unproved(before, before.view.clicks(entry.move)))
        entries.append(with_claims(replace(entry, guess=guess), before))
        found += _objections(number, entry, before, record.setup)
    return Verified(replace(record, entries=tuple(entries)), tuple(found))


def find_objections(record: Record) -> tuple[Objection, ...]:
    frames = enumerate(Match(record.setup).replay(record), 1)
    each = (_objections(n, entry, before, record.setup) for n, (entry, before, _) in frames)
    return tuple(chain.from_iterable(each))


def _objections(number: int, entry: Entry, analysis: Analysis, setup: Setup) -> list[Objection]:
    """The claims of an entry that do not stand up. Estimates claim nothing exact, and pass."""
    claims = list(_failed_claims(entry, analysis))
    # The kernel may have made the claim, and it counts further.
    if claims and not analysis.exact and (budget := matching_kernel(setup.budget)) > setup.budget:
        analysis = Reasoner(budget, setup.estimate).analyze(analysis.view)
        claims = list(_failed_claims(entry, analysis))
    return [Objection(number, claim, analysis.exact) for claim in claims]


def _failed_claims(entry: Entry, analysis: Analysis) -> Iterator[str]:
    guess = bool(unproved(analysis, analysis.view.clicks(entry.move)))
    if guess != entry.guess and (guess or analysis.exact):
        yield f"{entry.move} is recorded as {'no' if guess else 'a'} guess"
    for proof in entry.proofs:
        if not _holds(proof, entry, analysis):
            yield f"the proof does not hold ({proof})"
        elif proof.level and proof.level != (level := analysis.level(proof.cell)):
            yield f"the level of {proof.cell} is recorded as {proof.level}, but it is {level}"
    for name, risk, move in (
        ("risk", entry.risk, entry.move),
        ("rejected risk", entry.rejected_risk, entry.proposal),
    ):
        # Release 0.1 wrote 0 for a flag that came before the first click.
        early_flag = risk == 0 and move.action is Action.FLAG and analysis.view.unlaid
        if isinstance(risk, Fraction) and not early_flag:
            yield from _compare(name, risk, risk_of(analysis, move))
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
    gate = Gate(person=entry.player == YOU.name, reasoner=analysis.reasoner)
    try:
        decision = gate.decide(analysis.view, entry.proposal)
    except IllegalMove as refusal:
        # Release 0.1 let a person's unproved chord through, and recorded truly that it had.
        abstained = entry.verdict is Verdict.ABSTAIN and not entry.overridden
        if not (abstained and entry.move.action is Action.CHORD):
            yield f"the gate refuses {entry.proposal}: {refusal}"
        return
    if entry.check != decision.check:
        yield f"the check is recorded as {entry.check}, but it is {decision.check}"
    if entry.verdict is not Verdict.DEGRADE and entry.overridden:
        yield f"the verdict is {entry.verdict}, but {entry.proposal} was not played"
    fault = None
    if entry.verdict is not decision.verdict:
        fault = f"the verdict is recorded as {entry.verdict}, but it is {decision.verdict}"
    elif entry.guess and (safe := analysis.next_safe()):
        fault = f"the gate let a guess through while {safe} was proved safe"
    # Where proofs are incomplete, finding one more than the gate did is no fault of the record's.
    if fault and (entry.verdict is Verdict.ACT or analysis.exact):
        yield fault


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

    view, closure = analysis.view, analysis.knowledge.evidence.closure
    if proof.cell in proof.given or not all(cell in closure.known for cell in proof.given):
        return False
    with_total, given = proof.basis is Basis.TOTAL, set(proof.given)
    facts = closure.facts if with_total else _facts_near(proof, analysis)
    named = [denial(proof.cell, proof.mine), *(f.constraint for f in facts if _uses(proof, f))]
    # A table of patterns leaves out the cells that were settled when it was drawn up, and the
    # record does not say when that was.
    tabled = {cell for each in named if each.coefficients for cell in each.cells}
    given |= (tabled & closure.known.keys()) - {proof.cell}
    cells = closure.known if with_total else Problem(tuple(named)).frontier
    known = {cell: closure.known[cell] for cell in cells if cell in view.labels or cell in given}
    problem = Problem(tuple(constraint.given(known) for constraint in named))
    if with_total:
        left = view.rules.mines - sum(known.values())
        problem = Problem.over(problem.constraints, view.rules.area - len(known), left)
    return refutes(problem, max(BUDGET, analysis.knowledge.budget))


def _uses(proof: Proof, fact: Fact) -> bool:
    """A fact that belongs to no cell, such as a rule, need not be named."""
    return not fact.origin.cell or fact.origin.cell in proof.clues


def _facts_near(proof: Proof, analysis: Analysis) -> list[Fact]:
    """Those that the proof may use and that unsettled cells link to its own. No other can help."""
    closure, labels = analysis.knowledge.evidence.closure, analysis.view.labels
    facts, queue, seen = dict[Fact, None](), [proof.cell], {proof.cell, *proof.given}
    for cell in queue:
        for fact in closure.facts_on(cell):
            if _uses(proof, fact) and fact not in facts:
                facts[fact] = None
                fresh = [c for c in fact.constraint.cells if c not in seen and c not in labels]
                seen.update(fresh)
                queue += fresh
    return list(facts)
