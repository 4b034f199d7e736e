import random
from itertools import product
from math import prod

import pytest

from proofsweeper.agents.pafg.clues import CountClue, cells_of, groups, make_clue
from proofsweeper.agents.pafg.deduce import eliminate, enumerate_group, single_numbers
from proofsweeper.agents.pafg.estimate import estimate
from proofsweeper.game.cells import Cell

ROW = tuple(Cell(0, col) for col in range(30))


def brute_force(clues, odds):
    cells = cells_of(clues)
    total, mined = 0, dict.fromkeys(cells, 0)
    for filling in product((0, 1), repeat=len(cells)):
        mines = {cell for cell, mine in zip(cells, filling, strict=True) if mine}
        weight = odds ** len(mines) * prod(c.weights[len(mines & set(c.cells))] for c in clues)
        total += weight
        for cell in mines:
            mined[cell] += weight
    return {cell: weight / total for cell, weight in mined.items()}


def random_clues(seed, noisy):
    rng = random.Random(seed)
    mines, clues = set(rng.sample(ROW[:9], 3)), []
    for _ in range(6):
        cells = tuple(rng.sample(ROW[:9], rng.randint(2, 5)))
        count = len(mines & set(cells))
        clues.append(make_clue(cells, 0, {count: 8, count + 1: 1} if noisy else count))
    return clues


@pytest.mark.parametrize("noisy", [False, True])
def test_enumeration_equals_brute_force(noisy):
    for seed in range(25):
        clues = random_clues(seed, noisy)
        assert estimate(clues, 0.25) == pytest.approx(brute_force(clues, 0.25))


def test_elimination_is_sound_and_finds_more_than_single_numbers():
    beyond = 0
    for seed in range(60):
        clues = random_clues(seed, noisy=False)
        risks, found = brute_force(clues, 1), eliminate(clues)
        assert all(risks[cell] == mine for cell, mine in (single_numbers(clues) | found).items())
        beyond += len(found.keys() - single_numbers(clues).keys())
    assert beyond > 60


def test_elimination_solves_one_two_one():
    clues = [make_clue(ROW[n : n + 3], 0, count) for n, count in enumerate([1, 2, 1])]
    assert single_numbers(clues) == {}
    assert eliminate(clues).items() >= {(ROW[n], n in (1, 3)) for n in (0, 1, 3, 4)}


def test_a_group_of_more_than_twenty_cells_is_estimated_not_enumerated():
    def chain(cells):
        return tuple(make_clue(ROW[n : n + 2], 0, {0: 1, 1: 2, 2: 1}) for n in range(cells - 1))

    assert len(groups(chain(21))) == 1
    assert enumerate_group(chain(21), 0.2) == {}
    near_end = enumerate_group(chain(20), 0.2)[ROW[1]]
    assert estimate(chain(21), 0.2)[ROW[1]] == pytest.approx(near_end, abs=0.002)


def test_a_clue_allows_for_the_mines_already_found():
    assert make_clue(ROW[:2], 1, range(1, 9, 2)) == CountClue(ROW[:2], (1, 0, 1))
    assert make_clue(ROW[:2], 0, range(9)) is None
    assert make_clue(ROW[:2], 2, 1) is None
