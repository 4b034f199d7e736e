"""A position turned and reflected, in each way that leaves what it means unchanged."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import isclose
from types import MappingProxyType
from typing import NamedTuple

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.board_clues import LINES, BoardClue, straight_lines
from proofsweeper.game.cells import Cell
from proofsweeper.game.grid import Grid
from proofsweeper.game.shape import Shape
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis, analyze


class Turn(NamedTuple):
    upside_down: bool
    mirrored: bool
    transposed: bool

    def of(self, cell: Cell, grid: Grid) -> Cell:
        row = grid.height - 1 - cell.row if self.upside_down else cell.row
        col = grid.width - 1 - cell.col if self.mirrored else cell.col
        return Cell(col, row) if self.transposed else Cell(row, col)


TURNS = tuple(Turn(*ways) for ways in product((False, True), repeat=3))
"""The first leaves a board as it is."""


def symmetries(analysis: Analysis, first: int = 0) -> Iterator[tuple[Turn, Analysis]]:
    """Each turn that the rules allow, from the `first` of `TURNS` on, and round again.

    Rules do not say which turns they are blind to, so each is tried: it must keep every cell's
    neighbours, every proof and every risk.
    """
    start = first % len(TURNS)
    for turn in TURNS[start:] + TURNS[:start]:
        if not any(turn):
            yield turn, analysis
            continue
        with suppress(ProofsweeperError):
            if (view := _turned(analysis.view, turn)) and _alike(
                analysis, new := analyze(view), turn
            ):
                yield turn, new


def _turned(view: View, turn: Turn) -> View | None:
    """None if the cells would not lie as they did. The view must have no history."""
    grid = view.rules.grid
    if grid.shape.tiles:
        return None
    to = {place: turn.of(place, grid) for place in grid.places}.__getitem__
    width, height = (grid.height, grid.width) if turn.transposed else (grid.width, grid.height)
    shape = Shape(grid.shape.tiling).without(map(to, grid.shape.holes))
    rules = replace(view.rules, width=width, height=height, shape=shape)
    around = rules.grid.neighbors
    if any(set(map(to, grid.neighbors[cell])) != set(around[to(cell)]) for cell in grid.cells):
        return None
    clues = tuple(filter(None, (_turned_clue(clue, to, rules.grid) for clue in view.clues)))
    if len(clues) < len(view.clues):
        return None

    def moved(labels: Mapping[Cell, str]) -> Mapping[Cell, str]:
        return MappingProxyType({to(cell): label for cell, label in labels.items()})

    return replace(
        view,
        rules=rules,
        labels=moved(view.labels),
        given=moved(view.given),
        flags=frozenset(map(to, view.flags)),
        exploded=frozenset(map(to, view.exploded)),
        warnings=frozenset(map(to, view.warnings)),
        silent=frozenset(map(to, view.silent)),
        clues=clues,
    )


def _turned_clue(clue: BoardClue, to: Callable[[Cell], Cell], grid: Grid) -> BoardClue | None:
    cells = set(map(to, clue.cells))
    if clue.kind not in LINES:
        return replace(clue, cells=tuple(sorted(cells)), at=to(clue.at) if clue.at else None)
    line = next((each for each in straight_lines(grid).values() if set(each.cells) == cells), None)
    return line and replace(line, mines=clue.mines, together=clue.together)


def _alike(old: Analysis, new: Analysis, turn: Turn) -> bool:
    to = {cell: turn.of(cell, old.view.rules.grid) for cell in old.view.closed}
    return all(
        old.proved(cell) is new.proved(moved) and isclose(old.chances[cell], new.chances[moved])
        for cell, moved in to.items()
    )
