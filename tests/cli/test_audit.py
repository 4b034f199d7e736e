import json
from unittest.mock import ANY

import pytest
from recorder import record_replay

import proofsweeper
from proofsweeper import Game, Layout, Move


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
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "a picture, not a saved game or a replay"),
        (b"", "the file is empty"),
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


CORNER = ".*...... ........ ........ ........ ........ ......** .......* ........"


def saved(path, rows, moves, start="A1"):
    game = Game(layout=Layout.from_rows(rows.split(), start))
    for move in moves.split(","):
        game.apply(Move.parse(move))
    proofsweeper.save_game(game, path)
    return path


@pytest.fixture
def blunder(tmp_path):
    """After A1 and C1, D1 is proved safe, and the last four cells hold one mine."""
    return saved(tmp_path / "blunder.json", ".*...*..", "a1, c1, f1")


def test_the_verdict_leads_and_a_mistake_names_the_better_cell(cli, blunder):
    text = cli("audit", blunder).out
    assert text.index("Lost to a mistake at move 3.") < text.index("Better was D1, proved safe")
    assert "reveal A1" in text
    assert "reveal A1" not in cli("audit", blunder, "--mistakes").out

    report = cli("audit", blunder, "--json").json()
    assert report == json.loads(json.dumps(proofsweeper.audit(blunder).to_json()))
    last = report["moves"][-1]
    assert (report["lost_to"], report["lost_at"]) == ("mistake", 3)
    assert (last["grade"], last["best"], last["unavoidable"]) == ("needless guess", "D1", False)


def test_the_board_before_a_move(cli, blunder):
    rows = [line.split() for line in cli("audit", blunder, "--at", 3).out.splitlines()]
    assert rows[3][4:] == ["ok", "25%", "25%", "25%", "25%"]
    assert cli("audit", blunder, "--at", 3, "--json").json()["position"]["safe"] == ["D1"]
    for number in (0, 4):
        run = cli("audit", blunder, "--at", number)
        assert (run.code, "the game has 3 moves" in run.err) == (2, True)


def test_an_unavoidable_toss_is_no_mistake_even_with_safe_cells_on_offer(cli, tmp_path):
    path = saved(tmp_path / "toss.json", CORNER, "a8, h7", start="A8")
    report = cli("audit", path, "--json").json()
    last = report["moves"][-1]
    assert (last["grade"], last["unavoidable"], last["cost"]) == ("needless guess", True, "0")
    assert report["lost_to"] == "luck"


def test_many_games_go_on_past_a_bad_file(cli, blunder, tmp_path):
    saved(tmp_path / "won.json", "..*", "a1")
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "toss.EVF").write_bytes(replay())
    (tmp_path / "cut.json").write_text(blunder.read_text()[:200])
    run = cli("audit", tmp_path, "--json", "--plot", tmp_path / "plot.svg")
    report = json.loads(run.out)
    assert (run.code, len(report["games"]), "cut.json" in run.err) == (2, 3, True)
    summary = report["summary"]
    assert (summary["won"], summary["lost_to_luck"], summary["lost_to_mistakes"]) == (1, 1, 1)
    assert summary["luck"]["expected"] == pytest.approx(3 - 1 / 6 - 1 / 4 - 1 / 2)
    assert "expected from risks" in (tmp_path / "plot.svg").read_text()
    assert cli("audit", blunder, tmp_path / "won.json").out.startswith("2 games: 1 won, 1 lost to")


def test_a_folder_with_no_games_is_refused(cli, tmp_path):
    run = cli("audit", tmp_path)
    assert (run.code, ".avf" in run.err) == (2, True)


def test_play_takes_a_replay(cli, tmp_path):
    (path := tmp_path / "game.evf").write_bytes(replay())
    shown = cli("play", "--replay", path, "--plain")
    assert ("risk=1/2" in shown.out, "Lost after 3 moves" in shown.out) == (True, True)
    cli("play", "--board", path, "--record", again := tmp_path / "again.json")
    game = json.loads(again.read_text())
    assert (game["layout"], game["safe_start"]) == ([".*..", "...."], "A1")


def test_a_false_reason_is_never_shown_as_checked(cli, blunder):
    blunder.write_text(blunder.read_text().replace("the board promises a safe start", "trust me"))
    assert "trust me" in blunder.read_text()
    assert "trust me" not in cli("play", "--replay", blunder, "--plain").out
    assert "wording of its reasons was not checked" in cli("audit", blunder).out


def test_analyze_takes_a_move_of_a_replay_and_prices_a_cell(cli, tmp_path):
    (path := tmp_path / "game.evf").write_bytes(replay())
    report = cli("analyze", path, "--at", 3, "--try", "b2", "--json").json()
    assert (report["tosses"], report["dead"]) == ([["B1", "B2"]], ["B1", "B2"])
    assert (report["tried"][0]["cell"], report["tried"][0]["risk"]) == ("B2", "1/2")
    text = cli("analyze", path, "--at", 3).out
    assert ("Coin toss: B1 and B2" in text, "No guess is needed" in text) == (True, False)
    for options, cause in [((), "--at N"), (("--at", 3, "--try", "A1"), "open cell")]:
        run = cli("analyze", path, *options)
        assert (run.code, cause in run.err) == (2, True)
