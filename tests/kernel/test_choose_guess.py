"""Lookahead's search against plain exhaustive play, which shares none of its short cuts."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import prod

import pytest

kernel = pytest.importorskip("proofsweeper._kernel")

CLOSED = -1


class Exhaustive:
    """Every layout of a small position, and every way to play them."""

    def __init__(self, width, height, mines, labels):
        self.around = neighbours(width, height)
        self.closed = frozenset(cell for cell, label in enumerate(labels) if label == CLOSED)
        self.layouts = frozenset(
            layout
            for layout in map(frozenset, combinations(self.closed, mines))
            if all(n in (CLOSED, len(self.around[cell] & layout)) for cell, n in enumerate(labels))
        )
        self.wins = cache(self._wins)

    def parts(self, layouts, cell):
        """The layouts that survive opening a cell, by the number that it shows."""
        parts = defaultdict(set)
        for layout in layouts:
            if cell not in layout:
                parts[len(self.around[cell] & layout)].add(layout)
        return [frozenset(part) for part in parts.values()]

    def wins_after(self, layouts, cell):
        return sum(map(self.wins, self.parts(layouts, cell)))

    def _wins(self, layouts):
        if len(layouts) == 1:
            return 1
        moves = (cell for cell in self.closed if self.parts(layouts, cell) != [layouts])
        return max(self.wins_after(layouts, cell) for cell in moves)


def neighbours(width, height):
    places = [divmod(cell, width) for cell in range(width * height)]
    return [
        {i for i, (y, x) in enumerate(places) if max(abs(y - row), abs(x - col)) == 1}
        for row, col in places
    ]


def random_position(rng, width, height, mines, closed):
    """Some safe cells of a random layout are open, wherever they fall."""
    cells = rng.sample(range(width * height), closed)
    layout = set(cells[:mines])
    labels = [
        CLOSED if cell in cells else len(around & layout)
        for cell, around in enumerate(neighbours(width, height))
    ]
    return width, height, mines, labels


def small_positions():
    rng = random.Random(6)
    shapes = [(3, 3, 3, 8), (4, 3, 4, 9), (4, 4, 5, 10), (6, 2, 4, 9), (9, 1, 3, 7), (8, 2, 6, 10)]
    # Here two coin tosses lie at the two ends, with nothing to connect them.
    ends = [CLOSED, 1, 0, 0, 1, CLOSED]
    pockets = (6, 2, 2, ends * 2)
    return [pockets, *(random_position(rng, *shape) for shape in shapes for _ in range(25))]


@cache
def solved_positions():
    """Each position's truth, the kernel's advice, and its outlook for every closed cell."""
    solved = []
    for position in small_positions():
        truth = Exhaustive(*position)
        advice = kernel.advise(*position, sorted(truth.closed), False)
        solved.append(
            (truth, advice, dict(zip(sorted(truth.closed), advice.outlooks, strict=True)))
        )
    return solved


def exact_wins(truth, outlook):
    assert outlook.exact
    chance = prod(Fraction(wins, layouts) for wins, layouts in outlook.regions)
    assert outlook.win == pytest.approx(chance)
    return chance * len(truth.layouts)


def test_the_endgame_equals_exhaustive_search():
    methods, better_than_safest = Counter(), 0
    for truth, advice, outlooks in solved_positions():
        best = truth.wins(truth.layouts)
        assert exact_wins(truth, advice.outlook) == best
        assert truth.wins_after(truth.layouts, advice.cell) == best
        for cell, outlook in outlooks.items():
            assert exact_wins(truth, outlook) == truth.wins_after(truth.layouts, cell)
        safest = min(outlooks, key=lambda cell: sum(cell in layout for layout in truth.layouts))
        better_than_safest += exact_wins(truth, outlooks[safest]) < best
        methods[advice.method] += 1
    assert methods.keys() == {"proved", "pocket", "endgame"}
    assert better_than_safest >= 5


def test_the_chance_of_progress_equals_brute_force():
    """This checks the count of positions one reveal away, on which every estimate rests."""
    for truth, advice, outlooks in solved_positions():
        if advice.method == "proved":
            continue
        for cell, outlook in outlooks.items():
            parts = truth.parts(truth.layouts, cell)
            freeing = sum(len(part) for part in parts if truth.closed.difference({cell}, *part))
            assert outlook.progress == pytest.approx(freeing / len(truth.layouts))


def test_an_unavoidable_coin_toss_is_taken_before_safer_cells():
    # A3 and B3 are mines, so whatever can see one of A1 and A2 sees both.
    rows = ["H11HHHHH", "HH2HHHHH", "HH21HHHH", "23HHHHHH", "13HHHHHH", *["HHHHHHHH"] * 3]
    labels = [CLOSED if glyph == "H" else int(glyph) for glyph in "".join(rows)]
    advice = kernel.advise(8, 8, 16, labels, [], False)
    assert (advice.method, advice.cell) == ("twin", 0)


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ((2, 2, 1, [CLOSED] * 3), "one label for each cell"),
        ((2, 2, 1, [9, CLOSED, CLOSED, CLOSED]), "a label is"),
        ((2, 2, 1, [4, CLOSED, CLOSED, CLOSED]), "no layout"),
        ((2, 2, 2, [1, CLOSED, CLOSED, CLOSED]), "no layout"),
        ((2, 2, 2, [1, 2, CLOSED, CLOSED]), "no layout"),
        ((2, 1, 0, [1, 0]), "no layout"),
        ((2, 1, 1, [1, CLOSED]), "already open"),
    ],
)
def test_bad_positions_are_refused(position, complaint):
    with pytest.raises(ValueError, match=complaint):
        kernel.advise(*position, [], False)


@pytest.mark.parametrize("cell", [-1, 0, 4])
def test_only_a_closed_cell_has_an_outlook(cell):
    with pytest.raises(ValueError, match="only a closed cell"):
        kernel.advise(2, 2, 1, [1, CLOSED, CLOSED, CLOSED], [cell], False)
