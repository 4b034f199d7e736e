"""The chance of winning a classic game from a position, and by each move, as lookahead sees it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from proofsweeper.agents.lookahead import consult, exact_chance, first_move, in_reach
from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.backend import kernel

WinChance = Fraction | float
"""A `Fraction` is exact, for perfect play. A `float` is an estimate, for lookahead's play."""


class RankedGuess(NamedTuple):
    cell: Cell
    win_chance: WinChance

    @property
    def exact(self) -> bool:
        return isinstance(self.win_chance, Fraction)


class WinChances:
    """The win chances of one position. `win_chances` makes it."""

    def __init__(
        self,
        analysis: Analysis,
        cell: Cell,
        position: WinChance,
        advice: "kernel.Advice | None",
        patient: bool,
    ) -> None:
        self.cell = cell
        """The best cell that the search found."""
        self.position = position
        """The chance of winning from here. No move has a better one."""
        self.ran_out = bool(advice and advice.outlook.ran_out)
        """Whether an exact search was given up, for the position or a cell priced so far."""
        self._analysis = analysis
        self._patient = patient
        cells = analysis.view.rules.grid.cells
        self._contenders = [cells[index] for index in advice.contenders] if advice else []
        self._known = {cell: position}

    def of(self, cell: CellLike) -> WinChance:
        """The chance of winning if this closed cell is opened next, its risk included."""
        view = self._analysis.view
        if (at := view.rules.cell(cell)) in view.labels:
            raise BadInput(f"{at} is already open")
        self._price([at])
        return self._known[at]

    def best_guesses(self, count: int = 5) -> list[RankedGuess]:
        """Undecided cells, best first. `cell` leads, unless it is safe.

        They are the best of a shortlist, which has only one of any cells that are mirror images.
        """
        cells = dict.fromkeys([self.cell, self._analysis.best or self.cell, *self._contenders])
        guesses = [cell for cell in cells if self._analysis.risk(cell)]
        self._price(guesses)
        guesses.sort(key=self._known.__getitem__, reverse=True)
        return [RankedGuess(cell, self._known[cell]) for cell in guesses[:count]]

    def _price(self, cells: Iterable[Cell]) -> None:
        if not (wanted := [cell for cell in cells if cell not in self._known]):
            return
        view = self._analysis.view
        if first_move(self._analysis):
            chances = [_first_click_chance(self._analysis, cell) for cell in wanted]
        elif advice := consult(view.rules, view.labels, wanted, patient=self._patient):
            chances = list(map(_chance, advice.outlooks))
            self.ran_out |= any(outlook.ran_out for outlook in advice.outlooks)
        else:
            chances = [None] * len(wanted)
        for cell, chance in zip(wanted, chances, strict=True):
            if chance is None:  # One reveal on, the count is too wide: go by the risk alone.
                chance = float(self.position * (1 - self._analysis.risk(cell)))
            self._known[cell] = chance if chance <= self.position else float(self.position)


def win_chances(analysis: Analysis, *, patient: bool = True) -> WinChances | None:
    """None if lookahead cannot play here, or there is nothing to open.

    If `patient`, the exact search goes further than in play, for up to about a second.
    """
    view = analysis.view
    if not in_reach(analysis):
        return None
    if cell := first_move(analysis):
        chance = _first_click_chance(analysis, cell)
        return None if chance is None else WinChances(analysis, cell, chance, None, patient)
    if not (advice := consult(view.rules, view.labels, patient=patient)):
        return None
    return WinChances(analysis, _cell(analysis, advice), _chance(advice.outlook), advice, patient)


def _cell(analysis: Analysis, advice: "kernel.Advice") -> Cell:
    safe = analysis.next_safe() if advice.method == "proved" else None
    return safe or analysis.view.rules.grid.cells[advice.cell]


def _chance(outlook: "kernel.Outlook") -> WinChance:
    exact = exact_chance(outlook)
    return outlook.win if exact is None else exact


def _first_click_chance(analysis: Analysis, cell: Cell) -> WinChance | None:
    """The kernel knows nothing of what the first click is promised, so that is put in here."""
    rules = analysis.view.rules
    if rules.mines == 0:
        return Fraction(1)
    if analysis.view.unlaid and rules.first_click == "opening":
        advice = consult(rules, {cell: "0"}, patient=False)
        return advice.outlook.win if advice else None
    if not (advice := consult(rules, {}, [cell], patient=False)):
        return None
    safety_unpromised = 1 - rules.mines / rules.area
    return min(1.0, advice.outlooks[0].win / safety_unpromised * float(1 - analysis.risk(cell)))
