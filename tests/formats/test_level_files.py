"""Hexcells and Tametsi levels."""

import base64
import json

import pytest

from proofsweeper import (
    BadInput,
    Cell,
    Game,
    Move,
    analyze,
    check_argument,
    check_layout,
    read_layout,
)
from proofsweeper.formats.known import parse_board
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.web.api.entry import Api


def hexcells(*rows, title="Flower", text="Two\nlines"):
    grid = [f"....{row}".ljust(66, ".") for row in ("", *rows, *[""] * (32 - len(rows)))]
    return "\n".join(["Hexcells level v1", title, "A setter", text, *grid])


FLOWER = hexcells(
    "..|c......",
    "..........",
    "..x+......",
    "o...x.....",
    "..Oc......",
    "o+..o+..o+",
    "..o+......",
)


def tametsi(tiles, rest="", title="Three &amp; more"):
    """Each tile is its centre, its neighbours, and the tags that are true of it."""
    nodes = "".join(
        f"<NODE><ID>{number}</ID><EDGES>{edges}</EDGES><POS>{centre}</POS>"
        "<POLY><POINTS>-4,-4,4,-4,4,4,-4,4</POINTS></POLY>"
        f"{''.join(f'<{tag}>true</{tag}>' for tag in tags)}</NODE>\n"
        for number, (centre, edges, *tags) in enumerate(tiles)
    )
    return f"<PUZZLE>\n<TITLE>{title}</TITLE>\n<GRAPH>\n{nodes}</GRAPH>{rest}</PUZZLE>"


STRIP = [("0,0", "1", "REVEALED", "SECRET"), ("10,0", "0,2", "HAS_MINE"), ("20,0", "1")]
RED = "<HINT_LIST><HINT><IDS>0,1</IDS><COLOR>RED</COLOR></HINT></HINT_LIST>"
LINE = (
    "<COLUMN_HINT_LIST><COLUMN_HINT><IDS>1,2</IDS><TEXT_LOCATION>30,0</TEXT_LOCATION>"
    "</COLUMN_HINT></COLUMN_HINT_LIST>"
)


def test_a_hexcells_level_is_read_as_the_game_shows_it():
    layout = parse_board(FLOWER).layout
    assert layout.markings.caption == ("Flower, by A setter", "Two lines")
    game = Game(layout=layout)
    assert game.view().marking_lines == [
        "flags are binding",
        "line B1 to B5 holds 1 together",
        "around B3 holds 2 together",
    ]
    assert list(map(str, game.view().neighbors("B3"))) == ["B1", "A2", "C2", "A4", "C4", "B5"]
    game.apply(Move.flag("B1"))
    game.apply(Move.reveal("A2"))
    assert "near B1 holds 1: A2 C2 B3 A4 C4 B5" in game.view().marking_lines
    assert game.view().silent == {Cell.of("A2")}


def test_a_missing_cell_breaks_a_ring_but_not_a_line():
    level = hexcells("..|+....", "", "..x.....", "....x...", "..On....", "", "..x...o.")
    assert "around A3 holds 3 apart" in Game(layout=parse_board(level).layout).view().marking_lines
    level = hexcells("|c", "", "x.", "", "..", "", "x.", "", "o+")
    assert parse_board(level).layout.markings.clues[0].face == "{2}"


@pytest.mark.parametrize(
    "saved",
    [
        FLOWER.replace("\n", "\r\n").encode("utf-16"),
        "Try mine!\n\n" + "".join(f"    {line}\n" for line in FLOWER.split("\n")) + "\nThanks",
        FLOWER.replace("\n", " \n\n"),
    ],
)
def test_a_level_from_a_forum_or_from_windows_is_the_same(saved):
    assert parse_board(saved).layout == parse_board(FLOWER).layout


def test_a_tametsi_level_keeps_its_hints():
    layout = parse_board(tametsi(STRIP, RED + LINE)).layout
    assert layout.shape == "square" and layout.rows() == [".*."]
    assert layout.marking_lines == [
        'caption: "Three & more"',
        "silent: A1",
        "line C1 to B1 holds 1: C1 B1 @ 3.5 0.5 0.0",
        "red region holds 1: A1 B1",
        "uncoloured region holds 0: C1",
    ]


