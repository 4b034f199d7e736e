"""All that follows from taking one constraint at a time, kept up to date as facts arrive.

For plain numbers these are the two single-number rules, applied to a fixed point.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint


class Fact(NamedTuple):
    """A constraint, and what the player saw to learn it."""

    constraint: Constraint
    cell: Cell | None
    """The open cell that it was read from, if there is one."""
    source: str
    """What was seen, in words. `{}` stands for the cell."""

    def __str__(self) -> str:
        return self.source.replace("{}", str(self.cell), 1)


class Closure:
    def __init__(self) -> None:
        self.known: dict[Cell, bool] = {}
        """Open cells and deduced ones: true for a mine."""
        self.safe: set[Cell] = set()
        self.mines: set[Cell] = set()
        """The deduced cells that are still closed."""
        self.rank: dict[Cell, int] = {}
        """The order of deduction. Each cell follows from one fact and cells of lower rank."""
        self.facts: list[Fact] = []
        self.open_ends: dict[int, Constraint] = {}
        """What is left of each fact that still says something, by its index in `facts`."""
        self.clash = False
        self._watchers: dict[Cell, list[int]] = defaultdict(list)
        self._pending: dict[int, None] = {}
        self._index: dict[Cell, list[Fact]] = defaultdict(list)
        self._indexed = 0

    def open(self, cells: Iterable[Cell], mine: bool) -> None:
        """Take in cells that the player now sees."""
        for cell in cells:
            if cell in self.known:
                self.clash |= self.known[cell] != mine
                (self.mines if mine else self.safe).discard(cell)
            else:
                self._learn(cell, mine)

    def add(self, fact: Fact) -> None:
        rest = fact.constraint.given(self.known)
        index = len(self.facts)
        self.facts.append(fact)
        if self._examine(index, rest):
            for cell in rest.cells:
                self._watchers[cell].append(index)

    def settle(self) -> None:
        """Run to the fixed point."""
        while self._pending:
            index, _ = self._pending.popitem()
            if index in self.open_ends:
                self._examine(index, self.open_ends.pop(index).given(self.known))

    def facts_on(self, cell: Cell) -> list[Fact]:
        """The facts that a cell is in. Only reasons need them, so the index is built late."""
        for fact in self.facts[self._indexed :]:
            for member in fact.constraint.cells:
                self._index[member].append(fact)
        self._indexed = len(self.facts)
        return self._index[cell]

    def _learn(self, cell: Cell, mine: bool) -> None:
        self.known[cell] = mine
        if cell in self._watchers:
            self._pending.update(dict.fromkeys(self._watchers.pop(cell)))

    def _examine(self, index: int, rest: Constraint) -> bool:
        """Learn what a constraint forces. Returns whether it has more to say."""
        forced = forced_by(rest)
        if forced is None:
            self.clash = True
            return False
        for cell, mine in forced.items():
            self.rank[cell] = len(self.rank)
            (self.mines if mine else self.safe).add(cell)
            self._learn(cell, mine)
        if len(forced) == len(rest.cells):
            return False
        self.open_ends[index] = rest.given(forced) if forced else rest
        return True


def forced_by(constraint: Constraint) -> Mapping[Cell, bool] | None:
    """The cells that a trimmed constraint settles by itself, or None if it cannot hold."""
    cells, allowed, _, strides = constraint
    if not strides:
        if allowed in (1, 1 << len(cells)):
            return dict.fromkeys(cells, allowed > 1)
        return {} if allowed else None

    finishing = [allowed]  # The partial sums from which the cells after each one can succeed.
    for stride in reversed(strides):
        finishing.append(finishing[-1] | finishing[-1] >> stride)
    if not finishing.pop() & 1:
        return None
    forced, sums = {}, 1
    for cell, stride in zip(cells, strides, strict=True):
        good, raised = finishing.pop(), sums << stride
        if not (sums & good and raised & good):
            forced[cell] = bool(raised & good)
        sums |= raised
    return forced
