"""When a name is only a guess. Each test gives what else a look may be, and any makes a question.

Most rest on one thing: a program has one look for each symbol.
"""

from collections.abc import Iterable
from typing import NamedTuple

from proofsweeper.pictures.appearance import CLOSED, NO_CLUE, NOT_OPEN, ZERO, Costs, Play, cheapest
from proofsweeper.pictures.glyphs import FLAG, MINE, QUESTION_MARK
from proofsweeper.pictures.looks import (
    ALIKE,
    KIN,
    OTHER_COLOUR,
    SAME,
    SAME_SHADE,
    Look,
    colours_apart,
    difference,
    glyph_difference,
    ink_difference,
    shape_difference,
    surfaces_apart,
)
from proofsweeper.pictures.pixels import is_red

LEAD = 2.5
"""By how much an established name is cheaper than the next. The odds are then 12 to 1."""
_AT_ODDS = 3.9
"""A name that the numbers force, but that costs so much more than it seemed, is a question too."""
_FEW = 8

Names = dict[Look, str]


class Case(NamedTuple):
    look: Look
    names: Names
    costs: Costs
    seeming: Costs
    """Its costs without the numbers round it."""
    play: Play
    is_helped: bool
    """Whether the player has named any look."""

    @property
    def name(self) -> str:
        return self.names[self.look]

    @property
    def likeliest(self) -> list[str]:
        return sorted(self.costs, key=self.costs.__getitem__)[:2]

    @property
    def drawn(self) -> list[Look]:
        return [look for look in self.names if look.kind]

    @property
    def numbers(self) -> list[Look]:
        return [look for look in self.drawn if self.names[look].isdigit()]

    def named(self, symbol: str) -> list[Look]:
        return [look for look in self.names if self.names[look] == symbol]


def rivals(case: Case) -> set[str]:
    tests = (
        _close_seconds,
        _unvouched,
        _unlike_itself,
        _closed_like_open,
        _second_zero,
        _second_number,
        _second_mark,
        _weak_mark,
        _litter,
        _shown_among_hidden,
        _question_mark,
    )
    if case.play.mistakes.get(case.look) == case.name:
        return set(_close_seconds(case)) - {case.name}
    return {symbol for test in tests for symbol in test(case)} - {case.name}


def _close_seconds(case: Case) -> Iterable[str]:
    return (symbol for symbol, cost in case.costs.items() if cost < case.costs[case.name] + LEAD)


def _unvouched(case: Case) -> Iterable[str]:
    """Until one number is known, the numbers vouch for nothing. Any ring may pass for a zero."""
    is_known = any(o.chances.get(case.names[o], 0) > 0.8 for o in case.numbers if o.kind != ZERO)
    if is_known or case.is_helped:
        return ()
    if not case.drawn:
        # A new board has one look, or two in turns. Any other may hide numbers too small to see.
        usual = _commonest(case.names)
        is_apart = colours_apart(case.look, [usual]) > 2 * ALIKE and len(case.look.cells) > 1
        return {ZERO} & case.costs.keys() if is_apart and not case.look.is_chequered else ()
    return case.likeliest if case.look.kind else {ZERO, CLOSED} & case.costs.keys()


def _unlike_itself(case: Case) -> Iterable[str]:
    """It does not look like what the numbers make of it."""
    look, name, seeming, seemed = case.look, case.name, case.seeming, cheapest(case.seeming)
    is_patterned = look.kind and look.chances[QUESTION_MARK] < 0.5
    if name == CLOSED and (is_patterned or look in case.play.odd):
        # A pattern or a colour is a decoration only if it is the usual look of closed cells.
        closed = case.named(CLOSED)
        is_rare = len(look.cells) < max(_FEW, _cells(closed) / 4)
        is_rare |= bool(look.kind) and not _commonest(closed).kind
        return (*case.likeliest, seemed, *NOT_OPEN) if is_rare else ()
    if name in (FLAG, MINE) and look.kind not in (name, MINE):
        return _strange_mark(case)
    # Closed cells pass for zeros only by a long run of luck.
    is_sure = name == ZERO and case.costs[seemed] > case.costs[name] + 4 * LEAD
    is_forced = seeming[name] > seeming[seemed] + _AT_ODDS
    return (seemed,) if is_forced and (look.is_clear or not is_sure) else ()


def _strange_mark(case: Case) -> Iterable[str]:
    """The numbers can show that a cell is not open, but not what is drawn on it."""
    look, name = case.look, case.name
    if len(look.cells) == 1 and not look.is_clear and look.kind.isdigit():
        return (*case.likeliest, *NOT_OPEN, ZERO)
    usual = _commonest(case.named(name))
    models = (o for o in case.drawn if o.kind == name or (o is usual and o is not look))
    if inks := [ink_difference(look.tile, model.tile) for model in models]:
        is_known = min(inks) < KIN
    else:
        # A few red cells are flags in one program, and lives that were lost in another.
        may_be_lives = name == FLAG and not look.kind and is_red(look.tile.ground)
        is_known = look is usual and case.play.on_mines(look) >= (_FEW if may_be_lives else 3)
        is_known &= not (look.is_clear and look.kind == FLAG)
    return () if is_known else (*case.likeliest, *NOT_OPEN)


