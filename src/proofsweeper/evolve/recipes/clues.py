"""Recipes for clues: functions of the count, and clues that depend on where the mines are."""

from typing import NamedTuple

from proofsweeper.evolve.recipes.writing import Offset, Recipe, all_round, turned, write_class
from proofsweeper.game.chance import Stream

_FUNCTIONS = (
    ("CappedAt", "its count, but {0}+ for {0} or more", 'count if count < {0} else "{0}+"'),
    ("Modulo", "the remainder of its count on division by {0}", "count % {0}"),
    ("GroupsOf", "its count divided by {0}, rounded up", "(count + {0} - 1) // {0}"),
    ("AtLeast", "H if its count is {0} or more, and else L", '"H" if count >= {0} else "L"'),
    ("Only", "its count if that is 0 or {0}, and else ?", 'count if count in (0, {0}) else "?"'),
    ("FoldedAt", "how far its count is from {0}", "abs(count - {0})"),
)


def _draw_function(stream: Stream) -> list[int]:
    function = stream.below(len(_FUNCTIONS))
    least = 2 if _FUNCTIONS[function][0] in ("Modulo", "GroupsOf") else 1
    return [function, least + stream.below(2)]


def _function(function: int, number: int) -> str:
    name, shows, label = _FUNCTIONS[function]
    body = f"""
        def label(self, count):
            return {label.format(number)}
    """
    return write_class(f"{name}{number}", "ByCount", f"A cell shows {shows.format(number)}.", body)


class _Groups(NamedTuple):
    noun: str
    words: str
    offsets: list[list[Offset]]


_RING = all_round((-1, -1), (-1, 0))
_GROUPS = (
    _Groups(
        "Line",
        "the four pairs of opposite neighbours",
        [[(r, c), (-r, -c)] for r, c in _RING[:4]],
    ),
    _Groups(
        "Row",
        "the three rows of the 3x3 block round it",
        [[(r, c) for r, c in _RING if r == row] for row in (-1, 0, 1)],
    ),
    _Groups(
        "Flank",
        "the four sides of the 3x3 block round it, of three cells each",
        turned((-1, -1), (-1, 0), (-1, 1)),
    ),
    _Groups("Block", "the four 2x2 blocks that it is part of", turned((-1, -1), (-1, 0), (0, -1))),
    _Groups(
        "Arm",
        "the four arms, two cells long, that reach from it along its row and column",
        turned((-1, 0), (-2, 0)),
    ),
    _Groups(
        "Horn",
        "the four arms, two cells long, that reach from it along its diagonals",
        turned((-1, -1), (-2, -2)),
    ),
    _Groups(
        "Couple",
        "the eight pairs of its neighbours that share a side",
        [*turned((-1, -1), (-1, 0)), *turned((-1, 0), (-1, 1))],
    ),
)
_TALLIES = (
    ("Mined{}s", "how many of them hold a mine", "sum(n > 0 for n in counts)"),
    ("Lone{}s", "how many of them hold exactly one mine", "sum(n == 1 for n in counts)"),
    ("Odd{}s", "how many of them hold an odd number of mines", "sum(n % 2 for n in counts)"),
    ("Crowded{}s", "how many of them hold two mines or more", "sum(n > 1 for n in counts)"),
    ("Fullest{}", "the most mines that one of them holds", "max(counts)"),
    (
        "Uneven{}s",
        "how many more mines the fullest holds than the emptiest",
        "max(counts) - min(counts)",
    ),
)


def _tally(groups: int, tally: int) -> str:
    (noun, words, offsets), (name, shows, label) = _GROUPS[groups], _TALLIES[tally]
    return _clue_on_groups(name.format(noun), f"looks at {words}", shows, offsets, label)


class _Side(NamedTuple):
    noun: str
    words: str
    offsets: list[Offset]


_CORNERS = _Side("Corners", "at its four corners", all_round((-1, -1)))
_SIDES = _Side("Sides", "at its four sides", all_round((-1, 0)))
_FAR = _Side("Far", "exactly two steps along its row and column", all_round((-2, 0)))
_ABOVE = _Side("Above", "in the three cells above it", _RING[:3])
_BELOW = _Side("Below", "in the three cells below it", _RING[5:])
_REST = _Side("Rest", "in its other five neighbours", _RING[3:])
_ACROSS = _Side("Across", "within two steps in its row", [(0, n) for n in (-2, -1, 1, 2)])
_DOWN = _Side("Down", "within two steps in its column", [(n, 0) for n in (-2, -1, 1, 2)])
_PAIRS = (
    (_CORNERS, _SIDES),
    (_SIDES, _CORNERS),
    (_SIDES, _FAR),
    (_ABOVE, _BELOW),
    (_ABOVE, _REST),
    (_ACROSS, _DOWN),
)
_BALANCES = (
    ("Double{}With{}", "twice the first number plus the second", "2 * counts[0] + counts[1]"),
    ("{}Less{}", "the first number minus the second", "counts[0] - counts[1]"),
    ("{}Against{}", "how far apart the two numbers are", "abs(counts[0] - counts[1])"),
    ("{}Or{}", "the larger of the two numbers", "max(counts)"),
    ("{}And{}Sorted", "both numbers, the larger first", 'f"{max(counts)}/{min(counts)}"'),
)


def _balance(pair: int, balance: int) -> str:
    (first, second), (name, shows, label) = _PAIRS[pair], _BALANCES[balance]
    looks = f"counts the mines {first.words}, then those {second.words}"
    offsets = [first.offsets, second.offsets]
    return _clue_on_groups(name.format(first.noun, second.noun), looks, shows, offsets, label)


def _clue_on_groups(
    name: str, looks: str, shows: str, offsets: list[list[Offset]], label: str
) -> str:
    rows = "".join(f"\n            {group}," for group in offsets)
    body = f"""
        MEANING = "it {looks}, and {shows} comes to {{}}"
        GROUPS = ({rows}
        )

        def label(self, counts):
            return {label}
    """
    return write_class(name, "ByGroups", f"A cell {looks}, and shows {shows}.", body)


RECIPES = {
    "function": Recipe("clue", _function, _draw_function),
    "tally": Recipe("clue", _tally, lambda s: [s.below(len(_GROUPS)), s.below(len(_TALLIES))]),
    "balance": Recipe("clue", _balance, lambda s: [s.below(len(_PAIRS)), s.below(len(_BALANCES))]),
}
