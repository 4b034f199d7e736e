"""Clues whose numbers look like counts of mines, and are not."""

from collections.abc import Iterable

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.constraint import Constraint, Finding
from proofsweeper.game.mechanics.base import InfoStrategy, neighbors_hold
from proofsweeper.game.mechanics.clues.counts import count_at
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted


class CountFlags(InfoStrategy, built_in="count-flags"):
    """A cell shows how many of its neighbours are flagged."""

    assumes = ("reveal",)
    tips = "The numbers tell you nothing about mines. Only the rim of an opening does."

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(rules.grid.degree + 1)

    def meaning(self, label: str) -> str:
        return f"its neighbours carry {counted(int(label), 'flag')}"

    def encode(self, board: Board, r: int, c: int) -> object:
        return sum(board.squares[cell].is_flagged for cell in board.around[Cell(r, c)])

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        return ()


class Liar(InfoStrategy, built_in="liar"):
    """A cell shows one more or one less than the number of its neighbours that are mines.

    Which of the two is decided by a coin, once for each cell. A count of 0 always shows as 1.
    """

    fixed = by_chance = True
    tips = "A 0 means one mine, and a 1 means none or two. The count is never the number shown."

    def __init__(self, seed: object = None) -> None:
        super().__init__(seed)
        self._lies: dict[Cell, int] = {}

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(rules.grid.degree + 2)

    def meaning(self, label: str) -> str:
        return neighbors_hold(abs(int(label) - 1), int(label) + 1)

    def encode(self, board: Board, r: int, c: int) -> object:
        if not self._lies:
            self._lies = {cell: 1 if self._rng.random() < 0.5 else -1 for cell in board.cells}
        return abs(count_at(board, Cell(r, c)) + self._lies[Cell(r, c)])

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        shown = int(clue.label)
        if shown == 1:
            return [Constraint.weighted(clue.neighbors, [2, 0, 1])]
        return [Constraint.one_of(clue.neighbors, [abs(shown - 1), shown + 1])]

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        return "a new layout would need new lies"


class Multiple(InfoStrategy, built_in="multiple"):
    """A cell shows the mines among its neighbours, but one on a dark square counts twice."""

    needs = "squares"
    fixed = chequered = True
    tips = "An odd number means an odd number of mines on light squares."

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(2 * rules.grid.degree + 1)

    def meaning(self, label: str) -> str:
        return f"its neighbours' mines add up to {label}, with each on a dark square counted twice"

    def encode(self, board: Board, r: int, c: int) -> object:
        dark, light = mines_by_shade(board, Cell(r, c))
        return 2 * dark + light

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        worth = tuple(2 if is_dark(cell) else 1 for cell in clue.neighbors)
        return [Constraint(clue.neighbors, 1 << int(clue.label), (), worth)]


class Negation(InfoStrategy, built_in="negation"):
    """A cell shows the difference between its neighbours' mines on dark and on light squares.

    It does not say which shade has more.
    """

    needs = "squares"
    fixed = chequered = True
    assumes = ("neighborhood",)
    tips = (
        "A 0 may have many mines, as many on dark squares as on light. A 4 has four of one shade."
    )

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(rules.grid.degree + 1)

    def meaning(self, label: str) -> str:
        if label == "0":
            return "its dark neighbours hold as many mines as its light ones"
        return f"its neighbours of one shade hold {counted(int(label), 'mine')} more than the rest"

    def encode(self, board: Board, r: int, c: int) -> object:
        dark, light = mines_by_shade(board, Cell(r, c))
        return abs(dark - light)

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        darks = sum(map(is_dark, clue.neighbors))
        base = len(clue.neighbors) - darks + 1  # One dark mine outweighs all the light ones.
        sums = range(base * (darks + 1))
        allowed = sum(1 << n for n in sums if abs(n // base - n % base) == int(clue.label))
        worth = tuple(base if is_dark(cell) else 1 for cell in clue.neighbors)
        return [Constraint(clue.neighbors, allowed, (), worth)]


def mines_by_shade(board: Board, cell: Cell) -> tuple[int, int]:
    """How many neighbours are mines on dark squares, and how many on light ones."""
    shades = [is_dark(other) for other in board.around[cell] if board.squares[other].is_mine]
    return shades.count(True), shades.count(False)
