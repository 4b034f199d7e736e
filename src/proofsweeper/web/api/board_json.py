"""Boards, turns and risks as the page draws them. static/js/types.d.ts describes the same data."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from typing import Any

from proofsweeper.game.board_clues import LINES, BoardClue, place_of
from proofsweeper.game.cells import Cell, column_name, is_dark, names
from proofsweeper.game.grid import Grid
from proofsweeper.game.mechanics.reveal import rings
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import Shape
from proofsweeper.game.view import Outcome, View
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import good_to, percent

Json = dict[str, Any]

OBVIOUS = ("square", "hex")
"""The tilings in which nobody needs to be shown which cells touch."""


def shape(rules: Rules, holes_filled: bool = False) -> Json:
    """`reach` is left empty where a cell's neighbours are the ones that anyone would expect."""
    grid, usual = rules.grid, rules.neighborhood == Rules.neighborhood
    if holes_filled and grid.shape.holes:
        grid = replace(grid, shape=Shape(grid.shape.tiling))
    return {
        "columns": [column_name(col) for col in range(rules.width)],
        "height": rules.height,
        "mines": rules.mines,
        "health": rules.health,
        "drawn_as": rules.mechanics.clue.drawn_as,
        "labels": list(rules.labels),
        "chords": rules.mechanics.clue.is_count,
        "dark": names(filter(is_dark, grid.cells)) if rules.mechanics.chequered else [],
        "reach": [] if usual else sorted(rules.offsets),
        "tiling": None if grid.shape.is_plain else _tiling(grid, usual),
    }


def _tiling(grid: Grid, usual_neighbors: bool) -> Json:
    """What it takes to draw any shape."""
    cells = [
        {
            "name": str(cell),
            "polygon": [[round(x, 4), round(y, 4)] for x, y in grid.polygons[cell]],
            "neighbors": names(grid.neighbors[cell]),
        }
        for cell in grid.cells
    ]
    shape = grid.shape
    return {
        "name": shape.tiling,
        "title": shape.brief,
        "wraps": shape.wraps,
        "squares": shape.has_squares,
        "obvious": usual_neighbors and shape.tiling in OBVIOUS,
        "cells": cells,
    }


def board(view: View, mines: Set[Cell] = frozenset()) -> Json:
    """`labels` goes in reading order, with None for a closed cell or a hole."""
    unmarked = view.rules.mines - len(view.flags) - len(view.exploded)
    return {
        "labels": [view.labels.get(cell) for cell in view.rules.grid.places],
        "flags": names(view.flags),
        "exploded": names(view.exploded),
        "warnings": names(view.warnings),
        "mines": names(mines),
        "mines_left": 0 if view.outcome is Outcome.WON else unmarked,
        "health": view.health,
        "outcome": view.outcome,
        "silent": names(view.silent),
        "flags_bind": view.flags_bind,
        "clues": [board_clue(clue, view.rules.grid) for clue in view.clues],
    }


def board_clue(clue: BoardClue, grid: Grid) -> Json:
    """A line's `text` is drawn at its `place`, a region's in its `colour`, and any other `at`."""
    place = place_of(clue, grid) if clue.kind in LINES else None
    return {
        "kind": clue.kind,
        "name": clue.subject,
        "text": clue.face,
        "mines": clue.mines,
        "together": clue.together,
        "cells": list(map(str, clue.cells)),
        "at": str(clue.at) if clue.at else None,
        "colour": clue.colour or None,
        "place": place and dict(zip(("x", "y", "turn"), place, strict=True)),
    }


def spot(cell: Cell, clues: Iterable[Cell] = (), given: Iterable[Cell] = ()) -> Json:
    """What lights up for a claim about `cell`."""
    return {"cell": str(cell), "clues": names(clues), "given": names(given)}


def ripples(view: View) -> list[list[str]]:
    """What the last move opened, ring by ring from its cell."""
    if not view.history or not (step := view.history[-1]).clicks:
        return []
    opened = set(step.opened)
    return [names(ring) for ring in rings(step.move.cell, view.neighbors, opened.__contains__)]


def risks(analysis: Analysis, word: Callable[[Cell], str] | None = None) -> Json:
    """Each closed cell's chance, and its proof's verdict: an estimate of 0 is not a proof."""
    chances, about = analysis.chances, "" if analysis.exact else "about "

    def risk(cell: Cell) -> Json:
        chance = chances[cell]
        if cell in analysis.safe:
            return {"chance": chance, "proved": "safe", "text": "proved safe"}
        if cell in analysis.mines:
            return {"chance": chance, "proved": "mine", "text": "proved mine"}
        text = word(cell) if word else about + percent(min(max(chance, 1e-9), 1 - 1e-9))
        return {"chance": chance, "proved": None, "text": f"risk {text}"}

    return {str(cell): risk(cell) for cell in chances}


def precision(analysis: Analysis) -> str:
    if analysis.exact:
        return "Risks are exact, and shown in per cent."
    why = " and ".join(analysis.caveats)
    return f"Risks are estimates in per cent{good_to(analysis.margin)}, because {why}."
