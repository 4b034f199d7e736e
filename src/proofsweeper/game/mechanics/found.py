"""Mechanics that `evolve` found. Each plays just as the class that its recipe wrote."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding
from proofsweeper.game.mechanics.base import InfoStrategy, Neighborhood, Placement, neighbors_hold
from proofsweeper.game.mechanics.clue import count_at
from proofsweeper.game.mechanics.placement import SIDES, placed, shapes
from proofsweeper.game.mechanics.reveal import Around, Ripple
from proofsweeper.game.visible import BoardRules, Clue

Shapes = Sequence[Sequence[tuple[int, int]]]
"""Each as steps (down, right) from one cell."""

CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def rectangle(rows: int, cols: int, top: int = 0, left: int = 0) -> list[tuple[int, int]]:
    return [(top + row, left + col) for row in range(rows) for col in range(cols)]


class OnGroups(InfoStrategy):
    """A label that depends on how many mines each of some groups of cells holds."""

    fixed = True
    GROUPS: ClassVar[Shapes]
    MEANING: ClassVar[str]

    def __init_subclass__(cls, built_in: str | None = None) -> None:
        super().__init_subclass__(built_in)
        cls.declares |= cls.built_in

    def label(self, counts: Sequence[int]) -> int:
        return counts[0] - counts[1]

    def meaning(self, label: str) -> str:
        return self.MEANING.format(label)

    def encode(self, board: Board, r: int, c: int) -> object:
        def is_mine(step: tuple[int, int]) -> bool:
            row, col = r + step[0], c + step[1]
            return board.in_bounds(row, col) and board.grid[row][col].is_mine

        return self.label([sum(map(is_mine, group)) for group in self.GROUPS])

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        groups, shown = [placed(clue.rules, clue.cell, g) for g in self.GROUPS], int(clue.label)
        return [Constraint.on_groups(groups, lambda counts: self.label(counts) == shown)]


class SidesLessCorners(OnGroups, built_in="sides-less-corners"):
    """A cell shows the mines at its four sides, minus those at its four corners."""

    MEANING = "the mines at its sides, minus those at its corners, come to {}"
    tips = "A 2 needs two mines at its sides, and a -2 two at its corners. A 0 may hide a pair."
    GROUPS = (SIDES, CORNERS)


class AboveLessBelow(OnGroups, built_in="above-less-below"):
    """A cell shows the mines in the three cells above it, minus those in the three below."""

    MEANING = "the mines in the three cells above it, minus those in the three below, come to {}"
    tips = "In the top and bottom rows a label is a plain count. Work from there, row by row."
    GROUPS = (rectangle(1, 3, -1, -1), rectangle(1, 3, 1, -1))


class OddBlocks(OnGroups, built_in="odd-blocks"):
    """A cell is part of four 2x2 blocks. It shows how many hold an odd number of mines."""

    MEANING = "the number of mines is odd in exactly {} of the four 2x2 blocks that it is part of"
    tips = "A mine at a corner is in one block, and a mine at a side is in two."
    GROUPS = tuple(((y, x), (y, 0), (0, x)) for y, x in CORNERS)

    def label(self, counts: Sequence[int]) -> int:
        return sum(count % 2 for count in counts)


class Folded(InfoStrategy, built_in="folded"):
    """A cell shows how far its count is from 1. So a 1 stands for no mine, or for two."""

    fixed = True
    tips = "A 0 is exactly one mine. A 1 with one mine beside it has a second."

    def meaning(self, label: str) -> str:
        return neighbors_hold(1 - int(label), 1 + int(label))

    def encode(self, board: Board, r: int, c: int) -> object:
        return abs(count_at(board, Cell(r, c)) - 1)

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        counts = 1 - int(clue.label), 1 + int(clue.label)
        return [Constraint.one_of(clue.neighbors, (count for count in counts if count >= 0))]


class SideRipple(Ripple, built_in="side-ripple"):
    """A zero opens the neighbours that share its sides, ring after ring.

    The first ring that holds a cell with a mine beside it is the last, in every direction.
    """

    tips = "An opening is a diamond, and no cell inside its rim has a mine beside it."

    def paths(self, around: Around) -> Callable[[Cell], Iterable[Cell]]:
        return lambda cell: (
            o for o in around[cell] if (o.row - cell.row, o.col - cell.col) in SIDES
        )


class KnightsAndRow(Neighborhood, built_in="knights-and-row"):
    """The eight cells a knight's move away, and the two to the left and right."""

    tips = "One column away, a number sees every second cell. So does the number two rows below."

    def offsets(self) -> list[tuple[int, int]]:
        knights = [(r, c) for r, c in rectangle(5, 5, -2, -2) if abs(r * c) == 2]
        return [*knights, (0, -1), (0, 1)]


class Spacing(Placement):
    """Wherever one of some shapes is put, it holds one of some numbers of mines."""

    SHAPES: ClassVar[Shapes]
    COUNTS: ClassVar[Sequence[int]]

    def conditions(self, rules: BoardRules) -> Iterable[Constraint]:
        for shape in self.SHAPES:
            for cells in shapes(rules, list(shape)):
                yield Constraint.one_of(cells, self.COUNTS)


class CornersApart(Spacing, built_in="corners-apart"):
    """No two mines touch at a corner."""

    instance = "{} touch at a corner, and so are not both mines"
    tips = "Each mine makes four cells safe. On a crowded board, mines lie in straight walls."
    SHAPES, COUNTS = (((0, 0), (1, 1)), ((0, 0), (1, -1))), (0, 1)


class OneInThree(Spacing, built_in="one-in-three"):
    """Of any three cells side by side in a row or a column, at most one is a mine."""

    instance = "the line {} holds at most one mine"
    tips = "Each mine makes the next two cells safe, in all four directions."
    SHAPES, COUNTS = (rectangle(1, 3), rectangle(3, 1)), (0, 1)


class LightBlocks(Spacing, built_in="light-blocks"):
    """No block of two cells by two holds more than two mines."""

    instance = "the block {} holds at most two mines"
    tips = "Two mines that share a side make the two cells along each flank safe."
    SHAPES, COUNTS = (rectangle(2, 2),), (0, 1, 2)


class NoHalfBlocks(Spacing, built_in="no-half-blocks"):
    """No block of two cells by two holds exactly two mines."""

    instance = "the block {} does not hold exactly two mines"
    tips = "A block with one mine and two safe cells has no other. Two mines bring a third."
    SHAPES, COUNTS = (rectangle(2, 2),), (0, 1, 3, 4)


class NoEmptyYards(Spacing, built_in="no-empty-yards"):
    """Every block of three cells by three holds a mine."""

    instance = "the block {} holds a mine"
    tips = "Two safe columns of three cells put a mine in the column on each side of them."
    SHAPES, COUNTS = (rectangle(3, 3),), range(1, 10)
