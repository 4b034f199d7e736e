"""`play` off a terminal. On seed 0, C5 opens most of the board and proves A1 safe and A2 a mine."""

import json

import pytest

from proofsweeper import Game
from proofsweeper.formats import files
from proofsweeper.game.presets import PRESETS
from proofsweeper.play import saved
from proofsweeper.play.match import Match


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def record(tmp_path):
    return lambda: json.loads((tmp_path / "game.json").read_text())


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board.txt").write_text("*...........\n............\n............\n")
    return "board.txt"


def test_the_default_player_is_gated_and_agrees_with_compare(cli):
    run = cli("play", "--seed", 4)
    row = cli(
        "compare", "--agents", "gated", "--first-seed", 4, "--seeds", 1, "--jobs", 1, "--json"
    )
    [row] = row.json()["results"]
    assert (run.code, run.err) == (0, "")
    assert run.out.startswith("gated on 9x9/10; random world, seed 4\n")
    assert f"{'Won' if row['won'] else 'Lost'} after {row['moves']:.0f} moves" in run.out
    assert run.out.count("OVERRIDE") == row["overrides"]


@pytest.mark.full
@pytest.mark.parametrize(
    "options",
    [
        ("--rules", name, *(() if preset.rules.area <= 64 else ("--size", "6x6", "--mines", 6)))
        for name, preset in PRESETS.items()
    ]
    + [("--world", world) for world in ("no_guess", "adversarial", "kind:0.5")],
    ids=lambda options: options[1],
)
def test_a_saved_game_replays_word_for_word(cli, options):
    played = cli("play", *options, "--seed", 2, "--record", "game.json")
    assert played.code == 0
    assert cli("play", "--replay", "game.json") == played


def test_a_replay_can_be_saved_and_says_which_options_it_ignores(cli, tmp_path):
    cli("play", "--record", "game.json")
    run = cli("play", "--replay", "game.json", "--record", "copy.json", "--size", "expert")
    assert (tmp_path / "copy.json").read_text() == (tmp_path / "game.json").read_text()
    assert "ignored" in run.err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda text: text.replace('["reveal A1"]', '["reveal Z9"]'), "move 1"),
    ],
)
def test_a_damaged_game_is_refused_before_anything_is_shown(cli, tmp_path, damage, cause):
    cli("play", "--record", "game.json")
    (tmp_path / "game.json").write_text(damage((tmp_path / "game.json").read_text()))
    run = cli("play", "--replay", "game.json")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize("ending", ["", "q\nb1\n", "QUIT"])
def test_a_person_can_stop_and_the_game_is_saved(cli, record, ending):
    lines = "c5\r\n\nF A2\nu a2\nflag a2\nc b2\n"
    run = cli("play", "--you", "--record", "game.json", stdin=lines + ending)
    assert run.code == 0
    assert "Stopped after 5 moves" in run.out
    proposals = [turn["proposal"] for turn in record()["turns"]]
    assert proposals == ["reveal C5", "flag A2", "unflag A2", "flag A2", "chord B2"]
    assert "Stopped after 5 moves" in cli("play", "--replay", "game.json").out
    assert cli("audit", "game.json").code == 0


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        (b"zz", "'zz' is not a cell"),
        (b"[/b] \x1b[2J \xff", "is not a move"),
        (b"k3", "K3 is outside this 9x9 board"),
        (b"c5", "C5 is already open"),
        (b"u a1", "A1 has no flag"),
        (b"h", "is a mine: the 1 on"),
        (b"Must I guess?", "No: at least one cell is proved safe"),
        (b"r", "17%"),
    ],
)
def test_mistakes_and_questions_cost_nothing(cli, line, answer):
    run = cli("play", "--agents", "you", "--start", "C5", stdin=line)
    assert run.code == 0
    assert answer in run.out
    assert "\x1b" not in run.out
    assert "Stopped after 1 move" in run.out


def test_the_gate_saves_a_person_from_a_proved_mine(cli):
    assert "Lost after 2 moves" in cli("play", "--you", stdin="c5\na2\na1").out
    assert "2 OVERRIDE reveal A1" in cli("play", "--you", "--guarded", stdin="c5\na2").out


def test_an_interrupt_in_the_middle_of_a_turn_leaves_a_file_that_replays(cli, monkeypatch, record):
    apply = Game.apply

    def interrupted(game, move):
        step = apply(game, move)
        if game.outcome:
            raise KeyboardInterrupt
        return step

    monkeypatch.setattr(Game, "apply", interrupted)
    assert cli("play", "--you", "--record", "game.json", stdin="c5\na2").code == 130
    assert len(Match.resume(saved.loads(json.dumps(record()))).entries) == 1


@pytest.mark.parametrize("command", [("play", "--replay"), ("audit",)])
def test_a_saved_game_opens_at_any_size(cli, command, monkeypatch, tmp_path):
    cli("play", "--record", "game.json")
    whole, text = cli(*command, "game.json"), (tmp_path / "game.json").read_text()
    monkeypatch.setattr(files, "MOST_BYTES", len(text) // 2)
    assert whole.code == 0
    assert cli(*command, "game.json") == cli(*command, "-", stdin=text) == whole
    assert "larger than the limit" in cli(*command, "-", stdin=" " * len(text)).err


def test_a_dash_is_not_taken_for_the_name_of_a_file_to_write(cli, tmp_path):
    assert "/dev/stdout" in cli("play", "--record", "-").err
    assert "/dev/stdout" in cli("compare", "--games", "-", "--seeds", 1).err
    assert not (tmp_path / "-").exists()


@pytest.mark.full
def test_a_count_over_budget_is_exit_3_but_a_hint_over_budget_is_not(cli, record):
    options = ("--size", "expert", "--seed", 3, "--budget", 1)
    run = cli("play", *options, "--record", "game.json")
    assert run.code == 3
    assert "budget" in run.err
    moves = "\n".join(move for turn in record()["turns"] for move in turn["played"])
    run = cli("play", "--you", *options, stdin=f"{moves}\nh\nr\n")
    assert run.code == 0
    assert "No answer" in run.out
    assert "No risks" in run.out


def test_the_first_click_on_a_given_board_is_a_guess_unless_a_start_is_named(cli, board, record):
    assert cli("play", "--board", board, "--record", "game.json").code == 0
    assert record()["turns"][0]["risk"] == "1/36"
    assert record()["layout"][0] == "*..........."

    assert "Won after 1 move: 0 guesses" in cli("play", "--board", board, "--start", "L3").out
    assert "Won" in cli("play", "--you", "--board", board, "--start", "L3").out
    assert "holds a mine" in cli("play", "--board", board, "--start", "A1").err


def test_a_generated_board_is_won_without_a_guess(cli):
    assert cli("generate", "--seed", 5, "--output", "fair.board").code == 0
    played = cli("play", "--board", "fair.board", "--record", "game.json")
    assert "Won" in played.out
    assert " 0 guesses" in played.out
    assert cli("play", "--replay", "game.json") == played


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--agents", "gatd"), "did you mean 'gated'"),
        (("--agents", "solver,gated"), "one player"),
        (("--you", "--agents", "solver"), "one player"),
        (("--start", "K3"), "outside"),
        (("--record", "nowhere/game.json"), "no folder"),
        (("--board", "absent.board"), "cannot read"),
        (("--replay", "absent.json"), "cannot read"),
    ],
)
def test_bad_options_are_refused_before_play(cli, options, cause):
    run = cli("play", *options)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_explain_describes_a_player(cli):
    assert cli("play", "--explain", "solver").out.startswith("solver (probabilistic): ")
