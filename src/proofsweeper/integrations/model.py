"""Asking a model behind an OpenAI-compatible server."""

import os
import re
import time
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from proofsweeper.errors import BadInput, ProofsweeperError, missing_extra
from proofsweeper.text import counted

KEY_VARIABLE = "OPENAI_API_KEY"
TIMEOUT = 120.0
TRIES = 3
LONGEST_WAIT = 60.0
SHORTEST_SECRET = 8
"""Local servers take a dummy key such as `x`, and hiding that would garble their replies."""
_UNREACHABLE = "cannot be reached"

Message = dict[str, str]


class Endpoint(NamedTuple):
    """Which model to ask. The key is no part of it, so this may be stored or sent to a worker."""

    url: str
    model: str
    timeout: float = TIMEOUT


class UnusableReply(ProofsweeperError):
    """The model answered, but not with what was asked for."""


class NoReply(ProofsweeperError):
    """This request came to nothing, though another may do better."""


class OutOfCalls(ProofsweeperError):
    """The cap on calls has been reached."""


class Client:
    """Every request counts as a call, each retry too."""

    def __init__(self, endpoint: Endpoint, most_calls: int | None = None) -> None:
        try:
            import openai  # noqa: PLC0415
        except ImportError as error:
            raise missing_extra("asking a model", "llm") from error
        _check_url(endpoint.url)
        self.endpoint, self.calls, self._most_calls = endpoint, 0, most_calls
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
        """The model's whole reply. Raises `BadInput` if no request to this server can succeed."""
        import openai  # noqa: PLC0415

        for attempt in range(TRIES):
            if self.spent:
                raise OutOfCalls(
                    f"the cap of {counted(self.calls, 'call')} to the model is used up"
                )
            self.calls += 1
            request: Any = {"model": self.endpoint.model, "messages": messages}
            wait = 0.5 * 2**attempt
            try:
                return self._read(self._chat.with_raw_response.create(**request).http_response)
            except openai.APITimeoutError:
                trouble, wait = f"timed out after {self.endpoint.timeout:g} s", 0
            except openai.APIConnectionError:
                trouble = _UNREACHABLE
            except openai.APIStatusError as error:
                trouble = self._judge(error.status_code, error.response.text)
                wait = _asked_wait(error.response.headers.get("retry-after"), wait)
            if attempt + 1 < TRIES and not self.spent:
                time.sleep(wait)
        kind = BadInput if trouble == _UNREACHABLE else NoReply
        raise kind(f"the model server at {self.endpoint.url} {trouble} ({TRIES} tries)")

    def _judge(self, status: int, body: str) -> str:
        """Words for a refusal that is worth another try. Any other is raised."""
        trouble = f"answered {status}: {' '.join(self._hide_key(body).split())[:200]}"
        if status in (408, 409, 429) or status >= 500:
            return trouble
        if status in (400, 413, 422):  # Most often, a conversation that has outgrown the context.
            raise NoReply(f"the model server at {self.endpoint.url} {trouble}")
        advice = f"set {KEY_VARIABLE}" if status in (401, 403) else "check --llm-url and --model"
        raise BadInput(f"the model server at {self.endpoint.url} {trouble}; {advice}")

    def _read(self, response: Any) -> str:
        try:
            choice = response.json()["choices"][0]
            text, ending = choice["message"].get("content") or "", choice.get("finish_reason")
            text = re.sub(r"(?s)\A.*</think>", "", text).strip()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise NoReply(f"what {self.endpoint.url} sent is not a chat completion") from None
        if ending == "length":
            raise UnusableReply("the reply was cut off; it must be shorter")
        if not text:
            raise UnusableReply("the reply was empty")
        return self._hide_key(text.encode(errors="replace").decode())

    def _hide_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= SHORTEST_SECRET else text


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if "@" in url or "?" in url:
        raise BadInput(f"--llm-url takes no password or query; a key goes in {KEY_VARIABLE}")
    if not (usable and url.isprintable()):
        raise BadInput(f"--llm-url must look like http://HOST:PORT/v1, not {url!r}")


def _asked_wait(retry_after: str | None, otherwise: float) -> float:
    try:
        return max(0.0, min(LONGEST_WAIT, float(retry_after or "")))
    except ValueError:
        return otherwise
