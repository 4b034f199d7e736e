"""Watching plug-ins: the engine believes the board, not what their methods return."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from proofsweeper.errors import PluginError, describe_crash
from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.mechanics import registry
from proofsweeper.game.mechanics.base import InfoStrategy, Mechanic, Neighborhood, RevealStrategy
from proofsweeper.game.view import Doubt

T = TypeVar("T")


class _Snapshot(NamedTuple):
    mines: frozenset[Cell]
    opened: set[Cell]
    flags: set[Cell]

    @classmethod
    def of(cls, board: Board) -> "_Snapshot":
        squares = board.squares.items()
        opened = {cell for cell, square in squares if square.is_revealed}
        return cls(board.mines(), opened, {cell for cell, square in squares if square.is_flagged})


def call(mechanic: type[Mechanic], code: Callable[[], T]) -> T:
    """The result of `code`, which belongs to `mechanic`. A plug-in's crash names its line."""
    if mechanic.built_in:
        return code()
    try:
        return code()
    except (Exception, SystemExit) as error:
        crash = describe_crash(error, [registry.filename(mechanic)])
        raise PluginError(f"{mechanic.name} failed: {crash}") from error


def summary_of(kind: type[Mechanic]) -> str:
    """What a mechanic says that it does, when built as a game builds it."""
    seed = {} if issubclass(kind, RevealStrategy | Neighborhood) else {"seed": 0}
    return call(kind, lambda: str(kind(**seed).summary() or ""))


class Watch:
    """Runs mechanics, and keeps what each plug-in has changed that proofs rest on."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.culprits: dict[Doubt, type[Mechanic]] = {}
        self.meddled = False

    def run(self, mechanic: type[Mechanic], code: Callable[[], T]) -> T:
        if mechanic.built_in:
            return code()
        old = _Snapshot.of(self._board)
        result = call(mechanic, code)
        for square in self._board.squares.values():
            # Nobody sees a flag on an open cell, so no clue may.
            square.is_flagged = square.is_flagged and not square.is_revealed
        new = _Snapshot.of(self._board)

        moved = new.mines != old.mines
        # Labels that a clue wrote before it moved a mine no longer describe the board.
        stale = moved and issubclass(mechanic, InfoStrategy)
        changed = {
            Doubt.TOTAL: len(new.mines) != len(old.mines),
            Doubt.PLACES: moved and not getattr(mechanic, "moves_mines", False),
            Doubt.COUNTS: stale or self._miscounted(),
            Doubt.OPEN: not old.opened <= new.opened,
        }
        for doubt in filter(changed.get, changed):
            self.culprits.setdefault(doubt, mechanic)
        self.meddled |= new.flags != old.flags or not new.mines.isdisjoint(new.opened - old.opened)
        return result

    def _miscounted(self) -> bool:
        squares = self._board.squares
        return any(
            type(written := squares[cell].adjacent_mines) is not int or written != count
            for cell, count in self._board.true_counts().items()
        )
