"""Clues that belong to the board, as far as a terminal can put them where they apply."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from proofsweeper.game.board_clues import BoardClue
from proofsweeper.game.cells import Cell

_BACKGROUNDS = {
    "red": "dark_red",
    "green": "dark_green",
    "blue": "navy_blue",
    "yellow": "yellow4",
    "violet": "purple4",
    "orange": "orange4",
    "pink": "deep_pink4",
    "indigo": "blue3",
    "grey": "grey30",
}


def row_totals(clues: Iterable[BoardClue]) -> dict[int, str]:
    return {clue.cells[0].row: clue.face for clue in clues if clue.kind == "row"}


def column_totals(clues: Iterable[BoardClue]) -> dict[int, str]:
    return {clue.cells[0].col: clue.face for clue in clues if clue.kind == "column"}


def tinted_regions(clues: Iterable[BoardClue]) -> Iterator[tuple[BoardClue, str]]:
    """Each region with its background. One whose colour is unknown takes a spare one."""
    regions = [clue for clue in clues if clue.kind == "region" and clue.colour != "uncoloured"]
    taken = {region.colour for region in regions}
    spare = cycle([look for name, look in _BACKGROUNDS.items() if name not in taken] or ["grey15"])
    for region in regions:
        yield region, f"on {_BACKGROUNDS.get(region.colour) or next(spare)}"


def tints(clues: Iterable[BoardClue]) -> dict[Cell, str]:
    return {cell: tint for region, tint in tinted_regions(clues) for cell in region.cells}


def tinted(style: str, tint: str | None) -> str:
    """A face's style on its region's background, unless it has one of its own."""
    if not tint or " on " in style:
        return style
    return f"{'grey70' if style in ('bright_black', 'dim') else 'bold bright_white'} {tint}"
