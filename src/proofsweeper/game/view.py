"""What a player sees. Agents get this and nothing else, and nothing in it leads to the layout."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from proofsweeper.errors import IllegalMove
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules

MINE_LABEL = "*"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    CUT = "cut"
    """Stopped by the move limit."""


class Doubt(StrEnum):
    """Something that proofs rest on, and that a plug-in has changed without declaring so."""

    TOTAL = "the number of mines"
    PLACES = "where the mines are"
    COUNTS = "the true counts"
    OPEN = "which cells stay open"


class Step(NamedTuple):
    """One turn as the player saw it. From `flags` on, the fields hold the state after it."""

    move: Move
    clicks: tuple[Cell, ...]
    """The cells that the move clicked: one for a reveal, any number for a chord."""
    spreads: tuple[tuple[Cell, tuple[Cell, ...]], ...]
    """Each click that was safe and still closed, with the cells that it opened in reading order."""
    opened: tuple[Cell, ...]
    """Every cell that the turn opened, mines included, in reading order."""
    labels: Mapping[Cell, str]
    """The labels that are new or have changed."""
    meddled: bool
    """Whether a plug-in changed flags or opened mines."""
    is_tainted: bool
    """Whether a plug-in has by now stored something on which its undeclared clue could depend."""
    flags: frozenset[Cell]
    exploded: frozenset[Cell]
    warnings: frozenset[Cell]

    @property
    def spread(self) -> tuple[Cell, ...]:
        """The safe cells that the clicks opened, in reading order."""
        return tuple(sorted(cell for _, cells in self.spreads for cell in cells))


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """An immutable picture of a game, or of a position that comes with no history."""

    rules: Rules
    labels: Mapping[Cell, str] = field(default_factory=lambda: MappingProxyType({}))
    """What each open cell shows. A closed cell has no entry."""
    flags: frozenset[Cell] = frozenset()
    exploded: frozenset[Cell] = frozenset()
    """The open cells that are mines."""
    warnings: frozenset[Cell] = frozenset()
    health: int = 1
    outcome: Outcome | None = None
    history: tuple[Step, ...] = ()
    laid_late: bool = False
    """Whether the mines are laid after the first reveal, by the rules' first-click rule."""
    safe_start: Cell | None = None
    """The cell that a given layout promises to be safe."""
    doubts: frozenset[Doubt] = frozenset()

    @property
    def closed(self) -> list[Cell]:
        """The cells that are not open, in reading order."""
        return [cell for cell in self.rules.grid.cells if cell not in self.labels]

    @property
    def revealable(self) -> list[Cell]:
        """The closed cells with no flag and no warning, in reading order."""
        return [cell for cell in self.closed if self.can_reveal(cell)]

    @property
    def flags_left(self) -> bool:
        return self.rules.flag_limit is None or len(self.flags) < self.rules.flag_limit

    @property
    def unlaid(self) -> bool:
        """Whether the mines are still to be laid, so that any first click is safe."""
        return self.laid_late and not any(step.clicks for step in self.history)

    @property
    def mines_move(self) -> bool:
        """Whether what was true of the mines last turn may be false now."""
        return self.rules.mechanics.mine_behavior.moves_mines or bool(self.doubts)

    def neighbors(self, cell: Cell) -> tuple[Cell, ...]:
        return self.rules.grid.neighbors[cell]

    def can_reveal(self, cell: Cell) -> bool:
        return not (cell in self.labels or cell in self.flags or cell in self.warnings)

    def clicks(self, move: Move) -> tuple[Cell, ...]:
        """The cells that a move would click.

        A chord goes by the label that is shown: going by the true count would give it away.
        """
        if move.action is Action.REVEAL:
            return (move.cell,)
        if move.action is Action.CHORD:
            around = self.neighbors(move.cell)
            marked = sum(cell in self.flags or cell in self.exploded for cell in around)
            if self.labels.get(move.cell) == str(marked):
                return tuple(filter(self.can_reveal, around))
        return ()

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` unless the rules allow this move now."""
        if problem := self._objection(move):
            raise IllegalMove(problem)

    def _objection(self, move: Move) -> str | None:
        action, cell, rules = move.action, move.cell, self.rules
        if self.outcome:
            return f"the game is over ({self.outcome})"
        if cell not in rules.grid.neighbors:
            return rules.outside(cell)
        if action is Action.CHORD:
            return None if cell in self.labels else f"{cell} is closed; a chord needs an open cell"
        if cell in self.labels:
            return f"{cell} is already open"
        if action is Action.UNFLAG:
            return None if cell in self.flags else f"{cell} has no flag"
        if cell in self.flags:
            return f"{cell} is flagged; unflag it first"
        if action is Action.FLAG:
            return None if self.flags_left else f"no flag is left (the limit is {rules.flag_limit})"
        return f"{cell} shows a warning and can't be revealed" if cell in self.warnings else None

    def __repr__(self) -> str:
        return f"<View of {self.rules.size} with {len(self.labels)} open>"
