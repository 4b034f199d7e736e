"""Naming each look: the symbol that its appearance and the numbers round it suit best."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.view import View
from proofsweeper.pictures.appearance import (
    CLOSED,
    NOT_OPEN,
    ZERO,
    Costs,
    Play,
    appearances,
    cheapest,
)
from proofsweeper.pictures.doubts import LEAD, Case, Names, rivals
from proofsweeper.pictures.glyphs import FLAG, MINE
from proofsweeper.pictures.looks import (
    KIN,
    OTHER_COLOUR,
    Look,
    colours_apart,
    difference,
    shape_difference,
    touching,
)
from proofsweeper.pictures.mistakes import crossed_mines
from proofsweeper.pictures.progress import play_in

_NO_ROOM, _TOO_MANY_MINES, _WRONG_FLAG, _SETTLED, _UNOPENED = 6.0, 6.0, 1.5, -0.4, 1.0
_BLIND_FLAG, _OUT_OF_SIGHT, _KINSHIP = 0.8, 0.5, 6.0
_MOST_ROUNDS, _MOST_CHECKS = 6, 24

_Test = Callable[[Names], Set[Cell] | None]
"""Gives the numbers that contradict each other, or None if a layout fits."""


class Naming(NamedTuple):
    names: Names
    """The likeliest symbol for each look."""
    doubts: dict[Look, list[str]]
    """For each look that is not established, what it may be, likeliest first."""
    clash: Set[Cell] | None
    """The numbers that contradict each other, if no layout fits these names."""


def name_looks(
    looks: Sequence[Look],
    answers: Mapping[Look, str],
    labels: Collection[str],
    board: View,
    clash_in: _Test,
) -> Naming:
    """`board` is an empty one of the right size and rules, and `labels` what it can show."""
    numbers, names = _Numbers(looks, board, answers), Names()
    play = Play(mistakes=dict.fromkeys(crossed_mines(looks), FLAG))
    # How far the game has gone is learned in the first pass, and used in the second.
    for _ in range(2):
        play = play_in(names, board) if names else play
        numbers.crossed_out = play.mistakes
        seeming = _with_answers(appearances(looks, labels, answers, play), answers)
        names = numbers.settle({look: _at_first(look, seeming[look]) for look in looks}, seeming)
    costs = {look: numbers.costs(look, names, seeming) for look in looks}

    def doubted(names: Names) -> dict[Look, list[str]]:
        found = {}
        for look in (look for look in looks if look not in answers):
            own = costs[look]
            if others := rivals(Case(look, names, own, seeming[look], play, bool(answers))):
                found[look] = [names[look], *sorted(others, key=lambda s: (own[s], s))]
        return found

    doubts = doubted(names)
    if (clash := clash_in(names)) is not None:
        if not (mended := _mended(names, doubts, clash, costs, clash_in)):
            return Naming(names, doubts, clash)
        look, symbol = mended
        before, names = names[look], names | {look: symbol}
        doubts = doubted(names)
        doubts[look] = list(dict.fromkeys([symbol, before, *doubts.get(look, ())]))
    return Naming(names, _that_fit(names, doubts, clash_in), None)


def _at_first(look: Look, seeming: Costs) -> str:
    """A blank or doubtful look begins as closed, which claims nothing and upsets no clear one."""
    best, *others = sorted(seeming.values())
    is_clear = not others or (look.kind and others[0] > best + 1.5 * LEAD)
    return cheapest(seeming) if is_clear else CLOSED


def _with_answers(costs: dict[Look, Costs], answers: Mapping[Look, str]) -> dict[Look, Costs]:
    for look, own in costs.items():
        kin = [other for other, symbol in answers.items() if _are_kin(look, other, symbol)]
        if look in answers:
            costs[look] = {answers[look]: 0.0}
        elif kin:
            symbol = answers[min(kin, key=lambda other: difference(look.tile, other.tile))]
            own[symbol] = own.get(symbol, min(own.values())) - _KINSHIP
    return costs


def _are_kin(look: Look, named: Look, symbol: str) -> bool:
    """A texture has no one shape, and a program's mines may come in many colours."""
    if difference(look.tile, named.tile) < KIN:
        return True
    if symbol == MINE:
        return shape_difference(look.tile, named.tile) < KIN
    is_texture = symbol in (CLOSED, ZERO) and named.kind and not named.is_clear
    is_plain = look.is_clear and not look.is_faint
    return bool(is_texture) and not is_plain and colours_apart(look, [named]) < OTHER_COLOUR / 2


def _mended(
    names: Names,
    doubted: Collection[Look],
    clash: Set[Cell],
    costs: Mapping[Look, Costs],
    clash_in: _Test,
) -> tuple[Look, str] | None:
    """A look beside the numbers that clash, and another name for it, which a layout fits."""
    near = {(row + r, col + c) for row, col in clash for r in (-1, 0, 1) for c in (-1, 0, 1)}
    changes = [
        (cost - costs[look][names[look]], look, symbol)
        for look in names
        if names[look] not in NOT_OPEN and not near.isdisjoint(look.cells)
        for symbol, cost in costs[look].items()
        if symbol != names[look] and (look in doubted or symbol not in NOT_OPEN or not look.kind)
    ]
    for extra, look, symbol in sorted(changes, key=lambda change: change[0])[:_MOST_CHECKS]:
        if extra < 3 * LEAD and clash_in(names | {look: symbol}) is None:
            return look, symbol
    return None


