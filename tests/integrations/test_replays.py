import sys
from collections import Counter
from fractions import Fraction

import pytest
from oracles import consistent_layouts
from recorder import record_replay

from proofsweeper import Action, BadInput, Game, Layout, Move, Unavailable
from proofsweeper.integrations.replays import audit_replay, read_replay
from proofsweeper.play.audit import Grade

LAYOUT = Layout.from_rows(["...*.", ".....", "*....", "...*."])


def moves(text):
    return [Move.parse(move) for move in text.split(",")]


def test_only_actions_that_change_the_board_are_kept():
    early, idle = moves("f e4, a4, u e4, a1"), moves("a1, f a1, c b2, c e4")
    late = moves("f a3, c b2, d1")
    replay = read_replay(record_replay(LAYOUT, early + idle + late))
    assert (replay.layout, replay.moves) == (LAYOUT, (*early, *late))


def test_every_risk_equals_brute_force():
    played = moves("a4, a1, e1, f b3, c b2")
    report = audit_replay(read_replay(record_replay(LAYOUT, played)))
    game = Game(layout=LAYOUT)
    game.apply(played[0])
    for move, line in zip(played[1:], report.lines[1:], strict=True):
        layouts = list(consistent_layouts(game.view()))
        cells = game.view().clicks(move) or [move.cell]
        hits = sum(not mines.isdisjoint(cells) for mines in layouts)
        assert line.risk == Fraction(hits, len(layouts))
        game.apply(move)
    assert [line.grade for line in report.lines[:3]] == [Grade.PROVED, Grade.FORCED, Grade.NEEDLESS]
    assert [line.hit for line in report.lines] == [False] * 4 + [True]
    assert report.outcome == "lost"


@pytest.mark.parametrize(
    ("mode", "first", "risk", "met"),
    [
        (0, "a1", 0, True),
        (5, "a1", 0, False),
        (1, "a1", Fraction(3, 20), False),
        (77, "a1", Fraction(3, 20), False),
        (0, "d1", Fraction(3, 20), True),
    ],
)
def test_the_mode_says_what_may_be_assumed(mode, first, risk, met):
    report = audit_replay(read_replay(record_replay(LAYOUT, moves(f"{first}, d1"), mode)))
    assert (report.lines[0].risk, report.assumption_met) == (risk, met)


@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_truncated_replay_is_refused_and_leaves_no_crash_log(share, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = record_replay(LAYOUT, moves("a4, a1, e1, f b3, c b2"))
    with pytest.raises(BadInput, match="cut short"):
        read_replay(data[: int(share * len(data))])
    assert not list(tmp_path.iterdir())


def test_a_missing_library_is_named(monkeypatch):
    data = record_replay(LAYOUT, moves("a1, d1"))
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    with pytest.raises(Unavailable, match="replays"):
        read_replay(data)


@pytest.mark.parametrize(
    ("name", "size", "bbbv", "counts"),
    [
        ("expert.avf", (30, 16, 99), 127, [119, 11, 0, 14]),
        ("expert.mvf", (30, 16, 99), 122, [61, 42, 1, 44]),
        ("expert.rmv", (30, 16, 99), 134, [33, 82, 0, 78]),
        ("no-guess.evf", (8, 8, 10), 3, [4, 0, 0, 0]),
    ],
)
def test_public_replays(public, name, size, bbbv, counts):
    data = (public / "replays" / name).read_bytes()
    replay = read_replay(data)
    report, layout = audit_replay(replay), replay.layout
    actions = Counter(line.move.action for line in report.lines)
    assert ((layout.width, layout.height, len(layout.mines)), replay.bbbv) == (size, bbbv)
    assert [actions[action] for action in Action] == counts
    assert (report.outcome, report.assumption_met) == ("won", name.startswith("expert"))
    with pytest.raises(BadInput, match="cut short"):
        read_replay(data[: len(data) // 2])
