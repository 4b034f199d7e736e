from collections import Counter

import pytest
from oracles import cases, game_on, touching

from proofsweeper import Cell, Game, IllegalMove, Move, Rules
from proofsweeper.game.cells import names


def labels(game):
    view, rules = game.view(), game.rules
    rows = range(rules.height), range(rules.width)
    return ["".join(view.labels.get((r, c), "#") or "_" for c in rows[1]) for r in rows[0]]


def opened_up(*rows, **settings):
    """A game with every safe cell open."""
    game = game_on(*rows, reveal="single", **settings)
    for cell in set(game.view().closed) - game.board.mines():
        game.apply(Move.reveal(cell))
    return game


@pytest.mark.parametrize("case", cases("ripple"))
def test_ripples_open_the_known_cells(case):
    game = game_on(*case["layout"], reveal="ripple")
    for step in case["steps"]:
        if "flag" in step:
            game.apply(Move.flag(step["flag"]))
        else:
            assert names(game.apply(Move.reveal(step["reveal"])).opened) == step["opens"].split()


def test_only_zeros_of_the_clicked_colour_spread_on_a_checkerboard():
    assert labels(game_on("......*", moves="b1", reveal="checkerboard")) == ["000####"]
    rows = ("......", ".....*")
    assert labels(game_on(*rows, moves="a1", reveal="checkerboard")) == ["00001#", "00001#"]


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("count-mines", ["#2100", "2#100", "11100"]),
        ("parity", ["#EO__", "E#O__", "OOO__"]),
        ("ranked", ["#2211", "2#211", "11211"]),
        ("distance", ["#1123", "1#123", "11123"]),
        ("direction", ["#←↙↙↙", "↑#←←←", "↗↑↖↖↖"]),
        ("count-flags", ["#0000", "0#000", "00000"]),
    ],
)
def test_clues_show_what_they_should(clue, expected):
    assert labels(opened_up("*....", ".*...", ".....", clue=clue)) == expected


def test_distance_stops_at_nine():
    assert labels(opened_up("*" + "." * 11, clue="distance")) == ["#12345678999"]


def test_ranks_and_flag_counts_change_as_the_board_does():
    rows = ("*.*.", "*...")
    assert labels(game_on(*rows, moves="b1", clue="ranked")) == ["#3##", "####"]
    assert labels(game_on(*rows, moves="b1, c2", clue="ranked")) == ["#2##", "##1#"]
    assert labels(game_on(*rows, moves="b1, f c2", clue="count-flags")) == ["#1##", "####"]


def test_a_fifth_of_noisy_counts_are_off_by_one_for_good():
    errors = Counter()
    for seed in range(1000):
        game = Game(Rules(3, 3, 4, clue="noisy-count", mine_behavior="drifting"), seed)
        game.apply(Move.reveal("B2"))
        error = int(game.view().labels[1, 1]) - 4
        assert not game.apply(Move.flag("A1")).labels
        errors[error] += 1
    assert dict(errors) == pytest.approx({-1: 100, 0: 800, 1: 100}, abs=35)


@pytest.mark.parametrize(
    ("neighborhood", "expected"),
    [
        ("moore", "B2 C2 D2 B3 D3 B4 C4 D4"),
        ("von-neumann", "C2 B3 D3 C4"),
        ("diagonal", "B2 D2 B4 D4"),
        ("knight", "B1 D1 A2 E2 A4 E4 B5 D5"),
    ],
)
def test_neighbourhoods(neighborhood, expected):
    assert names(Rules(neighborhood=neighborhood).grid.neighbors[2, 2]) == expected.split()


def test_radius_two_is_a_square_of_five():
    around = Rules(neighborhood="radius-2").grid.neighbors[2, 2]
    assert set(around) == set(Rules(5, 5).grid.cells) - {(2, 2)}


def test_mines_drift_one_step_three_times_in_ten_unless_pinned():
    moved = 0
    for seed in range(1000):
        game = Game(Rules(mine_behavior="drifting"), seed)
        game.lay([Cell.of("B2"), Cell.of("H8")])
        game.apply(Move.flag("B2"))
        (other,) = game.board.mines() - {Cell.of("B2")}
        assert other == (7, 7) or touching(other, (7, 7))
        moved += other != (7, 7)
    assert moved == pytest.approx(300, abs=45)


def test_labels_follow_drifting_mines():
    game = Game(Rules(9, 9, 25, mine_behavior="drifting"), 3)
    game.apply(Move.reveal("E5"))
    seen = set()
    for move in [Move.flag("A1"), Move.unflag("A1")] * 10:
        game.apply(move)
        seen.add(label := game.view().labels[4, 4])
        assert int(label) == sum(touching(mine, (4, 4)) for mine in game.board.mines())
    assert len(seen) > 1


def test_a_fresh_fifth_of_the_mines_is_telegraphed():
    game = Game(Rules(9, 9, 20, mine_behavior="telegraphed"), 1)
    warnings = game.apply(Move.reveal("A1")).warnings
    assert len(warnings) == 4
    assert warnings <= game.board.mines()
    with pytest.raises(IllegalMove, match="warning"):
        game.apply(Move.reveal(min(warnings)))
    later = game.apply(Move.flag(min(warnings))).warnings
    assert len(later) == 3
    assert later <= game.board.mines() - {min(warnings)}
    assert not later <= warnings


@pytest.mark.parametrize(("moves", "exploded"), [("a1", "A1 B1 C1"), ("f b1, a1", "A1")])
def test_a_chain_runs_from_mine_to_mine(moves, exploded):
    view = game_on("***.*.", moves=moves, mine_behavior="chain-reaction", health=5).view()
    assert (names(view.exploded), view.health) == (exploded.split(), 5 - len(exploded.split()))


@pytest.mark.parametrize(
    ("win", "moves", "outcome"),
    [
        ("reveal-quota", "a1", None),
        ("reveal-quota", "a1, c1", "won"),
        ("flag-all-mines", "a1, c1, e1, f1", None),
        ("flag-all-mines", "f a1, f b1, f d1", None),
        ("flag-all-mines", "f a1, f b1, f d1, u a1", "won"),
        ("flag-all-mines", "f b1, d1", "lost"),
        ("survival", "a1, c1, e1, f1", "won"),
    ],
)
def test_win_conditions(win, moves, outcome):
    assert game_on(".*.*..", moves=moves, win=win, reveal="single").outcome == outcome


def test_survival_takes_twenty_reveals_and_flags_do_not_count():
    game = game_on("." * 30 + "*", moves="f ad1", win="survival", reveal="single")
    for col in range(20):
        assert not game.outcome
        game.apply(Move.reveal((0, col)))
    assert game.outcome == "won"
