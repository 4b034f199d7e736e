"""What a guess gave up: the chance of winning, against that of the best move."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from proofsweeper.agents.gate import unproved
from proofsweeper.agents.lookahead.search import WinChance
from proofsweeper.agents.win_chances import WinChances, win_chances
from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import Risk
from proofsweeper.reasoning.tosses import toss_of

SLIGHT = 0.05
"""A game may have dozens of guesses that risk less, so no games are played out to price those."""


class Price(NamedTuple):
    best: Cell | None
    """The cell to open. None if every closed cell is a mine."""
    cost: WinChance
    unavoidable: bool = False
    ran_out: bool = False
    """Whether the cost is an estimate because an exact search was given up."""


def price(analysis: Analysis, clicks: tuple[Cell, ...], risk: Risk) -> Price:
    """Of a reveal or a chord that was not proved safe, and ran this risk."""
    guessed = unproved(analysis, clicks)
    riskiest = max(guessed, key=analysis.risk)
    chances = win_chances(analysis, plays_out=risk >= SLIGHT)
    if chances:
        cost = chances.position - _chance_after(analysis, chances, riskiest, risk)
    else:
        # Beyond the search, the extra risk has to stand for the whole cost.
        cost = float(risk - (analysis.least_risk or 0))

    toss = toss_of(analysis, riskiest) if risk == Fraction(1, 2) else None
    # The two sides of a longer toss may tell different things of the cells around it.
    if toss and (len(toss) == 2 or cost == 0 or isinstance(cost, float)):
        is_exact = len(toss) == 2 or isinstance(cost, Fraction)
        return Price(riskiest, Fraction(0) if is_exact else 0.0, unavoidable=True)
    best = _easiest_safe(analysis, riskiest)
    if not best and risk < 1 and not cost:
        best = riskiest
    best = best or (chances.cell if chances else analysis.best)
    return Price(best, cost, ran_out=bool(chances and chances.ran_out))


def _chance_after(analysis: Analysis, chances: WinChances, riskiest: Cell, risk: Risk) -> WinChance:
    """A chord that guesses at several cells is priced as its riskiest, with the whole risk."""
    if risk == 1:
        return Fraction(0)
    if risk == (own := analysis.risk(riskiest)):
        return chances.of(riskiest)
    return float(chances.of(riskiest) * (1 - risk) / (1 - own))


def _easiest_safe(analysis: Analysis, near: Cell) -> Cell | None:
    """Of the cells that are easiest to prove safe, the nearest."""

    def effort(cell: Cell) -> tuple[int, int, Cell]:
        squared_distance = (cell.row - near.row) ** 2 + (cell.col - near.col) ** 2
        return analysis.level(cell) or 0, squared_distance, cell

    return min(analysis.by_single_numbers[0] or analysis.safe, key=effort, default=None)


def chances_along(positions: Iterable[Analysis], every: int = 1) -> list[WinChance] | None:
    """The win chance in each position of a game. None if lookahead has none for its start.

    Only one position in `every` is searched. The others repeat its chance, as an estimate. A game
    has too many positions to be patient with any but those that force a guess, or to play out any
    but the first, and those before and after a guess that is not slight.
    """
    found: list[WinChance] = []
    opened, was_risky = -1, True
    for index, analysis in enumerate(positions):
        if len(analysis.view.labels) == opened:
            found.append(found[-1])
            continue
        chances, is_stuck = None, not analysis.safe
        is_risky = is_stuck and min(analysis.chances.values(), default=0) >= SLIGHT
        if index % every == 0:
            chances = win_chances(analysis, patient=is_stuck, plays_out=is_risky or was_risky)
        if chances:
            found.append(chances.position)
            opened = len(analysis.view.labels)
        elif found:
            found.append(float(found[-1]))
        else:
            return None
        was_risky = is_risky
    return found
