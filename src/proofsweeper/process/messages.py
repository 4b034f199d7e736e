"""What a parent and its child say to each other."""

import json
from collections.abc import Iterator
from typing import IO, Any

from proofsweeper.errors import ProofsweeperError, Remedy

LONGEST_REPLY = 1 << 27
_LENGTH_BYTES = 8


def write_request(pipe: IO[bytes], request: bytes) -> None:
    pipe.write(len(request).to_bytes(_LENGTH_BYTES) + request)
    pipe.flush()


def read_request(pipe: IO[bytes]) -> bytes:
    """Empty once the parent has gone."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    request = pipe.read(length)
    return request if len(request) == length else b""


def reply(kind: str, content: object) -> bytes:
    """`kind` is `item` for each thing that a generator yields, then `value`, `error` or `crash`."""
    return json.dumps([kind, content]).encode() + b"\n"


def read_reply(pipe: IO[bytes]) -> tuple[str, Any] | None:
    """None if the child has gone. What is no reply at all has the kind `nonsense`."""
    try:
        line = pipe.readline(LONGEST_REPLY)
    except (OSError, ValueError):
        return None
    if len(line) < LONGEST_REPLY and not line.endswith(b"\n"):
        return None
    try:
        kind, content = json.loads(line)
        return kind, _error_from_json(*content) if kind == "error" else content
    except (ValueError, TypeError, RecursionError):
        return "nonsense", None


def error_to_json(error: ProofsweeperError) -> list[object]:
    return [[kind.__name__ for kind in type(error).__mro__], str(error), error.remedy]


def _error_from_json(lineage: list[str], message: str, remedy: str | None) -> ProofsweeperError:
    """The error as the nearest of its classes that this process knows."""
    known = {kind.__name__: kind for kind in _family(ProofsweeperError)}
    kind = next((known[name] for name in lineage if name in known), ProofsweeperError)
    return kind(str(message), Remedy(remedy) if remedy else None)


def _family(kind: type[ProofsweeperError]) -> Iterator[type[ProofsweeperError]]:
    """The class and those below it that can be made from a message and a remedy."""
    if kind.__init__ is ProofsweeperError.__init__:
        yield kind
        for below in kind.__subclasses__():
            yield from _family(below)
