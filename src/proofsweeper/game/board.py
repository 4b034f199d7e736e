"""The hidden state of a game, in the shape that mechanics, plug-ins included, work on."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofsweeper.game.cells import Cell

if TYPE_CHECKING:
    from proofsweeper.game.rules import Rules


@dataclass(eq=False)
class Square:
    is_mine: bool = False
    is_revealed: bool = False
    is_flagged: bool = False
    adjacent_mines: int = 0


@dataclass(frozen=True)
class Config:
    rows: int
    cols: int
    mine_count: int
    starting_health: int


class Outline:
    """The part of a board that is no secret: its size and who neighbours whom."""

    def __init__(self, rules: Rules) -> None:
        self.config = Config(rules.height, rules.width, rules.mines, rules.health)
        self.cells, self.around, self._seen_from = rules.grid

    def in_bounds(self, r: int, c: int) -> bool:
        return 0 <= r < self.config.rows and 0 <= c < self.config.cols

    def neighbors(self, r: int, c: int) -> list[Cell]:
        return list(self.around.get(Cell(r, c), ()))


class Board(Outline):
    """Squares by row and column in `grid`, and the same squares by cell in `squares`."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.grid = [[Square() for _ in range(rules.width)] for _ in range(rules.height)]
        self.squares = dict(zip(self.cells, (s for row in self.grid for s in row), strict=True))
        self.warnings: frozenset[Cell] = frozenset()

    def mines(self) -> frozenset[Cell]:
        return frozenset(cell for cell, square in self.squares.items() if square.is_mine)

    def loose_mines(self) -> list[Cell]:
        """The mines that are closed and unflagged, in reading order."""
        return [
            cell
            for cell, square in self.squares.items()
            if square.is_mine and not (square.is_revealed or square.is_flagged)
        ]

    def is_vacant(self, cell: Cell) -> bool:
        """Closed, unflagged and safe: a reveal may spread here, and a mine may move here."""
        square = self.squares[cell]
        return not (square.is_revealed or square.is_flagged or square.is_mine)

    def is_zero(self, cell: Cell) -> bool:
        """Whether no neighbour is a mine, whatever a plug-in wrote to `adjacent_mines`."""
        return not any([self.squares[other].is_mine for other in self.around[cell]])  # noqa: C419

    def true_counts(self) -> dict[Cell, int]:
        counts = dict.fromkeys(self.cells, 0)
        for mine in self.mines():
            for cell in self._seen_from[mine]:
                counts[cell] += 1
        return counts

    def lay(self, mines: Iterable[Cell]) -> None:
        """Put the mines on these cells and on no others."""
        for cell in self.mines().symmetric_difference(mines):
            self._toggle_mine(cell)

    def reveal_mine(self, r: int, c: int) -> None:
        square = self.grid[r][c]
        square.is_revealed, square.is_flagged = True, False

    def move_mine(self, src: tuple[int, int], dst: tuple[int, int]) -> bool:
        """Move a mine to a vacant cell. Otherwise do nothing and return false."""
        source, target = Cell(*src), Cell(*dst)
        if not (self.in_bounds(*source) and self.in_bounds(*target)):
            return False
        if not (self.squares[source].is_mine and self.is_vacant(target)):
            return False
        self._toggle_mine(source)
        self._toggle_mine(target)
        return True

    def recompute_adjacency(self) -> None:
        for cell, count in self.true_counts().items():
            self.squares[cell].adjacent_mines = count

    def _toggle_mine(self, cell: Cell) -> None:
        square = self.squares[cell]
        square.is_mine = not square.is_mine
        change = 1 if square.is_mine else -1
        for other in self._seen_from[cell]:
            with suppress(TypeError):  # A plug-in may have written anything there.
                self.squares[other].adjacent_mines += change
