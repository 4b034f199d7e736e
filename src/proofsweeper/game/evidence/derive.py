"""Working out what a plug-in's label means by running its own `encode` on a symbolic board.

That board has no layout. When `encode` reads something hidden, the run branches on each value
that it could have, and the branches that end in the label shown make up the constraint.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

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

_Leaf = tuple[dict[Read, int], str | None]
"""The values that one run was given, and its label. None if it crashed."""


class _ClueRun(Run):
    """The clue notes what was asked, so that its label is explained again when that changes."""

    def __init__(self, clue: Clue, values: dict[Read, int], consulted: set[Cell]) -> None:
        super().__init__(VisibleBoard(clue.rules, clue.known), values)
        self._clue, self.consulted = clue, consulted

    def is_open(self, cell: Cell) -> bool:
        return self._clue.is_open(cell)

    def is_flagged(self, cell: Cell) -> bool:
        return self._clue.is_flagged(cell)

    def give_up(self, unknown: list[Cell]) -> NoReturn:
        # Once some of these cells are open, there may be few enough branches.
        self._clue.asked_open.update(unknown)
        super().give_up(unknown)


class _Derived(NamedTuple):
    """What a label was found to say, and all that this rested on."""

    result: Constraint | Obstacle
    known: dict[Cell, bool | None]
    opened: dict[Cell, bool]
    flagged: dict[Cell, bool]

    @classmethod
    def of(cls, result: Constraint | Obstacle, clue: Clue, consulted: set[Cell]) -> "_Derived":
        return cls(
            result,
            {cell: clue.known.get(cell) for cell in consulted},
            {cell: clue.is_open(cell) for cell in list(clue.asked_open)},
            {cell: clue.is_flagged(cell) for cell in list(clue.asked_flagged)},
        )

    def holds_for(self, clue: Clue) -> bool:
        return (
            list(map(clue.known.get, self.known)) == list(self.known.values())
            and all(clue.is_open(cell) == was for cell, was in self.opened.items())
            and all(clue.is_flagged(cell) == was for cell, was in self.flagged.items())
        )


class Deriver:
    """Explains the labels of one game. Once it meets randomness or state, it explains no more."""

    def __init__(self, rules: Rules, barred: Obstacle | None = None) -> None:
        self._rules, self._barred = rules, barred
        self._board = SymbolicBoard(rules)
        self._chance = chance = Chance()
        self._remembered: dict[tuple[Cell, str], _Derived] = {}
        try:
            self._clue = symbolic_copy(rules, "clue", chance)
        except (Stop, Exception):
            self._barred = Obstacle.RANDOMNESS if chance.used else Obstacle.CRASH

    def __reduce__(self) -> tuple[object, ...]:
        return Deriver, (self._rules, self._barred)

    def constraints(self, clue: Clue) -> list[Finding]:
        found = self.explain(clue)
        if isinstance(found, Obstacle):
            return [Gap(f"{self._rules.clue}'s labels: {found}")]
        return [found]

    def explain(self, clue: Clue) -> Constraint | Obstacle:
        if self._barred:
            return self._barred
        # Where mines move, every label is explained on every turn, and most are as they were.
        if (earlier := self._remembered.get((clue.cell, clue.label))) and earlier.holds_for(clue):
            return earlier.result
        shared, consulted = random.getstate(), set[Cell]()
        try:
            result = _gather(clue, list(self._leaves(self._board, clue, consulted)))
        except Stop as stop:
            result = Obstacle(stop.args[0])
        if self._chance.used or random.getstate() != shared:
            self._barred = Obstacle.RANDOMNESS
        elif result is Obstacle.STATE:
            self._barred = Obstacle.STATE
        self._remembered[clue.cell, clue.label] = _Derived.of(result, clue, consulted)
        return self._barred or result

    def _leaves(self, board: SymbolicBoard, clue: Clue, consulted: set[Cell]) -> Iterator[_Leaf]:
        untried: list[dict[Read, int]] = [{}]
        for _ in range(MOST_BRANCHES):
            run = board.run = _ClueRun(clue, untried.pop(), consulted)
            try:
                label = as_label(self._clue.encode(board, *clue.cell))
            except Exception:
                label = None
            if run.obstacle:
                raise Stop(run.obstacle)
            yield run.values, label
            untried += run.untried
            if not untried:
                return
        raise Stop(Obstacle.READS)


def _gather(clue: Clue, leaves: list[_Leaf]) -> Constraint | Obstacle:
    """The constraint that holds just on the branches that end in the label shown."""
    around, own_count = clue.rules.grid.neighbors, Read(clue.cell, is_count=True)
    reads = {read for values, _ in leaves for read in values}
    if reads == {own_count}:
        if any(label is None for _, label in leaves):
            return Obstacle.CRASH
        counts = [values[own_count] for values, label in leaves if label == clue.label]
        return Constraint.one_of(clue.neighbors, counts) if counts else Obstacle.STATE

    scope = [
        cell for read in reads for cell in (around[read.cell] if read.is_count else [read.cell])
    ]
    patterns = Patterns(scope, clue.known)
    if len(patterns.cells) > MOST_CELLS:
        return Obstacle.READS
    where = {r: patterns.by_count(around[r.cell] if r.is_count else [r.cell]) for r in reads}
    allowed = 0
    for values, label in leaves:
        if label in (clue.label, None):
            matching = patterns.every
            for read, value in values.items():
                matching &= where[read][value]
            if matching and label is None:
                return Obstacle.CRASH
            allowed |= matching
    return patterns.constraint(allowed) if allowed else Obstacle.STATE
