"""Noting which proved cells a mechanic looks at, since what it says then leans on their proofs."""

from collections.abc import Iterator, Mapping
from typing import Any

from proofsweeper.game.cells import Cell
from proofsweeper.game.evidence.closure import Closure


class Consulted(Mapping[Cell, bool]):
    """A closure's known cells."""

    def __init__(self, closure: Closure) -> None:
        self._known, self._safe, self._mines = closure.known, closure.safe, closure.mines
        self._noted: set[Any] = set()

    def take(self) -> tuple[tuple[Cell, bool], ...]:
        """The closed ones that were looked at since this was last asked."""
        if not self._noted:
            return ()
        noted, self._noted = self._noted, set()
        closed = noted & self._safe | noted & self._mines
        return tuple((cell, self._known[cell]) for cell in sorted(closed))

    def __getitem__(self, cell: Cell) -> bool:
        self._noted.add(cell)
        return self._known[cell]

    def __contains__(self, cell: object) -> bool:
        self._noted.add(cell)
        return cell in self._known

    def get(self, cell: Cell, default: Any = None) -> Any:
        self._noted.add(cell)
        return self._known.get(cell, default)

    def __iter__(self) -> Iterator[Cell]:
        self._noted.update(self._safe, self._mines)
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)
