"""An argument as data: statements about groups of cells, each following from earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from proofsweeper.game.cells import Cell, names


class Kind(StrEnum):
    CLUE = "clue"
    TOTAL = "total"
    RULE = "rule"
    DERIVE = "derive"
    SUPPOSE = "suppose"
    REFUTE = "refute"
    GIVEN = "given"
    """Taken as proved. Only a hint has these, for the mines that its player has flagged."""


PREMISES = (Kind.CLUE, Kind.TOTAL, Kind.RULE)


@dataclass(frozen=True, slots=True)
class Statement:
    """One step of an argument: `cells` hold one of these numbers of `mines`. None is a clash."""

    kind: Kind
    cells: tuple[Cell, ...]
    mines: tuple[int, ...]
    text: str
    sources: tuple[int, ...] = ()
    """The indexes of the earlier steps that it follows from: `from` in JSON."""
    at: Cell | None = None
    """The open cell that it was read from."""
    label: str | None = None
    """What that cell showed, in a clue. In a rule, the name of the board's clue, if it is one."""
    detailed: bool = False
    """Whether it also says something of where in its cells the mines are."""
    pattern: str | None = None
    """What players call this step."""
    beats: tuple[tuple[int | None, str], ...] = field(default=(), compare=False, repr=False)
    """Its text in pieces, each with the source that it tells of, if any. They are not saved."""

    @property
    def settles(self) -> bool:
        return self.mines in ((0,), (len(self.cells),))

    @property
    def settled(self) -> dict[Cell, bool]:
        """True for a mine."""
        return dict.fromkeys(self.cells, self.mines != (0,)) if self.settles else {}

    def to_json(self) -> dict[str, Any]:
        said = {"kind": self.kind, "cells": names(self.cells), "mines": list(self.mines)}
        optional = {
            "from": list(self.sources) or None,
            "at": self.at and str(self.at),
            "label": self.label,
            "detailed": self.detailed or None,
            "pattern": self.pattern,
        }
        return said | {"text": self.text} | {k: v for k, v in optional.items() if v is not None}


Argument = Sequence[Statement]


def suppositions(argument: Argument) -> list[frozenset[int]]:
    """For each step, the suppositions that it rests on."""
    resting: list[frozenset[int]] = []
    for index, step in enumerate(argument):
        own = frozenset([index] if step.kind is Kind.SUPPOSE else [])
        own = own.union(*(resting[source] for source in step.sources))
        resting.append(own.difference(step.sources[:1]) if step.kind is Kind.REFUTE else own)
    return resting


def levels(argument: Argument) -> list[int]:
    """Each step's level, by the most clues that it or an earlier one needs at once.

    A cell that has been settled outright brings no clues with it.
    """
    found: list[int] = []
    brings: list[frozenset[object]] = []
    for index, (step, supposed) in enumerate(zip(argument, suppositions(argument), strict=True)):
        clues = frozenset[object]().union(*(brings[source] for source in step.sources))
        if step.kind in PREMISES:
            unnamed = index if step.kind is Kind.RULE else step.kind
            clues |= {unnamed if step.label is None else (step.at, step.label)}
        level = 4 if len(clues) > 1 and Kind.TOTAL in clues else min(len(clues), 3)
        found.append(max(1, level, *(found[source] for source in step.sources)))
        brings.append(frozenset() if step.settles and not supposed else clues)
    return found


def thinking(argument: Argument) -> list[int]:
    """The steps to be followed: all but what the board says, and what single clues settle first."""
    routine = zip(levels(argument), suppositions(argument), argument, strict=True)
    return [
        index
        for index, (level, supposed, step) in enumerate(routine)
        if index == len(argument) - 1
        or (step.kind not in PREMISES and (supposed or level > 1 or step.kind is Kind.REFUTE))
    ]
