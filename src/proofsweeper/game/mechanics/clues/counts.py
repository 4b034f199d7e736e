"""Clues that are worked out from the number of neighbouring mines."""

from collections.abc import Collection, Iterable

from proofsweeper.game.board import Board
from proofsweeper.game.cells import MOST_NEIGHBORS, Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics.base import (
    MINE_LABEL,
    Formula,
    InfoStrategy,
    as_label,
    in_order,
    neighbors_hold,
)
from proofsweeper.game.patterns import MOST_CELLS, Patterns, one_more
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted


class CountMines(InfoStrategy, built_in="count-mines"):
    """A cell shows how many of its neighbours are mines."""

    fixed = True
    is_count = True
    drawn_as = "count"
    tips = (
        "If a number already touches that many known mines, its other neighbours are safe. "
        "If it has just that many closed neighbours, they are all mines."
    )

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(rules.grid.degree + 1)

    def meaning(self, label: str) -> str:
        return neighbors_hold(int(label))

    def encode(self, board: Board, r: int, c: int) -> object:
        return board.grid[r][c].adjacent_mines

    def label_all(self, board: Board, cells: Collection[Cell]) -> dict[Cell, str]:
        labels, write = {}, str if board.counts_are_true else as_label
        for cell in cells:
            square = board.squares[cell]
            labels[cell] = MINE_LABEL if square.is_mine else write(square.adjacent_mines)
        return labels

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        return [Constraint(clue.neighbors, 1 << int(clue.label))]


class ByCount(Formula):
    """A clue whose `label` depends on nothing but the number of neighbouring mines."""

    needs = "cells"

    def label(self, count: int) -> object:
        raise NotImplementedError(f"{self.name} has no label method")

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return in_order(map(self.label, range(rules.grid.degree + 1)))

    def meaning(self, label: str) -> str:
        counts = self.counts(label, MOST_NEIGHBORS)
        if counts[1:] and counts == list(range(counts[0], MOST_NEIGHBORS + 1)):
            return f"its neighbours hold {counted(counts[0], 'mine')} or more"
        return neighbors_hold(*counts) if 0 < len(counts) <= 4 else super().meaning(label)

    def encode(self, board: Board, r: int, c: int) -> object:
        return self.label(count_at(board, Cell(r, c)))

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        return [Constraint.one_of(clue.neighbors, self.counts(clue.label, len(clue.neighbors)))]

    def counts(self, label: str, most: int) -> list[int]:
        """The numbers of mines that give this label."""
        return [count for count in range(most + 1) if as_label(self.label(count)) == label]


class Parity(ByCount, built_in="parity"):
    """A cell is blank if no neighbour is a mine. Otherwise it shows E (even) or O (odd)."""

    tips = (
        "E means at least two mines, so an E with just two neighbours that are not known to be "
        "safe settles both. "
        "A letter with one unsettled neighbour always settles it."
    )

    def label(self, count: int) -> object:
        return "" if count == 0 else "O" if count % 2 else "E"

    def meaning(self, label: str) -> str:
        if not label:
            return neighbors_hold(0)
        which = "an odd number of mines" if label == "O" else "an even number of mines, 2 or more"
        return f"its neighbours hold {which}"


class Folded(ByCount, built_in="folded"):
    """A cell shows how far its count is from 1. So a 0 is one mine, and a 1 is none or two."""

    found = True
    tips = "A 0 is exactly one mine. A 1 with one mine among its neighbours has a second."

    def label(self, count: int) -> object:
        return abs(count - 1)


class NoisyCount(InfoStrategy, built_in="noisy-count"):
    """A cell shows its count, but one cell in five is off by one, up or down, all game long."""

    fixed = by_chance = True
    assumes = ("reveal",)
    tips = (
        "Openings never lie: a cell on the rim of one has a mine for a neighbour, even if it shows "
        "0. Trust what several numbers agree on."
    )
    TENTHS = (-1, 1, 0, 0, 0, 0, 0, 0, 0, 0)

    def __init__(self, seed: object = None) -> None:
        super().__init__(seed)
        self._noise: dict[Cell, int] = {}

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(rules.grid.degree + 2)

    def meaning(self, label: str) -> str:
        return neighbors_hold(int(label) - 1, int(label), int(label) + 1)

    def encode(self, board: Board, r: int, c: int) -> object:
        if not self._noise:
            self._noise = {cell: self.TENTHS[int(self._rng.random() * 10)] for cell in board.cells}
        return max(0, count_at(board, Cell(r, c)) + self._noise[Cell(r, c)])

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        shown = int(clue.label)
        tenths = [sum(max(0, n + off) == shown for off in self.TENTHS) for n in range(shown + 2)]
        return [Constraint.weighted(clue.neighbors, tenths)]

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        return "a new layout would need new noise"


class Ranked(InfoStrategy, built_in="ranked"):
    """A cell shows the rank of its count, lowest first, among its own and its open neighbours'.

    Equal counts share a rank, and ranks change as neighbours open. A cell with no open safe
    neighbour shows its count.
    """

    drawn_as = "rank"
    assumes = ("reveal",)
    tips = (
        "Inside an opening, 1 means a count of zero. On its rim, 2 is the smallest count nearby "
        "that is not zero. Remember what a cell showed before its neighbours opened."
    )

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(rules.grid.degree + 2)

    def meaning(self, label: str) -> str:
        lower = counted(int(label) - 1, "different count") if int(label) > 1 else "no count"
        ranked = f"its open safe neighbours have {lower} lower than its own"
        alone = f"{neighbors_hold(int(label))} if none of them is open and safe"
        return f"{alone}, and otherwise {ranked}" if int(label) else neighbors_hold(0)

    def encode(self, board: Board, r: int, c: int) -> object:
        own = count_at(board, Cell(r, c))
        around = ((cell, board.squares[cell]) for cell in board.around[Cell(r, c)])
        counts = {count_at(board, cell) for cell, s in around if s.is_revealed and not s.is_mine}
        return 1 + sum(other < own for other in counts) if counts else own

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        shown, around = int(clue.label), clue.rules.grid.neighbors
        peers = [cell for cell in clue.neighbors if clue.is_open(cell) and not clue.known[cell]]
        if not peers:
            return [Constraint.exactly(clue.neighbors, shown)]
        patterns = Patterns((o for cell in [clue.cell, *peers] for o in around[cell]), clue.known)
        if not patterns.cells:
            return []
        if len(patterns.cells) > MOST_CELLS:
            return [Constraint.at_least(clue.neighbors, shown - 1), Gap("ranks over many cells")]

        theirs = [patterns.by_count(around[cell]) for cell in peers]
        allowed, lower = 0, [patterns.every]  # lower[n]: n distinct counts are below `mines`
        for mines, own in enumerate(patterns.by_count(clue.neighbors)):
            if 0 < shown <= len(lower):
                allowed |= own & lower[shown - 1]
            taken = 0
            for counts in theirs:
                taken |= counts[mines] if mines < len(counts) else 0
            lower = one_more(lower, taken)[:shown]
        return [patterns.constraint(allowed)]

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        grid = rules.grid
        far = any(abs(step) > 1 for offset in grid.offsets for step in offset)
        if far or grid.degree > 8 or grid.shape.tiles:
            return "ranks among such far neighbours cannot all be taken into account"
        return None


def count_at(board: Board, cell: Cell) -> int:
    """A cell's count, worked out afresh if a plug-in has left no number there."""
    if type(written := board.squares[cell].adjacent_mines) is int:
        return written
    return sum(board.squares[other].is_mine for other in board.around[cell])
