"""Steps (down, right) from one square to others, of which mechanics make their patterns."""

from collections.abc import Sequence

Steps = Sequence[tuple[int, int]]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
"""The eight squares that touch a square, clockwise."""


def rectangle(rows: int, cols: int, top: int = 0, left: int = 0) -> list[tuple[int, int]]:
    return [(top + row, left + col) for row in range(rows) for col in range(cols)]
