"""What a look seems to be, from the picture and from how far the game has gone.

Each symbol gets a cost, in the natural logarithm of the odds against it.
"""

import math
from collections.abc import Collection, Mapping, Sequence, Set
from statistics import median
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.pictures.glyphs import CROSS, FLAG, MINE, OTHER, QUESTION_MARK
from proofsweeper.pictures.looks import (
    ALIKE,
    KIN,
    OTHER_COLOUR,
    Look,
    colours_apart,
    difference,
    ink_difference,
    shape_difference,
    surfaces_apart,
)

CLOSED, ZERO, NO_CLUE = "#", "0", "◌"
NOT_OPEN = CLOSED, FLAG, MINE
"""None of these claims anything: a flag may be wrong, and a mine that is shown was closed."""
Costs = dict[str, float]

_WORST = 8.0
"""The network is never trusted more than this."""
_LIKELY_FLAG = 0.6
_AGAINST = 4.0
"""The cost of going against one sign in the picture."""


class Play(NamedTuple):
    """What a first reading shows of the game."""

    closed: Sequence[Look] = ()
    """The blank looks in the usual colour of cells that are not open."""
    odd: Sequence[Look] = ()
    """Blank ones that may be marks: some programs show a flag or a mine by a colour alone."""
    needed: Set[Cell] = frozenset()
    """The cells that the numbers need as mines."""
    hides_mines: bool = False
    """Whether they need one under a closed look too. A lost game would show it."""
    is_over: bool = False
    """Whether every mine is marked, as only the end of a game makes likely."""
    mistakes: Mapping[Look, str] = {}
    """The mine that was hit, and the flags that were wrong."""

    def on_mines(self, look: Look) -> int:
        """How many of its cells are `needed`."""
        return len(self.needed & set(look.cells))


def appearances(
    looks: Sequence[Look], labels: Collection[str], said: Mapping[Look, str], play: Play
) -> dict[Look, Costs]:
    """`labels` are those that the rules allow."""
    clear = [look for look in looks if look.is_clear]
    numbers = [look for look in clear if look.kind.isdigit()]
    # Any ring passes for a zero, so the other digits set the height.
    models = [look for look in looks if look.kind.isdigit() and look.kind != ZERO]
    models = [look for look in models if look.is_clear] or models or numbers
    heights = [n.tile.glyph.height for n in models if n.tile.glyph for _ in n.cells]
    height = median(heights) if heights else None
    numbers = [look for look in numbers if _is_as_high(look, height)]
    zeros_are_drawn = ZERO in labels and any(number.kind == ZERO for number in numbers)
    numbers += [look for look in said if look.kind and said[look] not in NOT_OPEN]
    costs = {}
    for look in looks:
        # Flags that were all taken for one digit must not vouch for each other.
        to_open = surfaces_apart(look, [n for n in numbers if n.kind != look.kind])
        to_closed = surfaces_apart(look, [other for other in play.closed if other is not look])
        if look.kind:
            own = _drawn(look, numbers, _is_as_high(look, height), to_open, to_closed)
            _add_company(own, look, clear)
            if not numbers and not _is_nearer(to_closed, ALIKE):
                # With no number in sight, the network does not know this program's style.
                own = {symbol: cost / _AGAINST for symbol, cost in own.items()}
            own = _under_the_rules(own, look, labels, _is_nearer(to_closed, to_open))
        else:
            own = _blank(look, numbers, play, to_open, to_closed)
            if {"", ZERO}.isdisjoint(labels):
                del own[ZERO]
            elif zeros_are_drawn or not any(other.kind for other in looks):
                own[CLOSED], own[ZERO] = 0, _WORST
        if look.kind != QUESTION_MARK and (look.kind or look in play.odd):
            _add_play(own, look, play)
        if symbol := play.mistakes.get(look):
            own[symbol] = min(own.values()) - 1.5 * _AGAINST
        costs[look] = own
    return costs


def _is_as_high(look: Look, height: float | None) -> bool:
    """A board's numbers are all of one height."""
    glyph = look.tile.glyph
    return not (glyph and height) or 0.72 < glyph.height / height < 1.35


def _is_nearer(this: float, that: float) -> bool:
    return this < 2 * ALIKE and 2 * this + ALIKE / 3 < that < math.inf


