"""Working out what a plug-in's label means by running its own `encode` on a stand-in board.

The stand-in has no layout. When `encode` reads something hidden, the run branches on each value
that it could have, and the branches that end in the label shown make up the constraint.
"""

import inspect
import random
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, NoReturn

from proofsweeper.game.board import Outline
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.mechanics import plugins
from proofsweeper.game.mechanics.base import InfoStrategy, as_label
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.rules import Rules
from proofsweeper.game.sight import Clue

MOST_BRANCHES = 1024
MOST_READS = 20_000


class Obstacle(StrEnum):
    """Why a label could not be explained."""

    RANDOMNESS = "it uses randomness"
    STATE = "it keeps state or writes to the board"
    READS = "it reads too many hidden cells"
    CRASH = "it fails on the stand-in board"


class _Stop(BaseException):
    """Ends a derivation. No `except Exception` in a plug-in can swallow it."""


class _Read(NamedTuple):
    """A hidden value: whether a cell is a mine, or else how many of its neighbours are."""

    cell: Cell
    is_count: bool


_Leaf = tuple[dict[_Read, int], str | None]
"""The values that one run was given, and its label. None if it crashed."""


class Deriver:
    """Explains the labels of one clue class."""

    def __init__(self, kind: type[InfoStrategy]) -> None:
        self._name = kind.name
        self._board: _StandIn | None = None
        self._barred: Obstacle | None = None
        self._globals: dict[str, Any] = {}
        self._chance = chance = _Chance()
        try:
            # A second copy of the class, so that these runs cannot disturb a game's.
            if plugin := plugins.ORIGINS.get(kind):
                self._globals = plugins.execute(plugin, {"random": _NoRandom(chance)})
                kind = self._globals[kind.__name__]
            self._clue = kind(seed=chance)
            vars(self._clue).setdefault("_rng", chance)
            self._state = self._snapshot()
        except (_Stop, Exception):
            self._barred = Obstacle.RANDOMNESS if chance.used else Obstacle.CRASH

    def constraints(self, clue: Clue) -> list[Finding]:
        found = self.explain(clue)
        return [Gap(f"{self._name}'s labels: {found}")] if isinstance(found, Obstacle) else [found]

    def explain(self, clue: Clue) -> Constraint | Obstacle:
        if self._barred:
            return self._barred
        if not self._board or self._board.rules != clue.rules:
            self._board = _StandIn(clue.rules)
        shared = random.getstate()
        try:
            result = _gather(clue, list(self._leaves(self._board, clue)))
        except _Stop as stop:
            result = Obstacle(stop.args[0])
        if self._chance.used or random.getstate() != shared:
            self._barred = Obstacle.RANDOMNESS
        elif result is Obstacle.STATE or self._snapshot() != self._state:
            self._barred = Obstacle.STATE
        return self._barred or result

    def _leaves(self, board: "_StandIn", clue: Clue) -> Iterator[_Leaf]:
        untried: list[dict[_Read, int]] = [{}]
        for _ in range(MOST_BRANCHES):
            run = board.run = _Run(clue, untried.pop())
            try:
                label = as_label(self._clue.encode(board, *clue.cell))  # type: ignore[arg-type]
            except Exception:
                label = None
            yield run.values, label
            untried += run.untried
            if not untried:
                return
        raise _Stop(Obstacle.READS)

    def _snapshot(self) -> str:
        """Everything in which `encode` could leave something for its next call."""
        own = [kind for kind in type(self._clue).__mro__ if kind not in InfoStrategy.__mro__]
        spaces = [vars(self._clue), self._globals, *map(vars, own)]
        return repr([_contents(v) for s in spaces for k, v in s.items() if not k.startswith("__")])


deriver: Callable[[Any], Deriver] = cache(Deriver)
"""One for each class, as it remembers what has barred the way."""


def _contents(value: Any) -> object:
    if inspect.isfunction(value):
        closed_over = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__defaults__, vars(value), closed_over
    if inspect.ismodule(value) or isinstance(value, _Chance | _NoRandom):
        return None
    if isinstance(value, random.Random):
        return hash(value.getstate())
    return value, dict(getattr(value, "__dict__", {}))


