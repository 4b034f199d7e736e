"""What an open cell shows, and what each label says about the mines."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import ClassVar

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics.base import MINE_LABEL, InfoStrategy, as_label, neighbors_hold
from proofsweeper.game.mechanics.nearest import (
    nearest_first,
    nearest_mines,
    outwards,
    square_around,
)
from proofsweeper.game.patterns import MOST_CELLS, Patterns, one_more
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted


class CountMines(InfoStrategy, built_in="count-mines"):
    """A cell shows how many of its neighbours are mines."""

    fixed = True
    is_count = True
    tips = (
        "If a number already touches that many known mines, its other neighbours are safe. "
        "If it has just that many closed neighbours, they are all mines."
    )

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


class Parity(InfoStrategy, built_in="parity"):
    """A cell is blank if no neighbour is a mine. Otherwise it shows E (even) or O (odd)."""

    fixed = True
    tips = (
        "E means at least two mines, so an E with two closed neighbours settles both. "
        "A letter with one unsettled neighbour always settles it."
    )

    def meaning(self, label: str) -> str:
        if not label:
            return neighbors_hold(0)
        which = "an odd number of mines" if label == "O" else "an even number of mines, 2 or more"
        return f"its neighbours hold {which}"

    def encode(self, board: Board, r: int, c: int) -> object:
        mines = count_at(board, Cell(r, c))
        return "" if mines == 0 else "O" if mines % 2 else "E"

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        if not clue.label:
            return [Constraint.exactly(clue.neighbors, 0)]
        least = 1 if clue.label == "O" else 2
        return [Constraint.one_of(clue.neighbors, range(least, len(clue.neighbors) + 1, 2))]


class NoisyCount(InfoStrategy, built_in="noisy-count"):
    """A cell shows its count, but one cell in five is off by one, up or down, all game long."""

    fixed = True
    tips = (
        "Openings never lie: a cell on the rim of one touches a mine, even if it shows 0. "
        "Trust what several numbers agree on."
    )
    TENTHS = (-1, 1, 0, 0, 0, 0, 0, 0, 0, 0)

    def __init__(self, seed: object = None) -> None:
        super().__init__(seed)
        self._noise: dict[Cell, int] = {}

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

    tips = (
        "Inside an opening, 1 means a count of zero. On its rim, 2 is the smallest count nearby "
        "and is usually one mine. Remember what a cell showed before its neighbours opened."
    )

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
            if shown <= len(lower):
                allowed |= own & lower[shown - 1]
            taken = 0
            for counts in theirs:
                taken |= counts[mines] if mines < len(counts) else 0
            lower = one_more(lower, taken)[:shown]
        return [patterns.constraint(allowed)]

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        if any(abs(step) > 1 for offset in rules.grid.offsets for step in offset):
            return "ranks among such far neighbours cannot all be taken into account"
        return None


class Distance(InfoStrategy, built_in="distance"):
    """A cell shows how many king's moves away the nearest mine is, up to 9."""

    fixed = True
    tips = "A 3 clears every cell within two steps, and puts a mine somewhere on the next square."
    FARTHEST = 9

    def meaning(self, label: str) -> str:
        if int(label) == self.FARTHEST:
            return f"no mine is nearer than {label} steps"
        return f"its nearest mine is exactly {counted(int(label), 'step')} away"

    def encode(self, board: Board, r: int, c: int) -> object:
        for reach in range(1, self.FARTHEST):
            square = square_around(Cell(r, c), reach, board.config.rows, board.config.cols)
            if any(board.squares[cell].is_mine for cell in square):
                return reach
        return self.FARTHEST

    def label_all(self, board: Board, cells: Collection[Cell]) -> dict[Cell, str]:
        if not (nearest := _nearest_if_quicker(board, cells)):
            return super().label_all(board, cells)
        reaches = ((cell, min(nearest[cell][0], self.FARTHEST)) for cell in cells)
        return {cell: str(reach) if reach else MINE_LABEL for cell, reach in reaches}

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        shown = int(clue.label)
        for reach in range(1, min(shown + 1, self.FARTHEST)):
            square = square_around(clue.cell, reach, clue.rules.height, clue.rules.width)
            yield Constraint.exactly(square, 0) if reach < shown else Constraint.at_least(square, 1)


