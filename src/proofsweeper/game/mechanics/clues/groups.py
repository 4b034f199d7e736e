"""Clues that compare or tally groups of cells near a cell."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, product
from typing import ClassVar

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding
from proofsweeper.game.grid import Grid
from proofsweeper.game.mechanics.base import Formula, as_label, in_order
from proofsweeper.game.steps import CORNERS, SIDES, Steps, rectangle
from proofsweeper.game.visible import BoardRules, Clue


class ByGroups(Formula):
    """A clue whose `label` depends on how many mines each of some groups of cells holds."""

    needs = "squares"
    reads_neighbors = False
    GROUPS: ClassVar[Sequence[Steps]]
    MEANING: ClassVar[str] = ""
    """What a label says, with `{}` for the label."""

    def label(self, counts: Sequence[int]) -> object:
        raise NotImplementedError(f"{self.name} has no label method")

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return in_order(map(self.label, product(*(range(len(g) + 1) for g in self.GROUPS))))

    def meaning(self, label: str) -> str:
        return self.MEANING.replace("{}", label) or super().meaning(label)

    @classmethod
    def reach(cls, grid: Grid, cell: Cell) -> Collection[Cell] | None:
        return grid.placed(cell, chain(*cls.GROUPS))

    def encode(self, board: Board, r: int, c: int) -> object:
        groups = (board.placed(r, c, steps) for steps in self.GROUPS)
        return self.label([sum(board.squares[cell].is_mine for cell in each) for each in groups])

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        def fit(counts: Sequence[int]) -> bool:
            return as_label(self.label(counts)) == clue.label

        groups = [clue.rules.grid.placed(clue.cell, steps) for steps in self.GROUPS]
        return [Constraint.on_groups(groups, fit)]


class SidesLessCorners(ByGroups, built_in="sides-less-corners"):
    """A cell shows the mines at its four sides, minus those at its four corners."""

    found = True
    MEANING = "the mines at its sides, minus those at its corners, come to {}"
    tips = "A 2 needs two mines at its sides, and a -2 two at its corners. A 0 may hide a pair."
    GROUPS = (SIDES, CORNERS)

    def label(self, counts: Sequence[int]) -> object:
        return counts[0] - counts[1]


class AboveLessBelow(ByGroups, built_in="above-less-below"):
    """A cell shows the mines in the three cells above it, minus those in the three below."""

    found = True
    MEANING = "the mines in the three cells above it, minus those in the three below, come to {}"
    assumes = ("shape",)
    tips = "Start from the top or bottom row, where a label, less its sign, is a plain count."
    GROUPS = (rectangle(1, 3, -1, -1), rectangle(1, 3, 1, -1))

    def label(self, counts: Sequence[int]) -> object:
        return counts[0] - counts[1]


class OddBlocks(ByGroups, built_in="odd-blocks"):
    """A cell is part of four 2x2 blocks. It shows how many hold an odd number of mines."""

    found = True
    MEANING = "the number of mines is odd in exactly {} of the four 2x2 blocks that it is part of"
    tips = "A mine at a corner is in one block, and a mine at a side is in two."
    GROUPS = tuple(((y, x), (y, 0), (0, x)) for y, x in CORNERS)

    def label(self, counts: Sequence[int]) -> int:
        return sum(count % 2 for count in counts)
