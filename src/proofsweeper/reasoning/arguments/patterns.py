"""The names that players give to steps. The numbers are read less the mines already settled."""

from collections import ChainMap
from collections.abc import Mapping

from proofsweeper.game.cells import Cell
from proofsweeper.game.steps import SIDES
from proofsweeper.game.view import View
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.claims import Claim, values

COUNTING_MINES = "counting mines"
ALONG_A_WALL = ("1-2-2-1", "1-2-1")
AT_A_HOLE = " at a hole"


def pattern_of(claim: Claim, view: View, known: ChainMap[Cell, bool]) -> str | None:
    """`known` holds the cells that were settled before this step."""
    if any(used.kind is Kind.TOTAL for used in claim.uses):
        return COUNTING_MINES
    clues = [used.fact.origin.cell for used in claim.uses if used.fact and used.kind is Kind.CLUE]
    cells = claim.said.cells
    if not (view.counts_mines and len(claim.uses) == len(clues) == 2):
        return None
    if claim.said.allowed not in (1, 1 << len(cells)):
        return None
    board = _Board(view, ChainMap(values(claim.given), known))
    first, second = sorted(filter(None, clues), key=lambda c: (board.need(c), len(board.room(c))))
    name = f"{board.need(first)}-{board.need(second)}"
    if name not in ("1-1", "1-2"):
        return None
    down, right = second.row - first.row, second.col - first.col
    side_by_side = abs(down) + abs(right) == 1 and view.rules.grid.degree == 8
    if not (side_by_side and view.rules.shape.has_squares and second in view.neighbors(first)):
        return name
    if board.is_in_a_hole(first, down, right) or board.is_in_a_hole(second, down, right):
        return name + AT_A_HOLE
    return next((wall for wall in ALONG_A_WALL if board.reads(wall, first, down, right)), name)


def may_show(pattern: str | None, view: View, known: Mapping[Cell, bool]) -> bool:
    """False if the numbers of a wall or a hole are nowhere. It is far quicker than a proof."""
    numbers, at_a_hole, _ = (pattern or "").partition(AT_A_HOLE)
    if not (view.counts_mines and (at_a_hole or numbers in ALONG_A_WALL)):
        return True
    board, clues = _Board(view, known), view.labels.keys() - view.silent - view.exploded

    def starts_at(first: Cell, down: int, right: int) -> bool:
        second = view.rules.grid.step(first, down, right)
        if not (second and second in clues and board.need(second) == int(numbers[2])):
            return False
        if at_a_hole:
            return any(board.is_in_a_hole(cell, down, right) for cell in (first, second))
        return board.reads(numbers, first, down, right)

    return any(starts_at(cell, *way) for cell in clues if board.need(cell) == 1 for way in SIDES)


class _Board:
    def __init__(self, view: View, known: Mapping[Cell, bool]) -> None:
        self._view, self._known = view, known

    def room(self, clue: Cell) -> list[Cell]:
        around, labels = self._view.neighbors(clue), self._view.labels
        return [cell for cell in around if cell not in labels and cell not in self._known]

    def need(self, clue: Cell) -> int:
        view = self._view
        found = sum(self._known.get(cell, cell in view.exploded) for cell in view.neighbors(clue))
        return int(view.labels[clue]) - found

    def is_in_a_hole(self, clue: Cell, down: int, right: int) -> bool:
        """Whether there is an unsettled cell on each side of it, across the way given."""
        flanks = self._view.rules.grid.placed(clue, [(right, down), (-right, -down)])
        return len(set(flanks).intersection(self.room(clue))) == 2

    def reads(self, wall: str, first: Cell, down: int, right: int) -> bool:
        """Whether these numbers run from `first`, with all their unsettled cells in one line."""
        view, wanted = self._view, list(map(int, wall.split("-")))
        row = view.rules.grid.placed(first, [(n * down, n * right) for n in range(len(wanted))])
        if any(cell not in view.labels or cell in view.silent | view.exploded for cell in row):
            return False
        lines = {cell.col if down else cell.row for clue in row for cell in self.room(clue)}
        return list(map(self.need, row)) == wanted and len(lines) == 1
