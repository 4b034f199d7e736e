"""Advice for a person, with or without spoilers. All that it says of a proof is in its argument."""

from typing import NamedTuple

from proofsweeper.agents.flag_trials import flag_trial
from proofsweeper.agents.solver import telling_flag
from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.rules import Rules
from proofsweeper.play.wording import NOT_MET
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.cards import Card, cards
from proofsweeper.reasoning.arguments.proof import Basis, Proof, in_brief
from proofsweeper.reasoning.notation import risk_text
from proofsweeper.reasoning.prove.levels import HARDEST, LEVELS

TRY_FLAGS = "A wrong flag costs nothing here, so trying each way to place them wins for certain."


class Hint(NamedTuple):
    text: str
    cell: Cell | None = None
    clues: tuple[Cell, ...] = ()
    """The open cells that the reason uses."""
    given: tuple[Cell, ...] = ()
    area: tuple[Cell, ...] = ()
    cards: tuple[Card, ...] = ()
    """The argument, if the text does not hold it whole or it is to be stepped through."""
    brief: str = ""
    """An answer's text without its reason."""


def must_guess(analysis: Analysis) -> str:
    """Whether a guess is forced, without saying where to click."""
    if analysis.next_safe():
        return "No: at least one cell is proved safe."
    if analysis.mines.issuperset(analysis.view.closed):
        return "No: every closed cell is a proved mine."
    if telling_flag(analysis):
        return "Not yet: a proved mine has no flag, and may show a number when it gets one."
    if flag_trial(analysis):
        return f"No, though no cell is proved safe. {TRY_FLAGS}"
    if analysis.complete:
        return "Yes: no cell is proved safe."
    return "Probably: no proof was found, but under these rules the search is not complete."


def hint(analysis: Analysis, assumption_met: bool = True) -> Hint:
    """The easiest step on the board with its reason, or else the safest guess with its price."""
    return hint_steps(analysis, assumption_met)[-1]


def why(analysis: Analysis, cell: Cell) -> Hint:
    """The argument for a cell, or else that it has none."""
    if cell in analysis.view.labels:
        return Hint(f"{cell} is open.", cell)
    if not (proof := analysis.proof(cell)):
        risk = f": its risk is {risk_text(analysis.risk(cell))}" if analysis.view.total else ""
        return Hint(f"{cell} is not proved{risk}.", cell)
    return _answer(proof, analysis, "")


def hint_steps(analysis: Analysis, assumption_met: bool = True) -> list[Hint]:
    """Each gives away more: where to look, which clues, and the answer. A guess takes just one."""
    view, proof = analysis.view, analysis.easiest_proof()
    stuck = None if analysis.next_safe() else _without_a_safe_cell(analysis, assumption_met)
    if not proof:
        return [stuck or Hint("No cell is left to open.")]
    if proof.mine:
        then = f"Flag {proof.cell}. {stuck.text if stuck else ''}"
    else:
        then = "Take its flag off first." if proof.cell in view.flags else ""
    answer = _answer(proof, analysis, then)
    if proof.basis is Basis.FIRST_CLICK:
        return [answer]
    area = area_of(proof, view.rules)
    level = proof.level or HARDEST
    rows, cols = [cell.row + 1 for cell in area], [cell.col for cell in area]
    where = (
        f"Look at columns {column_name(min(cols))} to {column_name(max(cols))}, rows {min(rows)} "
        f"to {max(rows)}. A cell there follows from {LEVELS[level]} (level {level})."
    )
    return [
        Hint(where, area=area),
        Hint(_means(proof), None, proof.clues, proof.given, area),
        answer,
    ]


def _answer(proof: Proof, analysis: Analysis, then: str) -> Hint:
    graded = proof.level and proof.basis is not Basis.FIRST_CLICK
    level = f" Level {proof.level}: {LEVELS[proof.level or HARDEST]}." if graded else ""
    steps = tuple(cards(proof, analysis.view.flags))
    verdict = f"{proof.cell} is {'a mine' if proof.mine else 'safe'}"
    text, brief = (f"{opening}.{level} {then}".strip() for opening in (proof, verdict))
    return Hint(text, proof.cell, proof.clues, proof.given, (), steps, brief)


def _without_a_safe_cell(analysis: Analysis, assumption_met: bool) -> Hint | None:
    if not (best := analysis.best) or telling_flag(analysis):
        return None
    if move := flag_trial(analysis):
        return Hint(f"Nothing is proved safe. {TRY_FLAGS} Next, {move}.", move.cell)
    caveat = "" if assumption_met else f" ({NOT_MET})"
    risk = risk_text(analysis.risk(best))
    return Hint(f"Nothing is proved safe. The safest guess is {best}: risk {risk}{caveat}.", best)


def area_of(proof: Proof, rules: Rules) -> tuple[Cell, ...]:
    """The box round what a proof uses, with a margin, so that it does not point at the answer."""
    ruled = (cell for step in proof.premises if step.kind is Kind.RULE for cell in step.cells)
    cells = (proof.cell, *proof.clues, *ruled)
    rows, cols = [cell.row for cell in cells], [cell.col for cell in cells]
    return tuple(
        cell
        for cell in rules.grid.cells
        if min(rows) - 1 <= cell.row <= max(rows) + 1 and min(cols) - 1 <= cell.col <= max(cols) + 1
    )


def _means(proof: Proof) -> str:
    if not (argument := proof.argument):
        return "No few clues are enough, and the argument is too long to tell."
    text = f"Use {in_brief(proof.premises)}."
    if any(step.kind is Kind.SUPPOSE for step in argument):
        return f"{text} Suppose a cell one way, and follow that to a clash."
    named = proof.pattern and proof.basis is not Basis.TOTAL
    return f"{text} Look for the pattern {proof.pattern}." if named else text