class Direction(InfoStrategy, built_in="direction"):
    """A cell shows an arrow to the nearest mine, in king's moves. Ties go in reading order."""

    fixed = True
    tips = (
        "Ties go to the cell that is read first, so an arrow that points down clears the three "
        "cells above it and the two beside it. Arrows that meet point at one mine."
    )
    ARROWS = ("↖↑↗", "← →", "↙↓↘")
    WAYS: ClassVar = {
        "↖": "above it and to the left",
        "↑": "straight above it",
        "↗": "above it and to the right",
        "←": "straight to its left",
        "→": "straight to its right",
        "↙": "below it and to the left",
        "↓": "straight below it",
        "↘": "below it and to the right",
    }
    MOST_UNKNOWN = 120
    MOST_UNKNOWN_ADRIFT = 24
    """Where mines move, every arrow is read afresh each turn, and risks are estimates anyway."""

    def meaning(self, label: str) -> str:
        if not label:
            return "the board holds no mine"
        return f"its nearest mine (the first in reading order, of a tie) is {self.WAYS[label]}"

    def encode(self, board: Board, r: int, c: int) -> object:
        nearest = outwards(Cell(r, c), board.config.rows, board.config.cols)
        mines = (cell for cell in nearest if board.squares[cell].is_mine)
        return next((self.arrow(Cell(r, c), mine) for mine in mines), "")

    def label_all(self, board: Board, cells: Collection[Cell]) -> dict[Cell, str]:
        if not (nearest := _nearest_if_quicker(board, cells)):
            return super().label_all(board, cells)
        arrows = ((cell, *nearest[cell]) for cell in cells)
        return {cell: self.arrow(cell, mine) if far else MINE_LABEL for cell, far, mine in arrows}

    def arrow(self, source: Cell, target: Cell) -> str:
        down, right = target[0] - source[0], target[1] - source[1]
        return self.ARROWS[1 + (down > 0) - (down < 0)][1 + (right > 0) - (right < 0)]

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        """A mine in any other direction needs a nearer mine in the arrow's."""
        suspects, known = [], clue.known
        candidates: Iterable[Cell] = outwards(clue.cell, clue.rules.height, clue.rules.width)
        # Amid a wide opening, sorting the few cells that are left beats walking out to them.
        if (clue.rules.area - len(known) + clue.rules.mines) ** 2 < 16 * clue.rules.area:
            candidates = nearest_first(clue.cell, clue.not_known_safe)
        for cell in candidates:
            if known.get(cell) is not False:
                suspects.append(cell)
            if known.get(cell) or len(suspects) > self.MOST_UNKNOWN:
                break
        ahead = {cell: self.arrow(clue.cell, cell) == clue.label for cell in suspects}
        compared = suspects[: self.MOST_UNKNOWN_ADRIFT] if clue.mines_move else suspects
        pointed: list[Cell] = []
        for is_ahead, run in groupby(compared, ahead.__getitem__):
            if is_ahead:
                pointed += run
            else:
                yield only_with(list(run), pointed)
        if len(suspects) > min(len(compared), self.MOST_UNKNOWN):
            yield Gap("what arrows say about distant cells")
        if clue.label and len(suspects) <= self.MOST_UNKNOWN:
            yield Constraint.at_least((cell for cell in suspects if ahead[cell]), 1)

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        if rules.area > cls.MOST_UNKNOWN:
            return "on a board this large, arrows cannot all be taken into account"
        return None


class CountFlags(InfoStrategy, built_in="count-flags"):
    """A cell shows how many of its neighbours are flagged."""

    tips = "The numbers tell you nothing about mines. Only the rim of an opening does."

    def meaning(self, label: str) -> str:
        return f"its neighbours carry {counted(int(label), 'flag')}"

    def encode(self, board: Board, r: int, c: int) -> object:
        return sum(board.squares[cell].is_flagged for cell in board.around[Cell(r, c)])

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        return ()


def count_at(board: Board, cell: Cell) -> int:
    """A cell's count, worked out afresh if a plug-in has left no number there."""
    if type(written := board.squares[cell].adjacent_mines) is int:
        return written
    return sum(board.squares[other].is_mine for other in board.around[cell])


def _nearest_if_quicker(board: Board, cells: Collection[Cell]) -> dict[Cell, tuple[int, Cell]]:
    """A search from one cell covers one mine's share of the board, and the table all of it."""
    if len(cells) < board.config.mine_count:
        return {}
    return nearest_mines(board.mines(), board.config.rows, board.config.cols)


def only_with(cells: list[Cell], others: list[Cell]) -> Constraint:
    """If any of `cells` is a mine, so is one of `others`."""
    weight = len(cells) + 1  # One of `others` outweighs all of `cells`.
    every_sum = (1 << weight * (len(others) + 1)) - 1
    allowed = every_sum >> weight << weight | 1
    return Constraint((*cells, *others), allowed, (), (1,) * len(cells) + (weight,) * len(others))
