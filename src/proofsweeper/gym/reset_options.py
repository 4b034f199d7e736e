"""The `options` of `reset`: a layout and a start, in the forms that a learner has them in."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from proofsweeper.errors import BadInput, unknown
from proofsweeper.formats.known import read_layout
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.play.setup import Setup


def with_options(setup: Setup, options: Mapping[str, Any]) -> Setup:
    for name in options.keys() - {"layout", "start"}:
        # Not an error, for a wrapper may pass on options that are meant for itself.
        warnings.warn(str(unknown("option of reset", name, ["layout", "start"])), stacklevel=3)
    rules, start = setup.rules, options.get("start")
    layout = None if options.get("layout") is None else _as_layout(options["layout"])
    if layout and (layout.width, layout.height) != (rules.width, rules.height):
        raise BadInput(
            f"the layout is {layout.width}x{layout.height}, "
            f"but the environment was made for {rules.width}x{rules.height}"
        )
    if layout and layout.fit(rules).shape != rules.shape:
        raise BadInput(f"the layout has the shape {layout.shape.brief}, not {rules.shape.brief}")
    if layout and layout.markings:
        raise BadInput("this layout has markings, such as a row's count, that no observation holds")
    if start is None:
        return replace(setup, layout=layout, start=layout.start if layout else None)
    return replace(setup, layout=layout, start=_as_cell(start, rules))


def _as_layout(given: Any) -> Layout:
    """A `Layout`, a layout file, rows of `*` and `.`, or an array that is 1 at each mine."""
    if isinstance(given, Layout):
        return given
    if isinstance(given, str) and not set(given) - set("*.~ \r\n"):
        return Layout.from_rows(given.split())
    if isinstance(given, str | Path):
        return read_layout(given)
    try:
        rows = [row if isinstance(row, str) else "".join(map(_mark, row)) for row in given]
    except (TypeError, KeyError):
        raise BadInput("a layout is rows of '*' and '.', or rows of 1 and 0") from None
    return Layout.from_rows(rows)


def _mark(is_mine: Any) -> str:
    return {0: ".", 1: "*"}[is_mine]


def _as_cell(given: Any, rules: Rules) -> Cell:
    """A cell's name, its row and column, or the action that reveals it."""
    if isinstance(given, str):
        return rules.cell(given)
    match np.asarray(given, object).tolist():
        case int() | np.integer() as index:
            return rules.cell(divmod(int(index), rules.width))
        case [int() | np.integer() as row, int() | np.integer() as col]:
            return rules.cell((int(row), int(col)))
    raise BadInput(f"a start is a cell such as 'C5' or (4, 2), not {given!r}")
