"""The marks of a lost game. Each program has its own shapes for them, but nearly all use red."""

from collections.abc import Collection, Mapping, Set

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.glyphs import CROSS, FLAG, MINE, QUESTION_MARK
from proofsweeper.pictures.looks import (
    OTHER_COLOUR,
    SAME,
    Look,
    colours_apart,
    commonest_first,
    glyph_difference,
)
from proofsweeper.pictures.pixels import is_red


def crossed_mines(looks: Collection[Look]) -> list[Look]:
    """Mines that are unlike the usual one, on its ground. A lost game draws wrong flags so."""
    mines = commonest_first(look for look in looks if look.kind == MINE)
    return [
        look
        for look in mines[1:]
        if len(mines[0].cells) > 2 and colours_apart(look, mines[:1]) < OTHER_COLOUR
        if glyph_difference(look.tile, mines[0].tile) > SAME
    ]


def mistakes(
    marks: Mapping[Look, str], needed: Set[Cell], spare: Set[Cell], hides_mines: bool
) -> dict[Look, str]:
    """The mine that was hit, alone on red, and the flags that were wrong.

    The numbers need mines on `needed`, and have enough marks without any one cell of `spare`.
    """
    mines = [o for o in marks if o.kind == MINE and (o.is_clear or marks[o] == MINE)]
    shown = sum(len(look.cells) for look in mines)
    shows_all = shown > 1 and not hides_mines
    inks = {o: o.tile.glyph.colour for o in marks if o.tile.glyph and o.kind != QUESTION_MARK}

    def is_hit(look: Look) -> bool:
        others = (other for other in marks if other is not look)
        is_lone = len(look.cells) == 1 and colours_apart(look, others) > OTHER_COLOUR
        may_be_mine = look.kind == MINE if look.is_clear else shows_all
        return is_lone and may_be_mine and is_red(look.tile.ground)

    hit, crossed = dict.fromkeys(filter(is_hit, inks), MINE), crossed_mines(marks)

    def is_wrong_flag(look: Look) -> bool:
        """It stays as it was, or is crossed out, or gives way to a mine that is crossed out."""
        if not (shows_all and len(look.cells) < shown and needed.isdisjoint(look.cells)):
            return False
        is_spare = spare >= set(look.cells)
        if look.kind == MINE:
            return look in crossed and (is_spare or is_red(inks[look]))
        is_flag = look.chances[FLAG] + look.chances[CROSS] > (0.6 if is_spare else 0.9)
        return is_flag or (bool(hit) and is_red(inks[look]))

    return dict.fromkeys(filter(is_wrong_flag, inks), FLAG) | hit
