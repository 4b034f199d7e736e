import json
import socket

import pytest
from scripted_model import SILENCE, Raw, completion, failure

from proofsweeper import BadInput
from proofsweeper.models.answer import UnusableReply
from proofsweeper.models.client import Client, Endpoint, NoReply, OutOfCalls

HELLO = [{"role": "user", "content": "hello"}]


def client(model, most_calls=None, timeout=60):
    return Client(Endpoint(model.url, "scripted", timeout), most_calls)


def test_a_busy_server_is_tried_again_and_each_try_is_a_call(model):
    model.script = [Raw(429), Raw(503), "<think>hm</think> at last"]
    asking = client(model)
    assert asking.ask(HELLO) == "at last"
    assert asking.calls == len(model.requests) == 3


@pytest.mark.parametrize(
    "busy", [Raw(429), failure(503, "Loading model"), failure(200, "Rate limit", code=429)]
)
def test_a_busy_server_is_waited_for_about_a_minute(model, busy):
    model.script, model.otherwise = [busy] * 8, "ready"
    assert client(model).ask(HELLO) == "ready"
    model.waits.clear()
    model.otherwise = busy
    with pytest.raises(NoReply, match="after waiting"):
        client(model).ask(HELLO)
    assert 60 <= sum(model.waits) <= 70


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("0", 0.5), ("9999", 60), ("soon", 0.5)])
def test_retry_after_is_heeded_within_reason(model, header, wait):
    model.script = [Raw(429, retry_after=header), "ready"]
    assert client(model).ask(HELLO) == "ready"
    assert model.waits == [wait]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"error": {"code": 502, "message": "Provider is down"}}, "Provider is down"),
        ({"error": "overloaded", "choices": [{"message": {"content": "a1"}}]}, "overloaded"),
        ({"choices": [{"message": {"content": ""}, "error": {"message": "Hung up"}}]}, "Hung up"),
        ({"choices": [{"message": {"content": "a1"}, "finish_reason": "error"}]}, "model failed"),
    ],
)
def test_an_error_inside_a_200_is_the_servers_failure(model, body, cause):
    model.script, model.otherwise = [Raw(200, json.dumps(body)), "fine"], Raw(200, json.dumps(body))
    assert client(model).ask(HELLO) == "fine"
    with pytest.raises(NoReply, match=cause):
        client(model).ask(HELLO)
    assert len(model.requests) == 2 + 3


def test_content_may_be_a_list_of_parts(model):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "reveal A1?"}]}
    model.script = [completion([thought, {"type": "text", "text": "reveal "}, "C5"])]
    reply = client(model).complete(HELLO)
    assert (reply.text, reply.reasoning) == ("reveal C5", "reveal A1?")


def test_a_server_that_stays_busy_or_silent_gives_no_reply(model):
    model.otherwise = Raw(429, "slow down")
    with pytest.raises(NoReply, match="429: slow down"):
        client(model).ask(HELLO)
    model.otherwise = SILENCE
    with pytest.raises(NoReply, match="timed out"):
        client(model, timeout=0.05).ask(HELLO)


@pytest.mark.parametrize(
    ("reply", "error", "cause"),
    [
        (completion(None), UnusableReply, "empty"),
        (completion(" \n"), UnusableReply, "empty"),
        (completion("class Ha", "length"), UnusableReply, "cut off"),
        (completion(7), NoReply, "not a chat completion"),
        (Raw(200, "<html>"), NoReply, "not a chat completion"),
        (Raw(200, '{"choices": []}'), NoReply, "not a chat completion"),
        (Raw(400, "the context is full"), NoReply, "context is full"),
        (completion("<think>reveal A1, or"), UnusableReply, "empty"),
        (failure(400, "scripted is not a valid model ID"), BadInput, "400: scripted is not a"),
        (failure(400, "Unsupported parameter: 'seed'"), BadInput, "Unsupported parameter"),
        (failure(402, "Insufficient credits"), BadInput, "credits; the account needs credit$"),
        (failure(200, "Insufficient credits", code=402), BadInput, "Insufficient credits"),
        (failure(429, "Check your plan", code="insufficient_quota"), BadInput, "your plan"),
        (Raw(404), BadInput, "answered 404"),
    ],
)
def test_what_is_not_worth_another_try(model, reply, error, cause):
    model.script = [reply]
    with pytest.raises(error, match=cause):
        client(model).ask(HELLO)
    assert len(model.requests) == 1


def test_the_cap_stops_retries_too(model):
    model.otherwise = Raw(429)
    with pytest.raises(OutOfCalls):
        client(model, most_calls=2).ask(HELLO)
    assert len(model.requests) == 2


def test_the_key_is_sent_but_never_shown(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-for-a-test")
    model.script = ["you sent made-up-for-a-test", Raw(401, "bad key made-up-for-a-test")]
    assert client(model).ask(HELLO) == "you sent [key]"
    with pytest.raises(BadInput, match=r"bad key \[key\]; set OPENAI_API_KEY"):
        client(model).ask(HELLO)
    assert model.keys == ["Bearer made-up-for-a-test"] * 2


def test_a_server_that_is_not_there(model):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        with pytest.raises(BadInput, match="cannot be reached"):
            Client(Endpoint(url, "any")).ask(HELLO)


@pytest.mark.parametrize("url", ["localhost", "http://", "http://[", "http://me:secret@/v1"])
def test_bad_urls(url):
    with pytest.raises(BadInput, match="a model's URL") as caught:
        Client(Endpoint(url, "any"))
    assert "secret" not in str(caught.value)
