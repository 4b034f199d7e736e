"""Working out what a plug-in's reveal or win condition gives away, as `derive` does for a clue.

Its own code is run on a symbolic board, once for each value of each hidden thing that it reads.
Every branch that ends otherwise than the real turn did is ruled out.
"""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.evidence.symbolic_board import (
    Chance,
    Obstacle,
    Read,
    Run,
    Stop,
    SymbolicBoard,
    symbolic_copy,
)
from proofsweeper.game.mechanics.base import Event
from proofsweeper.game.moves import CHORD, FLAG, UNFLAG, Step
from proofsweeper.game.patterns import MOST_CELLS, Patterns
from proofsweeper.game.rules import Rules
from proofsweeper.game.visible import VisibleBoard

MOST_RUNS = 256
"""For one turn."""
MOST_READS = 500_000
"""For one game."""
SMALL_TABLE = 10
"""Over more cells than this, a constraint for each branch is cheaper than one table."""

_Branch = dict[Read, int]


class _Differs(BaseException):
    """This branch has done something that the real turn did not."""


class _TurnRun(Run):
    """`counts` are those that labels show. Without `may_open`, the run may change nothing."""

    def __init__(
        self,
        sight: VisibleBoard,
        values: _Branch,
        counts: Mapping[Cell, str],
        may_open: Callable[[Cell], bool] | None,
    ) -> None:
        super().__init__(sight, values)
        self._counts, self._may_open = counts, may_open
        self.opened: set[Cell] = set()
        self.flags = set(sight.flags)
        self.differs = False

    def read(self, read: Read) -> int:
        """What this turn's labels show plainly is not known yet, and would cost many branches."""
        counts, cell = self._counts, read.cell
        if read.is_count and counts.get(cell, "").isdecimal():
            return int(counts[cell])
        if not read.is_count and "0" in map(counts.get, self.sight.rules.grid.seen_from[cell]):
            return 0
        return super().read(read)

    def is_open(self, cell: Cell) -> bool:
        self.reads += 1
        return cell in self.sight.labels or cell in self.opened

    def is_flagged(self, cell: Cell) -> bool:
        return cell in self.flags

    def write(self, cell: Cell, name: str, value: object) -> None:
        if self._may_open and name == "is_flagged":
            (self.flags.add if value else self.flags.discard)(cell)
        elif not (self._may_open and name == "is_revealed") or (self.is_open(cell) and not value):
            self.stop(Obstacle.STATE)
        elif value and not self.is_open(cell):
            self.opened.add(cell)
            if not self._may_open(cell):
                self.differs = True
                raise _Differs


class _PublicGame:
    """What a win condition is handed as `game`."""

    def __init__(self, run: Run, progress: float) -> None:
        self._run, self.progress = run, progress

    def __getattr__(self, name: str) -> NoReturn:
        self._run.stop(Obstacle.PLAYER)


