"""The search under plain counts, which is all in the kernel and estimates by its networks."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod

from proofsweeper.agents.lookahead.search import PROVED, Advice, WinChance, perfect_play
from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.backend import kernel
from proofsweeper.reasoning.notation import percent, risk_text

CLOSED = -1


def suits(rules: Rules) -> bool:
    # How far a reveal spreads changes the number of clicks, but not what can be known.
    return rules.mechanics.reveal.built_in and not rules.beyond_kernel(
        harmless=("reveal", "flag_limit", "move_limit")
    )


class ClassicSearch:
    def __init__(self, analysis: Analysis, safest: Cell, found: "kernel.Advice", patient: bool):
        self._analysis, self._found, self._patient = analysis, found, patient
        cells = analysis.view.rules.grid.cells
        self.ran_out = found.outlook.ran_out
        self.contenders = [cells[index] for index in found.contenders]
        cell, reason = safest, PROVED
        if found.method != "proved":
            cell = cells[found.cell]
            reason = _reason(found, None if cell == safest else safest)
        self.advice = Advice(cell, reason, _exact_chance(found.outlook))

    @classmethod
    def of(cls, analysis: Analysis, safest: Cell, patient: bool) -> "ClassicSearch | None":
        found = _consult(analysis.view.rules, analysis.view.labels, [safest], patient)
        return cls(analysis, safest, found, patient) if found else None

    def chance(self, plays_out: bool) -> WinChance | None:
        return _chance(self._found.outlook)

    def chances(self, cells: Sequence[Cell]) -> list[WinChance | None]:
        view = self._analysis.view
        if not (found := _consult(view.rules, view.labels, cells, self._patient)):
            return [None] * len(cells)
        self.ran_out |= any(outlook.ran_out for outlook in found.outlooks)
        return list(map(_chance, found.outlooks))


def first_click_chance(analysis: Analysis, cell: Cell) -> WinChance | None:
    """The kernel knows nothing of what the first click is promised, so that is put in here."""
    rules = analysis.view.rules
    if analysis.view.unlaid and rules.first_click == "opening":
        found = _consult(rules, {cell: "0"})
        return found.outlook.win if found else None
    if not (found := _consult(rules, {}, [cell])):
        return None
    safety_unpromised = 1 - rules.mines / rules.area
    return min(1.0, found.outlooks[0].win / safety_unpromised * float(1 - analysis.risk(cell)))


def _consult(
    rules: Rules, labels: Mapping[Cell, str], asked: Iterable[Cell] = (), patient: bool = False
) -> "kernel.Advice | None":
    """The kernel's search, which also prices the cells asked about. None if it declines."""
    numbers = [int(labels.get(cell, CLOSED)) for cell in rules.grid.cells]
    indexes = [cell.row * rules.width + cell.col for cell in asked]
    try:
        return kernel.advise(rules.width, rules.height, rules.mines, numbers, indexes, patient)
    except kernel.Declined:
        return None


def _exact_chance(outlook: "kernel.Outlook") -> Fraction | None:
    shares = (Fraction(wins, layouts) for wins, layouts in outlook.regions)
    return prod(shares, start=Fraction(1)) if outlook.exact else None


def _chance(outlook: "kernel.Outlook") -> WinChance:
    exact = _exact_chance(outlook)
    return outlook.win if exact is None else exact


def _reason(advice: "kernel.Advice", rival: Cell | None) -> str:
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
        return perfect_play(*ours.regions[0], rival, theirs.regions[0][0] if theirs.exact else None)
    if advice.method == "pocket":
        odds = risk_text(Fraction(*ours.regions[0]))
        claim = f"nothing outside its pocket can help, and no play clears that more often: {odds}"
    else:
        claim = "no number can ever tell it from its twin, so this guess cannot be avoided"
    return f"{claim}; the safest cell, {rival}, would do no better" if rival else claim
