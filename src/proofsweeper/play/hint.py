"""Advice for a person, with or without spoilers."""

from typing import NamedTuple

from proofsweeper.agents.solver import proved_flag
from proofsweeper.game.cells import Cell
from proofsweeper.play.wording import NOT_MET
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.proof import Basis, Proof
from proofsweeper.reasoning.notation import risk_text
from proofsweeper.reasoning.prove.levels import LEVELS


class Hint(NamedTuple):
    text: str
    cell: Cell | None = None
    clues: tuple[Cell, ...] = ()
    """The numbers that the reason uses."""


def must_guess(analysis: Analysis) -> str:
    """Whether a guess is forced, without saying where to click."""
    if analysis.next_safe():
        return "No: at least one cell is proved safe."
    if _only_mines_left(analysis):
        return "No: every closed cell is a proved mine."
    if analysis.exact:
        return "Yes: no cell is proved safe."
    return "Probably: no proof was found, but under these rules the search is not complete."


def hint(analysis: Analysis, assumption_met: bool = True) -> Hint:
    """A safe cell with its reason, or else the safest guess with its price."""
    best = analysis.best
    if not best:
        return _hint_to_flag(analysis)
    if proof := analysis.proof(best):
        flagged = " Take its flag off first." if best in analysis.view.flags else ""
        return Hint(f"{proof}.{_level(proof)}{flagged}", best, proof.clues)
    caveat = "" if assumption_met else f" ({NOT_MET})"
    risk = risk_text(analysis.risk(best))
    return Hint(f"Nothing is proved safe. The safest guess is {best}: risk {risk}{caveat}.", best)


def _level(proof: Proof) -> str:
    if not proof.level or proof.basis is Basis.FIRST_CLICK:
        return ""
    return f" Level {proof.level}: {LEVELS[proof.level]}."


def _only_mines_left(analysis: Analysis) -> bool:
    return analysis.mines.issuperset(analysis.view.closed)


def _hint_to_flag(analysis: Analysis) -> Hint:
    """With nothing left to open, a game that goes on is waiting for flags."""
    flag = proved_flag(analysis)
    if flag and (proof := analysis.proof(flag.cell)):
        return Hint(f"Flag {flag.cell}. {proof}.{_level(proof)}", flag.cell, proof.clues)
    return Hint("No cell is left to open.")
