import json
from dataclasses import replace

import pytest
from oracles import consistent_layouts

from proofsweeper import Game, Layout, Move
from proofsweeper.formats.layout_file import parse_layout, read_layout


def layouts(run):
    return [Layout.from_rows(board["layout"], board["start"]) for board in run.json()["boards"]]


def test_brute_force_confirms_each_step_of_the_deduction(cli, each_backend):
    run = cli("generate", "--size", "5x5", "--mines", 4, "--start", "A1", "--count", 4, "--json")
    for layout, board in zip(layouts(run), run.json()["boards"], strict=True):
        game = Game(layout=layout)
        first, *rest = map(Move.reveal, board["deduction"])
        assert str(first.cell) == board["start"] == "A1"
        game.apply(first)
        for move in rest:
            assert not any(move.cell in mines for mines in consistent_layouts(game.view()))
            game.apply(move)
        assert game.outcome == "won"


def test_the_proofs_are_those_of_the_deduction(cli):
    for board in cli("generate", "--count", 5, "--proofs", "--json").json()["boards"]:
        assert [proof["cell"] for proof in board["proofs"]] == board["deduction"]


@pytest.mark.parametrize("options", [[], ["--json"], ["--proofs"]])
def test_what_it_prints_is_a_layout_with_its_start(cli, options):
    board = ("generate", "--size", "28x11", "--mines", 30)
    assert [parse_layout(cli(*board, *options).out.encode())] == layouts(cli(*board, "--json"))


def test_a_board_file_keeps_the_start_and_an_mbf_says_that_it_cannot(cli, tmp_path):
    [layout] = layouts(cli("generate", "--json", "--output", tmp_path / "a.board"))
    assert read_layout(tmp_path / "a.board") == layout
    assert "--start E5" in cli("generate", "--output", tmp_path / "a.MBF").err
    assert read_layout(tmp_path / "a.MBF") == replace(layout, start=None)


def test_each_of_several_boards_gets_its_own_file(cli, tmp_path):
    run = cli("generate", "--count", 3, "--seed", 7, "--json", "--output", tmp_path / "a.board")
    paths = sorted(tmp_path.iterdir())
    assert [path.name for path in paths] == ["a-7.board", "a-8.board", "a-9.board"]
    assert list(map(read_layout, paths)) == layouts(run)


@pytest.mark.parametrize(
    ("name", "options", "code", "cause"),
    [
        ("a.txt", [], 2, ".board, .mbf or .abf"),
        ("absent/a.mbf", [], 2, "no folder"),
        ("a.mbf", ["--size", "256x4"], 2, "255 cells a side"),
        ("a.mbf", ["--mines", 73], 2, "room for 72"),
        ("a.mbf", ["--mines", 40, "--attempts", 2], 3, "2 attempts"),
    ],
)
def test_a_failure_leaves_the_old_file_alone(cli, tmp_path, name, options, code, cause):
    (old := tmp_path / "a.mbf").write_bytes(b"old")
    run = cli("generate", "--output", tmp_path / name, *options)
    assert (run.code, cause in run.err) == (code, True)
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], b"old")


@pytest.mark.parametrize("option", [("--first-click", "safe"), ("--budget", 1)])
def test_it_says_which_options_change_nothing(cli, option):
    plain, run = cli("generate", "--json"), cli("generate", "--json", *option)
    assert (layouts(run), plain.err) == (layouts(plain), "")
    assert option[0] in run.err


def test_a_seed_that_fails_is_named_and_costs_no_other_board(cli):
    options = ("generate", "--mines", 16, "--attempts", 1, "--json")
    alone = {seed: cli(*options, "--seed", seed) for seed in range(6)}
    run = cli(*options, "--count", 6)
    found = [each.json()["boards"][0] for each in alone.values() if each.code == 0]
    assert (run.code, json.loads(run.out)["boards"]) == (3, found)
    assert all((f"seed {seed}" in run.err) == (each.code == 3) for seed, each in alone.items())


def test_seeds_past_the_last_are_refused_before_any_work(cli):
    run = cli("generate", "--seed", 2**64 - 1, "--count", 2)
    assert (run.code, run.out, "2^64" in run.err) == (2, "", True)
