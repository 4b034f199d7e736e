"""Users' own agents, through every command that seats one."""

import sys

import pytest

BOTS = """\
import random

from proofsweeper import Move, analyze


def safest(view):
    return Move.reveal(analyze(view).best)


def dice(view):
    return Move.reveal(random.choice(view.revealable))


def loose(view):
    return Move("reveal", tuple(view.revealable[0]), 7)


def crashes(view):
    return random.choice([])


def exits(view):
    raise SystemExit(0)


def returns_a_name(view):
    return "C5"


def returns_half_a_cell(view):
    return Move.reveal((0.5, 1))


def goes_outside(view):
    return Move.reveal("K3")
"""


@pytest.fixture(autouse=True)
def _bots(tmp_path, monkeypatch):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "mine.py").write_text(BOTS)
    (tmp_path / "bots" / "typo.py").write_text("\ndef move(:\n")
    (tmp_path / "bots" / "needy.py").write_text("import bots.absent\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name in ("bots", "bots.mine"):
        sys.modules.pop(name, None)


def compare(cli, agents, *options, jobs=1):
    run = cli("compare", "--agents", agents, "--seeds", 8, "--jobs", jobs, "--json", *options)
    return run.json()["results"]


def test_an_agent_made_of_the_public_api_wins_what_the_solver_wins(cli):
    own, solver = compare(cli, "bots.mine:safest,solver")
    assert own["won"] == solver["won"] > 0
    assert own["guesses"] == solver["guesses"]


def test_behind_the_gate_any_agent_wins_what_the_solver_wins(cli):
    own, solver = compare(cli, "bots.mine:dice,solver", "--guarded", "--start", "A1")
    assert own["won"] == solver["won"] > 0
    assert own["overrides"] > 0


def test_workers_find_the_agent_and_its_random_moves_follow_the_seed(cli):
    assert compare(cli, "bots.mine:dice", jobs=2) == compare(cli, "bots.mine:dice")


def test_its_saved_game_opens_without_its_module(cli, tmp_path):
    played = cli("play", "--agents", "bots.mine:loose", "--record", "game.json")
    assert "note=7" in played.out
    (tmp_path / "bots" / "mine.py").unlink()
    del sys.modules["bots.mine"]
    assert cli("play", "--replay", "game.json") == played
    assert cli("audit", "game.json").code == 0


@pytest.mark.parametrize(
    "command",
    [
        ("play", "--seed", 41),
        ("play", "--guarded", "--seed", 41),
        ("audit", "--seed", 41),
        ("compare", "--jobs", 1, "--first-seed", 41),
    ],
)
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("crashes", "mine.py, line 19, in crashes: IndexError"),
        ("exits", "line 23, in exits: SystemExit"),
        ("returns_a_name", "it returned 'C5', not a Move"),
        ("returns_half_a_cell", "malformed Move"),
        ("goes_outside", "illegal move: K3 is outside"),
    ],
)
def test_a_failure_is_reported_once_with_its_seed(cli, command, function, cause):
    run = cli(*command, "--agents", f"bots.mine:{function}")
    assert run.code == 2
    assert run.err.startswith(f"error: bots.mine:{function} on seed 41: ")
    assert run.err.count("on seed") == run.err.count("\n") == 1
    assert cause in run.err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bots.mine:safst", "did you mean 'safest'"),
        ("bots.absent:move", "no module 'bots.absent'"),
        ("bots/mine.py:dice", "say bots.mine:move"),
        ("bots.mine:", "is not an agent"),
        ("bots.typo:move", "typo.py, line 2"),
        ("bots.needy:move", "needy.py, line 1, in <module>: ModuleNotFoundError"),
    ],
)
def test_a_name_that_leads_nowhere_says_why(cli, name, cause):
    run = cli("play", "--agents", name)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
