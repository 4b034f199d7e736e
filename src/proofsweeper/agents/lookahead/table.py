"""What some cells would show in each of some layouts. It asks the clue itself, so any will do."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache, partial
from itertools import count, starmap
from threading import Lock
from typing import NamedTuple

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.mechanics.base import InfoStrategy, as_label
from proofsweeper.game.plugins.calling import build, call
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.dealing import bits_of, mines_in

MINE = 0
MOST_SIGHTS = 255
"""An entry is a byte. Any more kinds of sight than this are taken for one."""
MOST_REMEMBERED = 10
"""With up to this many cells in a label's reach, the same patterns come up again and again."""

Sight = tuple[str, bool]
"""A label, and whether the cell sets off an opening."""


class Table(NamedTuple):
    entries: bytes
    """Cell by cell, an entry for each layout: `MINE`, or the number of a sight."""
    sights: Sequence[Sight]
    """In the order of their numbers, from 1."""

    @property
    def tells_openings_by_label(self) -> bool:
        shown = [self.sights[entry - 1] for entry in set(self.entries) - {MINE}]
        return len(dict(shown)) == len(shown)


def unsettled(analysis: Analysis) -> list[Cell]:
    """The closed cells that may yet show a label."""
    return [cell for cell in analysis.view.closed if cell not in analysis.mines]


@lru_cache(maxsize=8)
def is_quick(rules: Rules) -> bool:
    """Whether each label follows from a few cells alone, and so can be looked up."""
    clue, grid = rules.mechanics.clue, rules.grid
    reaches = (clue.reach(grid, cell) for cell in grid.cells)
    return clue.built_in and all(r is not None and len(r) <= MOST_REMEMBERED for r in reaches)


def tabulate(view: View, cells: Sequence[Cell], layouts: Sequence[int]) -> Table:
    """Each cell is opened alone. Where labels are left to chance, each layout has its own luck."""
    if is_quick(view.rules):
        known = _patterns(view.rules)
        entries = b"".join(known.column(cell, layouts) for cell in cells)
        return Table(entries, list(known.numbers))
    bench = _Bench(view.rules)
    bench.show(view.labels, view.flags)
    return bench.table(bench.row(cells, layout, luck) for luck, layout in enumerate(layouts))


def tabulate_late(rules: Rules, cells: Sequence[Cell], layouts: Sequence[int]) -> Table:
    """The same with other luck, as each game would end: its safe cells open, its mines flagged."""
    bench = _Bench(rules)

    def row(luck: int, layout: int) -> bytes:
        mines = set(mines_in(layout, rules.grid))
        bench.show(rules.grid.neighbors.keys() - mines, mines)
        return bench.row(cells, layout, luck)

    return bench.table(starmap(row, enumerate(layouts, len(layouts))))


class _Bench:
    """A board of its own, on which mines are laid to see what the clue says of them."""

    def __init__(self, rules: Rules) -> None:
        self._rules, kinds = rules, rules.mechanics
        self._board = Board(rules.grid, rules.mines, rules.health)
        self._board.mines_count_zero = any(kind.mines_count_zero for kind in kinds)
        self._opens = kinds.reveal.built_in and kinds.reveal.spreads
        self.numbers: dict[Sight, int] = defaultdict(count(MINE + 1).__next__)

    def show(self, opened: Container[Cell], flags: Container[Cell]) -> None:
        for cell, square in self._board.squares.items():
            square.is_revealed, square.is_flagged = cell in opened, cell in flags

    def row(self, cells: Iterable[Cell], layout: int, luck: int) -> bytes:
        self._board.lay(mines_in(layout, self._rules.grid))
        return bytes(map(partial(self._entry, build(self._rules.mechanics.clue, luck)), cells))

    def table(self, rows: Iterable[bytes]) -> Table:
        entries = b"".join(map(bytes, zip(*rows, strict=True)))
        return Table(entries, list(self.numbers))

    def _entry(self, clue: InfoStrategy, cell: Cell) -> int:
        board, square = self._board, self._board.squares[cell]
        if square.is_mine:
            return MINE
        was = square.is_revealed, square.is_flagged
        square.is_revealed, square.is_flagged = True, False
        label = as_label(call(type(clue), partial(clue.encode, board, *cell)))
        square.is_revealed, square.is_flagged = was
        return min(self.numbers[label, self._opens and board.is_zero(cell)], MOST_SIGHTS)


class _Remembered(dict[int, int]):
    def __init__(self, work_out: Callable[[int], int]) -> None:
        self._work_out = work_out

    def __missing__(self, pattern: int) -> int:
        entry = self[pattern] = self._work_out(pattern)
        return entry


class _Patterns(_Bench):
    """Works out each cell's entry once for each way that the cells which decide it are mined."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._clue = build(rules.mechanics.clue)
        self._entries: dict[Cell, _Remembered] = {}
        self._lock = Lock()

    def column(self, cell: Cell, layouts: Iterable[int]) -> bytes:
        grid = self._rules.grid
        around = grid.neighbors[cell] if self._opens else ()
        bits, read = bits_of(grid), self._clue.reach(grid, cell) or ()
        reach = {other: bits[other] for other in (cell, *read, *around)}
        with self._lock:
            if cell not in self._entries:
                self._entries[cell] = _Remembered(partial(self._work_out, cell, reach))
            patterns = map(sum(reach.values()).__and__, layouts)
            return bytes(map(self._entries[cell].__getitem__, patterns))

    def _work_out(self, cell: Cell, reach: dict[Cell, int], pattern: int) -> int:
        if pattern & reach[cell]:
            return MINE
        for other, bit in reach.items():
            self._board.set_mine(other, bool(pattern & bit))
        return self._entry(self._clue, cell)


_patterns = lru_cache(maxsize=4)(_Patterns)