class TurnDeriver:
    """Explains one mechanic's part in the turns of one game, until it first cannot."""

    def __init__(
        self, rules: Rules, family: str, barred: Obstacle | None = None, reads: int = 0
    ) -> None:
        self._rules, self._family, self._barred, self._reads = rules, family, barred, reads
        self._board, self._chance = SymbolicBoard(rules), Chance()
        self._alone = rules.mechanics.mine_behavior.is_idle
        """Whether no mine behaviour shares in what a turn changes."""
        try:
            self._mechanic = symbolic_copy(rules, family, self._chance)
        except (Stop, Exception):
            self._barred = Obstacle.RANDOMNESS if self._chance.used else Obstacle.CRASH

    def __reduce__(self) -> tuple[object, ...]:
        return TurnDeriver, (self._rules, self._family, self._barred, self._reads)

    def about_spread(self, sight: VisibleBoard, step: Step) -> list[Finding]:
        """`sight` is the board before the clicks."""
        expected = set(step.opened if self._alone else step.spread)
        clicked = sight.rules.grid.neighbors[step.move.cell] if step.move.action is CHORD else ()
        hits = {cell for cell in clicked if cell in step.exploded and sight.could_open(cell)}
        expected |= hits

        def goes_as_it_did(run: _TurnRun) -> bool:
            run.opened |= hits
            for click in step.clicks:
                if not run.is_open(click):
                    self._mechanic.reveal(self._board, *click)
            flags = run.flags - run.opened - sight.labels.keys()
            if not self._alone and flags != sight.flags - run.opened:
                run.stop(Obstacle.SHARED)
            return run.opened == expected and (flags == step.flags or not self._alone)

        def may_open(cell: Cell) -> bool:
            if cell in step.exploded and not self._alone:
                self._board.run.stop(Obstacle.SHARED)
            return cell in expected

        findings = self._explain(sight, {**sight.labels, **step.labels}, may_open, goes_as_it_did)
        unopened = [click for click in step.clicks if click not in expected]
        return [*findings, Constraint.exactly(unopened, 0)] if unopened else findings

    def about_going_on(self, sight: VisibleBoard, step: Step, edited: bool) -> list[Finding]:
        """`sight` is the board after the turn, which plug-ins may have `edited`."""
        hits = [cell for cell in step.clicks if cell in step.exploded]
        if not self._alone and (edited or len(step.opened) != len(step.spread) + len(hits)):
            # It was asked before the mines acted too, about a board that nobody saw.
            self._barred = self._barred or Obstacle.SHARED
        safe_cells = self._rules.area - self._rules.mines
        progress = (len(sight.labels) - len(sight.exploded)) / safe_cells if safe_cells else 1.0
        action = step.move.action

        def goes_on(run: _TurnRun) -> bool:
            event: Event = {
                "action": str(action) if action in (FLAG, UNFLAG) else "reveal",
                "coords": (hits or step.clicks or (step.move.cell,))[0],
                "hit_mine": bool(hits),
                "newly_revealed": [*step.spread, *hits],
            }
            return self._mechanic.evaluate(self._board, _PublicGame(run, progress), event) is None

        return self._explain(sight, sight.labels, None, goes_on)

    def _explain(
        self,
        sight: VisibleBoard,
        labels: Mapping[Cell, str],
        may_open: Callable[[Cell], bool] | None,
        matches: Callable[[_TurnRun], bool],
    ) -> list[Finding]:
        if not self._barred:
            counts = labels if self._rules.mechanics.clue.is_count else {}
            shared = random.getstate()
            try:
                wrong = self._wrong_branches(
                    sight, lambda values: _TurnRun(sight, values, counts, may_open), matches
                )
                findings = _ruling_out(wrong, sight)
            except Stop as stop:
                self._barred = Obstacle(stop.args[0])
            if self._chance.used or random.getstate() != shared:
                self._barred = Obstacle.RANDOMNESS
        if self._barred:
            return [Gap(f"what {getattr(self._rules, self._family)} gives away: {self._barred}")]
        return findings

    def _wrong_branches(
        self,
        sight: VisibleBoard,
        start: Callable[[_Branch], _TurnRun],
        matches: Callable[[_TurnRun], bool],
    ) -> list[_Branch]:
        mines_left = self._rules.mines - sum(sight.known.values())
        untried: list[_Branch] = [{}]
        state, wrong, runs = _state_of(self._mechanic), [], 0
        while untried:
            runs += 1
            if runs > MOST_RUNS or self._reads > MOST_READS:
                raise Stop(Obstacle.READS)
            run = self._board.run = start(untried.pop())
            try:
                same = matches(run)
            except _Differs:
                same = False
            except Exception:
                run.obstacle = run.obstacle or Obstacle.CRASH
            self._reads += run.reads
            if run.obstacle or _state_of(self._mechanic) != state:
                raise Stop(run.obstacle or Obstacle.STATE)
            if run.differs or not same:
                wrong.append(run.values)
            untried += [branch for branch in run.untried if _mines_in(branch) <= mines_left]
        if len(wrong) == runs:  # It did something that the board does not explain.
            raise Stop(Obstacle.STATE)
        return wrong


def _mines_in(branch: _Branch) -> int:
    return sum(value for read, value in branch.items() if not read.is_count)


def _state_of(mechanic: Any) -> str:
    """The plain data in a mechanic, its classes and its module, to tell whether a run kept any."""
    own = [kind for kind in type(mechanic).__mro__ if kind.__module__ == type(mechanic).__module__]
    functions = (value for kind in own for value in vars(kind).values())
    modules = [value.__globals__ for value in functions if hasattr(type(value), "__globals__")]
    values = (
        (name, value)
        for scope in (vars(mechanic), *map(vars, own), *modules[:1])
        for name, value in scope.items()
        if type(value) is not Chance and not (name.startswith("__") or callable(value))
    )
    return repr(list(values))


def _ruling_out(wrong: list[_Branch], sight: VisibleBoard) -> list[Finding]:
    around = sight.rules.grid.neighbors
    cells = {r: around[r.cell] if r.is_count else (r.cell,) for branch in wrong for r in branch}
    patterns = Patterns((cell for some in cells.values() for cell in some), sight.known)
    if len(patterns.cells) > SMALL_TABLE and not any(read.is_count for read in cells):
        return list(map(_not_just, wrong))
    if len(patterns.cells) > MOST_CELLS:
        raise Stop(Obstacle.READS)
    where = {read: patterns.by_count(some) for read, some in cells.items()}
    allowed = patterns.every
    for branch in wrong:
        allowed &= ~_all_of((where[read][value] for read, value in branch.items()), patterns)
    return [] if allowed == patterns.every else [patterns.constraint(allowed)]


def _all_of(sets: Iterable[int], patterns: Patterns) -> int:
    common = patterns.every
    for each in sets:
        common &= each
    return common


def _not_just(branch: _Branch) -> Constraint:
    """The cells are not all as this branch has them."""
    mines = sum(branch.values())
    # A mine on a cell that the branch has safe outweighs all those that it has mined.
    coefficients = tuple(1 if value else mines + 1 for value in branch.values())
    every_sum = (2 << sum(coefficients)) - 1
    return Constraint(tuple(read.cell for read in branch), every_sum ^ 1 << mines, (), coefficients)