def _gather(clue: Clue, leaves: list[_Leaf]) -> Constraint | Obstacle:
    """The constraint that holds just on the branches that end in the label shown."""
    around, own_count = clue.rules.grid.neighbors, _Read(clue.cell, is_count=True)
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


class _Run:
    """One call of `encode`. It repeats the `values` given, then takes each first option."""

    def __init__(self, clue: Clue, values: dict[_Read, int]) -> None:
        self.clue, self.values = clue, values
        self.untried: list[dict[_Read, int]] = []
        self._reads = 0
        self._branches = 1

    def read(self, read: _Read) -> int:
        self._reads += 1
        if self._reads > MOST_READS:
            raise _Stop(Obstacle.READS)
        if read in self.values:
            return self.values[read]
        clue = self.clue
        cells = clue.rules.grid.neighbors[read.cell] if read.is_count else (read.cell,)
        sure = sum(clue.known.get(cell, False) for cell in cells)
        unknown = [cell for cell in cells if cell not in clue.known]
        if not unknown:
            return sure
        self._branches *= len(unknown) + 1
        if self._branches > 4 * MOST_BRANCHES:
            # Once some of these cells are open, there may be few enough branches.
            clue.asked_open.update(unknown, (earlier.cell for earlier in self.values))
            raise _Stop(Obstacle.READS)
        options = [n for n in range(sure, sure + len(unknown) + 1) if self._fits(read, n)] or [sure]
        self.untried += [self.values | {read: value} for value in options[1:]]
        self.values[read] = options[0]
        return options[0]

    def _fits(self, read: _Read, value: int) -> bool:
        """Whether each count that was read can still come out of the cells that were."""
        values, known = self.values | {read: value}, self.clue.known
        for count in [other for other in values if other.is_count]:
            around = self.clue.rules.grid.neighbors[count.cell]
            mines = [known.get(cell, values.get(_Read(cell, False))) for cell in around]
            if not mines.count(1) <= values[count] <= len(mines) - mines.count(0):
                return False
        return True


class _StandIn(Outline):
    run: _Run

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.rules = rules
        self.squares = {cell: _Square(self, cell) for cell in self.cells}
        self.grid = [
            [self.squares[Cell(row, col)] for col in range(rules.width)]
            for row in range(rules.height)
        ]

    def _write(self, *_: object) -> NoReturn:
        raise _Stop(Obstacle.STATE)

    reveal_mine = move_mine = recompute_adjacency = _write

    def __setattr__(self, name: str, value: object) -> None:
        if name != "run" and "grid" in vars(self):
            self._write()
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> NoReturn:
        # A real board may carry what another mechanic has left on it.
        raise _Stop(Obstacle.STATE)


class _Square:
    _board: _StandIn
    _cell: Cell

    def __init__(self, board: _StandIn, cell: Cell) -> None:
        vars(self).update(_board=board, _cell=cell)

    @property
    def is_mine(self) -> bool:
        return bool(self._board.run.read(_Read(self._cell, is_count=False)))

    @property
    def adjacent_mines(self) -> int:
        return self._board.run.read(_Read(self._cell, is_count=True))

    @property
    def is_revealed(self) -> bool:
        return self._board.run.clue.is_open(self._cell)

    @property
    def is_flagged(self) -> bool:
        return self._board.run.clue.is_flagged(self._cell)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise _Stop(Obstacle.STATE)

    def __getattr__(self, name: str) -> NoReturn:
        raise _Stop(Obstacle.STATE)


class _Chance:
    """Stands in for the seed and for any generator. It may be stored, but any use is noticed."""

    used = False

    def _use(self, *_: object) -> NoReturn:
        self.used = True
        raise _Stop(Obstacle.RANDOMNESS)

    __getattr__ = __hash__ = __index__ = __str__ = __repr__ = __format__ = __eq__ = _use
    __add__ = __radd__ = __mul__ = __rmul__ = __mod__ = __xor__ = __rxor__ = __and__ = _use


class _NoRandom:
    """Stands in for the `random` module."""

    def __init__(self, chance: _Chance) -> None:
        self.Random = lambda seed=None: chance
        self._use = chance._use  # noqa: SLF001

    def __getattr__(self, name: str) -> Any:
        return self._use
