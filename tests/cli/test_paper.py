"""`generate --paper`, its packs, and the setter's check in `analyze`."""

import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

PAPER = Path(__file__).parents[1] / "cases" / "paper.txt"
SMALL = ("generate", "--paper", "--size", "5x5", "--mines", 8)


def test_the_check_of_a_published_puzzle(cli):
    found = cli("analyze", PAPER, "--json").json()["puzzle"]
    assert found["layouts"] == [["*.*.*.*", ".....*.", ".*.*.*.", "....*..", "*.....*"]]
    assert (found["solutions"], found["effort"], found["spare"]) == ("one", 0, [])
    assert "it has one solution" in cli("analyze", PAPER).out
    several = cli("analyze", "-", "--paper", stdin="#1#\n###").out
    assert all(words in several for words in ("several solutions", "Solution 2", "A clue of"))
    none = cli("analyze", PAPER, "--mines", 2, "--json")
    assert none.code and "has no solution" in none.err and '"none"' in none.out


@pytest.mark.parametrize("options", [(), ("--clue", "liar"), ("--shape", "hex", "--with", "rows")])
def test_what_is_made_passes_the_check_as_a_file_and_as_text(cli, tmp_path, options):
    made, file = (*SMALL, "--seed", 5, *options), tmp_path / "p.board"
    [board] = cli(*made, "--output", file, "--json").json()["boards"]
    for run in cli("analyze", file, "--json"), cli("analyze", "-", "--json", stdin=cli(*made).out):
        found = run.json()["puzzle"]
        assert (found["layouts"], found["spare"]) == ([board["layout"]], [])
        assert [found[key] for key in ("level", "effort", "hardest")] == [
            board[key] for key in ("level", "effort", "hardest")
        ]
    assert "0 guesses" in cli("play", "--board", file, "--agent", "solver").out


def test_only_a_puzzle_that_needs_no_total_gets_a_link_to_puzz_link(cli):
    [board] = cli(*SMALL, "--no-total", "--links", "--json").json()["boards"]
    assert cli("analyze", board["puzz_link"], "--json").json()["puzzle"]["layouts"] == [
        board["layout"]
    ]
    assert "puzz.link" not in cli(*SMALL, "--level", 4, "--links").out


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_a_pack_has_the_rule_its_puzzles_in_order_and_then_the_answers(cli, tmp_path):
    pack = ("--clue", "liar", "--count", 4, "--level", "2,1", "--output", tmp_path / "p.pdf")
    boards = cli(*SMALL, *pack, "--site", "https://example.org/", "--json").json()["boards"]
    read = subprocess.run(["pdftotext", "-raw", tmp_path / "p.pdf", "-"], capture_output=True)
    puzzles, answers, _ = read.stdout.decode().split("\f")
    assert "one more or one less" in puzzles and answers.startswith("Answers")
    assert re.findall(r"(\d)\. 8 mines · level (\d)", puzzles) == [
        *zip("1234", "1122", strict=True)
    ]
    assert boards[3]["link"].encode() in (tmp_path / "p.pdf").read_bytes()


def test_a_picture_has_the_clues_and_no_answer(cli, tmp_path):
    [board] = cli(*SMALL, "--output", tmp_path / "p.svg", "--json").json()["boards"]
    picture = ElementTree.parse(tmp_path / "p.svg")
    texts = [each.text for each in picture.findall(".//{*}text")]
    assert [text for text in texts if text.isdigit()] == list(board["clues"].values())
    assert not any("C" in each.get("d") for each in picture.findall(".//{*}path"))  # No curve.


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--paper", "--rules", "drifting"), "mines move"),
        (("--output", "p.pdf"), "add --paper"),
        (("--paper", "--level", "1,x"), "whole numbers"),
        (("--paper", "--level", "1,2"), "as many boards"),
        (("--paper", "--level", 1, "--effort", 2), "always 0"),
        (("--paper", "--level", 4, "--no-total"), "needs its mine total"),
        (("--no-total",), "only a paper puzzle"),
    ],
)
def test_what_cannot_be_made_is_refused(cli, options, cause):
    run = cli("generate", *options)
    assert run.code == 2 and cause in run.err
