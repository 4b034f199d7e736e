"""The four things that a player can do, and what a turn shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike


class Action(StrEnum):
    REVEAL = "reveal"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"


# Looking a member up on its enum is slow enough to show in a game's time.
REVEAL, FLAG, UNFLAG, CHORD = Action

_VERBS = {word: action for action in Action for word in (action.value, action.value[0])}


@dataclass(frozen=True, slots=True)
class Move:
    """An action on a cell. `note` is the proposer's own word on why, and proves nothing."""

    action: Action
    cell: Cell
    note: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if type(self.cell) is not Cell:
            object.__setattr__(self, "cell", Cell.of(self.cell))
        if type(self.action) is not Action:
            object.__setattr__(self, "action", Action(self.action))

    @classmethod
    def reveal(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(REVEAL, Cell.of(cell), note)

    @classmethod
    def flag(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(FLAG, Cell.of(cell), note)

    @classmethod
    def unflag(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(UNFLAG, Cell.of(cell), note)

    @classmethod
    def chord(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(CHORD, Cell.of(cell), note)

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read `c5`, `f c5`, `u c5` or `c c5`. The verbs may be written out."""
        match text.lower().split():
            case [name]:
                return cls.reveal(name)
            case [verb, name] if verb in _VERBS:
                return cls(_VERBS[verb], Cell.of(name))
        raise BadInput(
            f"{text!r} is not a move; try c5 (reveal), f c5 (flag), u c5 (unflag) or c c5 (chord)"
        )

    def __str__(self) -> str:
        return f"{self.action} {self.cell}"

    def __repr__(self) -> str:
        return f"Move.{self.action}({str(self.cell)!r})"


make_move = lru_cache(maxsize=4096)(Move)
"""For the built-in players, which make the same moves game after game."""


class Step(NamedTuple):
    """One turn as the player saw it. From `flags` on, the fields hold the state after it."""

    move: Move
    clicks: tuple[Cell, ...]
    """The cells that the move clicked: one for a reveal, any number for a chord."""
    spread: tuple[Cell, ...]
    """The safe cells that the clicks opened, in reading order. No board shows which click did."""
    opened: tuple[Cell, ...]
    """Every cell that the turn opened, mines included, in reading order."""
    labels: Mapping[Cell, str]
    """The labels that are new or have changed."""
    flags: frozenset[Cell]
    exploded: frozenset[Cell]
    warnings: frozenset[Cell]

    def __hash__(self) -> int:
        return hash((self.move, self.opened))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore_step, (self._asdict() | {"labels": dict(self.labels)},)


make_step: Callable[[tuple[Any, ...]], Step] = partial(tuple.__new__, Step)
"""From all its fields at once, in a third of the constructor's time."""


def _restore_step(fields: dict[str, Any]) -> Step:
    return Step(**fields)._replace(labels=MappingProxyType(fields["labels"]))
