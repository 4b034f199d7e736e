"""The chance of winning from a position, and by each move, as lookahead sees it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from proofsweeper.agents.lookahead import classic
from proofsweeper.agents.lookahead.player import first_move, in_reach, search
from proofsweeper.agents.lookahead.playouts import played_out
from proofsweeper.agents.lookahead.search import Search, WinChance
from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.reasoning.analysis import Analysis


class RankedGuess(NamedTuple):
    cell: Cell
    win_chance: WinChance

    @property
    def exact(self) -> bool:
        return isinstance(self.win_chance, Fraction)


class WinChances:
    """The win chances of one position. `win_chances` makes it."""

    def __init__(
        self, analysis: Analysis, cell: Cell, position: WinChance, found: Search | None
    ) -> None:
        self.cell = cell
        """The best cell that the search found."""
        self.position = position
        """The chance of winning from here. No move has a better one."""
        self._analysis, self._search = analysis, found
        self._known = {cell: position}

    @property
    def ran_out(self) -> bool:
        """Whether an exact search was given up, for the position or a cell priced so far."""
        return bool(self._search and self._search.ran_out)

    def of(self, cell: CellLike) -> WinChance:
        """The chance of winning if this closed cell is opened next, its risk included."""
        view = self._analysis.view
        if (at := view.rules.cell(cell)) in view.labels:
            raise BadInput(f"{at} is already open")
        self._price([at])
        return self._known[at]

    def best_guesses(self, count: int = 5) -> list[RankedGuess]:
        """Undecided cells, best first. `cell` leads, unless it is safe.

        They are the best of a shortlist, which may have only one of cells that are mirror images.
        """
        contenders = self._search.contenders if self._search else ()
        cells = dict.fromkeys([self.cell, self._analysis.best or self.cell, *contenders])
        guesses = [cell for cell in cells if self._analysis.risk(cell)]
        self._price(guesses)
        guesses.sort(key=self._known.__getitem__, reverse=True)
        return [RankedGuess(cell, self._known[cell]) for cell in guesses[:count]]

    def _price(self, cells: Iterable[Cell]) -> None:
        if not (wanted := [cell for cell in cells if cell not in self._known]):
            return
        if self._search:
            chances = self._search.chances(wanted)
        else:
            chances = [_first_click_chance(self._analysis, cell) for cell in wanted]
        for cell, chance in zip(wanted, chances, strict=True):
            if chance is None:  # One reveal on, the count is too wide: go by the risk alone.
                chance = float(self.position * (1 - self._analysis.risk(cell)))
            self._known[cell] = chance if chance <= self.position else float(self.position)


def win_chances(
    analysis: Analysis, *, patient: bool = True, plays_out: bool = True
) -> WinChances | None:
    """None if lookahead cannot play here, the position is beyond it, or there is nothing to open.

    If `patient`, the exact search goes further than in play, for up to about a second. Under
    variant rules an estimate takes whole games, and is made only if it `plays_out`.
    """
    if not in_reach(analysis):
        return None
    if cell := first_move(analysis):
        is_affordable = plays_out or classic.suits(analysis.view.rules)
        chance = _first_click_chance(analysis, cell) if is_affordable else None
        return None if chance is None else WinChances(analysis, cell, chance, None)
    if not (found := search(analysis, patient)) or (chance := found.chance(plays_out)) is None:
        return None
    return WinChances(analysis, found.advice.cell, chance, found)


def _first_click_chance(analysis: Analysis, cell: Cell) -> WinChance | None:
    if analysis.view.rules.mines == 0:
        return Fraction(1)
    if classic.suits(analysis.view.rules):
        return classic.first_click_chance(analysis, cell)
    return played_out(analysis, cell)
