"""Clues about the nearest mine, in king's moves. Ties go in reading order."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby
from typing import ClassVar

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics.base import MINE_LABEL, InfoStrategy
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted


class Distance(InfoStrategy, built_in="distance"):
    """A cell shows how many king's moves away the nearest mine is, up to 9."""

    needs = "rectangle"
    fixed = True
    reads_neighbors = False
    tips = "A 3 clears every cell within two steps, and puts a mine somewhere on the next square."
    FARTHEST = 9

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(1, self.FARTHEST + 1)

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

    needs = "rectangle"
    fixed = True
    drawn_as = "arrow"
    reads_neighbors = False
    tips = (
        "Ties go to the cell that is read first, so an arrow that points down clears the three "
        "cells above it and the two beside it."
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

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return ("", *self.WAYS)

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


def only_with(cells: list[Cell], others: list[Cell]) -> Constraint:
    """If any of `cells` is a mine, so is one of `others`."""
    weight = len(cells) + 1  # One of `others` outweighs all of `cells`.
    every_sum = (1 << weight * (len(others) + 1)) - 1
    allowed = every_sum >> weight << weight | 1
    return Constraint((*cells, *others), allowed, (), (1,) * len(cells) + (weight,) * len(others))


@lru_cache(maxsize=4096)
def square_around(centre: Cell, reach: int, rows: int, cols: int) -> Sequence[Cell]:
    """The cells that are exactly `reach` king's moves away, in reading order."""
    across = range(centre.col - reach, centre.col + reach + 1)
    return [
        Cell(row, col)
        for row in range(max(0, centre.row - reach), min(rows, centre.row + reach + 1))
        for col in (across if abs(row - centre.row) == reach else (across[0], across[-1]))
        if 0 <= col < cols
    ]


def outwards(centre: Cell, rows: int, cols: int) -> Iterator[Cell]:
    """Every other cell, the nearest first."""
    for reach in count(1):
        if not (square := square_around(centre, reach, rows, cols)):
            return
        yield from square


def nearest_first(centre: Cell, cells: Iterable[Cell]) -> list[Cell]:
    """These cells in the order of `outwards`, which is the quicker way if they are few."""
    row, col = centre
    return sorted(cells, key=lambda cell: (max(abs(cell[0] - row), abs(cell[1] - col)), cell))


@lru_cache(maxsize=2)
def nearest_mines(mines: frozenset[Cell], rows: int, cols: int) -> dict[Cell, tuple[int, Cell]]:
    """For every cell, how far its nearest mine is and where. Empty if there is no mine."""
    nearest = {mine: (0, mine) for mine in mines}
    # Each wave keeps its mines' reading order, so the first to arrive wins a tie.
    queue = sorted(mines)
    for cell in queue:
        reach, mine = nearest[cell]
        for other in square_around(cell, 1, rows, cols):
            if other not in nearest:
                nearest[other] = reach + 1, mine
                queue.append(other)
    return nearest


def _nearest_if_quicker(board: Board, cells: Collection[Cell]) -> dict[Cell, tuple[int, Cell]]:
    """A search from one cell covers one mine's share of the board, and the table all of it."""
    if len(cells) < board.config.mine_count:
        return {}
    return nearest_mines(board.mines(), board.config.rows, board.config.cols)
