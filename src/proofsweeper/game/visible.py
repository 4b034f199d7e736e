"""What a mechanic may consult when it explains what a player has learnt. None of it is hidden."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Protocol

from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.grid import Grid


class BoardRules(Protocol):
    """What the built-in mechanics ask of `Rules`, which is made of them and so lies above them."""

    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def area(self) -> int: ...
    @property
    def mines(self) -> int: ...
    @property
    def grid(self) -> Grid: ...


@dataclass(slots=True)
class VisibleBoard:
    """The board as a player sees it at one moment, and what has been proved by then."""

    rules: BoardRules
    known: Mapping[Cell, bool]
    """Open cells and proved ones: true for a mine."""
    labels: dict[Cell, str] = field(default_factory=dict)
    flags: Set[Cell] = frozenset()
    exploded: Set[Cell] = frozenset()
    mines_move: bool = False
    _not_known_safe: tuple[int, list[Cell]] = (-1, [])

    def not_known_safe(self) -> list[Cell]:
        """The cells that are mines or may be. It is worked out once for each state of `known`."""
        iter(self.known)  # The answer leans on them all, even when it is not worked out again.
        if self._not_known_safe[0] != len(self.known):
            cells = [cell for cell in self.rules.grid.cells if self.known.get(cell, True)]
            self._not_known_safe = len(self.known), cells
        return self._not_known_safe[1]

    def could_open(self, cell: CellLike) -> bool:
        at = Cell.of(cell)
        return at not in self.labels and at not in self.flags


class Clue:
    """One label to explain. It is explained again if a cell that was asked about changes."""

    def __init__(self, sight: VisibleBoard, cell: Cell) -> None:
        self._sight = sight
        self.rules = sight.rules
        self.mines_move = sight.mines_move
        self.cell = cell
        self.label = sight.labels[cell]
        self.neighbors = sight.rules.grid.neighbors[cell]
        self.asked_open: set[Cell] = set()
        self.asked_flagged: set[Cell] = set()
        self.asked_known = False

    @property
    def known(self) -> Mapping[Cell, bool]:
        self.asked_known = True
        return self._sight.known

    @property
    def not_known_safe(self) -> list[Cell]:
        self.asked_known = True
        return self._sight.not_known_safe()

    def is_open(self, cell: CellLike) -> bool:
        self.asked_open.add(at := Cell.of(cell))
        return at in self._sight.labels

    def is_flagged(self, cell: CellLike) -> bool:
        self.asked_flagged.add(at := Cell.of(cell))
        return at in self._sight.flags
