"""A board as lines of text: each cell under its column's letter and beside its row's number."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.grid import Grid
from proofsweeper.game.shape import HOLE

Face = TypeVar("Face")
TOTAL = "="
"""It stands before the mines of a row, and before those of the columns."""


def shape_heading(grid: Grid) -> list[str]:
    """The line that tells a reader, or a program, that these are not the usual squares."""
    shape = grid.shape
    if shape.tiling == "square":
        return []
    remark = "" if shape.suits_text else " (cells are set out by name, not by place)"
    return [f"shape: {shape.tiling}{remark}"]


def laid_out(
    grid: Grid,
    face: Callable[[Cell], Face],
    margin: Callable[[str], Face],
    measure: Callable[[Face], int],
    foot: Sequence[Face] = (),
) -> Iterator[list[tuple[int, Face]]]:
    """Each line's faces, with the spaces before each. `margin` makes those that are no cell's.

    `foot` is the columns' totals, for a last line.
    """
    rows = [[margin(column_name(col)) for col in range(grid.width)]]
    for start in range(0, len(grid.places), grid.width):
        places = grid.places[start : start + grid.width]
        rows.append([face(cell) if grid.has(cell) else margin(HOLE) for cell in places])
    rows += [list(foot)] if foot else []
    pitch = 1 + max(measure(each) for row in rows for each in row)
    staggered = grid.shape.is_staggered
    pitch += staggered and pitch % 2
    for number, row in enumerate(rows):
        name = TOTAL if number > grid.height else str(number or "")
        line = [(pitch - measure(each), each) for each in row]
        if staggered and number and number % 2 == 0:
            line[0] = line[0][0] + pitch // 2, line[0][1]
        yield [(len(str(grid.height)) - len(name), margin(name)), *line]


def as_text(grid: Grid, face: Callable[[Cell], str]) -> str:
    lines = laid_out(grid, face, str, len)
    rows = ("".join(" " * gap + text for gap, text in line) for line in lines)
    return "\n".join([*shape_heading(grid), *rows])
