import sys

import pytest
from recorder import PRESSES, record_replay

from proofsweeper import BadInput, Layout, Move
from proofsweeper.review.audit import audit_replay
from proofsweeper.review.files import read_game

LAYOUT = Layout.from_rows(["...*.", ".....", "*....", "...*."])
BOARD = "Board:\n000*0\n00000\n*0000\n000*0\nEvents:\n0.000 start\n"
MOVES = "a1, f e4, u e4, f a3, c b2, e1, d1"


def rawvf(moves=MOVES, header="", size=16):
    lines = [
        f"{second}.50 {press} {col + 1} {row + 1} ({col * size + 5} {row * size + 3})\nflag 1 1\n"
        for second, move in enumerate(map(Move.parse, moves.split(",")))
        for press in ("mv", *PRESSES[move.action])
        for row, col in [move.cell]
    ]
    head = f"RawVF_Version: Rev6\nPlayer: Zoë\nWidth: 5\nHeight: 4\nMines: 3\n{header}\n"
    return head + BOARD + "".join(lines)


def moves_of(text):
    return ", ".join(str(entry.move) for entry in read_game(text.encode()).record.entries)


@pytest.mark.parametrize(
    "data",
    [
        rawvf().encode(),
        rawvf().replace("\n", "\r\n").encode("utf-16"),
        rawvf().encode("cp1252"),
        rawvf().encode().replace("Zoë".encode(), "亖".encode("gbk") + b"\0"),
        rawvf(header="SquareSize: 64", size=64).encode(),
        rawvf().partition("Zoë\n")[2].replace("Events:", "").encode(),
    ],
    ids=["plain", "utf-16", "windows", "any name", "large squares", "bare"],
)
def test_it_is_the_game_that_ms_toollib_records_and_needs_no_extra(data, monkeypatch):
    theirs = read_game(record_replay(LAYOUT, map(Move.parse, MOVES.split(","))))
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    ours = read_game(data)
    graded = [[(m.move, m.risk, m.hit) for m in audit_replay(r).moves] for r in (ours, theirs)]
    assert graded[0] == graded[1]
    assert (ours.layout, ours.clicks, ours.bbbv) == (theirs.layout, theirs.clicks, theirs.bbbv)
    assert (ours.times, ours.seconds) == ((0, 1, 2, 3, 4, 5, 6), 6)


def test_settings_change_what_a_click_does():
    thrice = "f e4, f e4, f e4"
    assert moves_of(rawvf(thrice)) == "flag E4, unflag E4, flag E4"
    assert moves_of(rawvf(thrice, "Marks: On")) == "flag E4, unflag E4"
    assert moves_of(rawvf(thrice).replace("start", "mt")) == "flag E4, unflag E4"
    assert moves_of(rawvf("a1, f a3, b2")) == "reveal A1, flag A3"
    assert moves_of(rawvf("a1, f a3, b2", "SuperClick: On")) == "reveal A1, flag A3, chord B2"
    assert read_game(rawvf(header="Mode: UPK").encode()).mode.name == "upk"


def test_a_release_just_off_the_board_opens_nothing():
    assert moves_of(rawvf("e1") + "2.0 lc 1 1 (3 3)\n2.1 lr 1 1 (-3 3)\n") == "reveal E1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rawvf()[:40], 'no line "Board:"'),
        (rawvf()[:-15], "not a whole event"),
        (rawvf(header="Time: 60.1"), "cut short"),
        (rawvf(header="Status: won"), "do not win it"),
        (rawvf(header="Width: 6"), "not 6x4"),
        (rawvf(header="Height: many"), '"Height:" with a whole number'),
        (rawvf(header="Mines: 4"), "3 mines, not the 4"),
        (rawvf(header="SuperFlag: On"), "played with SuperFlag"),
        (rawvf() + BOARD, "several boards"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_followed_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_game(text.encode())


def test_every_command_that_takes_a_replay_takes_one(cli, tmp_path):
    (path := tmp_path / "game.txt").write_text(rawvf(), "utf-8")
    assert "Zoë on 5x4/3" in cli("audit", path).out
    assert "Lost after 7 moves" in cli("play", "--replay", path, "--plain").out
    assert "5x4/3" in cli("play", "--board", path, "--plain").out
    assert cli("analyze", path, "--at", 4, "--json").json()["mines"]