def _closed_like_open(case: Case) -> Iterable[str]:
    """A blank may be a zero with closed cells beside it, since not every program opens those."""
    look, closed, zeros = case.look, case.named(CLOSED), case.named(ZERO)
    are_zeros_drawn = any(o.kind == ZERO and o.is_clear and not o.is_faint for o in zeros)
    if case.name != CLOSED or look.kind or ZERO not in case.costs or are_zeros_drawn:
        return ()
    to_open, many = surfaces_apart(look, case.numbers), _cells(closed) / 4
    if to_open < ALIKE and (not zeros or surfaces_apart(look, [_commonest(closed)]) > 2 * ALIKE):
        return (ZERO,)
    # Most games have a stretch of zeros. With none, a second shade of closed cells may be that.
    fewest = max(3, _cells(zeros) + 1)
    shades = [o for o in closed if not (o.kind or o.is_chequered) and len(o.cells) >= fewest]
    apart = SAME_SHADE if to_open < ALIKE else ALIKE
    if look in shades and any(colours_apart(look, [other]) > apart for other in shades):
        return (ZERO,)
    # Many closed cells may have a pattern, or quite another colour.
    common = [other for other in closed if len(other.cells) > many]
    if any(other.kind for other in common) and look in common:
        return (ZERO,)
    is_second = any(o.kind or colours_apart(look, [o]) > OTHER_COLOUR for o in common)
    return (ZERO,) if is_second and to_open < 2 * ALIKE else ()


def _second_zero(case: Case) -> Iterable[str]:
    """Other zeros have the numbers' ground, and these are in quite another colour."""
    others = [o for o in case.named(ZERO) if colours_apart(o, case.numbers) < OTHER_COLOUR / 2]
    is_unlike = case.name == ZERO and others and colours_apart(case.look, others) > OTHER_COLOUR
    return (CLOSED,) if is_unlike and len(case.look.cells) > 1 else ()


def _second_number(case: Case) -> Iterable[str]:
    """That number is plain to see elsewhere, in another shape."""
    look, name = case.look, case.name
    if not (look.kind and name.isdigit() and name != look.kind):
        return ()
    models = [other for other in case.named(name) if other.kind == name]
    is_unlike = models and min(glyph_difference(look.tile, o.tile) for o in models) > KIN
    return (*case.likeliest, CLOSED) if is_unlike else ()


def _second_mark(case: Case) -> Iterable[str]:
    """It is unlike the usual flag or mine. So are the mine that was hit, and a wrong flag."""
    look, name, is_lone = case.look, case.name, len(case.look.cells) == 1
    is_of_a_loss = is_lone if name == MINE else look.kind == MINE
    if name not in (FLAG, MINE) or not look.kind or is_of_a_loss:
        return ()
    marks = (o for o in case.named(name) if o.kind and o not in case.play.mistakes)
    usual = _commonest([*(other for other in marks if other is not look), look])
    shape, ink = shape_difference(look.tile, usual.tile), ink_difference(look.tile, usual.tile)
    is_misshapen = is_lone and shape > (2 * KIN if look.is_clear else KIN)
    is_unlike = ink > SAME if is_misshapen else ink > KIN and shape > SAME
    return NOT_OPEN if is_unlike else ()


def _weak_mark(case: Case) -> Iterable[str]:
    """It is no plain flag or mine, and is faint, or is much like a number or a closed cell."""
    look = case.look
    is_on_mines = 2 * case.play.on_mines(look) >= len(look.cells)
    may_be_noise = look.contrast < OTHER_COLOUR and not is_on_mines
    is_plain = look.is_clear and look.kind == case.name and not may_be_noise
    if case.name not in (FLAG, MINE) or is_plain:
        return ()
    likes = [
        other
        for other in case.numbers + case.named(CLOSED)
        if (ink_difference if other.kind == look.kind else difference)(look.tile, other.tile) < KIN
    ]
    faint = {*NOT_OPEN, ZERO} & case.costs.keys() if look.is_faint or may_be_noise else ()
    return (*faint, *(case.names[other] for other in likes if other.kind))


def _litter(case: Case) -> Iterable[str]:
    """A flag may be a pointer or confetti, since flags have too many shapes to tell.

    A program's flags are mostly in one ink, and not on a colour that mines have to themselves.
    """
    look, names, costs = case.look, case.names, case.costs
    if case.name != FLAG:
        return ()
    flags = [other for other in case.named(FLAG) if other.kind]
    in_one_ink = (
        _cells(other for other in flags if ink_difference(one.tile, other.tile) < KIN)
        for one in flags
    )
    is_motley = 2 * max(in_one_ink, default=0) < _cells(flags)
    alike = {names[o] for o in names if o is not look and colours_apart(look, [o]) < ALIKE}
    if is_motley or (len(look.cells) == 1 and alike == {MINE}):
        return (*NOT_OPEN, cheapest({symbol: costs[symbol] for symbol in costs if symbol != FLAG}))
    return ()


def _shown_among_hidden(case: Case) -> Iterable[str]:
    """A game with several lives shows some of its mines, and hides the rest."""
    is_mine = case.look.is_clear and case.look.kind == MINE
    return (MINE, FLAG) if is_mine and case.play.hides_mines and len(case.look.cells) > 1 else ()


def _question_mark(case: Case) -> Iterable[str]:
    """A lost game may draw the player's own as it does the mines, on the ground of open cells."""
    return (CLOSED,) if case.name == NO_CLUE and case.named(MINE) else ()


def _commonest(looks: Iterable[Look]) -> Look:
    return max(looks, key=lambda look: len(look.cells))


def _cells(looks: Iterable[Look]) -> int:
    return sum(len(look.cells) for look in looks)
