import json
import shutil
from pathlib import Path

import pytest
from scripted_model import failure

from proofsweeper import analyze, load_record, parse_position

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL = ("--size", "5x5", "--mines", 4, "--agents", "llm")


def position(prompt):
    """What the model is shown is enough to reason from."""
    rows = ["".join(line.split()[1:]) for line in prompt.splitlines()[-7:-2]]
    assert "5x5, with 4 mines" in prompt
    return analyze(parse_position("\n".join(["5x5x4", *rows]).replace("#", "H")))


def careful(prompt):
    return f"Not a random guess. So:\nreveal {position(prompt).best}"


def reckless(prompt):
    found = position(prompt)
    return str(max(found.view.closed, key=found.risk))


def test_a_careful_model_makes_no_needless_guess(cli, model):
    model.otherwise = careful
    (row,) = cli("compare", *SMALL, *model.options, "--seeds", 4, "--jobs", 1, "--json").json()[
        "results"
    ]
    replies = row["replies"]
    assert replies["total"] == len(model.requests) == 4 * row["moves"]
    assert replies["total"] - replies["proved"] == 4 * row["guesses"]
    assert replies["needless"] == replies["unusable"] == 0
    assert replies["proved_share"] == replies["proved"] / replies["total"]


def test_the_gate_saves_a_reckless_model_but_earns_it_no_credit(cli, model):
    model.otherwise = reckless
    run = ("compare", *SMALL, *model.options, "--seeds", 4, "--jobs", 1, "--json")
    bare, guarded = (cli(*run, *more).json()["results"][0] for more in ([], ["--guarded"]))
    assert bare["won"] == 0 < guarded["won"]
    assert guarded["replies"]["proved"] == 4  # The first click of each game.
    assert 0 < guarded["replies"]["needless"] <= guarded["overrides"]


def test_unusable_replies_are_counted_kept_and_shown(cli, model, tmp_path):
    model.script, model.otherwise = ["", "reveal Z99", "reveal C3"], "Good luck!"
    run = ("compare", *SMALL, *model.options, "--start", "C3", "--guarded", "--seeds", 2)
    games = ("--jobs", 1, "--games", tmp_path / "games.jsonl")
    first = cli(*run, *games)
    asked = len(model.requests)
    assert first.out.splitlines()[-2].split()[-7:] == [
        *(str(asked), "0", "(0.0%)", "0", "(0.0%)", str(asked), "(100.0%)")
    ]
    flaws = f"Unusable replies: 1 empty, {asked - 3} with no move and 2 with an illegal move."
    assert first.out.splitlines()[-1] == flaws
    assert cli(*run, *games) == first
    assert len(model.requests) == asked
    assert "other settings" in cli(*run, *games, "--model", "another").err


def test_workers_ask_the_same_model(cli, model):
    model.otherwise = careful
    run = ("compare", *SMALL, *model.options, "--seeds", 2, "--json", "--jobs")
    assert cli(*run, 2).json() == cli(*run, 1).json()


def test_play_and_audit(cli, model, tmp_path):
    model.otherwise = careful
    assert cli("play", *SMALL, *model.options, "--record", tmp_path / "game.json").code == 0
    assert json.loads((tmp_path / "game.json").read_text())
    again = cli("audit", tmp_path / "game.json", "--json").json()
    assert cli("audit", *SMALL, *model.options, "--json").json()["moves"] == again["moves"]
    assert {move["grade"] for move in again["moves"]} <= {"proved", "forced guess"}


@pytest.mark.parametrize("status", [500, 200])
def test_a_failing_server_is_not_held_against_the_model(cli, model, status):
    model.otherwise = failure(status, "out of memory")
    run = cli("compare", *SMALL, *model.options, "--jobs", 1)
    assert (run.code, run.out) == (2, "")
    assert "out of memory" in run.err


def test_the_options_go_together(cli, model):
    assert "name one with --llm-url and --model" in cli("play", "--agents", "llm").err
    assert "name both" in cli("play", "--agents", "llm", "--model", "m").err
    assert "add --agents llm" in cli("compare", *model.options).err
    assert not model.requests


def test_it_is_told_when_its_move_was_replaced_and_why(cli, model, tmp_path):
    model.otherwise = reckless
    cli("play", *SMALL, *model.options, "--guarded", "--record", tmp_path / "game.json")
    entries = load_record(tmp_path / "game.json").entries
    assert len(entries) == len(model.requests)
    assert any(entry.overridden for entry in entries[:-1])
    for entry, (next_prompt,) in zip(entries, model.requests[1:], strict=False):
        news = next_prompt.partition("You are playing")[0]
        if not entry.overridden:
            assert not news
            continue
        assert f'"{entry.proposal}" was replaced by "{entry.move}"' in news
        assert str(entry.proof or "No cell is proved safe") in news


def test_it_is_told_when_its_reply_was_unusable(cli, model):
    model.script, model.otherwise = ["reveal Z9"], careful
    cli("play", *SMALL, *model.options, "--guarded")
    first, second, third = (
        prompt.partition("You are playing")[0] for (prompt,) in model.requests[:3]
    )
    assert (first, third) == ("", "")
    assert "could not be used" in second
    assert "Z9 is outside" in second


def test_a_guarded_run_of_the_first_release_is_repeated_from_its_transcript(cli, model, tmp_path):
    path = Path(shutil.copy(FIXTURES / "transcript-v1-guarded.jsonl", tmp_path))
    run = ("compare", *SMALL, *model.options, "--guarded", "--seeds", 1, "--jobs", 1, "--json")
    (row,) = cli(*run, "--transcript", path).json()["results"]
    assert model.requests == []
    assert row["overrides"] > 0
    assert row["replies"]["total"] == len(path.read_text().splitlines())
