"""The hidden state of a game, in the shape that mechanics, plug-ins included, work on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

from proofsweeper.game.cells import Cell
from proofsweeper.game.grid import Grid


class Square:
    def __init__(self) -> None:
        self.is_mine = self.is_revealed = self.is_flagged = False
        self.adjacent_mines = 0


@dataclass(frozen=True)
class Config:
    rows: int
    cols: int
    mine_count: int
    starting_health: int


class Outline:
    """The part of a board that is no secret: its size and who neighbours whom."""

    def __init__(self, shape: Grid, mines: int, health: int) -> None:
        self.config = Config(shape.height, shape.width, mines, health)
        self.cells = shape.cells
        self._shape = shape

    @property
    def around(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return self._shape.neighbors

    @property
    def side_neighbors(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return self._shape.side_neighbors

    def cell(self, r: int, c: int) -> Cell:
        """The board's own object for a cell, which sets and dictionaries find soonest."""
        return self._shape.places[r * self.config.cols + c]

    def in_bounds(self, r: int, c: int) -> bool:
        return self._shape.has((r, c))

    def neighbors(self, r: int, c: int) -> list[Cell]:
        return list(self.around.get(Cell(r, c), ()))

    def step(self, r: int, c: int, down: int, right: int) -> Cell | None:
        return self._shape.step(Cell(r, c), down, right)

    def placed(self, r: int, c: int, steps: Iterable[tuple[int, int]]) -> list[Cell]:
        return self._shape.placed(Cell(r, c), steps)


class Board(Outline):
    """Squares by row and column in `grid`, and the same squares by cell in `squares`.

    At a hole, `grid` has a square that is no part of the game.
    """

    def __init__(self, shape: Grid, mines: int, health: int) -> None:
        super().__init__(shape, mines, health)
        self.grid = [[Square() for _ in range(shape.width)] for _ in range(shape.height)]
        self.squares: dict[Cell, Square] = {}
        self.warnings: frozenset[Cell] = frozenset()
        self.counts_are_true = True
        """False on a board that plug-ins are handed."""
        self.mines_count_zero = False
        """See the trait of that name."""
        self.follow_grid()

    def follow_grid(self) -> None:
        """Bring `squares` up to date, since a plug-in may move squares about within `grid`."""
        squares = chain.from_iterable(self.grid)
        if len(self.cells) == len(self._shape.places):
            self.squares.update(zip(self.cells, squares, strict=True))
        else:
            self.squares.update((cell, self.grid[cell.row][cell.col]) for cell in self.cells)

    def mines(self) -> frozenset[Cell]:
        return frozenset([cell for cell, square in self.squares.items() if square.is_mine])

    def loose_mines(self) -> list[Cell]:
        """The mines that are closed and unflagged, in reading order."""
        return [
            cell
            for cell, square in self.squares.items()
            if square.is_mine and not (square.is_revealed or square.is_flagged)
        ]

    def is_solved(self) -> bool:
        """Whether every safe cell is open."""
        squares = (self.grid[row][col] for row, col in self.cells)
        return all(square.is_revealed or square.is_mine for square in squares)

    def flags_placed(self) -> int:
        return sum(self.grid[row][col].is_flagged for row, col in self.cells)

    def is_vacant(self, cell: Cell) -> bool:
        """Closed, unflagged and safe: a reveal may spread here, and a mine may move here."""
        square = self.squares[cell]
        return not (square.is_revealed or square.is_flagged or square.is_mine)

    def is_zero(self, cell: Cell) -> bool:
        """Whether no neighbour is a mine, whatever a plug-in wrote to `adjacent_mines`."""
        squares = self.squares
        if self.counts_are_true:
            return not squares[cell].adjacent_mines
        return not any(squares[other].is_mine for other in self.around[cell])

    def lay(self, mines: Iterable[Cell]) -> None:
        """Put the mines on these cells and on no others."""
        for cell in self.mines().symmetric_difference(mines):
            self._toggle_mine(cell)

    def set_mine(self, cell: Cell, is_mine: bool) -> None:
        if self.squares[cell].is_mine != is_mine:
            self._toggle_mine(cell)

    def reveal_mine(self, r: int, c: int) -> None:
        square = self.grid[r][c]
        square.is_revealed, square.is_flagged = True, False

    def move_mine(self, src: tuple[int, int], dst: tuple[int, int]) -> bool:
        """Move a mine to a vacant cell. Otherwise do nothing and return false."""
        source, target = Cell(*src), Cell(*dst)
        if not (self.in_bounds(*source) and self.in_bounds(*target)):
            return False
        there = self.grid[target.row][target.col]
        if there.is_revealed or there.is_flagged or there.is_mine:
            return False
        if not self.grid[source.row][source.col].is_mine:
            return False
        self._toggle_mine(source)
        self._toggle_mine(target)
        return True

    def recompute_adjacency(self) -> None:
        self.follow_grid()
        for square in self.squares.values():
            square.adjacent_mines = 0
        for mine in self.mines():
            self._add_to_counts(mine, 1)

    def _toggle_mine(self, cell: Cell) -> None:
        square = self.grid[cell.row][cell.col]
        square.is_mine = not square.is_mine
        self._add_to_counts(cell, 1 if square.is_mine else -1)
        if self.mines_count_zero:
            around = sum(self.grid[row][col].is_mine for row, col in self.around[cell])
            square.adjacent_mines = 0 if square.is_mine else around

    def _add_to_counts(self, mine: Cell, change: int) -> None:
        grid, skips_mines = self.grid, self.mines_count_zero
        for cell in self._shape.seen_from[mine]:
            square = grid[cell.row][cell.col]
            # A plug-in may have written anything there.
            if type(square.adjacent_mines) is int and not (skips_mines and square.is_mine):
                square.adjacent_mines += change
