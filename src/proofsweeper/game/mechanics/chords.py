"""What a chord gives away. The board shows which cells it opened, but not which click opened them.

So the chord is played again with every answer to "is this cell a zero?", and the sets of answers
that open just the same cells make up the constraint.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from proofsweeper.game.board import Square
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding
from proofsweeper.game.grid import Links
from proofsweeper.game.mechanics.base import CHORD_GAP, RevealStrategy
from proofsweeper.game.moves import Step
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.visible import VisibleBoard

MOST_RUNS = 2000

Zeros = dict[Cell, bool]
"""For some open cells, whether each is a zero."""


class _Overshot(Exception):
    """These answers would have opened a cell that stayed closed."""


class _Rerun:
    """A board for one run. It repeats the answers given, and then says that no cell is a zero."""

    def __init__(self, sight: VisibleBoard, spread: set[Cell], zeros: Zeros) -> None:
        self._sight, self._spread, self.zeros = sight, spread, zeros
        self.around = sight.rules.grid.neighbors
        self.squares: dict[Cell, Square] = defaultdict(Square)
        self.untried: list[Zeros] = []

    @property
    def side_neighbors(self) -> Links:
        return self._sight.rules.grid.side_neighbors

    def cell(self, r: int, c: int) -> Cell:
        return Cell(r, c)

    def is_vacant(self, cell: Cell) -> bool:
        """It is asked only about the neighbours of zeros, which hold no mine."""
        if not self._sight.could_open(cell):
            return False
        if cell not in self._spread:
            raise _Overshot
        return not self.squares[cell].is_revealed

    def is_zero(self, cell: Cell) -> bool:
        mines = {self._sight.known.get(other) for other in self.around[cell]}
        if True in mines or None not in mines:
            return True not in mines
        if cell not in self.zeros:
            self.untried.append(self.zeros | {cell: True})
            self.zeros[cell] = False
        return self.zeros[cell]


def chord_findings(reveal: RevealStrategy, sight: VisibleBoard, step: Step) -> Iterator[Finding]:
    if not (ways := _ways_to_spread(reveal, sight, step)):
        yield CHORD_GAP
        return
    around = sight.rules.grid.neighbors
    agreed = {c: zero for c, zero in ways[0].items() if all(way.get(c) is zero for way in ways)}
    for cell, zero in agreed.items():
        yield Constraint.exactly(around[cell], 0) if zero else Constraint.at_least(around[cell], 1)

    disputed = {cell for way in ways for cell in way} - agreed.keys()
    patterns = Patterns((other for cell in disputed for other in around[cell]), sight.known)
    if len(patterns.cells) > MOST_CELLS:
        yield CHORD_GAP
    elif disputed:
        where_zero = {cell: patterns.by_count(around[cell])[0] for cell in disputed}
        allowed = 0
        for way in ways:
            fitting = patterns.every
            for cell in disputed.intersection(way):
                fitting &= where_zero[cell] if way[cell] else ~where_zero[cell]
            allowed |= fitting
        yield patterns.constraint(allowed)


def _ways_to_spread(reveal: RevealStrategy, sight: VisibleBoard, step: Step) -> list[Zeros] | None:
    """Every set of answers that opens what the chord opened. None if there are too many to try."""
    spread, ways = set(step.spread), []
    untried: list[Zeros] = [{}]
    for _ in range(MOST_RUNS):
        board = _Rerun(sight, spread, untried.pop())
        with suppress(_Overshot):
            opened = []
            for click in step.clicks:
                if not board.squares[click].is_revealed:
                    opened += reveal.reveal(board, *click)  # type: ignore[arg-type]
            if len(opened) == len(spread):
                ways.append(board.zeros)
        untried += board.untried
        if not untried:
            return ways
    return None
