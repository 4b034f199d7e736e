import pytest
from scripted_model import CAPPED, SILENCE, Raw, clue, completion, in_prose

from proofsweeper.evolve.author import Author, read_class
from proofsweeper.evolve.bench import Rejected
from proofsweeper.models.answer import UnusableReply
from proofsweeper.models.client import Client, Endpoint, NoReply


@pytest.mark.parametrize(
    "reply",
    [
        CAPPED,
        in_prose(CAPPED),
        in_prose(CAPPED).replace("\n", "\r\n"),
        f"Sure, a class like this one:\n{CAPPED}\nThat is all.",
        f"```\n{CAPPED}",
        f"{in_prose(clue('return 0'))} Or better:\n{in_prose(CAPPED)}\n```sh\nrun it\n```",
        in_prose(f"import random\nfrom collections import deque\n\n{CAPPED}"),
    ],
)
def test_the_class_is_found_whatever_is_round_it(reply):
    part = read_class(reply)
    assert (part.name, part.source) == ("Capped", CAPPED)


@pytest.mark.parametrize("reply", ["No.", in_prose("x = 1\n"), in_prose(f"{CAPPED}x = 1\n")])
def test_anything_but_one_class_is_unusable(reply):
    with pytest.raises(UnusableReply):
        read_class(reply)


def write(model, failures, calls=99, timeout=60):
    author = Author(Client(Endpoint(model.url, "scripted", timeout), calls), repairs=2)
    return author.write("the task", lambda part: part.name, failures)


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ("", "empty"),
        (completion(CAPPED, "length"), "cut off"),
        ("What a nice idea.", "no class"),
        (clue("return )"), "line 3: unmatched ')'"),
        (clue("import math"), "line 3: imports are not allowed"),
    ],
)
def test_an_error_goes_back_for_repair(model, reply, error):
    model.script, failures = [reply, Raw(429), CAPPED], []
    assert write(model, failures) == "Capped"
    task, _, repair = model.requests[-1]
    assert task == "the task"
    assert error in repair
    assert [error in failure.error for failure in failures] == [True]


def test_repairs_and_calls_are_bounded(model):
    with pytest.raises(Rejected, match="no class"):
        write(model, [])
    assert len(model.requests) == 3
    with pytest.raises(Rejected, match="cap of 2 calls"):
        write(model, [], calls=2)
    assert len(model.requests) == 5


def test_a_time_out_is_no_attempt_of_the_models(model):
    model.otherwise, failures = SILENCE, []
    with pytest.raises(NoReply, match="timed out"):
        write(model, failures, timeout=0.05)
    assert not failures
