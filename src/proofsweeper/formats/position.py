"""Reading a position."""

import re
from types import MappingProxyType

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View


def parse_position(text: str) -> View:
    """Read a `.mine` position: `WxHxM`, then rows of digits, `H` (closed) and `F` (flag)."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise BadInput("the file is empty")
    header = re.fullmatch(r"(\d{1,9}) *x *(\d{1,9}) *x *(\d{1,9})", lines[0][1], re.I | re.A)
    if not header:
        raise BadInput(f"line {lines[0][0]} should be WIDTHxHEIGHTxMINES, like 9x9x10")
    rules = Rules(int(header[1]), int(header[2]), int(header[3]))
    if len(lines) - 1 != rules.height:
        raise BadInput(f"the header gives {rules.height} rows, but there are {len(lines) - 1}")
    labels, flags = {}, set()
    for row, (number, line) in enumerate(lines[1:]):
        if len(line) != rules.width:
            raise BadInput(f"line {number} has {len(line)} cells, not {rules.width}")
        for col, symbol in enumerate(line):
            if symbol in "012345678":
                labels[Cell(row, col)] = symbol
            elif symbol in "Ff":
                flags.add(Cell(row, col))
            elif symbol not in "Hh?":
                raise BadInput(f"line {number}, column {col + 1}: unknown symbol {symbol!r}")
    return View(rules, MappingProxyType(labels), frozenset(flags))
