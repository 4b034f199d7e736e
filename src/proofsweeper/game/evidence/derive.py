"""Working out what a plug-in's label means by running its own `encode` on a symbolic board.

That board has no layout. When `encode` reads something hidden, the run branches on each value
that it could have, and the branches that end in the label shown make up the constraint.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from math import prod
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.evidence.symbolic_board import (
    MOST_BRANCHES,
    Chance,
    Obstacle,
    Read,
    Run,
    Stop,
    SymbolicBoard,
    symbolic_copy,
)
from proofsweeper.game.mechanics.base import as_label
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.rules import Rules
from proofsweeper.game.visible import Clue, VisibleBoard

FIRST_RUNS = 32
"""If each of so many runs reads too much for all its branches to be run, no more are tried."""

_Leaf = tuple[dict[Read, int], str | None]
"""The values that one run was given, and its label. None if it crashed."""
_Meanings = Mapping[str, Constraint] | Obstacle
"""What each label would say on one cell."""


class _ClueRun(Run):
    """The clue notes what was asked, so that its label is explained again when that changes."""

    def __init__(
        self, clue: Clue, sight: VisibleBoard, values: dict[Read, int], sure: dict[Read, int]
    ) -> None:
        super().__init__(sight, values, sure)
        self._clue = clue

    def is_open(self, cell: Cell) -> bool:
        return self._clue.is_open(cell)

    def is_flagged(self, cell: Cell) -> bool:
        return self._clue.is_flagged(cell)


class _Derived(NamedTuple):
    """What a cell's labels were found to say, and all that this rested on."""

    meanings: _Meanings
    known: dict[Cell, bool | None]
    opened: dict[Cell, bool]
    flagged: dict[Cell, bool]

    @classmethod
    def of(cls, meanings: _Meanings, clue: Clue, reads: Iterable[Read]) -> "_Derived":
        grid, known = clue.rules.grid, clue.known
        cells = {cell: known.get(cell) for read in reads for cell in read.cells(grid)}
        unknown = [cell for cell, mine in cells.items() if mine is None]
        if meanings is Obstacle.READS:
            # Once some of these cells are open, there may be few enough branches.
            clue.asked_open.update(unknown)
        elif not isinstance(meanings, Obstacle):
            # Every way to fill them was run, so it is no news when they become known.
            cells = {cell: mine for cell, mine in cells.items() if mine is not None}
        return cls(
            meanings,
            cells,
            {cell: clue.is_open(cell) for cell in list(clue.asked_open)},
            {cell: clue.is_flagged(cell) for cell in list(clue.asked_flagged)},
        )

    def holds_for(self, clue: Clue) -> bool:
        return (
            list(map(clue.known.get, self.known)) == list(self.known.values())
            and all(clue.is_open(cell) == was for cell, was in self.opened.items())
            and all(clue.is_flagged(cell) == was for cell, was in self.flagged.items())
        )

    def __deepcopy__(self, memo: object) -> "_Derived":
        return self


class Deriver:
    """Explains the labels of one game. Once it meets randomness or state, it explains no more."""

    def __init__(
        self, rules: Rules, barred: Obstacle | None = None, derived: Mapping[Cell, _Derived] = {}
    ) -> None:
        self._rules, self._barred, self._derived = rules, barred, dict(derived)
        self._board = SymbolicBoard(rules)
        self._chance = chance = Chance()
        try:
            self._clue = symbolic_copy(rules, "clue", chance)
        except (Stop, Exception):
            self._barred = Obstacle.RANDOMNESS if chance.used else Obstacle.CRASH

    def __reduce__(self) -> tuple[object, ...]:
        return Deriver, (self._rules, self._barred, self._derived)

    def constraints(self, clue: Clue) -> list[Finding]:
        found = self.explain(clue)
        if isinstance(found, Obstacle):
            return [Gap(f"{self._rules.clue}'s labels: {found}")]
        return [found]

    def explain(self, clue: Clue) -> Constraint | Obstacle:
        if self._barred:
            return self._barred
        # Where mines move, every label is explained on every turn, and most cells are as they were.
        derived = self._derived.get(clue.cell)
        if not (derived and derived.holds_for(clue)):
            derived = self._derived[clue.cell] = self._derive(clue)
        meanings = derived.meanings
        found = meanings if isinstance(meanings, Obstacle) else meanings.get(clue.label)
        if found is None or found is Obstacle.STATE:
            self._barred = self._barred or Obstacle.STATE
        return self._barred or found or Obstacle.STATE

    def _derive(self, clue: Clue) -> _Derived:
        shared, sure, leaves = random.getstate(), dict[Read, int](), list[_Leaf]()
        meanings = self._run_branches(clue, sure, leaves) or _gather(clue, leaves)
        if self._chance.used or random.getstate() != shared:
            self._barred = Obstacle.RANDOMNESS
        return _Derived.of(meanings, clue, set(sure).union(*(values for values, _ in leaves)))

    def _run_branches(
        self, clue: Clue, sure: dict[Read, int], leaves: list[_Leaf]
    ) -> Obstacle | None:
        """Add a leaf for each branch, unless something is in the way."""
        board, sight = self._board, VisibleBoard(clue.rules, clue.known)
        untried: list[dict[Read, int]] = [{}]
        while untried:
            if len(leaves) == MOST_BRANCHES or (
                len(leaves) == FIRST_RUNS
                and all(_ways_to_answer(clue, values) > MOST_BRANCHES for values, _ in leaves)
            ):
                return Obstacle.READS
            run = board.run = _ClueRun(clue, sight, untried.pop(), sure)
            try:
                label = as_label(self._clue.encode(board, *clue.cell))
            except Stop as stop:
                label, run.obstacle = None, Obstacle(stop.args[0])
            except Exception:
                label = None
            leaves.append((run.values, label))
            if run.obstacle:
                return run.obstacle
            untried += run.untried
        return None


def _ways_to_answer(clue: Clue, reads: Collection[Read]) -> int:
    """A cell that is read by itself adds nothing to the values of a count."""
    grid, alone = clue.rules.grid, {read.cell for read in reads if not read.is_count}
    spoken_for = alone.union(clue.known)
    counts = (set(read.cells(grid)) - spoken_for for read in reads if read.is_count)
    return prod(1 + len(cells) for cells in counts) << len(alone)


def _gather(clue: Clue, leaves: list[_Leaf]) -> _Meanings:
    """For each label, the constraint that holds just on the branches that end in it."""
    grid, own_count = clue.rules.grid, Read(clue.cell, is_count=True)
    reads = {read for values, _ in leaves for read in values}
    allowed: dict[str | None, int] = defaultdict(int)
    constraint: Callable[[int], Constraint]
    if reads == {own_count}:
        constraint = partial(Constraint, clue.neighbors)
        for values, label in leaves:
            allowed[label] |= 1 << values[own_count]
    else:
        patterns = Patterns((cell for read in reads for cell in read.cells(grid)), clue.known)
        if len(patterns.cells) > MOST_CELLS:
            return Obstacle.READS
        constraint, every = patterns.constraint, patterns.every
        where = {read: patterns.by_count(read.cells(grid)) for read in reads}
        for values, label in leaves:
            matching = every
            for read, value in values.items():
                matching &= where[read][value]
            allowed[label] |= matching
    if allowed[None]:
        return Obstacle.CRASH
    return {
        label: constraint(bits) for label, bits in allowed.items() if label is not None and bits
    }
