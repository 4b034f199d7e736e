"""A model's run: what is sent, what is kept, and what a second run has to ask again."""

import json
import shutil
import threading
from pathlib import Path

import pytest
from scripted_model import failure

from proofsweeper import Endpoint, Game, Move, Rules, compare
from proofsweeper.models.prompt import prompt
from proofsweeper.models.transcript import Transcript

SMALL = ("--size", "4x4", "--mines", 2, "--agents", "llm")
FIXTURES = Path(__file__).parents[1] / "fixtures"


def first_closed(prompt):
    rows = [line.split()[1:] for line in prompt.splitlines()[-6:-2]]
    row = next(number for number, faces in enumerate(rows) if "#" in faces)
    return f"reveal {'ABCD'[rows[row].index('#')]}{row + 1}"


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_settings_are_sent_only_when_given(cli, model):
    one_move = ("compare", *SMALL, *model.options, "--seeds", 1, "--move-limit", 1)
    cli(*one_move)
    cli(*one_move, "--temperature", 0, "--llm-seed", 0, "--max-tokens", 50)
    given = {"temperature": 0, "seed": 0, "max_tokens": 50}
    assert model.settings == [{"model": "scripted"}, {"model": "scripted", **given}]


def test_a_server_that_wants_the_newer_name_for_the_token_limit_gets_it(cli, model):
    model.script = [failure(400, "Use 'max_completion_tokens' instead.")]
    assert cli("audit", *SMALL, *model.options, "--max-tokens", 50).code == 0
    assert model.settings[-1] == {"model": "scripted", "max_completion_tokens": 50}


def test_a_template_words_the_prompt(cli, model, tmp_path):
    (template := tmp_path / "prompt.txt").write_text("Be brief.\n{board}")
    assert cli("play", *SMALL, *model.options, "--prompt-template", template).code == 0
    assert model.requests[0][0].startswith("Be brief.\nThe board is 4x4, with 2 mines.")


def test_the_transcript_keeps_everything_and_repeats_the_run_alone(cli, model, tmp_path):
    model.otherwise, path = first_closed, tmp_path / "transcript.jsonl"
    options = (*SMALL, *model.options, "--temperature", 0.5, "--transcript", path)
    first = cli("compare", *options, "--seeds", 3, "--json")
    kept, replies = lines(path), first.json()["results"][0]["replies"]
    assert sorted([line["request"]["prompt"]] for line in kept) == sorted(model.requests)
    assert all(line["reply"]["text"] == first_closed(line["request"]["prompt"]) for line in kept)
    assert {(line["request"]["temperature"], line["reply"]["served_by"]) for line in kept} == {
        (0.5, "scripted-1")
    }
    assert (replies["prompt_tokens"], replies["completion_tokens"]) == (
        100 * len(kept),
        7 * len(kept),
    )

    model.otherwise = failure(402, "no credit")
    again = cli("compare", *options, "--seeds", 3, "--json")
    assert again.out == first.out
    assert f"answered {len(kept)} requests from" in again.err
    assert cli("play", *options, "--seed", 2).code == 0
    assert "no credit" in cli("compare", *options, "--seeds", 3, "--temperature", 1).err


@pytest.mark.parametrize("concurrency", [1, 3])
def test_a_run_that_stops_in_mid_game_pays_for_no_reply_twice(cli, model, tmp_path, concurrency):
    run = ("compare", *SMALL, *model.options, "--seeds", 6, "--concurrency", concurrency, "--json")
    model.otherwise = first_closed
    whole = cli(*run).json()
    needed = len(model.requests)

    games, transcript = tmp_path / "games.jsonl", tmp_path / "games.transcript.jsonl"
    model.script, model.otherwise = [first_closed] * 8, failure(402, "no credit")
    assert cli(*run, "--games", games).code == 2
    assert len(lines(transcript)) == 8
    with transcript.open("a") as file:
        file.write('{"version": 1, "request": {"mod')

    model.requests.clear()
    model.otherwise = first_closed
    assert cli(*run, "--games", games).json() == whole
    assert len(model.requests) == needed - 8
    assert len(lines(transcript)) == needed
    assert "other settings" in cli(*run, "--games", games, "--temperature", 0).err


def test_just_the_stated_number_of_requests_are_under_way(model):
    together, under_way, most = threading.Barrier(3, timeout=30), [], []

    def reply(prompt):
        under_way.append(prompt)
        most.append(len(under_way))
        together.wait()
        under_way.pop()
        return "A1"

    model.otherwise = reply
    endpoint = Endpoint(model.url, "scripted", concurrency=3)
    assert compare("llm", Rules(move_limit=1), 9, model=endpoint)["llm"].replies.proved == 9
    assert max(most) == 3


def test_a_stored_transcript_still_opens(tmp_path):
    path = shutil.copy(FIXTURES / "transcript-v1.jsonl", tmp_path)
    (line,) = lines(Path(path))
    assert Transcript(Path(path)).find(line["request"]).text == "reveal A1"


def test_the_first_releases_prompts_are_known_under_every_rule(tmp_path):
    """If a mechanic's description is reworded, `rewording.py` must be given the old words."""
    path = Path(shutil.copy(FIXTURES / "transcript-v1-rules.jsonl", tmp_path))
    transcript = Transcript(path)
    for request in (line["request"] for line in lines(path)):
        game = Game(Rules(**json.loads(request["model"])))
        game.apply(Move.reveal("A1"))
        asked = request | {"prompt": prompt(game.view()), "told": ""}
        assert transcript.find(asked), request["model"]
        assert not transcript.find(asked | {"prompt": prompt(Game(game.rules).view())})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("my notes", "line 1: it is not a line of a model's transcript"),
        ('{"version": 2, "request": {}, "reply": {}}\n', "has version 2"),
        ('{"version": 1, "request": {}, "reply": {"text": 7}}\n', "damaged"),
    ],
)
def test_another_file_is_left_alone(cli, model, tmp_path, content, cause):
    (path := tmp_path / "file").write_text(content)
    assert cause in cli("compare", *SMALL, *model.options, "--transcript", path).err
    assert (path.read_text(), model.requests) == (content, [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--temperature", "nan"), "temperature must be"),
        (("--max-tokens", 0), "token limit"),
        (("--concurrency", 0), "from 1 to 512"),
        (("--prompt-template", "absent.txt"), "absent.txt"),
        (("--games", "a.jsonl", "--transcript", "a.jsonl"), "a file each"),
    ],
)
def test_bad_options_are_named_before_any_request(cli, model, options, cause):
    run = cli("compare", *SMALL, *model.options, *options)
    assert (run.code, model.requests) == (2, [])
    assert cause in run.err
