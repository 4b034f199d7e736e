"""Frontiers that are too wide to count."""

import random
from collections import defaultdict
from dataclasses import replace
from statistics import mean
from types import MappingProxyType

import pytest
from oracles import touching

from proofsweeper import BudgetExceeded, Rules, View, analyze
from proofsweeper.game.presets import preset
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


def scattered(seed):
    """Half the cells open at random, which makes one wide frontier. Returns its mines too."""
    chance, rules = random.Random(seed), Rules(12, 12, 40)
    mines = set(chance.sample(rules.grid.cells, rules.mines))
    shown = chance.sample(sorted(set(rules.grid.cells) - mines), 45)
    labels = {cell: str(sum(touching(cell, mine) for mine in mines)) for cell in shown}
    return View(rules, MappingProxyType(labels)), mines


def test_classic_rules_estimate_only_on_request(each_backend):
    beyond_single_numbers, errors = 0, []
    for seed in range(4):
        view, _ = scattered(seed)
        exact = analyze(view)
        with pytest.raises(BudgetExceeded):
            analyze(view, budget=30)
        rough = analyze(view, budget=30, estimate=True)
        assert (rough.exact, rough.layouts) == (False, None)
        assert rough.safe <= exact.safe
        assert rough.mines <= exact.mines
        beyond_single_numbers += len(rough.safe - rough.by_single_numbers[0])
        for cell in set(view.closed) - rough.safe - rough.mines:
            assert isinstance(rough.risk(cell), float)
            assert 0 < rough.risk(cell) < 1
            errors.append(abs(rough.risk(cell) - exact.risk(cell)))
    assert beyond_single_numbers
    assert mean(errors) < 0.2


@pytest.mark.parametrize(
    ("rules", "games"),
    [(replace(preset("noisy"), reveal="single"), 20), (preset("radius-drift"), 6)],
    ids=["noisy", "radius-drift"],
)
def test_estimates_in_real_games_come_true_as_often_as_they_say(rules, games):
    bands = defaultdict(list)
    for seed in range(games):
        referee = Referee(Setup(rules, seed, budget=100_000))
        for number, _ in enumerate(referee.run(referee.seat("solver"))):
            if number % 10 == 0 and not referee.analysis.exact:
                mines = referee.game.board.mines()
                for cell, chance in referee.analysis.chances.items():
                    bands[min(3, int(chance * 4))].append((chance, cell in mines))
    assert len(bands) == 4
    for band in bands.values():
        said, happened = map(mean, zip(*band, strict=True))
        assert said == pytest.approx(happened, abs=0.1)
