"""Advice for a person, with or without spoilers."""

from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.play.wording import NOT_MET
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import risk_text


class Hint(NamedTuple):
    text: str
    cell: Cell | None = None
    clues: tuple[Cell, ...] = ()
    """The numbers that the reason uses."""


def must_guess(analysis: Analysis) -> str:
    """Whether a guess is forced, without saying where to click."""
    if analysis.next_safe():
        return "No: at least one cell is proved safe."
    if analysis.exact:
        return "Yes: no cell is proved safe."
    return "Probably: no proof was found, but under these rules the search is not complete."


def hint(analysis: Analysis, assumption_met: bool = True) -> Hint:
    """A safe cell with its reason, or else the safest guess with its price."""
    best = analysis.best
    if not best:
        return Hint("Every closed cell is a mine.")
    if proof := analysis.proof(best):
        flagged = " Take its flag off first." if best in analysis.view.flags else ""
        return Hint(f"{proof}.{flagged}", best, proof.clues)
    caveat = "" if assumption_met else f" ({NOT_MET})"
    risk = risk_text(analysis.risk(best))
    return Hint(f"Nothing is proved safe. The safest guess is {best}: risk {risk}{caveat}.", best)
