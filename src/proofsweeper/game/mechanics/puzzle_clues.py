"""The clues of the game "14 Minesweeper Variants"."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics.base import InfoStrategy, neighbors_hold
from proofsweeper.game.mechanics.clue import count_at
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted, listed

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
"""The eight cells that touch a cell, clockwise."""


class Liar(InfoStrategy, built_in="liar"):
    """A cell shows one more or one less than the number of its neighbours that are mines.

    Which of the two is decided by a coin, once for each cell. A count of 0 always shows as 1.
    """

    fixed = True
    tips = "A 0 means one mine, and a 1 means none or two. The count is never the number shown."

    def __init__(self, seed: object = None) -> None:
        super().__init__(seed)
        self._lies: dict[Cell, int] = {}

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

    fixed = chequered = True
    tips = "An odd number means an odd number of mines on light squares."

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

    fixed = chequered = True
    tips = (
        "A 0 may have many mines, as many on dark squares as on light. A 4 has four of one shade."
    )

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


class ByRuns(InfoStrategy):
    """A clue about the runs of mines in the ring of eight cells round a cell."""

    fixed = True

    @staticmethod
    def describe(runs: list[int]) -> str:
        raise NotImplementedError

    def encode(self, board: Board, r: int, c: int) -> object:
        ring = ((r + down, c + right) for down, right in RING)
        mined = [board.in_bounds(y, x) and bool(board.grid[y][x].is_mine) for y, x in ring]
        return self.describe(runs_in(mined))

    def ring_constraints(self, clue: Clue) -> Iterable[Finding]:
        ring = [Cell(clue.cell.row + down, clue.cell.col + right) for down, right in RING]
        places = tuple(at for at, cell in enumerate(ring) if cell in clue.rules.grid.neighbors)
        allowed = _ring_patterns(self.describe, places).get(clue.label, 0)
        return [Patterns.table([ring[at] for at in places], allowed)]


class Wall(ByRuns, built_in="wall"):
    """Going round a cell, each digit is the length of one run of mines, the shortest first.

    So 12 means a lone mine and two in a row. Runs are kept apart by safe cells or by the edge.
    """

    tips = "Four digits leave room only for every second cell. A long run must cover the middle."
    constraints = ByRuns.ring_constraints

    def meaning(self, label: str) -> str:
        if label == "0":
            return "it touches no mine"
        runs = "one run" if len(label) == 1 else "separate runs"
        return f"the mines round it lie in {runs} of {listed(list(label))}"

    @staticmethod
    def describe(runs: list[int]) -> str:
        return "".join(map(str, sorted(runs))) or "0"


class Partition(ByRuns, built_in="partition"):
    """A cell shows how many separate runs of mines there are, going round it."""

    tips = "Two mines on either side of a 1 are joined one way or the other. A 4 alternates."
    constraints = ByRuns.ring_constraints

    def meaning(self, label: str) -> str:
        if label == "0":
            return "it touches no mine"
        return f"the mines round it lie in exactly {counted(int(label), 'unbroken run')}"

    @staticmethod
    def describe(runs: list[int]) -> str:
        return str(len(runs))


class Eyesight(InfoStrategy, built_in="eyesight"):
    """A cell shows how many safe cells it sees along its row and its column, itself included.

    It sees as far as the first mine each way.
    """

    fixed = True
    tips = "A 1 has a mine or an edge on all four sides. A large number needs its long lines clear."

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


def mines_by_shade(board: Board, cell: Cell) -> tuple[int, int]:
    """How many neighbours are mines on dark squares, and how many on light ones."""
    shades = [is_dark(other) for other in board.around[cell] if board.squares[other].is_mine]
    return shades.count(True), shades.count(False)


def runs_in(ring: Sequence[bool]) -> list[int]:
    """The length of each run of mines in a closed ring."""
    text = "".join("*" if mine else " " for mine in ring)
    first_gap = max(0, text.find(" "))
    return [len(run) for run in (text[first_gap:] + text[:first_gap]).split()]


@cache
def _ring_patterns(describe: Callable[[list[int]], str], places: tuple[int, ...]) -> dict[str, int]:
    """For each label, the patterns that give it when only these places are on the board."""
    table: dict[str, int] = {}
    for pattern in range(1 << len(places)):
        mined = {place for bit, place in enumerate(places) if pattern >> bit & 1}
        label = describe(runs_in([place in mined for place in range(len(RING))]))
        table[label] = table.get(label, 0) | 1 << pattern
    return table


def lines_from(cell: Cell, rows: int, cols: int) -> list[list[Cell]]:
    """The cells up, down, left and right of a cell, each line from the nearest."""
    row, col = cell
    return [
        [Cell(y, col) for y in range(row - 1, -1, -1)],
        [Cell(y, col) for y in range(row + 1, rows)],
        [Cell(row, x) for x in range(col - 1, -1, -1)],
        [Cell(row, x) for x in range(col + 1, cols)],
    ]
