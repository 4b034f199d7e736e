"""A board with no layout, and a seed with no value, for finding out what a plug-in depends on."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple, NoReturn

from proofsweeper.game.board import Board, Outline, Square
from proofsweeper.game.cells import Cell
from proofsweeper.game.grid import Grid
from proofsweeper.game.plugins.source import execute
from proofsweeper.game.rules import Rules
from proofsweeper.game.visible import VisibleBoard

MOST_BRANCHES = 1024
MOST_READS = 20_000


class Obstacle(StrEnum):
    """Why a label or a turn could not be explained."""

    RANDOMNESS = "it uses randomness"
    STATE = "it keeps state or writes to the board"
    READS = "it reads too many hidden cells"
    CRASH = "it fails on a board with no layout"
    PLAYER = "it asks about the player"
    SHARED = "its part in a turn cannot be told from the mines'"


class Stop(BaseException):
    """Ends a derivation. A bare `except` can swallow it, so whoever raises it also keeps a note."""


class Read(NamedTuple):
    """A hidden value: whether a cell is a mine, or else how many of its neighbours are."""

    cell: Cell
    is_count: bool

    def cells(self, grid: Grid) -> tuple[Cell, ...]:
        """The cells whose mines it adds up."""
        return grid.neighbors[self.cell] if self.is_count else (self.cell,)


class Run:
    """One call of a plug-in. It repeats the `values` given, then takes each first option."""

    def __init__(
        self, sight: VisibleBoard, values: dict[Read, int], sure: dict[Read, int] | None = None
    ) -> None:
        self.sight, self.values = sight, values
        self.sure = {} if sure is None else sure
        """The reads that known cells answer. Runs on the same board may share them."""
        self.untried: list[dict[Read, int]] = []
        self.obstacle: Obstacle | None = None
        self.reads = 0
        self._branches = 1

    def is_open(self, cell: Cell) -> bool:
        return cell in self.sight.labels

    def is_flagged(self, cell: Cell) -> bool:
        return cell in self.sight.flags

    def write(self, cell: Cell, name: str, value: object) -> None:
        self.stop(Obstacle.STATE)

    def stop(self, obstacle: Obstacle) -> NoReturn:
        self.obstacle = obstacle
        raise Stop(obstacle)

    def read(self, read: Read) -> int:
        self.reads += 1
        if self.reads > MOST_READS:
            self.stop(Obstacle.READS)
        if (value := self.sure.get(read)) is None and (value := self.values.get(read)) is None:
            return self._branch(read)
        return value

    def _branch(self, read: Read) -> int:
        known, cells = self.sight.known, read.cells(self.sight.rules.grid)
        unknown = [cell for cell in cells if cell not in known]
        sure = sum(filter(None, map(known.get, cells)))
        if not unknown:
            self.sure[read] = sure
            return sure
        options = self._options(read, sure, unknown) or [sure]
        self.untried += [self.values | {read: value} for value in options[1:]]
        self.values[read] = options[0]
        self._branches *= len(unknown) + 1
        if self._branches > 4 * MOST_BRANCHES:
            self.stop(Obstacle.READS)
        return options[0]

    def _options(self, read: Read, sure: int, unknown: list[Cell]) -> Sequence[int]:
        """The values with which each count that was read can still come out."""
        if read.is_count:
            fewest, most = self._range(unknown)
            return range(sure + fewest, sure + most + 1)
        options, around = {0, 1}, self.sight.rules.grid.neighbors
        for other, count in self.values.items():
            if other.is_count and read.cell in around[other.cell]:
                fewest, most = self._range(around[other.cell])
                options &= {mine for mine in (0, 1) if fewest <= count - mine < most}
        return sorted(options)

    def _range(self, cells: Sequence[Cell]) -> tuple[int, int]:
        """The fewest and the most mines that these cells hold, by what is known or was read."""
        known, values = self.sight.known, self.values
        mines = [known.get(cell, values.get(Read(cell, False))) for cell in cells]
        return mines.count(1), len(mines) - mines.count(0)


class SymbolicBoard(Outline):
    run: Run

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules.grid, rules.mines, rules.health)
        self.mines_count_zero = any(kind.mines_count_zero for kind in rules.mechanics)
        self.squares = {cell: _Square(self, cell) for cell in self.cells}
        self.grid = [
            [self.squares.get(Cell(row, col)) or Square() for col in range(rules.width)]
            for row in range(rules.height)
        ]

    def _write(self, *_: object) -> NoReturn:
        self.run.stop(Obstacle.STATE)

    move_mine = recompute_adjacency = _write
    is_solved, flags_placed = Board.is_solved, Board.flags_placed

    def reveal_mine(self, r: int, c: int) -> None:
        self.run.write(Cell(r, c), "is_revealed", True)

    def __setattr__(self, name: str, value: object) -> None:
        if name != "run" and "grid" in vars(self):
            self._write()
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> NoReturn:
        # A real board may carry what another mechanic has left on it.
        self._write()


class _Square:
    _board: SymbolicBoard
    _cell: Cell
    _mine: Read
    _count: Read

    def __init__(self, board: SymbolicBoard, cell: Cell) -> None:
        vars(self).update(
            _board=board, _cell=cell, _mine=Read(cell, False), _count=Read(cell, True)
        )

    @property
    def is_mine(self) -> bool:
        return self._board.run.read(self._mine) == 1

    @property
    def adjacent_mines(self) -> int:
        if self._board.mines_count_zero and self.is_mine:
            return 0
        return self._board.run.read(self._count)

    @property
    def is_revealed(self) -> bool:
        return self._board.run.is_open(self._cell)

    @property
    def is_flagged(self) -> bool:
        return self._board.run.is_flagged(self._cell)

    def __setattr__(self, name: str, value: object) -> None:
        self._board.run.write(self._cell, name, value)

    def __getattr__(self, name: str) -> NoReturn:
        self._board.run.stop(Obstacle.STATE)


class Chance:
    """Stands in for the seed and for any generator. It may be stored, but any use is noticed."""

    used = False

    @property  # type: ignore[misc]
    def __class__(self) -> type["Chance"]:
        """`isinstance(seed, int)` would otherwise take a branch that no game takes."""
        self.use()

    def use(self, *_: object) -> NoReturn:
        self.used = True
        raise Stop(Obstacle.RANDOMNESS)

    __getattr__ = use


_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow and or xor lshift rshift"
_OTHER_USES = "hash index int float str repr format neg abs invert eq ne lt le gt ge"
for _name in f"{_OTHER_USES} {_ARITHMETIC} r{_ARITHMETIC.replace(' ', ' r')}".split():
    setattr(Chance, f"__{_name}__", Chance.use)


class NoRandom:
    """Stands in for the `random` module."""

    def __init__(self, chance: Chance) -> None:
        self.Random = lambda seed=None: chance
        self._refuse = chance.use

    def __getattr__(self, name: str) -> Any:
        return self._refuse

    def __repr__(self) -> str:
        return "NoRandom()"


def symbolic_copy(rules: Rules, family: str, chance: Chance) -> Any:
    """A mechanic made from a second copy of its class, so that its runs cannot disturb a game's."""
    member = rules.members[family]
    kind = member.load()
    if member.plugin:
        kind = getattr(execute(member.plugin, {"random": NoRandom(chance)}), kind.__name__)
    mechanic = kind() if family == "reveal" else kind(seed=chance)
    vars(mechanic).setdefault("_rng", chance)
    if family == "reveal":
        vars(mechanic)["_seed"] = chance
    return mechanic
