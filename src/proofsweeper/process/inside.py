"""Functions that a parent has its child call, to look after itself."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

LARGEST_FILE = 1 << 30

_hosted: list[Callable[..., Any]] = []


def set_limits(seconds: int, megabytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415

    for kind, soft, hard in (
        (resource.RLIMIT_CPU, seconds, seconds + 1),
        (resource.RLIMIT_AS, megabytes << 20, megabytes << 20),
        (resource.RLIMIT_FSIZE, LARGEST_FILE, LARGEST_FILE),
        (resource.RLIMIT_CORE, 0, 0),
    ):
        # A limit is refused if a tighter one is in force already, or if it is all but endless.
        with suppress(ValueError, OverflowError):
            resource.setrlimit(kind, (soft, hard))


def host(factory: Callable[..., Any], arguments: Sequence[Any]) -> int:
    _hosted.append(factory(*arguments))
    return len(_hosted) - 1


def call_hosted(number: int, *arguments: Any) -> Any:
    return _hosted[number](*arguments)
