"""Telling when two boards are one, turned or reflected."""

from itertools import chain, product

from proofsweeper.game.cells import Cell
from proofsweeper.game.view import View

Rows = list[list[str]]

_ARROWS = [["↖", "↑", "↗"], ["←", "•", "→"], ["↙", "↓", "↘"]]


def canonical_board(view: View) -> Rows:
    """What the board shows, the same way up whichever of the eight ways up it is.

    Only squares are turned: another tiling's rows, reversed, are not the same board.
    """
    marks = dict.fromkeys(view.warnings, "\0warning") | dict.fromkeys(view.flags, "\0flag")
    faces = marks | dict(view.labels)
    rows = [
        [faces.get(Cell(row, col), "\0") for col in range(view.rules.width)]
        for row in range(view.rules.height)
    ]
    if not view.rules.shape.has_squares or view.rules.shape.holes:
        return rows
    has_arrows = not set(view.labels.values()).isdisjoint(chain(*_ARROWS))
    return min(_reflected(rows, has_arrows, *axes) for axes in product((False, True), repeat=3))


def _reflected(rows: Rows, has_arrows: bool, across: bool, down: bool, diagonally: bool) -> Rows:
    def move(grid: Rows) -> Rows:
        grid = [row[::-1] for row in grid] if across else grid
        grid = grid[::-1] if down else grid
        return list(map(list, zip(*grid, strict=True))) if diagonally else grid

    if not has_arrows:
        return move(rows)
    # An arrow turns with its board.
    turned = dict(zip(chain(*move(_ARROWS)), chain(*_ARROWS), strict=True))
    return [[turned.get(face, face) for face in row] for row in move(rows)]
