"""What a guess gave up: the chance of winning, against that of the best move."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from proofsweeper.agents.gate import unproved
from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import Risk
from proofsweeper.reasoning.tosses import toss_of


class Price(NamedTuple):
    best: Cell | None
    """The cell to open. None if every closed cell is a mine."""
    cost: Risk
    unavoidable: bool


def price(analysis: Analysis, clicks: tuple[Cell, ...], risk: Risk) -> Price:
    """Of a reveal or a chord that was not proved safe."""
    guessed = unproved(analysis, clicks)
    toss = toss_of(analysis, guessed[0])
    best = _easiest_safe(analysis, guessed[0]) or analysis.best
    if toss and toss.issuperset(guessed) and risk < 1:
        return Price(guessed[0], Fraction(0), unavoidable=True)
    return Price(best, float(risk - (analysis.least_risk or 0)), unavoidable=False)


def _easiest_safe(analysis: Analysis, near: Cell) -> Cell | None:
    """Of the cells that are easiest to prove safe, the nearest."""
    easiest = analysis.by_single_numbers[0] or analysis.safe
    return min(easiest, key=lambda cell: (_squared_distance(cell, near), cell), default=None)


def _squared_distance(one: Cell, other: Cell) -> int:
    return (one.row - other.row) ** 2 + (one.col - other.col) ** 2


def win_chances(positions: Iterable[Analysis]) -> list[Risk] | None:
    return None
