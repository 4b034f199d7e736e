"""A board as lines of text: each cell under its column's letter and beside its row's number."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.grid import Grid
from proofsweeper.game.shape import HOLE
from proofsweeper.game.tilings import TILINGS

Face = TypeVar("Face")


def shape_heading(grid: Grid) -> list[str]:
    """The line that tells a reader, or a program, that these are not the usual squares."""
    shape = grid.shape
    if shape.tiling == "square":
        return []
    shown = shape.has_squares or (not shape.tiles and TILINGS[shape.tiling].staggered)
    return [f"shape: {shape.tiling}{'' if shown else ' (cells are set out by name, not by place)'}"]


def laid_out(
    grid: Grid,
    face: Callable[[Cell], Face],
    margin: Callable[[str], Face],
    measure: Callable[[Face], int],
) -> Iterator[list[tuple[int, Face]]]:
    """Each line's faces, with the spaces before each. `margin` makes those that are no cell's."""
    rows = [[margin(column_name(col)) for col in range(grid.width)]]
    for start in range(0, len(grid.places), grid.width):
        places = grid.places[start : start + grid.width]
        rows.append([face(cell) if grid.has(cell) else margin(HOLE) for cell in places])
    pitch = 1 + max(measure(each) for row in rows for each in row)
    staggered = not grid.shape.tiles and TILINGS[grid.shape.tiling].staggered
    pitch += staggered and pitch % 2
    for number, row in enumerate(rows):
        name = str(number or "")
        line = [(pitch - measure(each), each) for each in row]
        if staggered and number and number % 2 == 0:
            line[0] = line[0][0] + pitch // 2, line[0][1]
        yield [(len(str(grid.height)) - len(name), margin(name)), *line]


def as_text(grid: Grid, face: Callable[[Cell], str]) -> str:
    lines = laid_out(grid, face, str, len)
    rows = ("".join(" " * gap + text for gap, text in line) for line in lines)
    return "\n".join([*shape_heading(grid), *rows])
