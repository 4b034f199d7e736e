"""Asking a model behind an OpenAI-compatible server."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from time import sleep
from typing import Any
from urllib.parse import urlsplit

from proofsweeper.errors import BadInput, ProofsweeperError, Remedy, missing_extra
from proofsweeper.models.answer import Flaw, UnusableReply
from proofsweeper.models.messages import without_thoughts
from proofsweeper.models.prompt import check_template
from proofsweeper.models.response import CUT_OFF, Completion, Failure, Recourse, read_response
from proofsweeper.text import counted

KEY_VARIABLE = "OPENAI_API_KEY"
TIMEOUT = 120.0
CONCURRENCY = 4
MOST_CONCURRENT = 512
TRIES = 3
PATIENCE_SECONDS = 60.0
"""How long a server that says it is busy is waited for."""
FIRST_WAIT = 0.5
LONGEST_BACKOFF = 10.0
LONGEST_CAUSE = 400
SHORTEST_SECRET = 8
"""Local servers take a dummy key such as `x`, and hiding that would garble their replies."""
_NEWER_LIMIT = "max_completion_tokens"
"""OpenAI's reasoning models refuse `max_tokens` and ask for this, which many servers ignore."""
_UNREACHABLE = Failure("cannot be reached", Recourse.RETRY)
_ADVICE: dict[int | None, str] = {
    401: f"set {KEY_VARIABLE}",
    402: "the account needs credit",
    403: f"set {KEY_VARIABLE}",
}

Message = dict[str, str]


@dataclass(frozen=True)
class Endpoint:
    """Which model to ask, and how. The key is no part of it, so it may be stored or sent away."""

    url: str
    model: str
    timeout: float = TIMEOUT
    temperature: float | None = None
    seed: int | None = None
    max_tokens: int | None = None
    template: str | None = None
    """The text of the player's prompt, with `{board}` and perhaps `{rules}` in it."""
    transcript: Path | str | None = None
    """A file that keeps the player's requests and replies, and answers those that it has."""
    concurrency: int = CONCURRENCY
    """The most requests that a comparison has under way at one time."""

    def __post_init__(self) -> None:
        _check_url(self.url)
        if not 0 < self.timeout <= 86_400:
            raise BadInput("a model's timeout must be above 0 seconds, and at most a day")
        if self.temperature is not None and not 0 <= self.temperature < math.inf:
            raise BadInput(f"a temperature must be 0 or more, not {self.temperature}")
        if self.max_tokens is not None and self.max_tokens < 1:
            raise BadInput(f"a token limit must be 1 or more, not {self.max_tokens}")
        if not 1 <= self.concurrency <= MOST_CONCURRENT:
            raise BadInput(f"from 1 to {MOST_CONCURRENT} requests can be under way at one time")
        if self.template is not None:
            check_template(self.template)

    @property
    def sampling(self) -> dict[str, Any]:
        """The settings that were given. The server decides the others."""
        values = {"temperature": self.temperature, "seed": self.seed, "max_tokens": self.max_tokens}
        return {key: value for key, value in values.items() if value is not None}


class NoReply(ProofsweeperError):
    """This request came to nothing, though another may do better."""


class Refused(NoReply):
    """The server will not take this one request, for its size or by a content filter."""


class OutOfCalls(ProofsweeperError):
    """The cap on calls has been reached."""


