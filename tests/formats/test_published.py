"""Puzzles as collections, puzz.link and Tatham's Mines publish them."""

import json
from pathlib import Path

import pytest

from proofsweeper import BadInput, Cell, Rules, analyze, generate, parse_position, read_layout
from proofsweeper.formats.puzz_link import puzz_link
from proofsweeper.game.cells import names

PAPER = (Path(__file__).parents[1] / "cases" / "paper.txt").read_text()
ITS_MINES = ["A1", "C1", "E1", "G1", "F2", "B3", "D3", "F3", "E4", "A5", "G5"]


@pytest.mark.parametrize(
    "text",
    [
        PAPER,
        PAPER.replace(" ", "\t"),
        PAPER.replace(" ", ",").replace("\n", "\r\n"),
        PAPER.replace("-", "."),
        PAPER.replace("-", "–"),
        "5 7 11\n" + PAPER.partition("\n")[2].replace(" ", ""),
        f"Puzzle for Sunday\n\n```\n{PAPER}```\nGood luck!",
    ],
)
def test_the_usual_heading_gives_rows_columns_and_mines(text):
    view = parse_position(text)
    assert (view.rules.size, names(analyze(view).mines)) == ("7x5/11", ITS_MINES)


def test_a_heading_is_told_from_a_row_of_three_clues():
    assert parse_position("2 3 1\n- 1 -\n- - -").rules.size == "3x2/1"
    headless = parse_position("1 2 1\n- - -\n- - -")
    assert (headless.rules.height, headless.total) == (3, None)


def test_other_grids_are_read_as_they_were():
    assert parse_position("  1 2 3\n1 . . .\n2 1 1 .\n3 0 1 .").rules.width == 3
    assert parse_position("1--------\n" + "---------\n" * 8, closed="-").total == 10


def test_a_hole_and_a_question_mark():
    view = parse_position("2 4 1\n# ? 1 -\n# # - -")
    assert (view.rules.shape, names(view.silent)) == ("square without A1 A2 B2", ["B1"])


def test_the_public_collection_gives_its_published_answers(public):
    if not (file := public / "puzzlekit" / "Minesweeper_dataset.json").exists():
        pytest.skip("the samples lack puzzlekit-dataset")
    puzzles = json.loads(file.read_text())["data"]
    assert len(puzzles) == 360
    for name, puzzle in puzzles.items():
        rows = map(str.split, puzzle["solution"].split("\n")[1:])
        mines = {Cell(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == "x"}
        analysis = analyze(view := parse_position(puzzle["problem"]))
        assert (analysis.mines, analysis.safe) == (mines, set(view.closed) - mines), name


@pytest.mark.parametrize(
    "site", ["https://puzz.link/p?mines", "http://pzv.jp/p.html?type=editor&mines_edit"]
)
def test_a_link_of_puzz_link(site):
    view = parse_position(f"{site}/4/3/g2k.0i")
    labels = {str(cell): label for cell, label in view.labels.items()}
    assert (view.rules.width, view.total) == (4, None)
    assert labels == {"B1": "2", "D2": "?", "A3": "0"}
    assert puzz_link(view) == "https://puzz.link/p?mines/4/3/g2k.0i"


def test_long_runs_of_blanks_go_there_and_back():
    link = "https://puzz.link/p?mines/9/7/z1zzg2"
    assert names((view := parse_position(link)).labels) == ["C3", "I7"]
    assert puzz_link(view) == link
    assert puzz_link(generate(Rules(4, 4, 4, clue="liar"), paper=True).view()) is None


def mines_as_hex(layout):
    bits = "".join(layout.rows()).replace("*", "1").replace(".", "0")
    return f"{int(bits, 2):x}"


def test_game_ids_are_unmasked_as_in_the_test_vectors_of_mines_c():
    layout = read_layout("7x4n12:1,0,m07FA650")
    assert (mines_as_hex(layout), layout.start) == ("1234567", Cell.of("B1"))
    assert read_layout("7x4:1,0,u1234567") == layout
    masked = (
        "b202c07b990c01f6ff2d544707f60e506019b671fcb1d8b5a2"
        "10b0af913db85d37ca27f52a9f78bba3a80030db3d01d8df78"
    )
    site = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html"
    assert read_layout(f"{site}#20x20:3%2C4%2Cm{masked}").rows() == ["." * 20] * 20


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PAPER.replace("5 7", "7 5"), "the other way round"),
        (PAPER.replace("5 7", "6 7"), "gives 6 rows"),
        (PAPER.replace("4", "k"), "line 4, column 9"),
        ("https://puzz.link/p?nurikabe/2/2/g2h", "nurikabe"),
        ("https://puzz.link/p?mines/4/3/g2k", "cut short"),
        ("https://puzz.link/p?mines/2/2/zz", "more than 4 cells"),
        ("https://puzz.link/p?mines/2/2/9i", "no clue"),
        ("https://puzz.link/p?mines/99999/2/i", "width"),
        ("9x9n10#123456", "random seed"),
        ("9x9n10:r10,u,0a1b", "random seed"),
        ("9x9:4,4,m0a", "21 hex digits"),
    ],
)
def test_what_is_damaged_says_so(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_position(text)
