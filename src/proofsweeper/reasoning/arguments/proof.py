"""A proof: an argument that settles one cell, and what is said of it in brief."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.reasoning.arguments.argument import (
    PREMISES,
    Argument,
    Kind,
    Statement,
    levels,
    thinking,
)
from proofsweeper.reasoning.arguments.words import number, sentences
from proofsweeper.text import listed

MOST_IN_A_REASON = 3
"""A reason spells out an argument of up to this many steps of thought."""
LONGEST_REASON = 320
"""Nor does it spell out several steps in more letters than this."""


class Basis(StrEnum):
    """What a proof's steps of thought rest on."""

    FIRST_CLICK = "first_click"
    NUMBER = "number"
    NUMBERS = "numbers"
    TOTAL = "total"
    """The mine total, with some numbers or none."""
    COUNT = "count"
    """The prover's word alone, as the argument would be too long."""


@dataclass(frozen=True)
class Proof:
    cell: Cell
    mine: bool
    basis: Basis
    reason: str
    clues: tuple[Cell, ...] = ()
    """The open cells that its steps of thought use."""
    given: tuple[Cell, ...] = ()
    """The closed cells that those lean on, and that the argument's routine steps settle."""
    level: int | None = None
    """How hard the cell is to prove, from 1 to 4. None in a game saved before there were levels."""
    argument: tuple[Statement, ...] = ()
    """Empty if it would be too long, and in a game saved before there were arguments."""

    @classmethod
    def by(cls, argument: Argument, last_reason: str) -> "Proof":
        """All but the words for why its last step holds are read from the argument."""
        last, thought = argument[-1], thinking(argument)
        leaned_on = _leaned_on(argument)
        premises = [step for step in leaned_on if step.kind in PREMISES]
        given = {cell for step in leaned_on if step.kind not in PREMISES for cell in step.cells}
        basis = Basis.NUMBERS if len(premises) > 1 else Basis.NUMBER
        if any(step.kind is Kind.TOTAL for step in premises):
            basis = Basis.TOTAL
        earlier = [argument[index].text.removesuffix(".") for index in thought[:-1]]
        reason = _uncapitalised(sentences(*earlier, last_reason))
        if len(thought) > MOST_IN_A_REASON or (earlier and len(reason) > LONGEST_REASON):
            reason = f"it takes {len(thought)} steps, from {in_brief(premises)}"
        clues = tuple(sorted({step.at for step in premises if step.at}))
        level = levels(argument)[-1]
        return cls(
            last.cells[0],
            last.mines != (0,),
            basis,
            reason,
            clues,
            tuple(sorted(given)),
            level,
            tuple(argument),
        )

    @classmethod
    def of_first_click(cls, cell: Cell) -> "Proof":
        step = Statement(Kind.RULE, (cell,), (0,), "Mines are laid after the first click.")
        reason = "mines are laid after the first click"
        return cls(cell, False, Basis.FIRST_CLICK, reason, level=1, argument=(step,))

    @property
    def pattern(self) -> str | None:
        """What players call it: the last name that any of its steps has."""
        return next((step.pattern for step in reversed(self.argument) if step.pattern), None)

    @property
    def premises(self) -> list[Statement]:
        """What its steps of thought take from the board and the rules."""
        return [step for step in _leaned_on(self.argument) if step.kind in PREMISES]

    @property
    def length(self) -> int | None:
        """Its steps of thought. None if it has no argument."""
        return len(thinking(self.argument)) or None

    def __str__(self) -> str:
        return f"{self.cell} is {'a mine' if self.mine else 'safe'}: {self.reason}"

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": str(self.cell),
            "mine": self.mine,
            "basis": self.basis,
            "level": self.level,
            "reason": self.reason,
            "clues": names(self.clues),
            "given": names(self.given),
            "pattern": self.pattern,
            "argument": [step.to_json() for step in self.argument],
        }


def _leaned_on(argument: Argument) -> list[Statement]:
    thought = thinking(argument)
    sources = {source for index in thought for source in argument[index].sources}
    return [argument[index] for index in sorted(sources.difference(thought))]


def in_brief(premises: Iterable[Statement]) -> str:
    """`the clues on B2 and C3, with the rules`."""
    steps = list(premises)
    clues = {step.at for step in steps if step.at and step.kind is Kind.CLUE}
    parts = [f"the {'clues' if len(clues) > 1 else 'clue'} on {in_words(clues)}"] if clues else []
    if groups := dict.fromkeys(s.label for s in steps if s.kind is Kind.RULE and s.label):
        parts.append(f"the {'clues' if len(groups) > 1 else 'clue'} for {listed(groups)}")
    if rules := sum(step.kind is Kind.RULE and not step.label for step in steps):
        parts.append("the rules" + f" in {number(rules)} places" * (rules > 1))
    if any(step.kind is Kind.TOTAL for step in steps):
        parts.append("the number of mines that are left")
    return ", with ".join(filter(None, [*parts[:1], " and ".join(parts[1:])]))


def _uncapitalised(text: str) -> str:
    """A cell's name keeps its capital."""
    return text if text[1:2].isdigit() or text[1:2].isupper() else text[:1].lower() + text[1:]
