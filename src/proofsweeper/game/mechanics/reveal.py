"""What a click on a safe cell opens.

Reveals spread from zeros: cells with no mine for a neighbour. A clue may show 0 elsewhere, so what
players are told does not use the word, unless it assumes the usual clue.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import ClassVar

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics.base import CHORD_GAP, RevealStrategy
from proofsweeper.game.mechanics.chords import chord_findings
from proofsweeper.game.moves import Step
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.visible import VisibleBoard


class ByZeros(RevealStrategy):
    """A reveal that asks the board for nothing hidden but `is_zero`."""

    def chord_constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return chord_findings(self, sight, step) if self.built_in else [CHORD_GAP]


class Cascade(ByZeros, built_in="cascade"):
    """A cell with no mine for a neighbour opens them all, and so on, as far as that goes."""

    tells = "an opening stops at just those cells that have a mine for a neighbour"
    assumes = ("clue", "mine_behavior", "shape")
    tips = "Numbers ring an opening, unless a flag is in its way. Work from its corners inwards."
    follows_every_zero = True

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        return flood(board, board.cell(r, c))

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return flood_findings(sight, step, lambda cell: True)


class Single(ByZeros, built_in="single"):
    """A click opens just one cell, and never spreads to others."""

    assumes = ("clue",)
    tips = "Every neighbour of a zero is safe. Chord on it to open them all."
    spreads = False

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        board.squares[Cell(r, c)].is_revealed = True
        return [Cell(r, c)]

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return ()


class Ripple(ByZeros, built_in="ripple"):
    """A cell with no mine for a neighbour opens them all, ring after ring.
    The first ring in which any cell has a mine for a neighbour is the last, in every direction.
    A ripple never spreads through flags or through cells that were opened earlier.
    """

    tells = "a ripple stops at the first ring in which a cell has a mine for a neighbour"
    assumes: ClassVar[Collection[str]] = ("clue",)
    tips = (
        "A ripple leaves zeros on its rim. Their closed neighbours are all safe: "
        "use those up before you think of guessing."
    )
    by_sides: ClassVar[bool] = False
    """Whether it spreads only to the neighbours that share a side."""

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        opened, paths = [], board.side_neighbors if self.by_sides else board.around
        for ring in rings(Cell(r, c), paths.__getitem__, board.is_vacant):
            for cell in ring:
                board.squares[cell].is_revealed = True
            opened += ring
            if not all(map(board.is_zero, ring)):
                break
        return opened

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        grid, spread = sight.rules.grid, set(step.spread)
        around = grid.neighbors
        paths = (grid.side_neighbors if self.by_sides else around).__getitem__
        *_, last = rings(step.clicks[0], paths, spread.__contains__)
        for cell in sorted(spread.difference(last)):
            yield Constraint.exactly(around[cell], 0)
        beyond = sorted({other for cell in last for other in around[cell]} - spread)
        if any(sight.could_open(o) for cell in last for o in paths(cell) if o not in spread):
            yield Constraint.at_least(beyond, 1)


class SideRipple(Ripple, built_in="side-ripple"):
    """A cell with no mine for a neighbour opens those that share its sides, ring after ring.
    The first ring in which any cell has a mine for a neighbour is the last, in every direction.
    """

    found = True
    assumes = ("neighborhood", "shape")
    tips = (
        "An opening spreads as a diamond. Inside its last ring, no cell has a mine for a neighbour."
    )
    by_sides = True


class Checkerboard(ByZeros, built_in="checkerboard"):
    """A cell with no mine for a neighbour opens them all, but only if it has the same colour of
    a chessboard as the cell that was clicked.
    """

    needs = "squares"
    tells = "on the clicked colour, an opening stops at just the cells with a mine for a neighbour"
    assumes = ("clue",)
    tips = "Zeros of the other colour stay on the rim, and their closed neighbours are safe."
    chequered = True

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        return flood(board, board.cell(r, c), lambda cell: sum(cell) % 2 == (r + c) % 2)

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return flood_findings(sight, step, lambda cell: sum(cell) % 2 == sum(step.clicks[0]) % 2)


def rings(
    click: Cell, paths: Callable[[Cell], Iterable[Cell]], enters: Callable[[Cell], bool]
) -> Iterator[list[Cell]]:
    """The click, then its neighbours, then theirs, going only through cells that it `enters`."""
    ring, seen = [click], {click}
    while ring:
        yield ring
        ring = sorted(filter(enters, {other for cell in ring for other in paths(cell)} - seen))
        seen.update(ring)


def flood(
    board: Board, click: Cell, may_spread: Callable[[Cell], bool] | None = None
) -> list[Cell]:
    """Open the click, and the neighbours of each zero that opens and `may_spread`."""
    board.squares[click].is_revealed = True
    opened = [click]
    for cell in opened:
        if (not may_spread or may_spread(cell)) and board.is_zero(cell):
            for other in filter(board.is_vacant, board.around[cell]):
                board.squares[other].is_revealed = True
                opened.append(other)
    return opened


def flood_findings(
    sight: VisibleBoard, step: Step, may_spread: Callable[[Cell], bool]
) -> Iterator[Finding]:
    """A cell that could have spread and did not is no zero, and zeros link up all that opened."""
    around, spread = sight.rules.grid.neighbors, set(step.spread)
    enclosed = []
    for cell in filter(may_spread, step.spread):
        if any(other not in spread and sight.could_open(other) for other in around[cell]):
            yield Constraint.at_least(around[cell], 1)
        else:
            enclosed.append(cell)

    # Only flags hide whether an enclosed cell is a zero. Run the flood on every way to fill them.
    patterns = Patterns((other for cell in enclosed for other in around[cell]), sight.known)
    if len(patterns.cells) > MOST_CELLS:
        yield Gap("how a reveal spread among many unproved flags")
    elif patterns.cells:
        zero = {cell: patterns.by_count(around[cell])[0] for cell in enclosed}
        reached = dict.fromkeys(spread, 0) | {step.clicks[0]: patterns.every}
        queue = [step.clicks[0]]
        for cell in queue:
            passing = reached[cell] & zero.get(cell, 0)
            for other in spread.intersection(around[cell]):
                if passing & ~reached[other]:
                    reached[other] |= passing
                    queue.append(other)
        allowed = patterns.every
        for where in reached.values():
            allowed &= where
        yield patterns.constraint(allowed)