def _drawn(
    look: Look, numbers: Sequence[Look], is_as_high: bool, to_open: float, to_closed: float
) -> Costs:
    # What the network does not know could be anything.
    chances = dict(look.chances)
    floor, cross = math.exp(-_WORST) + chances.pop(OTHER) / 10, chances.pop(CROSS)
    chances |= {mark: chances[mark] + cross / 2 for mark in (FLAG, MINE)}
    costs = {kind: -math.log(chance + floor) for kind, chance in chances.items()}
    costs[CLOSED] = costs[NO_CLUE] = costs.pop(QUESTION_MARK)
    costs[NO_CLUE] += _AGAINST * (look.kind != QUESTION_MARK)
    on_closed, on_open = _is_nearer(to_closed, to_open), _is_nearer(to_open, to_closed)
    in_their_ink = any(ink_difference(look.tile, number.tile) < KIN for number in numbers)
    for symbol in costs:
        if symbol not in NOT_OPEN:
            costs[symbol] += _AGAINST * (on_closed + (not is_as_high))
        elif symbol == CLOSED:
            costs[symbol] += _AGAINST * (on_open or (in_their_ink and to_open < ALIKE / 2))
        elif symbol == FLAG:
            costs[symbol] += _AGAINST / 2 * (on_open - on_closed)
    return costs


def _add_company(costs: Costs, look: Look, clear: Sequence[Look]) -> None:
    """One thing has one shape, and one shape is one thing. The commoner looks tell the rest."""
    own, commoner = (
        look.tile,
        [other for other in clear if len(other.cells) > max(2, len(look.cells))],
    )
    for kind in costs.keys() & {other.kind for other in commoner}:
        models = [other.tile for other in commoner if other.kind == kind]
        shape = min(shape_difference(own, model) for model in models)
        # A flag's thin pole is seen in one cell and lost in the next, so its ink says more.
        in_flag_ink = kind == FLAG and any(
            ink_difference(own, model) < KIN and math.dist(own.surface, model.surface) < ALIKE
            for model in models
        )
        if in_flag_ink or any(difference(own, model) < KIN for model in models):
            costs[kind] -= _AGAINST / 2
        elif shape > 1.25 * KIN:
            costs[kind] += _AGAINST
    # Beside the usual flags, a mark like nothing else on the board may be a hint or a pointer.
    is_alone = all(shape_difference(own, o.tile) > 1.25 * KIN for o in clear if o is not look)
    has_own_ground = colours_apart(look, commoner) > OTHER_COLOUR
    is_odd = is_alone and has_own_ground and len(look.cells) < 3 and look.kind in (FLAG, MINE)
    if is_odd and any(other.kind == FLAG for other in commoner):
        costs[CLOSED] = min(costs.values()) + 1


def _add_play(costs: Costs, look: Look, play: Play) -> None:
    """Marks lie on mines, as a decoration would only by luck. A lost game shows all its mines."""
    needed = play.on_mines(look)
    if play.closed or look.kind:
        luck = needed - (not play.is_over) * (len(look.cells) - needed) / 2
        costs[CLOSED] += min(max(luck, 0), _AGAINST)
    if play.hides_mines and len(look.cells) > 1:
        costs[MINE] += _AGAINST if look.is_clear else 1.5 * _AGAINST
    # With nothing left closed, a plain colour is as likely the flag of a game that was won.
    if play.is_over and (look.chances[FLAG] < _LIKELY_FLAG if look.kind else play.closed):
        costs[FLAG] += _AGAINST


def _under_the_rules(costs: Costs, look: Look, labels: Collection[str], on_closed: bool) -> Costs:
    """The network knows the digits to 8. Any other label may be whatever is not plainly one."""
    allowed = {s: cost for s, cost in costs.items() if s in labels or not s.isdigit()}
    is_plain = look.kind in (*labels, QUESTION_MARK) and look.tile.glyph and look.tile.glyph.is_one
    others = [label for label in labels if label and label not in costs]
    if is_plain or on_closed:
        return allowed
    return allowed | dict.fromkeys(others, min(allowed.values()) + 1)


def _blank(
    look: Look, numbers: Sequence[Look], play: Play, to_open: float, to_closed: float
) -> Costs:
    costs = {CLOSED: 0.0, ZERO: 0.0, FLAG: _WORST, MINE: _WORST}
    to_its_like = colours_apart(look, (other for other in play.closed if other is not look))
    in_closed_colour = to_its_like < ALIKE / 2 and colours_apart(look, numbers) > OTHER_COLOUR
    # Some programs give each number a tile of its own colour, and zeros yet another.
    numbers_are_alike = all(colours_apart(number, numbers[:1]) < 2 * ALIKE for number in numbers)
    if _is_nearer(to_open, to_closed) or (to_open < ALIKE and not play.closed):
        costs[CLOSED] += _AGAINST
    elif (_is_nearer(to_closed, to_open) and to_closed < 0.7 * ALIKE) or in_closed_colour:
        costs[ZERO] += _AGAINST
    elif numbers_are_alike and 3 * ALIKE < to_open < math.inf:
        costs[ZERO] += 0.7 * _AGAINST
    if look in play.odd:
        costs[FLAG], costs[MINE] = 1.0, 1.5
    return costs


def cheapest(costs: Mapping[str, float]) -> str:
    return min(costs, key=costs.__getitem__)
