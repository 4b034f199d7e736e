"""Adapters for the presets that `evolve` found. They are model-written."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from proofsweeper.agents.pafg.adapters import Classic
from proofsweeper.agents.pafg.hooks import Counts
from proofsweeper.game.cells import Cell
from proofsweeper.game.mechanics.placement import placed
from proofsweeper.game.view import View


class KnightsApart(Classic):
    """The view's neighbours are already the right ones. The placement is not used."""

    mechanics = {"neighborhood": "knights-and-wings", "placement": "sides-apart"}


class NoHalfBlocks(Classic):
    """The counts are plain. The placement is not used."""

    mechanics = {"placement": "no-half-blocks"}


class Modulo3(Classic):
    """The count is the label, or three or six more."""

    mechanics = {"reveal": "single", "clue": "modulo-3"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return range(int(view.labels[cell]), 9, 3)


class OddRows(Classic):
    """The count is at least the label, and exceeds it by an even number."""

    mechanics = {"clue": "odd-rows", "placement": "balanced"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return range(int(view.labels[cell]), 9, 2)


class AboveAgainstRest(OddRows):
    """The count is the label, plus twice the smaller of the two numbers."""

    mechanics = {"clue": "above-against-rest"}


class OddArms(OddRows):
    """The same holds of the eight cells of the arms."""

    mechanics = {"reveal": "single", "clue": "odd-arms"}

    def neighbors(self, view: View, cell: Cell) -> list[Cell]:
        steps = [step for far in (-2, -1, 1, 2) for step in ((far, 0), (0, far))]
        return placed(view.rules, cell, steps)