def test_tiles_that_are_no_grid_keep_their_own_neighbours():
    tiles = [("0,0", "2"), ("1,0", "", "HAS_MINE"), ("13,7", "0,1", "REVEALED")]
    view = Game(layout=parse_board(tametsi(tiles)).layout).view()
    assert {str(c): list(map(str, view.neighbors(c))) for c in view.rules.grid.cells} == {
        "A1": ["A2"],
        "B1": [],
        "A2": ["A1", "B1"],
    }


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (FLOWER.replace("v1", "v2"), "version 2"),
        (FLOWER[:-67], "this has 32"),
        (FLOWER.replace("Oc", "Qc"), "line 11|this has 32"),
        (FLOWER + "\n" + FLOWER, "2 levels"),
        (hexcells(), "no cell"),
        (tametsi(STRIP)[:-5], "not well-formed"),
        (tametsi([]), "<NODE>"),
        (tametsi([("0,0", "7")]), "names the tile '7'"),
        (tametsi([("nan,0", "")]), "<POS> should be numbers"),
        (tametsi(STRIP, RED.replace("RED", "url(x)")), "<COLOR> should be"),
        (tametsi(STRIP).replace("true", "yes"), "true or false"),
        ('<!DOCTYPE a [<!ENTITY e "ee">]>' + tametsi(STRIP, title="&e;"), "ever expanded"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]>' + tametsi(STRIP, title="&e;"), "fetched"),
        (tametsi(STRIP, title="&e;"), "undefined entity"),
    ],
    ids=range(14),
)
def test_a_bad_level_is_refused_with_its_cause(level, cause):
    with pytest.raises(BadInput, match=cause):
        parse_board(level)


def test_analyze_tells_a_setter_whether_proof_finishes_it(cli):
    assert cli("analyze", "-", "--json", stdin=tametsi(STRIP, RED)).json()["level"]["solvable"]
    stuck = cli("analyze", "-", stdin=tametsi(STRIP, title="[bold]x\x9b2J")).out
    assert "cannot be finished by proof alone. It sticks with 2 cells unsettled: B1 and C1" in stuck
    assert stuck.startswith("[bold]x?2J\n")


def test_a_person_plays_a_level_with_hints_and_its_board_reads_back(cli, tmp_path):
    (path := tmp_path / "flower.hexcells").write_text(FLOWER)
    played = cli("play", "--you", "--board", path, stdin="h\nh\nh\nq\n").out
    assert "Flower, by A setter" in played and "Look at columns" in played and "Use the" in played
    at_start = cli("analyze", path, "--json").json()
    pasted = cli("analyze", "-", "--shape", path, "--json", stdin=played).json()
    assert pasted["risk"] == at_start["risk"]


def test_the_page_plays_and_checks_a_level():
    api = Api()

    def ask(op, level, **more):
        file = base64.b64encode(level.encode()).decode()
        return json.loads(api(json.dumps({"op": op, "base64": file, **more})))

    game = ask("load", FLOWER)
    assert game["caption"][0] == "Flower, by A setter" and game["scene"]["board"]["flags_bind"]
    scene = ask("move", "", game=game["game"], gesture="mark", cell="B1")
    assert [clue["at"] for clue in scene["board"]["clues"]] == [None, "B1", "B3"]
    report = ask("analyze", tametsi(STRIP, RED))
    edited = {"op": "analyze", "mines": "1"} | {key: report[key] for key in ("rows", "markings")}
    assert report["level"]["solvable"]
    assert json.loads(api(json.dumps(edited)))["risks"] == report["risks"]


@pytest.mark.full
def test_public_levels_are_finished_by_arguments_that_hold(public):
    lines = (public / "levels/answers.jsonl").read_text().splitlines()
    for answer in map(json.loads, lines):
        layout = read_layout(path := public / "levels" / answer["file"])
        match = Match(Setup(layout=layout))
        start = analyze(view := match.referee.view)
        assert (view.rules.area, view.rules.mines) == (answer["cells"], answer["mines"]), path
        assert len(start.safe | start.mines - view.flags) == answer["proved_at_start"], path
        assert check_layout(layout).solvable == answer["solvable"]
        solver = match.referee.seat("solver")
        while view.rules.area < 80 and not (view := match.referee.view).outcome:
            if (proof := match.step(solver).proof).argument:
                assert check_argument(view, proof.argument)[str(proof.cell)] == proof.mine
        for _ in match.referee.run(solver):
            pass
        assert (match.referee.result.outcome, match.referee.result.guesses) == ("won", 0), path
