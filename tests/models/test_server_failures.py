"""Whatever the server does wrong, the model's score is that of the replies that it did give."""

import json
import shutil
from pathlib import Path

import pytest
from scripted_model import Raw, completion, failure

from proofsweeper import Endpoint, Rules, compare, compare_positions, positions
from proofsweeper.evolve.archive import Archive
from proofsweeper.models.transcript import Transcript

FIXTURES = Path(__file__).parents[1] / "fixtures"
ONE_MOVE = ("compare", "--agents", "llm", "--move-limit", 1, "--concurrency", 1, "--seeds", 3)
REFUSALS = [
    failure(400, "Filtered by the content management policy", code="content_filter"),
    failure(400, "Your prompt was flagged", code="invalid_prompt"),
    failure(400, "Content Exists Risk"),
    failure(400, "Too big", type="exceed_context_size_error"),
    failure(403, "It requires moderation, and your input was flagged"),
    failure(200, "The maximum context length is 8192 tokens", code=400),
    failure(429, "Request too large for scripted on tokens per min", code="rate_limit_exceeded"),
    completion("reveal A", "content_filter"),
]


@pytest.fixture(scope="module")
def asked():
    return list(positions(3, Rules(5, 4, 4), level=1))


def play(model, **options):
    endpoint = Endpoint(model.url, "scripted", concurrency=1)
    return compare("llm", Rules(2, 2, 3), 3, model=endpoint, **options)["llm"]


@pytest.mark.parametrize("reason", ["abort", "aborted", "insufficient_system_resource", "error"])
def test_a_reply_that_the_server_broke_off_is_asked_for_again(model, tmp_path, reason):
    model.script, model.otherwise = [completion("Hm", reason)], "A1"
    result = play(model, games=tmp_path / "games.jsonl")
    assert (result.won, result.replies.unusable, len(model.requests)) == (3, 0, 4)
    assert reason not in (tmp_path / "games.transcript.jsonl").read_text()


def test_a_failure_that_an_old_transcript_kept_is_asked_again(tmp_path):
    path = Path(shutil.copy(FIXTURES / "transcript-v1-failures.jsonl", tmp_path))
    stored, transcript = path.read_text(), Transcript(path)
    good, *failed = [json.loads(line)["request"] for line in stored.splitlines()]
    assert [transcript.find(request) for request in failed] == [None] * 3
    for request in failed:
        transcript.add(request, transcript.find(good))
    assert [Transcript(path).find(request).text for request in failed] == ["reveal A1"] * 3
    assert path.read_text().startswith(stored)


@pytest.mark.parametrize("refusal", REFUSALS, ids=range(len(REFUSALS)))
def test_a_refusal_takes_out_its_own_question_and_no_more(model, asked, refusal):
    model.script, model.otherwise = [refusal], "A1"
    result = play(model)
    assert (result.games, result.win_rate, result.replies.refused) == (2, 1, 1)

    model.script = [refusal]
    model.otherwise = {position["prompt"]: position["safe"][0] for position in asked}.get
    result = compare_positions("llm", asked, model=Endpoint(model.url, "scripted"))["llm"]
    assert (result.overall.positions, result.overall.right, result.replies.unusable) == (2, 2, 0)
    assert (len(model.requests), model.waits) == (6, [])


def test_a_refusal_is_told_and_a_rerun_gives_the_same(cli, model, tmp_path):
    model.script, model.otherwise = [REFUSALS[2]], "A1"
    first, again = (cli(*ONE_MOVE, *model.options, "--games", tmp_path / "g") for _ in range(2))
    assert first.out.endswith("Left out, since the server refused a request: 1 game.\n")
    assert ("Content Exists Risk" in first.err, again.out) == (True, first.out)


@pytest.mark.parametrize("seeds", [3, 500])
def test_a_server_that_refuses_everything_stops_the_run(cli, model, seeds):
    model.otherwise = failure(400, "max_tokens is too large")
    run = cli(*ONE_MOVE[:-1], seeds, *model.options)
    assert (run.code, run.out, "max_tokens is too large" in run.err) == (2, "", True)
    assert len(model.requests) == min(seeds, 20)


def test_a_400_for_the_output_limit_is_a_reply_that_was_cut_off(model):
    words = "Could not finish the message because max_tokens or model output limit was reached."
    model.script, model.otherwise = [failure(400, words)], "A1"
    replies = play(model).replies
    assert (replies.total, replies.unusable, replies.cut_off) == (3, 1, 1)


def test_missing_usage_is_not_0_tokens(cli, model):
    tool_call = {"function": {"name": "reveal", "arguments": '{"cell": "A1"}'}}
    model.otherwise = Raw(200, json.dumps({"choices": [{"message": {"tool_calls": [tool_call]}}]}))
    replies = cli(*ONE_MOVE, *model.options, "--json").json()["results"][0]["replies"]
    assert (replies["proved"], replies["prompt_tokens"], replies["without_usage"]) == (3, None, 3)
    assert cli(*ONE_MOVE, *model.options).out.count("unknown") == 2
    model.script = ["A1"]
    assert "at least 100" in cli(*ONE_MOVE, *model.options).out


def test_evolve_holds_no_failure_of_the_server_against_a_candidate(cli, model, tmp_path):
    model.otherwise = failure(500, "out of memory")
    (rules := tmp_path / "small.toml").write_text('size = "4x4"\nmines = 2')
    search = ("--rules", rules, "--iterations", 1, "--seeds", 2, "--jobs", 1)
    options = (*model.options, "--trust-generated-code")
    run = cli("evolve", "--archive", tmp_path / "a.db", *search, *options)
    assert (run.code, "out of memory (3 tries); trying a mutation" in run.err) == (0, True)
    candidate = Archive(tmp_path / "a.db").candidates[2]
    assert not candidate.attempts
    assert "model" not in f"{candidate.change} {candidate.rejection}"
