"""Playing a known layout by proof alone, easiest deduction first."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import filterfalse
from typing import ClassVar

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact, Origin, Source
from proofsweeper.game.evidence.closure import Closure
from proofsweeper.game.evidence.gathering import NO_TOTAL, Evidence
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.forced import forced_cells
from proofsweeper.reasoning.prove.levels import HARDEST
from proofsweeper.reasoning.prove.prover import Prover


def to_the_end(rules: Rules) -> Rules:
    """These rules, with nothing that ends a game of proved reveals before the board is clear."""
    return replace(rules, win=Rules.win, move_limit=None, mine_behavior=Rules.mine_behavior)


class Playthrough(ABC):
    """The one loop that checks, grades, repairs and thins out a board."""

    prover: Prover
    opens: ClassVar[bool] = True
    """Whether a cell that is proved safe goes on to show its clue."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.level = 1
        """The hardest deduction so far. None is made while an easier one would do."""

    def run(self, until: Cell | None = None, most: int | None = None) -> bool:
        """Whether proof clears the board, or else settles the cell `until`."""
        closure = self.prover.closure
        while not self.cleared and until not in closure.known:
            if self.stopped:
                return False
            if closure.safe and self.opens:
                self._open(closure.safe)
            elif self._flag():
                pass
            elif level := self.prover.step(most or self._most):
                self.level = max(self.level, level)
            else:
                return False
        return True

    @property
    @abstractmethod
    def cleared(self) -> bool: ...

    @property
    def stopped(self) -> bool:
        return False

    def _flag(self) -> bool:
        """Flag a proved mine, if that may bring a clue to light. Returns whether it did."""
        return False

    @abstractmethod
    def reveals(self) -> Iterable[Cell]:
        """The clicks so far, each proved in its turn."""

    def _open(self, safe: Set[Cell]) -> None:
        """Open one or more of these cells, and tell the closure what they show."""
        raise NotImplementedError


class GamePlaythrough(Playthrough):
    """On a real game, which suits any rules with static mines."""

    def __init__(self, rules: Rules, layout: Layout, seed: int, most: int = HARDEST) -> None:
        super().__init__(most)
        self.game = Game(rules, seed, layout)
        self.evidence = Evidence(self.game.view())
        cells = self.game.rules.grid.neighbors.keys()
        self.prover = Prover(self.evidence.closure, cells, len(layout.mines))

    @property
    def cleared(self) -> bool:
        return self.game.progress == 1

    @property
    def stopped(self) -> bool:
        return bool(self.game.outcome or self.game.view().broken)

    def reveal(self, cell: Cell) -> None:
        self._play(Move.reveal(cell))

    def _flag(self) -> bool:
        view = self.game.view()
        unflagged = self.prover.closure.mines - view.flags if view.flags_bind else ()
        if unflagged:
            self._play(Move.flag(min(unflagged)))
        return bool(unflagged)

    def _play(self, move: Move) -> None:
        self.game.apply(move)
        if not self.game.view().broken:
            self.evidence.advance(self.game.view())

    def reveals(self) -> Iterable[Cell]:
        return (step.move.cell for step in self.game.view().history if step.clicks)

    def _open(self, safe: Set[Cell]) -> None:
        self.reveal(min(safe))


class PaperPlaythrough(Playthrough):
    """On a position in which nothing more opens, so it needs no layout."""

    opens = False

    def __init__(self, view: View, most: int = HARDEST) -> None:
        super().__init__(most)
        self.evidence = Evidence(view)
        self.prover = Prover(self.evidence.closure, view.rules.grid.neighbors.keys(), view.total)

    @property
    def cleared(self) -> bool:
        return len(self.prover.closure.known) == self.evidence.view.rules.area

    @property
    def gaps(self) -> list[str]:
        """What is printed but is in no fact. A total that is not printed is no gap."""
        return [gap for gap in self.evidence.gaps if gap != NO_TOTAL]

    def has_one_solution(self) -> bool:
        """As `run`, for clues that some layout fits. With no limit on the level, in one step."""
        if self._most < HARDEST or self.cleared:
            return self.run()
        unknown = set(self.evidence.view.rules.grid.cells) - self.prover.closure.known.keys()
        forced = forced_cells(problem := Problem.left_by(self.evidence, {}))
        return forced is not None and len(forced.among(unknown, problem)) == len(unknown)

    def reveals(self) -> Iterable[Cell]:
        return sorted(self.prover.closure.safe, key=self.prover.closure.rank.__getitem__)


class CountPlaythrough(Playthrough):
    """On plain counts with no game, so that it is quick and the mines can be edited."""

    def __init__(self, rules: Rules, mines: Set[Cell], start: Cell, most: int = HARDEST) -> None:
        super().__init__(most)
        self._rules, self._around = rules, rules.grid.neighbors
        self.mines = mines
        self.opened = [start]
        self.reread()

    def reread(self, known_mines: Iterable[Cell] = (), settled: Set[Cell] = frozenset()) -> None:
        """Read the open cells afresh, but for the `settled` ones, which have no more to say."""
        self.closure = Closure()
        self.closure.open(known_mines, True)
        self.closure.open(self.opened, False)
        for fact in self._rules.conditions:
            self.closure.add(fact)
        self._read(cell for cell in self.opened if cell not in settled)
        self.prover = Prover(self.closure, self._around.keys(), len(self.mines))

    @property
    def cleared(self) -> bool:
        return len(self.opened) + len(self.mines) >= len(self._around)

    def reveals(self) -> Iterator[Cell]:
        """The opened cells that take a click, when zeros open their neighbours."""
        seen: set[Cell] = set()
        for click in self.opened:
            if click not in seen:
                yield click
                seen.add(click)
                spreading = [click]
                for cell in spreading:
                    if self.mines.isdisjoint(self._around[cell]):
                        spreading += [other for other in self._around[cell] if other not in seen]
                        seen.update(self._around[cell])

    def _open(self, safe: Set[Cell]) -> None:
        cells = sorted(safe)
        self.opened += cells
        self.closure.open(cells, False)
        self._read(cells)

    def _read(self, cells: Iterable[Cell]) -> None:
        closure, known = self.closure, self.closure.known
        for cell in cells:
            unknown = tuple(filterfalse(known.__contains__, self._around[cell]))
            if 0 < (mines := sum(map(self.mines.__contains__, unknown))) < len(unknown):
                closure.add(Fact(Constraint(unknown, 1 << mines), Origin(Source.LABEL, cell)))
            else:
                # Most numbers settle their cells at once, and making a fact of each is slow.
                for other in unknown:
                    closure.assume(other, mines > 0)
        closure.settle()
