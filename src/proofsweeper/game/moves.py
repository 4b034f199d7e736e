"""The four things that a player can do."""

from dataclasses import dataclass, field
from enum import StrEnum

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike


class Action(StrEnum):
    REVEAL = "reveal"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"


_VERBS = {word: action for action in Action for word in (action.value, action.value[0])}


@dataclass(frozen=True, slots=True)
class Move:
    """An action on a cell. `note` is the proposer's own word on why, and proves nothing."""

    action: Action
    cell: Cell
    note: str = field(default="", compare=False)

    @classmethod
    def reveal(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(Action.REVEAL, Cell.of(cell), note)

    @classmethod
    def flag(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(Action.FLAG, Cell.of(cell), note)

    @classmethod
    def unflag(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(Action.UNFLAG, Cell.of(cell), note)

    @classmethod
    def chord(cls, cell: CellLike, note: str = "") -> "Move":
        return cls(Action.CHORD, Cell.of(cell), note)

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