class Client:
    """Every request counts as a call, each retry too."""

    def __init__(self, endpoint: Endpoint, most_calls: int | None = None) -> None:
        try:
            import openai  # noqa: PLC0415
        except ImportError as error:
            raise missing_extra("asking a model", "llm") from error
        self.endpoint, self.calls, self._most_calls = endpoint, 0, most_calls
        self._sampling = endpoint.sampling
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise BadInput(f"{KEY_VARIABLE} holds characters that no key has")
        self._chat = openai.OpenAI(
            base_url=endpoint.url,
            api_key=self._key or "none",
            timeout=endpoint.timeout,
            max_retries=0,
        ).chat.completions

    @property
    def spent(self) -> bool:
        return self._most_calls is not None and self.calls >= self._most_calls

    def ask(self, messages: Sequence[Message]) -> str:
        return answer_of(self.complete(messages))

    def complete(self, messages: Sequence[Message]) -> Completion:
        """Raises `NoReply` if this request fails, or `BadInput` if every request would."""
        waited, retries, backoff = 0.0, 0, FIRST_WAIT
        while isinstance(response := self._request(messages), Failure):
            retries += response.recourse is Recourse.RETRY
            if response.recourse in (Recourse.GIVE_UP, Recourse.SKIP, Recourse.STOP):
                raise self._error(response)
            if retries == TRIES:
                raise self._error(response, f" ({TRIES} tries)")
            if waited >= PATIENCE_SECONDS:
                raise self._error(response, f" (after waiting {waited:.0f} s)")
            wait = max(backoff, response.retry_after)
            if not self.spent:
                sleep(wait)
            waited, backoff = waited + wait, min(2 * backoff, LONGEST_BACKOFF)
        text, reasoning = map(self._clean, (response.text, response.reasoning))
        return response._replace(text=text, reasoning=reasoning)

    def _request(self, messages: Sequence[Message]) -> Completion | Failure:
        import openai  # noqa: PLC0415

        if self.spent:
            raise OutOfCalls(f"the cap of {counted(self.calls, 'call')} to the model is used up")
        self.calls += 1
        sampling = self._sampling
        request: Any = {"model": self.endpoint.model, "messages": messages, "extra_body": sampling}
        try:
            http = self._chat.with_raw_response.create(**request).http_response
        except openai.APITimeoutError:
            return Failure(f"timed out after {self.endpoint.timeout:g} s", Recourse.RETRY)
        except openai.APIConnectionError:
            return _UNREACHABLE
        except openai.APIStatusError as error:
            http = error.response
        if http.status_code == 400 and "max_tokens" in sampling and _NEWER_LIMIT in http.text:
            self._sampling = {
                _NEWER_LIMIT if k == "max_tokens" else k: v for k, v in sampling.items()
            }
            return self._request(messages)
        response = read_response(http.status_code, http.text, self.endpoint.model)
        if isinstance(response, Failure):
            return response._replace(retry_after=_seconds(http.headers.get("retry-after")))
        return response

    def _error(self, failure: Failure, effort: str = "") -> ProofsweeperError:
        what = " ".join(self._clean(failure.what).split())[:LONGEST_CAUSE]
        if failure.recourse is Recourse.SKIP:
            return Refused(f"the model server at {self.endpoint.url} {what}")
        advice = f"; {_ADVICE[failure.status]}" if failure.status in _ADVICE else ""
        hopeless = failure.recourse is Recourse.STOP or failure is _UNREACHABLE
        kind = BadInput if hopeless else NoReply
        remedy = Remedy.CHECK_MODEL if failure.status == 404 or failure is _UNREACHABLE else None
        return kind(f"the model server at {self.endpoint.url} {what}{effort}{advice}", remedy)

    def _clean(self, text: str) -> str:
        """Without the key, and without the lone surrogates that JSON can carry."""
        text = text.encode(errors="replace").decode()
        return text.replace(self._key, "[key]") if len(self._key) >= SHORTEST_SECRET else text


def answer_of(completion: Completion) -> str:
    """The text without the model's thoughts. Raises `UnusableReply` if it is empty or cut off."""
    if completion.finish_reason in CUT_OFF:
        raise UnusableReply.of(Flaw.CUT_OFF, "the reply was cut off; it must be shorter")
    if not (text := without_thoughts(completion.text)):
        raise UnusableReply.of(Flaw.EMPTY, "the reply was empty")
    return text


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if "@" in url or "?" in url:
        raise BadInput(f"a model's URL takes no password or query; a key goes in {KEY_VARIABLE}")
    if not (usable and url.isprintable()):
        raise BadInput(
            f"a model's URL looks like http://HOST:PORT/v1, not {url!r}", Remedy.CHECK_MODEL
        )


def _seconds(retry_after: str | None) -> float:
    try:
        return max(0.0, min(PATIENCE_SECONDS, float(retry_after or "")))
    except ValueError:
        return 0.0
