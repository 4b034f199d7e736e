"""Clues about what a cell sees along straight lines."""

from collections.abc import Iterable

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Finding, Gap
from proofsweeper.game.mechanics.base import InfoStrategy
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted


class Eyesight(InfoStrategy, built_in="eyesight"):
    """A cell shows how many safe cells it sees along its row and its column, itself included.

    It sees as far as the first mine each way.
    """

    needs = "rectangle"
    fixed = True
    reads_neighbors = False
    tips = "A 1 has a mine or an edge on all four sides. A large number needs its long lines clear."

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return range(1, rules.width + rules.height)

    def meaning(self, label: str) -> str:
        others = counted(int(label) - 1, "other safe cell")
        return f"it sees exactly {others} along its row and column, as far as a mine or the edge"

    def encode(self, board: Board, r: int, c: int) -> object:
        seen = 1
        for line in lines_from(Cell(r, c), board.config.rows, board.config.cols):
            for cell in line:
                if board.squares[cell].is_mine:
                    break
                seen += 1
        return seen

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        others, known, lines = int(clue.label) - 1, clue.known, []
        for line in lines_from(clue.cell, clue.rules.height, clue.rules.width):
            blocked = next((at for at, cell in enumerate(line) if known.get(cell)), len(line))
            lines.append(line[: min(blocked, others + 1)])
        patterns = Patterns((cell for line in lines for cell in line), known)
        if len(patterns.cells) > MOST_CELLS:
            clue.asked_open.update(patterns.cells)
            return [Gap("what a cell sees along very long lines")]

        seeing = [patterns.every] + [0] * others  # seeing[n]: the lines so far show n cells
        for line in lines:
            clear, seeing = seeing, [0] * (others + 1)
            for cell in line:
                mine = patterns.with_mine(cell)
                seeing = [done | going & mine for done, going in zip(seeing, clear, strict=True)]
                clear = [0, *(going & ~mine for going in clear[:-1])]
            seeing = [done | going for done, going in zip(seeing, clear, strict=True)]
        return [patterns.constraint(seeing[-1] if others >= 0 else 0)]

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        if rules.width + rules.height - 2 > MOST_CELLS:
            return "on a board this large, lines of sight cannot all be taken into account"
        return None


def lines_from(cell: Cell, rows: int, cols: int) -> list[list[Cell]]:
    """The cells up, down, left and right of a cell, each line from the nearest."""
    row, col = cell
    return [
        [Cell(y, col) for y in range(row - 1, -1, -1)],
        [Cell(y, col) for y in range(row + 1, rows)],
        [Cell(row, x) for x in range(col - 1, -1, -1)],
        [Cell(row, x) for x in range(col + 1, cols)],
    ]
