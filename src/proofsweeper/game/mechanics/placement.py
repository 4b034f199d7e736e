"""Where mines may lie."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.constraint import Constraint
from proofsweeper.game.mechanics.base import Placement
from proofsweeper.game.shape import Shape
from proofsweeper.game.steps import Steps, rectangle
from proofsweeper.game.visible import BoardRules


class Uniform(Placement, built_in="uniform"):
    """Mines may lie anywhere."""

    assumes = ("clue", "mine_behavior")
    tips = "Every layout that fits the clues is as likely as any other."

    def conditions(self, rules: BoardRules) -> Iterable[Constraint]:
        return ()


class Spacing(Placement):
    """Wherever one of some patterns fits on the board, it holds one of some numbers of mines."""

    needs = "squares"
    PATTERNS: ClassVar[Sequence[Steps]]
    COUNTS: ClassVar[Sequence[int]]

    def conditions(self, rules: BoardRules) -> Iterable[Constraint]:
        for steps in self.PATTERNS:
            for cells in fits(rules, steps):
                yield Constraint.one_of(cells, self.COUNTS)


class Quad(Spacing, built_in="quad"):
    """Every block of two cells by two holds a mine."""

    instance = "the block {} holds at least one mine"
    tips = "Three safe cells in the shape of an L make the fourth cell of their block a mine."
    PATTERNS, COUNTS = (rectangle(2, 2),), range(1, 5)

    def obstacle(self, rules: BoardRules) -> str | None:
        least = 0 if rules.grid.shape.holes else (rules.width // 2) * (rules.height // 2)
        return f"it needs {least} mines or more" if rules.mines < least else None


class NoTriples(Placement, built_in="no-triples"):
    """No three mines lie side by side in a line: on squares, a row, a column or a diagonal."""

    instance = "the line {} is not all mines"
    tips = "Two mines that touch make the next cell safe at each end. So does a gap of one."

    def conditions(self, rules: BoardRules) -> Iterable[Constraint]:
        return (Constraint.one_of(line, range(3)) for line in rules.grid.stretches(3))

    @classmethod
    def lacks(cls, shape: Shape) -> str | None:
        return "straight lines" if shape.tiles and not shape.lines else None


class Pairs(Placement, built_in="pairs"):
    """Each mine shares a side with just one other mine, so the mines lie in pairs."""

    instance = "a mine on {first} shares a side with just one other"
    tips = "Every cell that shares a side with a pair is safe. So is one with only safe sides."

    def conditions(self, rules: BoardRules) -> Iterable[Constraint]:
        return partners(rules, (1,))

    def obstacle(self, rules: BoardRules) -> str | None:
        return "the number of mines must be even" if rules.mines % 2 else None

    def proposals(
        self, rules: BoardRules, spared: Collection[Cell], stream: Stream
    ) -> Iterator[list[Cell] | None] | None:
        """On a small board, which may well be crowded, tiles do better."""
        return self._pair_by_pair(rules, stream) if rules.area > 100 else None

    def _pair_by_pair(self, rules: BoardRules, stream: Stream) -> Iterator[list[Cell] | None]:
        """Each pair is drawn from all of them, and the try ends if it meets an earlier one."""
        sides = rules.grid.sides
        pairs = [(a, b) for a in sides for b in sides[a] if a < b]
        pairs.sort(key=lambda pair: pair[0].row != pair[1].row)  # Seeds rely on this order.
        halos = [{*sides[a], *sides[b]} for a, b in pairs]
        while pairs or not rules.mines:
            mines: list[Cell] = []
            while len(mines) < rules.mines:
                index = stream.below(len(pairs))
                if not halos[index].isdisjoint(mines):
                    break
                mines += pairs[index]
            yield mines if len(mines) == rules.mines else None


class Balanced(Placement, built_in="balanced"):
    """All rows hold as many mines as each other, and so do all columns."""

    instance = "the line {} holds just {mines}"
    tips = "Divide the mines by the rows. Each row and each column is then one more number."

    def conditions(self, rules: BoardRules) -> Iterable[Constraint]:
        for lines in _rows_and_columns(rules):
            yield from (Constraint.exactly(c, rules.mines // len(lines)) for c in lines.values())

    def obstacle(self, rules: BoardRules) -> str | None:
        if any(rules.mines % len(lines) for lines in _rows_and_columns(rules)):
            return "the number of mines must divide evenly among the rows, and among the columns"
        return None

    def proposals(
        self, rules: BoardRules, spared: Collection[Cell], stream: Stream
    ) -> Iterator[list[Cell] | None]:
        """The columns' mines are dealt out to the rows, and the try ends if one has no room."""
        rows, columns = map(sorted, _rows_and_columns(rules))
        while True:
            undealt, mines = columns * (rules.mines // len(columns)), set[Cell]()
            while undealt:
                row = rows[len(mines) * len(rows) // rules.mines]
                cell = Cell(row, undealt.pop(stream.below(len(undealt))))
                if cell in mines or not rules.grid.has(cell):
                    break
                mines.add(cell)
            yield sorted(mines) if len(mines) == rules.mines else None


class CornersApart(Spacing, built_in="corners-apart"):
    """No two mines touch at a corner."""

    found = True
    instance = "{} touch at a corner, and so are not both mines"
    tips = "Each mine makes the cells at its corners safe."
    PATTERNS, COUNTS = (((0, 0), (1, 1)), ((0, 0), (1, -1))), (0, 1)


class OneInThree(Spacing, built_in="one-in-three"):
    """Of any three cells side by side in a row or a column, at most one is a mine."""

    found = True
    instance = "the line {} holds at most one mine"
    tips = "Each mine makes the next two cells safe, in all four directions."
    PATTERNS, COUNTS = (rectangle(1, 3), rectangle(3, 1)), (0, 1)


class LightBlocks(Spacing, built_in="light-blocks"):
    """No block of two cells by two holds more than two mines."""

    found = True
    instance = "the block {} holds at most two mines"
    tips = "Two mines that share a side make the two cells along each flank safe."
    PATTERNS, COUNTS = (rectangle(2, 2),), (0, 1, 2)


class NoHalfBlocks(Spacing, built_in="no-half-blocks"):
    """No block of two cells by two holds exactly two mines."""

    found = True
    instance = "the block {} does not hold exactly two mines"
    tips = "A block with one mine and two safe cells has no other. Two mines bring a third."
    PATTERNS, COUNTS = (rectangle(2, 2),), (0, 1, 3, 4)


class NoEmptyYards(Spacing, built_in="no-empty-yards"):
    """Every block of three cells by three holds a mine."""

    found = True
    instance = "the block {} holds at least one mine"
    tips = "Six safe cells, two by three, put a mine among the three on each long side."
    PATTERNS, COUNTS = (rectangle(3, 3),), range(1, 10)


def fits(rules: BoardRules, steps: Steps) -> Iterator[list[Cell]]:
    """Every place where a pattern fits on the board."""
    for origin in rules.grid.cells:
        if len(cells := rules.grid.placed(origin, steps)) == len(steps):
            yield cells


def partners(rules: BoardRules, counts: Collection[int]) -> Iterator[Constraint]:
    """For each cell: if it is a mine, it shares a side with one of these numbers of mines."""
    for cell in rules.grid.cells:
        beside = rules.grid.sides[cell]
        own = len(beside) + 1  # The cell itself outweighs all those beside it.
        allowed = (1 << own) - 1 | sum(1 << own + count for count in counts)
        yield Constraint((cell, *beside), allowed, (), (own, *[1] * len(beside)))


def _rows_and_columns(rules: BoardRules) -> tuple[dict[int, list[Cell]], dict[int, list[Cell]]]:
    """By the cells' names, since the slanting lines of other tilings differ in length."""
    rows: dict[int, list[Cell]] = {}
    columns: dict[int, list[Cell]] = {}
    for cell in rules.grid.cells:
        rows.setdefault(cell.row, []).append(cell)
        columns.setdefault(cell.col, []).append(cell)
    return rows, columns