def _that_fit(
    names: Names, doubts: Mapping[Look, list[str]], clash_in: _Test
) -> dict[Look, list[str]]:
    """Without the rivals that no layout fits, which is the one sure test."""
    left, checks, known = {}, 0, names | dict.fromkeys(doubts, CLOSED)
    for look, (name, *others) in doubts.items():
        # To call a cell closed claims nothing, so only other rivals can be ruled out.
        can_tell = look.kind in ("", name) and set(others).isdisjoint(NOT_OPEN)
        # With no other look for zeros, this one may be both, or take in some of the page.
        can_tell &= name != CLOSED or ZERO in names.values() or look.is_chequered
        if can_tell and (checks := checks + len(others)) <= _MOST_CHECKS:
            others = [other for other in others if clash_in(known | {look: other}) is None]
        if others:
            left[look] = [name, *others]
    return left


class _Numbers:
    """What it costs for cells to lie side by side, where numbers count their mines.

    Cells of one look with neighbours of the same looks cost the same, and are priced once.
    """

    def __init__(self, looks: Sequence[Look], board: View, answers: Mapping[Look, str]) -> None:
        self._answers = answers
        look_of = {cell: look for look in looks for cell in look.cells}
        order = {look: number for number, look in enumerate(looks)}
        self._spreads = board.rules.mechanics.reveal.follows_every_zero
        settings = Counter(
            (
                look,
                tuple(sorted((look_of[o] for o in board.neighbors(cell)), key=order.__getitem__)),
                len(board.unseen_neighbors(cell)),
            )
            for cell, look in look_of.items()
            if board.counts_mines
        )
        self._settings = {
            look: {s: count for s, count in settings.items() if look is s[0] or look in s[1]}
            for look in looks
        }
        self.crossed_out: Collection[Look] = ()
        """If these are flags, they are wrong ones, which no number counts."""
        blanks = [look for look in looks if not look.kind]
        self._touching = {a: [b for b in blanks if a is not b and touching(a, b)] for a in blanks}

    def settle(self, names: Names, seeming: Mapping[Look, Costs]) -> Names:
        """Rename one look after another, for as long as that is cheaper."""
        # While zeros pass for closed cells, closed ones can pass for zeros, so zeros go first.
        blanks = [look for look in seeming if not look.kind]
        blanks.sort(key=lambda o: seeming[o].get(ZERO, LEAD) - seeming[o].get(CLOSED, LEAD))
        for _ in range(_MOST_ROUNDS):
            before = names
            for look in [*(look for look in seeming if look.kind), *blanks]:
                if (best := cheapest(self.costs(look, names, seeming))) != names[look]:
                    names = min(self._renamings(look, best, names, seeming))[2]
            if names is before:
                break
        return names

    def costs(self, look: Look, names: Names, seeming: Mapping[Look, Costs]) -> Costs:
        return {s: min(self._renamings(look, s, names, seeming))[0] for s in seeming[look]}

    def _renamings(
        self, look: Look, symbol: str, names: Names, seeming: Mapping[Look, Costs]
    ) -> Iterable[tuple[float, int, Names]]:
        """What it adds to the cost to rename a look: alone, or with the blanks that it touches."""
        group = [look]
        if symbol in (ZERO, CLOSED) and not look.kind and symbol != names[look]:
            for member in group:
                others = (o for o in self._touching[member] if o not in group)
                group += [o for o in others if names[o] == names[look] and symbol in seeming[o]]
        for renamed in (group[:1], group)[: len(group)]:
            changed = names | dict.fromkeys(renamed, symbol)
            settings = {s: count for one in renamed for s, count in self._settings[one].items()}
            extra = sum(seeming[one][symbol] - seeming[one].get(names[one], 0) for one in renamed)
            for setting, count in settings.items():
                extra += count * (self._cost(changed, *setting) - self._cost(names, *setting))
            yield extra, len(renamed), changed

    def _cost(self, names: Names, look: Look, around: Sequence[Look], unseen: int) -> float:
        if (name := names[look]) == FLAG and not unseen and look not in self.crossed_out:
            return _BLIND_FLAG * all(names[other] in NOT_OPEN for other in around)
        if not name.isdecimal():
            return 0
        near, number = [names[other] for other in around], int(name)
        mines, flags = near.count(MINE), near.count(FLAG)
        room = mines + flags + near.count(CLOSED)
        flags -= sum(names[other] == FLAG for other in around if other in self.crossed_out)
        if not number and look.kind != ZERO:
            if room:
                unopened = _UNOPENED * min(1 + room, 4) * self._spreads
                return unopened + _WRONG_FLAG * bool(mines + flags)
            # A closed cell would hardly lie among numbers without one of them needing it.
            return _SETTLED / 2 * (len(near) - near.count(ZERO))
        if number > room:
            return _NO_ROOM if number > room + unseen else _OUT_OF_SIGHT
        # A flag that the player has named may be wrong, and is no reason to rename anything.
        if number < mines + flags - sum(self._answers.get(other) == FLAG for other in around):
            return _TOO_MANY_MINES if number < mines else _WRONG_FLAG * (1 + mines)
        # Most numbers in a game have all their mines marked, or no room for any doubt.
        return _SETTLED * (number > 0 and number in (room, mines + flags))
