"""Checking what a saved game says against a fresh analysis."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from proofsweeper.agents.gate import Gate, Verdict, risk_of, targets, unproved
from proofsweeper.agents.players import YOU
from proofsweeper.errors import IllegalMove
from proofsweeper.game.moves import Action, Move
from proofsweeper.play.match import Match
from proofsweeper.play.record import Entry, Record, with_claims
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.reasoning.arguments.argument import Argument, levels
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.checker import BadArgument, check_argument
from proofsweeper.reasoning.count.estimate import matching_kernel
from proofsweeper.reasoning.notation import Risk, risk_text, short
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
        guess = _is_guess(before, entry.move)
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
    guess = _is_guess(analysis, entry.move)
    if guess != entry.guess and (guess or analysis.exact):
        yield f"{entry.move} is recorded as {'no' if guess else 'a'} guess"
    for proof in entry.proofs:
        yield from _failed_proof(proof, entry, analysis)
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


def _is_guess(analysis: Analysis, move: Move) -> bool:
    if analysis.view.flags_bind and move.action is Action.FLAG:
        return not analysis.proved(move.cell)
    return bool(unproved(analysis, analysis.view.clicks(move)))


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


def _failed_proof(proof: Proof, entry: Entry, analysis: Analysis) -> Iterator[str]:
    """An argument goes to the checker. A proof that was saved with none is given one first."""
    flagged, view = entry.move.action is Action.FLAG, analysis.view
    fault, level = None, None
    if proof.cell not in targets(view, entry.move) or proof.mine is not flagged:
        fault = "it is not about this move"
    elif not (argued := proof if proof.argument else analysis.proof(proof.cell)):
        fault = "the cell is not proved"
    elif argued.argument:
        fault = _fault_in(argued.argument, proof, analysis)
        level = None if fault else levels(argued.argument)[-1]
    elif argued.mine is not flagged:
        fault = "the opposite is proved"
    if fault:
        yield f"the proof does not hold ({proof}): {fault}"
    elif proof.level and level and proof.level != level:
        yield f"the level of {proof.cell} is recorded as {proof.level}, but it is {level}"


def _fault_in(argument: Argument, proof: Proof, analysis: Analysis) -> str | None:
    try:
        settled = check_argument(analysis.view, argument, analysis.knowledge.evidence.closure.facts)
    except BadArgument as error:
        return str(error)
    if settled.get(str(proof.cell)) is not proof.mine:
        return "its argument ends elsewhere"
    read = Proof.of_first_click(proof.cell) if analysis.unlaid else Proof.by(argument, "")
    if proof.argument and (proof.basis, proof.clues, proof.given) != (
        read.basis,
        read.clues,
        read.given,
    ):
        return "it says that it rests on other things than its argument does"
    return None
