"""Before the endgame, a guess is weighed by what its labels would prove, over drawn layouts."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from proofsweeper.agents.lookahead.table import is_quick, tabulate, unsettled
from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.backend import kernel

SHORTLIST = 12
CROWDING = 0.01
"""For a place on the shortlist, each undecided neighbour counts as this much more risk."""


class Size(NamedTuple):
    layouts: int
    cells: int
    negligible: float
    """So few layouts cannot be trusted to better a guess that risks less than this."""


LOOKED_UP, WORKED_OUT = Size(4096, 80, 0.01), Size(768, 40, 0.05)


class Promise(NamedTuple):
    """Of a guess, its risk included."""

    worth: float
    """Roughly in proportion to its chance of winning."""
    progress: float
    """The chance that it is safe, and proves another cell so."""


def table_size(rules: Rules) -> Size:
    return LOOKED_UP if is_quick(rules) else WORKED_OUT


class Scales:
    def __init__(self, analysis: Analysis, layouts: Sequence[int]) -> None:
        self._analysis, self._layouts = analysis, layouts
        self._promises: dict[Cell, Promise] = {}

    @cached_property
    def shortlist(self) -> list[Cell]:
        """Guesses with little risk, and with few undecided neighbours for a label to be about."""
        analysis, view = self._analysis, self._analysis.view
        undecided = set(unsettled(analysis)) - analysis.safe
        cells = sorted(undecided - view.warnings)
        crowding = dict(zip(cells, view.rules.grid.count_around(cells, undecided), strict=True))
        cells.sort(key=lambda c: (c != analysis.best, analysis.chances[c] + CROWDING * crowding[c]))
        return cells[:SHORTLIST]

    def promise(self, cell: Cell) -> Promise:
        if cell not in self._promises:
            self._weigh(self.shortlist if cell in self.shortlist else [cell])
        return self._promises[cell]

    def _weigh(self, guesses: Sequence[Cell]) -> None:
        analysis, dealt = self._analysis, self._layouts
        size = table_size(analysis.view.rules)
        cells = list(dict.fromkeys([*guesses, *self._by_nearness[: size.cells]]))
        # A list of all the layouts is thinned, or repeated for a clue that draws lots.
        layouts = [dealt[row * len(dealt) // size.layouts] for row in range(size.layouts)]
        table = tabulate(analysis.view, cells, layouts)
        found = kernel.weigh_table(table.entries, len(layouts), range(len(guesses)))
        for cell, (worth, progress) in zip(guesses, found, strict=True):
            safety = 1 - analysis.chances[cell]
            self._promises[cell] = Promise(safety * worth, safety * progress)

    @cached_property
    def _by_nearness(self) -> list[Cell]:
        """The unsettled cells, with those first that the shortlist's labels bear on most."""
        around, near = self._analysis.view.rules.grid.neighbors, dict.fromkeys(self.shortlist)
        for _ in range(2):
            near |= dict.fromkeys(other for cell in near for other in around[cell])
        cells = dict.fromkeys(unsettled(self._analysis))
        return [cell for cell in near | cells if cell in cells]
