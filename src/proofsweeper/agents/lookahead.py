"""The strongest player: proved moves first, then the guess likeliest to win the whole game.

The search is in the kernel, and docs/lookahead.md describes it.
"""

import sys
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import prod
from typing import NamedTuple

from proofsweeper.agents.context import Agent, AgentContext, open_cell
from proofsweeper.agents.solver import proved_move, safest_guess
from proofsweeper.errors import BadInput, ProofsweeperError, Unavailable
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import percent, risk_text

CLOSED = -1
EDITION = 2
"""Rises whenever its moves change, so that games of different editions can be told apart."""


class Advice(NamedTuple):
    """The cell that lookahead would open."""

    cell: Cell
    reason: str
    win_chance: Fraction | None
    """The exact chance of winning with perfect play, where the endgame search finishes."""


def objection(rules: Rules) -> ProofsweeperError | None:
    """Why lookahead cannot play these rules here, if it cannot."""
    if backend.name() != "kernel":
        if sys.platform == "emscripten":
            return Unavailable("lookahead needs the kernel, and this site was exported without it")
        cause = f"{backend.VARIABLE} turns it off" if backend.HAS_KERNEL else "it was not built"
        return Unavailable(f"lookahead needs the compiled kernel, and {cause}; try solver")
    # How far a reveal spreads changes the number of clicks, but not what can be known.
    for setting in rules.beyond_kernel(harmless=("reveal", "flag_limit", "move_limit")):
        if setting in ("health", "damage"):
            return BadInput("lookahead plays only games that the first mine ends; try solver")
        if setting == "shape":
            return BadInput("lookahead plays only a plain rectangle of squares; try solver")
        kind = "win condition" if setting == "win" else setting.replace("_", " ")
        return BadInput(f"lookahead cannot play the {getattr(rules, setting)} {kind}; try solver")
    return None


def lookahead_player(context: AgentContext) -> Agent:
    if error := objection(context.rules):
        raise error

    def move(view: View) -> Move:
        rules = view.rules
        if view.laid_late and not view.labels and rules.first_click == "opening":
            return open_cell(view, opening_cell(rules))
        analysis = context.reasoner.analyze(view)
        return proved_move(analysis, context.recall) or _guess(analysis)

    return move


def opening_cell(rules: Rules) -> Cell:
    """D4, or the middle of a small board. A sure opening uncovers more away from the walls."""
    return Cell(min(3, (rules.height - 1) // 2), min(3, (rules.width - 1) // 2))


def _guess(analysis: Analysis) -> Move:
    if advice := advise(analysis, patient=False):
        return open_cell(analysis.view, advice.cell, advice.reason)
    safest = safest_guess(analysis)
    return Move(safest.action, safest.cell, "the safest cell: this position is beyond the search")


def advise(analysis: Analysis, *, patient: bool = True) -> Advice | None:
    """None if lookahead cannot play here, or there is nothing to open.

    If `patient`, the exact search goes further than in play, for up to about a second.
    """
    view, rules = analysis.view, analysis.view.rules
    if not (in_reach(analysis) and (safest := analysis.best)):
        return None
    if cell := first_move(analysis):
        return Advice(cell, "it is proved safe", None)
    if not (advice := consult(rules, view.labels, [safest], patient=patient)):
        return None
    win_chance = exact_chance(advice.outlook)
    if advice.method == "proved":
        return Advice(safest, "it is proved safe", win_chance)
    cell = rules.grid.cells[advice.cell]
    return Advice(cell, _reason(advice, None if cell == safest else safest), win_chance)


def in_reach(analysis: Analysis) -> bool:
    """Whether lookahead can play these rules here, and the game goes on."""
    view = analysis.view
    is_partial = view.markings or view.cropped or not view.total_known
    return not (objection(view.rules) or view.exploded or view.broken or is_partial) and bool(
        analysis.best
    )


def first_move(analysis: Analysis) -> Cell | None:
    """Where lookahead starts, if nothing is open yet and the first click is sure to be safe."""
    view = analysis.view
    if view.labels or analysis.least_risk != 0:
        return None
    opening = view.laid_late and view.rules.first_click == "opening"
    return opening_cell(view.rules) if opening else analysis.best


def consult(
    rules: Rules, labels: Mapping[Cell, str], asked: Iterable[Cell] = (), *, patient: bool
) -> "backend.kernel.Advice | None":
    """The kernel's search, which also prices the cells asked about. None if it declines."""
    numbers = [int(labels.get(cell, CLOSED)) for cell in rules.grid.cells]
    indexes = [cell.row * rules.width + cell.col for cell in asked]
    try:
        return backend.kernel.advise(
            rules.width, rules.height, rules.mines, numbers, indexes, patient
        )
    except backend.kernel.Declined:
        return None


def exact_chance(outlook: "backend.kernel.Outlook") -> Fraction | None:
    shares = (Fraction(wins, layouts) for wins, layouts in outlook.regions)
    return prod(shares, start=Fraction(1)) if outlook.exact else None


def _reason(advice: "backend.kernel.Advice", rival: Cell | None) -> str:
    """`rival` is the safest cell, unless that is the one chosen."""
    ours, (theirs,) = advice.outlook, advice.outlooks
    if advice.method == "estimate":
        claim = f"wins an estimated {ours.win:.1%} and yields a safe cell {percent(ours.progress)}"
        if not rival:
            return f"the safest cell also looks best: it {claim} of the time"
        return (
            f"it {claim} of the time, against {theirs.win:.1%} and {percent(theirs.progress)} "
            f"for the safest cell, {rival}"
        )
    if advice.method == "endgame":
        wins, layouts = ours.regions[0]
        claim = f"with perfect play it wins {wins:,} of the {layouts:,} layouts"
        if not rival:
            return f"the safest cell is also the best: {claim}"
        if not theirs.exact:
            return f"{claim}; the safest cell, {rival}, wins no more"
        return f"{claim}, against {theirs.regions[0][0]:,} for the safest cell, {rival}"
    if advice.method == "pocket":
        odds = risk_text(Fraction(*ours.regions[0]))
        claim = f"nothing outside its pocket can help, and no play clears that more often: {odds}"
    else:
        claim = "no number can ever tell it from its twin, so this guess cannot be avoided"
    return f"{claim}; the safest cell, {rival}, would do no better" if rival else claim
