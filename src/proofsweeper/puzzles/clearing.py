"""Clearing a known layout by proof alone, and finding the level that this takes."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact, Origin, Source
from proofsweeper.game.evidence.closure import Closure
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.reasoning.prove.levels import HARDEST, Ladder


def to_the_end(rules: Rules) -> Rules:
    """These rules, with nothing that ends a game of proved reveals before the board is clear."""
    return replace(rules, win=Rules.win, move_limit=None, mine_behavior=Rules.mine_behavior)


class Clearing:
    """A real game, in which only proved cells are opened. It suits any rules with static mines."""

    def __init__(self, rules: Rules, layout: Layout, seed: int, most: int = HARDEST) -> None:
        self.game = Game(rules, seed, layout)
        self.evidence = Evidence(self.game.view())
        self.reveals: list[Cell] = []
        self.level = 1
        """The hardest deduction so far. None is made while an easier one would do."""
        self._most = most
        cells = rules.grid.neighbors.keys()
        self._ladder = Ladder(self.evidence.closure, cells, len(layout.mines))

    def run(self, until: Cell | None = None) -> bool:
        """Whether proof clears the board, or else shows that the cell `until` is safe."""
        closure = self.evidence.closure
        while not self.game.outcome and until not in closure.known:
            if self.game.view().broken:
                return False
            if closure.safe:
                self.reveal(min(closure.safe))
            elif level := self._ladder.step(self._most):
                self.level = max(self.level, level)
            else:
                return False
        return self.game.progress == 1 or until in closure.known

    def reveal(self, cell: Cell) -> None:
        self.game.apply(Move.reveal(cell))
        self.reveals.append(cell)
        if not self.game.view().broken:
            self.evidence.advance(self.game.view())


class CountClearing:
    """The same for plain counts, with no game, so that it is quick and the mines can be edited."""

    def __init__(self, rules: Rules, mines: Set[Cell], start: Cell, most: int = HARDEST) -> None:
        self._rules, self._most = rules, most
        self._around = rules.grid.neighbors
        self.mines = mines
        self.opened = [start]
        self.level = 1
        self.reread()

    def reread(self, known_mines: Iterable[Cell] = (), settled: Set[Cell] = frozenset()) -> None:
        """Read the open cells afresh, but for the `settled` ones, which have no more to say."""
        self.closure = Closure()
        self.closure.open(known_mines, True)
        self.closure.open(self.opened, False)
        for fact in self._rules.conditions:
            self.closure.add(fact)
        self._read(cell for cell in self.opened if cell not in settled)
        self._ladder = Ladder(self.closure, self._around.keys(), len(self.mines))

    def run(self) -> bool:
        """Whether proof clears the board."""
        closure, safe_cells = self.closure, self._rules.area - len(self.mines)
        while len(self.opened) < safe_cells:
            if cells := sorted(closure.safe):
                self.opened += cells
                closure.open(cells, False)
                self._read(cells)
            elif level := self._ladder.step(self._most):
                self.level = max(self.level, level)
            else:
                return False
        return True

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

    def _read(self, cells: Iterable[Cell]) -> None:
        closure, known = self.closure, self.closure.known.keys()
        for cell in cells:
            if not known >= set(around := self._around[cell]):
                count = sum(map(self.mines.__contains__, around))
                closure.add(Fact(Constraint(around, 1 << count), Origin(Source.LABEL, cell)))
        closure.settle()
