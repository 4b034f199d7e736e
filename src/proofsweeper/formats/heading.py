"""The line above a grid that gives its size: `9x9x10`, or `9x9/10` as Proofsweeper prints it."""

import re
from collections import deque
from typing import NamedTuple

from proofsweeper.formats.grid import SymbolGrid

_NUMBER = "([0-9]{1,9})"
_HEADING = re.compile(
    rf"(?<![0-9]){_NUMBER} ?[x×] ?{_NUMBER}(?: ?[x×] ?|(/)){_NUMBER}(?![0-9])(.{{0,500}})",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    mines: int
    rest: str
    """The rest of its line, where Proofsweeper names the rules."""
    ours: bool


def read_heading(grid: SymbolGrid) -> Heading | None:
    """The last heading above the grid, which must agree with it."""
    for match in deque(_HEADING.finditer(re.sub("[ \t]+", " ", grid.above)), maxlen=1):
        width, height, slash, mines, rest = match.groups()
        grid.check_size(int(width), int(height))
        return Heading(int(mines), rest, bool(slash and re.search(r"; (\S+ world|seed)|^: ", rest)))
    return None
