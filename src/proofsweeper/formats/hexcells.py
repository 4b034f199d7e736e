"""Hexcells levels, in the format that the README of oprypin/sixcells describes.

A cell is named by its place in the file's grid, where the cells of one column are two rows apart.
"""

import re
from collections.abc import Iterator, Mapping
from math import sqrt

from proofsweeper.errors import BadInput
from proofsweeper.game.board_clues import BoardClue
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.markings import Markings
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import Shape

SIDE = 33
LINES_OF_WORDS = 4

_SIGNATURE = re.compile(
    r"^[ \t>]*Hexcells level v([0-9]{1,9})[ \t]*$", re.IGNORECASE | re.MULTILINE
)
_ROW = re.compile(r"(?:[.oOxX\\|/][.+cn])+")
_LINES = {"\\": (1, 1, -60), "|": (1, 0, 0), "/": (1, -1, 60)}
"""For each sign of a line: its step down and to the right, and how its number is turned."""
_AROUND = ((-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1))
_NEAR = {(a + c, b + d) for a, b in _AROUND for c, d in _AROUND} - {(0, 0)}
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


def is_hexcells(text: str) -> bool:
    return bool(_SIGNATURE.search(text))


def read_hexcells(text: str) -> Layout:
    _, version, rest, *others = _SIGNATURE.split(text)
    if others:
        raise BadInput(f"this holds {1 + len(others) // 2} levels; give each a file of its own")
    if int(version) != 1:
        raise BadInput(f"this Hexcells level has version {version}; only 1 is known")
    (title, author, *words), rows = _parts(rest, text.count("\n", 0, len(text) - len(rest)) + 1)
    signs = {
        Cell(row, col): line[2 * col : 2 * col + 2]
        for row, line in enumerate(rows)
        for col in range(SIDE)
    }
    if not (places := [place for place, sign in signs.items() if sign[0] in "oOxX"]):
        raise BadInput("this Hexcells level has no cell")
    top, left = min(places).row, min(place.col for place in places)
    signs = {Cell(r - top, c - left): sign for (r, c), sign in signs.items() if sign[0] != "."}
    by = f"{title}, by {author}" if title and author else title or author
    return _layout(signs, (by, " ".join(words)))


def _parts(text: str, first_line: int) -> tuple[list[str], list[str]]:
    """The lines of words, and the grid's rows. A forum may have added blank lines, or lost some."""
    lines = [line.lstrip(" \t>").rstrip() for line in text.split("\n")]
    rows = [at for at, line in enumerate(lines) if len(line) > SIDE and _ROW.fullmatch(line[:8])]
    # A title or a text may look like a row.
    while len(rows) > SIDE and rows[0] <= LINES_OF_WORDS:
        del rows[0]
    for at in rows:
        if len(lines[at]) != 2 * SIDE or not _ROW.fullmatch(lines[at]):
            raise BadInput(
                f"line {first_line + at}: a row of a Hexcells level is {SIDE} pairs such as "
                "'..', 'o+' or 'x.'"
            )
    if len(rows) != SIDE:
        raise BadInput(f"a Hexcells level has {SIDE} rows, and this has {len(rows)}")
    spacing = rows[1] - rows[0]
    return [*lines[spacing : rows[0] : spacing], "", ""], [lines[at] for at in rows]


def _layout(signs: Mapping[Cell, str], caption: tuple[str, ...]) -> Layout:
    cells = {cell: sign for cell, sign in signs.items() if sign[0] not in _LINES}
    lines = list(_line_clues(signs, cells))
    tiles = {
        str(cell): {"polygon": [_point(cell, *corner) for corner in _CORNERS]} for cell in cells
    }
    straight = dict.fromkeys(tuple(map(str, line.cells)) for line in lines)
    rules = Rules(mines=0, shape=Shape.drawn(tiles, map(list, straight)))

    def those(*kinds: str) -> frozenset[Cell]:
        return frozenset(cell for cell, sign in cells.items() if sign.startswith(kinds))

    mines, clues = those("x", "X"), lines
    for cell, sign in cells.items():
        if cell in mines and sign[1] != ".":
            near = sorted(cells.keys() & (Cell(cell.row + r, cell.col + c) for r, c in _NEAR))
            clues.append(BoardClue("near", tuple(near), at=cell))
        elif sign[1] in "cn":
            clues.append(BoardClue("around", rules.grid.neighbors[cell], 0, True, cell))
    # As in the game's own editor, the mines decide between `c` and `n`, whichever is written.
    true = tuple(dict.fromkeys(clue.true_of(mines, rules.grid) for clue in clues if clue.cells))
    markings = Markings(true, those("o.", "O."), True, those("X"), caption)
    return Layout.of(rules, mines, None, those("O"), markings)


def _line_clues(signs: Mapping[Cell, str], cells: Mapping[Cell, str]) -> Iterator[BoardClue]:
    for origin, sign in signs.items():
        if sign[0] in _LINES:
            down, right, turn = _LINES[sign[0]]
            ahead = (Cell(origin.row + n * down, origin.col + n * right) for n in range(SIDE))
            if line := tuple(cell for cell in ahead if cell in cells):
                place = (*_point(origin), float(turn))
                yield BoardClue("line", line, 0, sign[1] in "cn" or None, place=place)


def _point(cell: Cell, right: int = 0, down: int = 0) -> tuple[float, float]:
    """A cell's centre, or one of its corners. Cells are 1 high, with a flat side on top."""
    return round((3 * cell.col + 2 + right) / sqrt(12), 4), (cell.row + 1 + down) / 2
