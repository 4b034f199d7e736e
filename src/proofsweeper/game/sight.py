"""What a mechanic may consult when it explains what a player has learnt. None of it is hidden."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from proofsweeper.game.cells import Cell

if TYPE_CHECKING:
    from proofsweeper.game.rules import Rules
    from proofsweeper.game.view import Step


@dataclass(slots=True)
class Sight:
    """The visible board at one moment, and what has been proved by then."""

    rules: Rules
    known: Mapping[Cell, bool]
    """Open cells and proved ones: true for a mine."""
    labels: dict[Cell, str] = field(default_factory=dict)
    flags: Set[Cell] = frozenset()
    exploded: Set[Cell] = frozenset()
    is_tainted: bool = False
    """See `Step.is_tainted`."""

    def could_open(self, cell: Cell) -> bool:
        return cell not in self.labels and cell not in self.flags

    def advance(self, step: Step) -> None:
        self.labels.update(step.labels)
        self.flags = step.flags
        self.exploded = step.exploded
        self.is_tainted = step.is_tainted


class Clue:
    """One label to explain. It is explained again if a cell that was asked about changes."""

    def __init__(self, sight: Sight, cell: Cell) -> None:
        self._sight = sight
        self.rules = sight.rules
        self.known = sight.known
        self.is_tainted = sight.is_tainted
        self.cell = cell
        self.label = sight.labels[cell]
        self.neighbors = sight.rules.grid.neighbors[cell]
        self.asked_open: set[Cell] = set()
        self.asked_flagged: set[Cell] = set()

    def is_open(self, cell: Cell) -> bool:
        self.asked_open.add(cell)
        return cell in self._sight.labels

    def is_flagged(self, cell: Cell) -> bool:
        self.asked_flagged.add(cell)
        return cell in self._sight.flags
