import json
from unittest.mock import ANY

import pytest
from recorder import record_replay

from proofsweeper import Layout, Move


def replay(**details):
    layout = Layout.from_rows([".*..", "...."])
    return record_replay(layout, map(Move.reveal, ["A1", "D1", "B1"]), **details)


def test_a_saved_game_is_graded_as_its_agent_was(cli, tmp_path):
    game, path = ("--agents", "random", "--seed", 3), tmp_path / "game.json"
    cli("play", *game, "--record", path)
    report = cli("audit", *game, "--json").json()
    assert cli("audit", path, "--json").json() == report
    assert (report["outcome"], report["moves"][-1]["hit"]) == ("lost", True)
    assert "Every claim" in cli("audit", "-", stdin=path.read_text().encode("utf-16")).out


def test_the_gate_makes_no_needless_guess(cli):
    def grades(*options):
        report = cli("audit", "--agent", "random", "--seed", 3, "--json", *options).json()
        return {move["grade"] for move in report["moves"]}

    assert "needless guess" in grades()
    assert grades("--guarded") <= {"proved", "forced guess"}


def test_a_wrong_claim_is_exit_1(cli, tmp_path):
    cli("play", "--seed", 1, "--record", path := tmp_path / "game.json")
    game = json.loads(path.read_text())
    game["turns"][1]["risk"] = "1/1000"
    run = cli("audit", "-", stdin=json.dumps(game))
    assert (run.code, "WRONG at move 2" in run.out) == (1, True)


def test_a_replay_is_told_by_its_content(cli, tmp_path):
    (path := tmp_path / "misnamed.json").write_bytes(replay())
    run = cli("audit", path, "--json")
    assert run.json()["replay"] == {
        "player": "solver",
        "mode": "standard",
        "width": 4,
        "height": 2,
        "mine_total": 1,
        "3bv": 4,
        "seconds": ANY,
        "3bv_per_second": ANY,
        "clicks": 3,
        "ioe": pytest.approx(2 / 3),
        "zini": 4,
    }
    assert [move["risk"] for move in run.json()["moves"]] == ["0", "0", "1/2"]
    assert (run.json()["survival"], run.err) == ("1/2", "")


def test_a_mode_that_chooses_its_boards_is_pointed_out(cli):
    run = cli("audit", "-", stdin=replay(mode=5, player="\x1b[2J[bold]"))
    assert run.out.startswith("?[2J[bold] on 4x2/1; no-guess mode")
    assert ("assumption not met" in run.out, "assume too much" in run.err) == (True, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (replay()[:40], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "not a saved game, nor a whole replay"),
        (b"", "not a saved game"),
        (b"01#\n01#\n", "a position goes to `analyze`"),
    ],
    ids=["truncated", "picture", "empty", "position"],
)
def test_anything_else_is_exit_2(cli, data, cause):
    run = cli("audit", "-", stdin=data)
    assert (run.code, run.out, cause in run.err) == (2, "", True)


def test_an_empty_name_is_no_request_to_play(cli):
    run = cli("audit", "")
    assert (run.code, "cannot read" in run.err) == (2, True)


def test_it_says_which_options_a_file_overrules(cli, tmp_path):
    cli("play", "--record", path := tmp_path / "game.json")
    assert not cli("audit", path).err
    for option in (("--seed", 3), ("--rules", "ripple"), ("--budget", 999)):
        assert "ignored" in cli("audit", path, *option).err
    assert not cli("audit", "-", "--budget", 999, stdin=replay()).err
