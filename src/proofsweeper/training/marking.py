"""Marking an argument that a model wrote, step by step."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, names
from proofsweeper.game.constraint import Source
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import analyze
from proofsweeper.reasoning.arguments.argument import Kind, suppositions, thinking
from proofsweeper.reasoning.checker import BadArgument, Checker
from proofsweeper.training.notation import Line

FLAWED = 0.5
"""The most that an argument with a false step can earn."""


class Marks(NamedTuple):
    score: float
    faults: Mapping[int, str]
    """Why each step that does not hold fails, by its number."""


def mark(lines: list[Line], view: View) -> Marks:
    """Only the last step says what is proved, so no number of true steps adds up to a score."""
    desk = _Marker(view)
    for line in lines:
        desk.take(line)
    last = lines[-1]
    if last.mines != [0] or not last.cells or last.kind is Kind.SUPPOSE:
        return Marks(0.0, desk.faults)
    if desk.holds_outright(last):
        is_of_the_board = set(last.cells) <= set(names(view.closed))
        return Marks(is_of_the_board * (FLAWED if desk.faults else 1.0), desk.faults)
    sound = [line for line in lines if desk.holds_outright(line)]
    return Marks(FLAWED * _progress(lines, sound, view), desk.faults)


def _progress(lines: list[Line], sound: list[Line], view: View) -> float:
    """The share of our own argument's steps of thought that the sound steps make.

    The conclusion must be true. What single clues say earns nothing, and spare steps cost.
    """
    analysis, claimed = analyze(view, estimate=True), set(lines[-1].cells)
    if not claimed <= set(names(analysis.safe)) or not (proof := analysis.proof(min(claimed))):
        return 0.0
    ours, supposed = proof.argument, suppositions(proof.argument)
    needed = [ours[index] for index in thinking(ours) if not supposed[index]]
    said = {(frozenset(line.cells), tuple(line.mines or ())) for line in sound}
    settled = {c for cells, mines in said if mines in ((0,), (len(cells),)) for c in cells}
    made = sum(
        settled.issuperset(names(step.cells)) or (frozenset(names(step.cells)), step.mines) in said
        for step in needed
    )
    return made / len(needed) * min(1, len(ours) / len(lines)) if made else 0.0


class _Marker:
    def __init__(self, view: View) -> None:
        self._view, self._closure = view, Evidence(view).closure
        self._checker = Checker(view, self._closure.facts)
        self._indexes: dict[int, int] = {}
        """Where the checker has each line that holds."""
        self.faults: dict[int, str] = {}

    def holds_outright(self, line: Line) -> bool:
        index = self._indexes.get(line.number)
        return index is not None and not self._checker.done[index].supposing

    def take(self, line: Line) -> None:
        if line.mines is None:
            self.faults[line.number] = "it is not in the notation"
        elif not self._indexes.keys() >= set(line.cites):
            self.faults[line.number] = "it cites a step that is missing or does not hold"
        else:
            try:
                self._indexes[line.number] = self._check(line)
            except BadArgument as error:
                self.faults[line.number] = str(error.__cause__)

    def _check(self, line: Line) -> int:
        """A clue or a rule may be quoted in part. To the checker, that is two steps."""
        cites = [self._indexes[number] for number in line.cites]
        step: dict[str, Any] = {"kind": line.kind, "cells": line.cells, "mines": line.mines}
        for at, cells in self._sayings(line):
            premise = step | {"from": cites} | ({"at": str(at)} if at else {})
            with suppress(BadArgument):
                if len(cells) == len(line.cells):
                    return self._checker.add(premise)
                whole = self._checker.add(
                    premise | {"cells": cells, "mines": range(len(cells) + 1)}
                )
                return self._checker.add(step | {"kind": Kind.DERIVE, "from": [whole, *cites]})
        return self._checker.add(step | {"from": cites} | ({"at": line.at} if line.at else {}))

    def _sayings(self, line: Line) -> Iterator[tuple[Cell | None, list[str]]]:
        """Where each clue or rule that the line may mean was read, and all its closed cells."""
        if line.kind not in (Kind.CLUE, Kind.RULE) or not line.cells:
            return
        view, is_clue = self._view, line.kind is Kind.CLUE
        with suppress(BadInput):
            found = {
                (origin.cell, constraint.cells): None
                for constraint, origin, _ in self._closure.facts_on(Cell.of(line.cells[0]))
                if (origin.source is Source.LABEL) is is_clue
                and (not is_clue or str(origin.cell) == line.at)
            }
            if is_clue and line.at:
                found[Cell.of(line.at), view.neighbors(line.at)] = None
            closed = [(at, names(c for c in cells if c not in view.labels)) for at, cells in found]
            covering = (each for each in closed if set(each[1]).issuperset(line.cells))
            yield from sorted(covering, key=lambda each: len(each[1]))
