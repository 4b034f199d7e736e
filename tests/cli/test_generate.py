import json
from dataclasses import replace

import pytest
from oracles import consistent_layouts

from proofsweeper import Game, Layout, Move
from proofsweeper.formats.known import parse_board, read_layout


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
        proofs, listed = board["proofs"], set()
        assert [proof["cell"] for proof in proofs if not proof["mine"]] == board["deduction"]
        mines = {str(cell) for cell in Layout.from_rows(board["layout"]).mines}
        for proof in proofs:
            assert proof["level"] <= board["level"] and mines.intersection(proof["given"]) <= listed
            listed.add(proof["cell"])
        assert {proof["cell"] for proof in proofs if proof["mine"]} == mines


@pytest.mark.parametrize("options", [[], ["--json"], ["--proofs"]])
def test_what_it_prints_is_a_layout_with_its_start(cli, options):
    board = ("generate", "--size", "28x11", "--mines", 30)
    assert [parse_board(cli(*board, *options).out.encode()).layout] == layouts(
        cli(*board, "--json")
    )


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


@pytest.mark.parametrize("name", ["puzzle.board", "puzzle.json"])
def test_a_puzzles_file_plays_with_no_other_option(cli, tmp_path, name):
    options = ("--rules", "liar", "--size", "6x6", "--mines", 12, "--seed", 9, "--level", 2)
    run = cli("generate", "--puzzle", *options, "--json", "--output", tmp_path / "puzzle.board")
    (tmp_path / "puzzle.json").write_text(run.out)
    [board] = run.json()["boards"]
    cli("play", "--board", tmp_path / name, "--plain", "--record", tmp_path / "game.json")
    game = json.loads((tmp_path / "game.json").read_text())
    assert (game["rules"]["clue"], game["seed"], game["given"]) == ("liar", 9, board["given"])
    assert (game["outcome"], any(turn.get("guess") for turn in game["turns"])) == ("won", False)
    assert cli("audit", tmp_path / "game.json").code == 0


def test_the_no_guess_world_takes_a_level(cli, tmp_path):
    record = tmp_path / "game.json"
    cli("play", "--world", "no_guess", "--level", 3, "--start", "E5", "--record", record)
    [board] = cli("generate", "--level", 3, "--json").json()["boards"]
    assert json.loads(record.read_text())["layout"] == board["layout"]
    assert "--world no_guess" in cli("play", "--level", 3).err
