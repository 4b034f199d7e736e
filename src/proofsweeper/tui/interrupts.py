"""Treating Ctrl-C, a kill and a closed terminal alike, so that each leaves a saved game."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")


def interrupt() -> NoReturn:
    raise KeyboardInterrupt


@contextmanager
def on_interrupt(action: Callable[[], object]) -> Iterator[None]:
    """A signal that is being ignored, as under `nohup`, stays ignored."""
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    handlers = {n: signal.getsignal(n) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    for number in handlers:
        signal.signal(number, lambda *_: action())
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
