import random

import pytest

from proofsweeper.lab.stats import clopper_pearson, difference, paired_difference


@pytest.mark.parametrize(
    ("won", "known"), [(186, (0.885, 0.961)), (200, (0.982, 1)), (0, (0, 0.018))]
)
def test_clopper_pearson(won, known):
    assert clopper_pearson(won, 200) == pytest.approx(known, abs=5e-4)


@pytest.mark.parametrize(
    ("first", "second", "known"),
    [(200, 186, (0.014, 0.121)), (186, 186, (-0.086, 0.086)), (186, 118, (0.210, 0.456))],
)
def test_differences_and_their_tighter_paired_form(first, second, known):
    wide, paired = difference(first, second, 200), paired_difference(first - second, 0, 200)
    assert wide == pytest.approx(known, abs=5e-4)
    assert wide.low < paired.low < (first - second) / 200 < paired.high < wide.high


def test_the_paired_interval_covers_the_truth_95_times_in_100():
    chance, covered = random.Random(0), 0
    for _ in range(1000):
        seeds = chance.choices("ab=", [0.12, 0.04, 0.84], k=200)
        low, high = paired_difference(seeds.count("a"), seeds.count("b"), 200)
        covered += low <= 0.08 <= high
    assert covered == pytest.approx(950, abs=20)


@pytest.mark.parametrize(("ahead", "behind"), [(5, 0), (0, 5), (0, 0), (2, 3)])
def test_the_paired_interval_at_its_extremes(ahead, behind):
    low, high = paired_difference(ahead, behind, 5)
    assert -1 <= low <= (ahead - behind) / 5 <= high <= 1
    assert low < high
