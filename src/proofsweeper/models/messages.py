"""The text of a chat message, as servers and training libraries hand one over."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from proofsweeper.errors import BadInput

Reply = str | Mapping[str, Any] | Sequence[Mapping[str, Any]]
"""Text, a chat message, or a conversation, of which the assistant's last message counts."""

_THOUGHT_MARK = re.compile(
    r"[<\[](/?)((?:seed:)?think(?:ing)?|thoughts?|reasoning)[>\]]", re.IGNORECASE
)
_CHANNEL = re.compile(r"<\|channel\|>(\w*)(?:<\|message\|>)?")


def text_of(reply: Reply) -> str:
    """A tool call is written out as `<tool_call>`, the form in which open models make one."""
    if isinstance(reply, str):
        return reply
    try:
        messages = map(_as_dict, reply if isinstance(reply, Sequence) else [reply])
        own = [message for message in messages if message.get("role", "assistant") == "assistant"]
        return message_text(own[-1]) if own else ""
    except (TypeError, AttributeError) as error:
        raise BadInput(
            f"a reply is text, a chat message or a list of messages, not {reply!r:.60}"
        ) from error


def message_text(message: Mapping[str, Any]) -> str:
    """Raises `TypeError` or `AttributeError` if it is no message."""
    calls = "".join(f"<tool_call>{json.dumps(call)}</tool_call>" for call in _calls(message))
    return "\n".join(filter(None, [content_text(message.get("content")), calls]))


def content_text(content: Any, kind: str = "text") -> str:
    """Content is text, or a list of parts that each hold content under the name of a kind."""
    if content is None or isinstance(content, str):
        return (content or "") if kind == "text" else ""
    if not isinstance(content, list):
        raise TypeError(content)
    parts = (p.get(kind) if isinstance(p, dict) else content_text(p, kind) for p in content)
    return "".join(map(content_text, parts))


def _as_dict(message: Any) -> Any:
    """The SDKs' messages are Pydantic models."""
    return message.model_dump() if hasattr(message, "model_dump") else message


def _calls(message: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """OpenAI lists them beside the content, and Anthropic in it. A call may also come alone."""
    content = message.get("content")
    parts = [p for p in content if isinstance(p, dict)] if isinstance(content, list) else []
    for call in [*(message.get("tool_calls") or ()), *parts, message]:
        function = call.get("function") or call.get("function_call") or call
        if (arguments := function.get("arguments", function.get("input"))) is not None:
            with suppress(ValueError, TypeError):
                arguments = json.loads(arguments)
            yield {"name": function.get("name"), "arguments": arguments}


def without_thoughts(text: str) -> str:
    """A thought may lack its end, or its start, which a chat template can put in the prompt."""
    if len(channels := _CHANNEL.split(text)) > 1:
        text = channels[-1] if channels[-2] == "final" else ""
    first, *rest = _THOUGHT_MARK.split(text)
    said, within = [first], set[str]()
    for ends, name, following in zip(
        rest[::3], map(str.lower, rest[1::3]), rest[2::3], strict=True
    ):
        if not ends:
            within.add(name)
        elif name in within:
            within.remove(name)
        else:
            said.clear()
        if not within:
            said.append(following)
    return "\n".join(said).strip()
