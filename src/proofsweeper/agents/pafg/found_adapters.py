"""Adapters for the presets that `evolve` found. They are model-written."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from proofsweeper.agents.pafg.adapters import Classic
from proofsweeper.agents.pafg.hooks import Counts
from proofsweeper.game.cells import Cell
from proofsweeper.game.mechanics.found import CORNERS
from proofsweeper.game.mechanics.placement import placed
from proofsweeper.game.view import View


class KnightsApart(Classic):
    """The view's neighbours are already the right ones. The placement is not used."""

    mechanics = {"neighborhood": "knights-and-row", "placement": "corners-apart"}


class NoHalfBlocks(Classic):
    """The counts are plain. The placement is not used."""

    mechanics = {"placement": "no-half-blocks"}


class Folded(Classic):
    """The count is one more than the label, but a 1 may also be no mine."""

    mechanics = {"reveal": "side-ripple", "clue": "folded"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return (0, 2) if view.labels[cell] == "1" else int(view.labels[cell]) + 1


class SidesLessCorners(Classic):
    """The count is the label without its sign, plus some pairs that cancel out."""

    mechanics = {"clue": "sides-less-corners", "placement": "light-blocks"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return range(abs(int(view.labels[cell])), 9, 2)


class AboveLessBelow(SidesLessCorners):
    """The same holds of the six cells above and below."""

    mechanics = {"clue": "above-less-below", "placement": "no-empty-yards"}

    def neighbors(self, view: View, cell: Cell) -> list[Cell]:
        return [other for other in view.neighbors(cell) if other.row != cell.row]


class OddBlocks(Classic):
    """A mine at a side is in two blocks, so the label is odd just when the corners' count is."""

    mechanics = {"clue": "odd-blocks", "placement": "one-in-three"}

    def neighbors(self, view: View, cell: Cell) -> list[Cell]:
        return placed(view.rules, cell, CORNERS)

    def counts(self, view: View, cell: Cell) -> Counts:
        return range(int(view.labels[cell]) % 2, 5, 2)
