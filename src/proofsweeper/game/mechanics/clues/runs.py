"""Clues about the runs of mines round a cell."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Finding
from proofsweeper.game.grid import Grid
from proofsweeper.game.mechanics.base import Formula, in_order
from proofsweeper.game.patterns import Patterns
from proofsweeper.game.steps import RING
from proofsweeper.game.visible import BoardRules, Clue
from proofsweeper.text import counted, listed


class ByRuns(Formula):
    """A clue about the runs of mines in the ring of eight cells round a cell."""

    needs = "squares"
    reads_neighbors = False

    @staticmethod
    def describe(runs: list[int]) -> str:
        raise NotImplementedError

    def labels(self, rules: BoardRules) -> Iterable[object]:
        return in_order(_ring_patterns(self.describe, tuple(range(len(RING)))))

    @classmethod
    def reach(cls, grid: Grid, cell: Cell) -> Collection[Cell] | None:
        return grid.touching[cell]

    def encode(self, board: Board, r: int, c: int) -> object:
        ring = (board.step(r, c, *step) for step in RING)
        return self.describe(runs_in([bool(cell and board.squares[cell].is_mine) for cell in ring]))

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        ring = [clue.rules.grid.step(clue.cell, *step) for step in RING]
        places = tuple(at for at, cell in enumerate(ring) if cell)
        allowed = _ring_patterns(self.describe, places).get(clue.label, 0)
        return [Patterns.table(list(filter(None, ring)), allowed)]


class Wall(ByRuns, built_in="wall"):
    """Going round a cell, each digit is the length of one run of mines, the shortest first.

    So 12 means a lone mine and two in a row. Runs are kept apart by safe cells or by the edge.
    """

    drawn_as = "digits"
    tips = "Four digits leave room only for every second cell. The digits add up to the mines."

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

    tips = "Round a 1, any two mines are joined one way or the other. Round a 4, mines alternate."

    def meaning(self, label: str) -> str:
        if label == "0":
            return "it touches no mine"
        return f"the mines round it lie in exactly {counted(int(label), 'unbroken run')}"

    @staticmethod
    def describe(runs: list[int]) -> str:
        return str(len(runs))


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
