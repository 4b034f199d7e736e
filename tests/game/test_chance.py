from collections import Counter
from itertools import combinations

import pytest
from scipy.stats import chisquare

from proofsweeper import BadInput, Cell, Game, Rules
from proofsweeper.game.cells import names
from proofsweeper.game.chance import Purpose, Stream


def test_the_generator_is_splitmix64():
    stream = Stream(0, Purpose.BOARD)
    stream._state = 1234567  # noqa: SLF001
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [stream.word() for _ in published] == published


@pytest.mark.parametrize(
    ("rules", "seed", "click", "mines"),
    [
        (Rules(), 0, "A1", "E1 B2 A3 F3 I3 B4 G4 B5 H5 E9"),
        (Rules(), 18446744073709551615, "E5", "D1 D2 A5 F5 H5 I7 E8 G8 A9 C9"),
        (
            Rules(width=30, height=16, mines=12, first_click="opening"),
            12345,
            "D4",
            "O2 S2 AD4 AA5 V7 P8 S8 F11 L11 S12 C14 U16",
        ),
    ],
)
def test_a_seed_keeps_its_board(rules, seed, click, mines):
    assert names(Game(rules, seed).deal(Cell.of(click))) == mines.split()


@pytest.mark.parametrize(("first_click", "eligible"), [("safe", 11), ("opening", 6)])
def test_every_layout_is_as_likely(first_click, eligible):
    rules, click = Rules(4, 3, 2, first_click), Cell.of("B1")
    seen = Counter(Game(rules, seed).deal(click) for seed in range(4000))
    cells = set().union(*seen)
    assert len(cells) == eligible
    assert click not in cells
    assert chisquare([seen[frozenset(pair)] for pair in combinations(cells, 2)]).pvalue > 0.001


def test_huge_draws_are_uniform():
    stream, third = Stream(5, Purpose.WORLD), 10**40
    thirds = Counter(stream.below(3 * third) // third for _ in range(3000))
    assert sorted(thirds) == [0, 1, 2]
    assert chisquare(list(thirds.values())).pvalue > 0.001


def test_no_two_streams_share_a_number():
    streams = [Stream(seed, purpose) for seed in range(50) for purpose in Purpose]
    assert len({stream.word() for stream in streams for _ in range(20)}) == 20 * len(streams)


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "1"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(BadInput, match="seed"):
        Game(seed=seed)
