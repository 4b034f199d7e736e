"""Reading what an OpenAI-compatible server sends back: a completion, or a failure."""

import json
import re
from enum import Enum, auto
from typing import Any, NamedTuple

_ABOUT_THIS_PROMPT = re.compile(r"context|too (long|large|many)|exceed|content.?(filter|policy)")


class Completion(NamedTuple):
    text: str
    finish_reason: str | None = None
    served_by: str | None = None
    """The server's own name for the model, which is often more exact than the one asked for."""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    reasoning: str = ""
    """What the model thought, if the server sends that apart from the text."""


class Recourse(Enum):
    WAIT = auto()
    """The server is busy, or is still loading the model."""
    RETRY = auto()
    SKIP = auto()
    """This request cannot succeed, but another may."""
    STOP = auto()
    """No request can succeed until the user changes something."""


class Failure(NamedTuple):
    what: str
    """Goes on from "the model server"."""
    recourse: Recourse
    status: int | None = None
    retry_after: float = 0.0


def read_response(status: int, body: str, model: str) -> Completion | Failure:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    error = _error_in(fields)
    if status >= 300:
        recourse = _recourse(status, body.replace(model, "").lower())
        return Failure(f"answered {status}: {_message(error) or body}", recourse, status)
    if error:
        # A gateway such as OpenRouter has sent its 200 by the time that the model fails.
        code = error.get("code") if isinstance(error, dict) else None
        status = code if code in (401, 402, 429, 503) else 502
        return Failure(f"reported an error: {_message(error)}", _recourse(status, body), status)
    try:
        return _completion(fields)
    except (LookupError, TypeError, AttributeError, RecursionError):
        return Failure("sent something that is not a chat completion", Recourse.SKIP)


def _error_in(fields: Any) -> object:
    match fields:
        case {"error": error} if error:
            return error
        case {"choices": [{"error": error}, *_]} if error:
            return error
        case {"choices": [{"finish_reason": "error"}, *_]}:
            return "the model failed before it had finished"
    return None


def _message(error: object) -> str:
    match error:
        case {"message": str(message), "metadata": {"raw": str(from_provider)}}:
            return f"{message}: {from_provider}"
        case {"message": str(message)} if message:
            return message
    return str(error or "")


def _recourse(status: int, body: str) -> Recourse:
    if status in (429, 503):
        # OpenAI sends a 429 for an empty account too.
        return Recourse.STOP if "insufficient_quota" in body else Recourse.WAIT
    if status in (408, 409) or status >= 500:
        return Recourse.RETRY
    if status == 413 or (status in (400, 422) and _ABOUT_THIS_PROMPT.search(body)):
        return Recourse.SKIP
    return Recourse.STOP


def _completion(fields: Any) -> Completion:
    choice = fields["choices"][0]
    message, usage = choice["message"], fields.get("usage")
    counts = usage if isinstance(usage, dict) else {}
    content = message.get("content")
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    return Completion(
        _text_of(content),
        _typed(choice.get("finish_reason"), str),
        _typed(fields.get("model"), str),
        _typed(counts.get("prompt_tokens"), int),
        _typed(counts.get("completion_tokens"), int),
        _typed(reasoning, str) or _text_of(content, "thinking"),
    )


def _text_of(content: Any, kind: str = "text") -> str:
    """Content is text, or a list of parts that each hold content under the name of a kind."""
    if content is None or isinstance(content, str):
        return (content or "") if kind == "text" else ""
    if not isinstance(content, list):
        raise TypeError(content)
    parts = (part.get(kind) if isinstance(part, dict) else _text_of(part, kind) for part in content)
    return "".join(map(_text_of, parts))


def _typed(value: object, kind: type) -> Any:
    return value if type(value) is kind else None
