"""What every recipe is made of."""

import textwrap
from collections.abc import Callable, Iterable
from typing import NamedTuple

from proofsweeper.game.chance import Stream

Offset = tuple[int, int]
"""From a cell to another: rows down, and columns to the right."""


class Recipe(NamedTuple):
    family: str
    write: Callable[..., str]
    """The class for some whole numbers. Archives rely on how it plays never changing."""
    draw: Callable[[Stream], Iterable[int]] | None
    """Picks such numbers. None if the search does not use the recipe."""


def write_class(name: str, base: str, summary: str, body: str) -> str:
    docstring = textwrap.fill(f'"""{summary}"""', 96)
    members = f"{docstring}\n\n{textwrap.dedent(body).strip()}\n"
    return f"class {name}({base}):\n{textwrap.indent(members, '    ')}"


def turned(*offsets: Offset) -> list[list[Offset]]:
    """The offsets, and then the same after each quarter turn."""
    turns = [list(offsets)]
    for _ in range(3):
        turns.append([(c, -r) for r, c in turns[-1]])
    return turns


def all_round(*offsets: Offset) -> list[Offset]:
    return sorted(offset for turn in turned(*offsets) for offset in turn)
