"""What a click on a safe cell opens. Reveals spread by the true count, whatever the clues show."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics.base import CHORD_GAP, RevealStrategy
from proofsweeper.game.mechanics.chords import chord_findings
from proofsweeper.game.moves import Step
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.visible import VisibleBoard

Around = Mapping[Cell, tuple[Cell, ...]]


class ByZeros(RevealStrategy):
    """A reveal that asks the board for nothing hidden but `is_zero`."""

    def chord_constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return chord_findings(self, sight, step) if self.built_in else [CHORD_GAP]


class Cascade(ByZeros, built_in="cascade"):
    """A zero opens its neighbours, and those that are zeros open theirs, as far as that goes."""

    tells = "an opening spreads from zeros, and stops only at cells with a mine for a neighbour"
    tips = "An opening is always ringed by numbers. Work from its corners inwards."

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        return flood(board, board.cell(r, c))

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return flood_findings(sight, step, lambda cell: True)


class Single(ByZeros, built_in="single"):
    """A click opens one cell, even if it is a zero."""

    tips = "Every neighbour of a zero is safe. Chord on it to open them all."
    spreads = False

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        board.squares[Cell(r, c)].is_revealed = True
        return [Cell(r, c)]

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return ()


class Ripple(ByZeros, built_in="ripple"):
    """A zero opens the cells around it, ring after ring.

    Each ring opens whole, and the first ring that holds any number is the last, in every direction.
    A ripple never spreads through flags or through cells that were opened earlier.
    """

    tells = "a ripple passes only rings of zeros, and stops at a ring with a mine for a neighbour"
    tips = (
        "A ripple leaves zeros on its rim. Their closed neighbours are all safe: "
        "use those up before you think of guessing."
    )

    def paths(self, around: Around) -> Callable[[Cell], Iterable[Cell]]:
        """Which of its neighbours a zero opens."""
        return around.__getitem__

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        opened = []
        for ring in rings(Cell(r, c), self.paths(board.around), board.is_vacant):
            for cell in ring:
                board.squares[cell].is_revealed = True
            opened += ring
            if not all(map(board.is_zero, ring)):
                break
        return opened

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        around, spread = sight.rules.grid.neighbors, set(step.spread)
        paths = self.paths(around)
        *_, last = rings(step.clicks[0], paths, spread.__contains__)
        for cell in sorted(spread.difference(last)):
            yield Constraint.exactly(around[cell], 0)
        beyond = sorted({other for cell in last for other in around[cell]} - spread)
        if any(sight.could_open(o) for cell in last for o in paths(cell) if o not in spread):
            yield Constraint.at_least(beyond, 1)


class Checkerboard(ByZeros, built_in="checkerboard"):
    """Like a cascade, but only zeros on the clicked cell's colour of a chessboard spread."""

    tells = "on the clicked colour, an opening spreads from just those cells that are zeros"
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
