"""Grids in which a space is a zero, so that the rows look ragged."""

import re
from collections.abc import Set
from itertools import groupby, product

from proofsweeper.game.rules import MAX_SIDE


def fill_spaces(text: str, known: Set[str], closed: Set[str]) -> str | None:
    """The text with a 0 for each space of its grid, or None if they do not look like zeros.

    A zero opens all its neighbours. So a gap beside a `closed` symbol is a slip or a margin.
    """
    lines = text.split("\n", 8 * MAX_SIDE)
    blocks = [
        [number for number, _ in block]
        for is_grid, block in groupby(enumerate(lines), lambda line: _may_be_row(line[1], known))
        if is_grid
    ]
    block = max(blocks, key=lambda numbers: sum(len(lines[n]) for n in numbers), default=[])
    filled = [number for number in block if lines[number].strip()]
    if not filled:
        return None
    rows = lines[filled[0] : filled[-1] + 1]
    if not any(" " in row for row in rows):
        return None
    # Spaces on the left or right of every row are zeros if they can be, and otherwise a margin.
    left = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    widths = max(map(len, rows)), max(len(row.rstrip()) for row in rows)
    for indent, width in product((0, left), widths):
        cells = [row.ljust(width)[indent:width] for row in rows]
        if not _gap_touches(cells, closed):
            lines[filled[0] : filled[-1] + 1] = [" " * indent + r.replace(" ", "0") for r in cells]
            return "\n".join(lines)
    return None


def _may_be_row(line: str, known: Set[str]) -> bool:
    if re.fullmatch("[0-9]+[xX][0-9]+[xX][0-9]+ *", line):
        return False
    symbols = set(line) - {" "}
    return len(line) <= 2 * MAX_SIDE and symbols <= known and symbols.isdisjoint("0·")


def _gap_touches(rows: list[str], closed: Set[str]) -> bool:
    return any(
        " " in near[max(col - 1, 0) : col + 2]
        for number, row in enumerate(rows)
        for col, symbol in enumerate(row)
        if symbol in closed
        for near in rows[max(number - 1, 0) : number + 2]
    )
