"""Positions with no mine total, and those whose board goes on beyond their edges."""

import random
from itertools import product

import pytest

from proofsweeper import Cell, ImpossiblePosition, Rules, View, analyze
from proofsweeper.game.view import Side


def neighbors(cell):
    return [Cell(cell.row + r, cell.col + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def fragment(seed):
    """A 4x3 window on a board that goes on at some sides, and every cell of that board."""
    chance = random.Random(seed)
    sides = frozenset(chance.sample(list(Side), chance.choice([0, 1, 1, 2, 4])))
    rows = range(-(Side.TOP in sides), 3 + (Side.BOTTOM in sides))
    columns = range(-(Side.LEFT in sides), 4 + (Side.RIGHT in sides))
    board = [Cell(row, col) for row in rows for col in columns]
    mines, rules = {cell for cell in board if chance.random() < 0.25}, Rules(4, 3, 0)
    safe = [cell for cell in rules.grid.cells if cell not in mines]
    opened = chance.sample(safe, min(len(safe), chance.randint(2, 7)))
    labels = {cell: str(len(mines.intersection(neighbors(cell)))) for cell in opened}
    return View(rules, labels, total_known=False, cropped=sides), set(board)


def layouts(view, board):
    """Every way to lay mines round the numbers, as what it says of each such cell."""
    found = [dict.fromkeys(view.labels, False)]
    for cell, label in view.labels.items():
        around = [other for other in neighbors(cell) if other in board]
        new = [other for other in around if other not in found[0]]
        grown = (
            layout | dict(zip(new, values, strict=True))
            for layout in found
            for values in product((False, True), repeat=len(new))
        )
        found = [layout for layout in grown if sum(map(layout.get, around)) == int(label)]
    return found


@pytest.mark.parametrize("seed", range(60))
def test_a_fragment_proves_what_brute_force_does(seed, each_backend):
    view, board = fragment(seed)
    fitting, analysis = layouts(view, board), analyze(view)
    seen = {cell: {layout.get(cell) for layout in fitting} for cell in view.closed}
    assert analysis.safe == {cell for cell in seen if seen[cell] == {False}}
    assert analysis.mines == {cell for cell in seen if seen[cell] == {True}}
    assert set(analysis.levels) == analysis.safe | analysis.mines
    assert all(analysis.proof(cell).reason for cell in analysis.levels)
    assert analysis.best in [*view.closed, None]
    assert not analysis.exact


def test_a_clash_names_its_numbers():
    labels = {Cell(0, 0): "1", Cell(0, 1): "4", Cell(0, 5): "1"}
    with pytest.raises(ImpossiblePosition) as refusal:
        analyze(View(Rules(6, 2, 0), labels, total_known=False))
    assert refusal.value.clues == (Cell(0, 0), Cell(0, 1))
