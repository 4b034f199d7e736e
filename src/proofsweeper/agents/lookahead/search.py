"""What a search of one position can be asked, whichever rules it is made under."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from proofsweeper.game.cells import Cell

WinChance = Fraction | float
"""A `Fraction` is exact, for perfect play. A `float` is an estimate."""


class Advice(NamedTuple):
    """The cell that lookahead would open."""

    cell: Cell
    reason: str
    win_chance: Fraction | None
    """The exact chance of winning with perfect play, where the endgame search finishes."""


class Search(Protocol):
    ran_out: bool
    """Whether an exact search was given up, for the position or a cell priced so far."""

    @property
    def advice(self) -> Advice: ...

    @property
    def contenders(self) -> Sequence[Cell]:
        """The guesses that are worth comparing."""

    def chance(self, plays_out: bool) -> WinChance | None:
        """Of the position. An estimate that takes whole games is made only if it `plays_out`."""

    def chances(self, cells: Sequence[Cell]) -> list[WinChance | None]:
        """If each is opened next. None for one that is beyond the search."""


PROVED = "it is proved safe"


def perfect_play(wins: int, layouts: int, rival: Cell | None, rival_wins: int | None) -> str:
    """The reason for an endgame's guess. `rival` is the safest cell, unless that was chosen."""
    claim = f"with perfect play it wins {wins:,} of the {layouts:,} layouts"
    if not rival:
        return f"the safest cell is also the best: {claim}"
    if rival_wins is None:
        return f"{claim}; the safest cell, {rival}, wins no more"
    return f"{claim}, against {rival_wins:,} for the safest cell, {rival}"
