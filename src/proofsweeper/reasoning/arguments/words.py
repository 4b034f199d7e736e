"""Small phrases about cells and numbers of mines."""

from collections.abc import Collection, Mapping

from proofsweeper.game.cells import Cell, in_words
from proofsweeper.reasoning.arguments.bounds import any_count, each_of
from proofsweeper.text import listed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_NAMED = 12


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def mines(count: int) -> str:
    return f"{number(count)} mine{'s' * (count > 1)}"


def amount(counts: int, size: int) -> str:
    """`just one mine`, `at least two mines`, `one or three mines`, `two mines or none`."""
    each = each_of(counts)
    fewest, most = each[0], each[-1]
    if fewest == most:
        return f"just {mines(most)}" if most else "no mine"
    if counts == any_count(size):
        return "any number of mines"
    if len(each) <= most - fewest or (len(each) == 2 and fewest and most < size):
        some = listed(map(number, filter(None, each)), len(each), "or")
        return f"{some} mines{'' if fewest else ' or none'}"
    if most == size:
        return f"at least {mines(fewest)}"
    return f"{number(fewest)} to {mines(most)}" if fewest else f"at most {mines(most)}"


def holding(cells: Collection[Cell], counts: int) -> str:
    """`B2 is safe`, `B2 and C2 are mines`, `B2 and C2 hold at most one mine`."""
    several = len(cells) > 1
    if counts == 1:
        return f"{named(cells)} {'are' if several else 'is'} safe"
    if counts == 1 << len(cells):
        return f"{named(cells)} {'are mines' if several else 'is a mine'}"
    return f"{named(cells)} {'hold' if several else 'holds'} {amount(counts, len(cells))}"


def settled_as(known: Mapping[Cell, bool]) -> str:
    """`B2 is a mine and B3 is safe`."""
    mined, safe = ([cell for cell in known if known[cell] is mine] for mine in (True, False))
    parts = [holding(mined, 1 << len(mined))] if mined else []
    return (", and " if len(known) > 2 else " and ").join(parts + [holding(safe, 1)] * bool(safe))


def named(cells: Collection[Cell]) -> str:
    return in_words(cells, MOST_NAMED)


def sentences(*parts: str) -> str:
    """With a capital after each full stop, and none at the start."""
    first, *others = [part for part in parts if part] or [""]
    return ". ".join([first, *map(capital, others)])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
