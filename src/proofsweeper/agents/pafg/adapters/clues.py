"""Adapters for labels that are no plain counts."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from collections.abc import Iterable
from functools import lru_cache

from proofsweeper.agents.pafg.adapters.turns import Classic
from proofsweeper.agents.pafg.hooks import Counts
from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.steps import CORNERS
from proofsweeper.game.view import View


class Parity(Classic):
    """A letter allows every other count, from 1 or from 2."""

    mechanics = {"clue": "parity"}

    def counts(self, view: View, cell: Cell) -> Counts:
        label = view.labels[cell]
        return range(1 if label == "O" else 2, len(view.neighbors(cell)) + 1, 2) if label else 0


class Noisy(Classic):
    """A number is right eight times in ten. A true zero would have opened its neighbours."""

    mechanics = {"clue": "noisy-count"}

    def counts(self, view: View, cell: Cell) -> Counts:
        shown = int(view.labels[cell])
        chances = {shown - 1: 0.1, shown: 0.8, shown + 1: 0.1}
        return {mines: chance for mines, chance in chances.items() if mines > 0}


class Liar(Classic):
    """The count is one more or one less than the label."""

    mechanics = {"reveal": "single", "clue": "liar"}

    def counts(self, view: View, cell: Cell) -> Counts:
        shown = int(view.labels[cell])
        return {0: 1.0, 2: 0.5} if shown == 1 else {abs(shown - 1), shown + 1}


class Folded(Classic):
    """The count is one more than the label, but a 1 may also be no mine."""

    mechanics = {"reveal": "side-ripple", "clue": "folded"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return (0, 2) if view.labels[cell] == "1" else int(view.labels[cell]) + 1


class Multiple(Classic):
    """Allows each count that some numbers of dark and light mines give, beside the known ones."""

    mechanics = {"reveal": "single", "clue": "multiple"}

    def label(self, dark: int, light: int) -> int:
        return 2 * dark + light

    def counts(self, view: View, cell: Cell) -> Counts:
        def possible(dark: bool) -> range:
            states = [self.known.get(c) for c in view.neighbors(cell) if is_dark(c) == dark]
            return range(states.count(True), len(states) - states.count(False) + 1)

        shown = int(view.labels[cell])
        return {d + n for d in possible(True) for n in possible(False) if self.label(d, n) == shown}


class Negation(Multiple):
    """The same, for the difference."""

    mechanics = {"reveal": "single", "clue": "negation"}

    def label(self, dark: int, light: int) -> int:
        return abs(dark - light)


class Wall(Classic):
    """The digits add up to the count."""

    mechanics = {"reveal": "single", "clue": "wall"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return sum(map(int, view.labels[cell]))


class Partition(Classic):
    """Each run takes a mine, and of several runs each takes a gap too."""

    mechanics = {"reveal": "single", "clue": "partition"}

    def counts(self, view: View, cell: Cell) -> Counts:
        runs = int(view.labels[cell])
        return range(runs, 9 if runs == 1 else 9 - runs) if runs else 0


class Eyesight(Classic):
    """A cell that sees few others cannot have many safe cells at its sides."""

    mechanics = {"reveal": "single", "clue": "eyesight"}

    def neighbors(self, view: View, cell: Cell) -> Iterable[tuple[int, int]]:
        return [c for c in view.neighbors(cell) if c.row == cell.row or c.col == cell.col]

    def counts(self, view: View, cell: Cell) -> Counts:
        sides, others = len(list(self.neighbors(view, cell))), int(view.labels[cell]) - 1
        return range(max(0, sides - others), sides) if others else sides


class SidesLessCorners(Classic):
    """The count is the label without its sign, plus some pairs that cancel out."""

    mechanics = {"clue": "sides-less-corners", "placement": "light-blocks"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return range(abs(int(view.labels[cell])), 9, 2)


class AboveLessBelow(SidesLessCorners):
    """The same holds of the six cells above and below."""

    mechanics = {"clue": "above-less-below", "placement": "no-empty-yards"}

    def neighbors(self, view: View, cell: Cell) -> list[Cell]:
        return [other for other in view.neighbors(cell) if other.row != cell.row]


class OddBlocks(Classic):
    """A mine at a side is in two blocks, so the label is odd just when the corners' count is."""

    mechanics = {"clue": "odd-blocks", "placement": "one-in-three"}

    def neighbors(self, view: View, cell: Cell) -> list[Cell]:
        return view.rules.grid.placed(cell, CORNERS)

    def counts(self, view: View, cell: Cell) -> Counts:
        return range(int(view.labels[cell]) % 2, 5, 2)


class Ranked(Classic):
    """Keeps the counts that each open cell may have, and drops those that no nearby rank allows."""

    mechanics = {"clue": "ranked"}

    def __init__(self) -> None:
        self._options: dict[Cell, frozenset[int]] = {}
        self._narrowed = (0, 0)

    def counts(self, view: View, cell: Cell) -> Counts:
        if self._narrowed != (state := (len(view.labels), len(self.known))):
            self._narrowed = state
            self._narrow(view)
        return self._options[cell]

    def _narrow(self, view: View) -> None:
        options, changed = self._options, set()
        for cell in view.labels.keys() - view.exploded:
            if len(options.get(cell, ())) == 1:
                continue
            around = [self.known.get(other) for other in view.neighbors(cell)]
            # A true zero would have opened its neighbours.
            rim = any(map(view.can_reveal, view.neighbors(cell)))
            fit = frozenset(
                range(max(rim, around.count(True)), len(around) - around.count(False) + 1)
            )
            if (kept := fit & options.get(cell, fit)) != options.get(cell):
                options[cell] = kept
                changed.add(cell)
        while changed:
            nearby = {c for cell in changed for c in (cell, *view.neighbors(cell)) if c in options}
            changed = set()
            for cell in sorted(nearby):
                cells = [cell, *filter(options.__contains__, view.neighbors(cell))]
                fitting = _fitting(int(view.labels[cell]), *map(options.get, cells))
                for other, kept in zip(cells, fitting, strict=True):
                    if kept != options[other]:
                        options[other] = kept
                        changed.add(other)


@lru_cache(maxsize=1 << 14)
def _fitting(rank: int, own: frozenset[int], *peers: frozenset[int]) -> list[frozenset[int]]:
    """Of the counts that a cell and each open neighbour may have, those that can give its rank."""
    if not peers:
        return [own & {rank}]

    def possible(own: frozenset[int], *peers: frozenset[int]) -> bool:
        for count in own:
            lower = {0}  # Each is a set of counts below `count`, as bits.
            for peer in peers:
                lower = {bits | (n < count) << n for bits in lower for n in peer}
            if any(bits.bit_count() == rank - 1 for bits in lower):
                return True
        return False

    every = (own, *peers)
    return [
        frozenset(n for n in counts if possible(*every[:i], frozenset([n]), *every[i + 1 :]))
        if len(counts) > 1
        else counts
        for i, counts in enumerate(every)
    ]
