"""How far the game in a picture has gone, by a first reading of it."""

import math
from collections.abc import Set
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.view import View
from proofsweeper.pictures.appearance import NOT_OPEN, Play
from proofsweeper.pictures.doubts import Names
from proofsweeper.pictures.glyphs import CROSS, FLAG, MINE
from proofsweeper.pictures.looks import (
    ALIKE,
    OTHER_COLOUR,
    Look,
    colours_apart,
    commonest_first,
    surfaces_apart,
)
from proofsweeper.pictures.mistakes import mistakes
from proofsweeper.pictures.pixels import is_red

_FEW_MINES = 5


class _Count(NamedTuple):
    """What one number says of the cells round it. The two differ where some are out of sight."""

    least: int
    most: int
    cells: set[Cell]


def play_in(names: Names, board: View) -> Play:
    unopened = {cell for look in names if names[look] in NOT_OPEN for cell in look.cells}
    numbers = [look for look in names if look.kind and names[look] not in NOT_OPEN]
    counts = [
        _Count(int(name) - len(board.unseen_neighbors(cell)), int(name), set(board.neighbors(cell)))
        for look in numbers
        if board.counts_mines and (name := names[look]).isdecimal()
        if look.kind == name or (len(look.cells) > 1 and not look.is_clear)
        for cell in look.cells
    ]
    rooms = [(least, cells & unopened) for least, _, cells in counts]
    needed = {cell for least, room in rooms if least >= len(room) for cell in room}
    closed, odd = _blanks(names, numbers, needed)
    marks = [o for o in names if names[o] in NOT_OPEN or o.kind in (FLAG, CROSS, MINE)]
    commonest = commonest_first(marks)[:1]
    # Closed cells may have a pattern, which passes for a mark.
    covers = closed or [look for look in commonest if _is_too_much(set(look.cells), counts)]
    marked = unopened.difference(*(look.cells for look in covers))
    blind = marked.difference(*(count.cells for count in counts))
    unmarked = [least - len(room & marked) for least, room in rooms]
    if not any(unmarked):
        needed = marked - blind
    hides_mines = max(unmarked, default=0) > 0
    is_much = len(marked) >= (_FEW_MINES if blind or not covers else 2 * _FEW_MINES)
    is_over = is_much and not hides_mines and not _is_too_much(marked, counts)
    spare = {c for _, most, cells in counts for c in cells if len(cells & marked - {c}) >= most}
    uncovered = {look: names[look] for look in marks if look not in covers}
    wrong = mistakes(uncovered, needed, spare, hides_mines)
    return Play(closed, odd, needed, hides_mines, is_over, wrong)


def _is_too_much(mines: Set[Cell], counts: list[_Count]) -> bool:
    """For more of the numbers than a few wrong flags would explain."""
    excess = [len(cells & mines) > most for _, most, cells in counts if cells & mines]
    return 4 * sum(excess) > len(excess)


def _blanks(names: Names, numbers: list[Look], needed: Set[Cell]) -> tuple[list[Look], list[Look]]:
    """Of those that are not open: the plainly closed ones, and those that may be marks."""
    blanks = [look for look in names if not look.kind and names[look] in NOT_OPEN]
    closed = _in_closed_colour(blanks, numbers, needed)
    odd = [look for look in blanks if look not in closed and surfaces_apart(look, numbers) > ALIKE]
    if any(look.is_clear and names[look] == look.kind == FLAG for look in names):
        # A program that draws its flags has no other kind, so one lit cell is under the pointer.
        lit = [
            look
            for look in odd
            if len(look.cells) == 1 and not is_red(look.tile.ground)
            if colours_apart(look, closed) < 2 * OTHER_COLOUR
            if surfaces_apart(look, names.keys() - {look, *closed}) > 2 * ALIKE
        ]
        return closed + lit, [look for look in odd if look not in lit]
    return closed, odd


def _in_closed_colour(blanks: list[Look], numbers: list[Look], needed: Set[Cell]) -> list[Look]:
    """The look that is commonest where no mine need be, and those in shades of its colour."""
    closed: list[Look] = []
    for look in sorted(blanks, key=lambda look: -len(set(look.cells) - needed)):
        is_all_mines = needed >= set(look.cells)
        if closed:
            reach = OTHER_COLOUR / 2 if is_all_mines else OTHER_COLOUR
        else:
            may_be_mark = is_all_mines and (len(blanks) > 1 or is_red(look.tile.ground))
            reach = OTHER_COLOUR if may_be_mark else math.inf
        if colours_apart(look, closed or numbers) <= reach:
            closed.append(look)
    return closed
