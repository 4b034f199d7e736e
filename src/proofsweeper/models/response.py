"""Reading what an OpenAI-compatible server sends back: a completion, or a failure."""

import json
import re
from enum import Enum, auto
from typing import Any, NamedTuple

from proofsweeper.models.messages import content_text, message_text

CUT_OFF = ("length", "model_length")
_BROKE_OFF = ("error", "abort", "aborted", "insufficient_system_resource", "network_error")
"""Values of `finish_reason`, from vLLM, SGLang, DeepSeek and others, for the server's own fault."""
_FILTERED = ("content_filter", "sensitive")

_OUTPUT_LIMIT = "output limit was reached"
"""OpenAI sends a 400 if a reasoning model has used up its tokens before it says anything."""
_TOO_LARGE = re.compile(r"context|too (long|large|many)|exceed")
_FILTER = re.compile(
    r"content.?(filter|policy|management|exists risk)|invalid_prompt|flagged|data_inspection_failed"
)


class Completion(NamedTuple):
    text: str
    finish_reason: str | None = None
    served_by: str | None = None
    """The server's own name for the model, which is often more exact than the one asked for."""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    reasoning: str = ""
    """What the model thought, if the server sends that apart from the text."""

    @property
    def failure(self) -> "Failure | None":
        """If it was the server that ended the reply, and not the model."""
        if self.finish_reason in _BROKE_OFF:
            what = f"says that the model failed before it had finished ({self.finish_reason})"
            return Failure(what, Recourse.RETRY)
        if self.finish_reason in _FILTERED:
            return Failure(f"withheld the reply ({self.finish_reason})", Recourse.SKIP)
        return None


class Recourse(Enum):
    WAIT = auto()
    """The server is busy, or is still loading the model."""
    RETRY = auto()
    GIVE_UP = auto()
    """Asking again now will not help."""
    SKIP = auto()
    """This request can never succeed, but another may."""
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
    words = body.replace(model, "").lower()
    if (error or status == 400) and _OUTPUT_LIMIT in words:
        return Completion("", "length")
    if status >= 300:
        what = f"answered {status}: {_message(error) or body}"
        return Failure(what, _recourse(status, words), status)
    if error:
        # A gateway such as OpenRouter has sent its 200 by the time that the model fails.
        code: Any = error.get("code") if isinstance(error, dict) else None
        is_about_request = code in (400, 403, 413) and _recourse(code, words) is Recourse.SKIP
        status = code if is_about_request or code in (401, 402, 429, 503) else 502
        return Failure(f"reported an error: {_message(error)}", _recourse(status, words), status)
    try:
        completion = _completion(fields)
    except (LookupError, TypeError, AttributeError, RecursionError):
        return Failure("sent something that is not a chat completion", Recourse.GIVE_UP)
    return completion.failure or completion


def _error_in(fields: Any) -> object:
    match fields:
        case {"error": error} if error:
            return error
        case {"choices": [{"error": error}, *_]} if error:
            return error
    return None


def _message(error: object) -> str:
    match error:
        case {"message": str(message), "metadata": {"raw": str(from_provider)}}:
            return f"{message}: {from_provider}"
        case {"message": str(message)} if message:
            return message
    return str(error or "")


def _recourse(status: int, body: str) -> Recourse:
    # A request that is larger than the limit for a whole minute gets a 429, however long it waits.
    if status == 413 or (status == 429 and "request too large" in body):
        return Recourse.SKIP
    if status in (429, 503):
        # OpenAI sends a 429 for an empty account too.
        return Recourse.STOP if "insufficient_quota" in body else Recourse.WAIT
    if status in (408, 409) or status >= 500:
        return Recourse.RETRY
    if status in (400, 422) and _TOO_LARGE.search(body):
        return Recourse.SKIP
    if status in (400, 403, 422) and _FILTER.search(body):
        return Recourse.SKIP
    return Recourse.STOP


def _completion(fields: Any) -> Completion:
    choice = fields["choices"][0]
    is_whole = choice.get("finish_reason") not in (*_BROKE_OFF, *_FILTERED)
    message, usage = (
        choice["message"] if is_whole else choice.get("message") or {},
        fields.get("usage"),
    )
    counts = usage if isinstance(usage, dict) else {}
    content = message.get("content")
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    return Completion(
        message_text(message),
        _typed(choice.get("finish_reason"), str),
        _typed(fields.get("model"), str),
        _typed(counts.get("prompt_tokens"), int),
        _typed(counts.get("completion_tokens"), int),
        _typed(reasoning, str) or content_text(content, "thinking"),
    )


def _typed(value: object, kind: type) -> Any:
    return value if type(value) is kind else None
