"""The parent's side: starting a child, asking it to call functions, and explaining its end."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, Self

from proofsweeper.errors import BadInput, ProofsweeperError
from proofsweeper.process import inside, launch, messages

_SENT_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")
_WINDOWS_SIGNALS = {
    0xC0000005: "SIGSEGV",  # An access violation.
    0xC000001D: "SIGILL",
    0xC0000094: "SIGFPE",
    0xC00000FD: "SIGSEGV",  # A stack overflow.
    0xC000013A: "SIGINT",
    0xC0000374: "SIGABRT",  # A corrupt heap.
    0xC0000409: "SIGABRT",  # How C and Rust abort.
}
"""Windows has no signals, and ends a process with one of these statuses instead."""


class ChildFailed(ProofsweeperError):
    """A child crashed, hung or ran past a limit. The same call would do so again."""


class ChildHung(ChildFailed):
    """It ran out of time, by the clock or of the CPU."""


class ChildCrashed(ChildFailed):
    """Native code in it aborted, or touched memory that was not its own."""


class ChildKilled(ProofsweeperError):
    """Something else ended a child, which says nothing about the call that it was making."""


class Limits(NamedTuple):
    """What a child may use in its whole life. Windows has no such limits."""

    seconds: int
    """Of CPU time."""
    megabytes: int = 1024


class Child:
    """A Python process that calls functions for this one, one at a time, until it is closed.

    A plain child is like its parent. One with `limits` inherits no environment, and what it prints
    is not shown. One that is also `confined` runs in the sandbox, where it sees only `folders`.
    A confined child may be handed the `terminal`, to be its standard streams.
    """

    def __init__(
        self,
        limits: Limits | None = None,
        *,
        confined: bool = False,
        folders: Mapping[Path, Path] | None = None,
        terminal: bool = False,
    ) -> None:
        self._turn, self._hung_after = threading.Lock(), 0.0
        self._noise = TemporaryFile() if limits and not terminal else None  # noqa: SIM115
        self._process, self._group, self._requests, self._replies = (
            launch.confined(folders or {}, self._noise) if confined else launch.plain(self._noise)
        )
        self._limits_to_set = limits

    def call(self, function: Callable[..., Any], *arguments: Any, timeout: float = 0) -> Any:
        """What `function(*arguments)` returns there, as JSON holds it. Any thread may ask.

        A `ProofsweeperError` is raised again here. After `timeout` seconds the child is ended.
        """
        with self._asking(function, arguments, timeout):
            return self._receive()[1]

    def stream(self, generator: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
        """As `call`, but each thing that a generator yields there is yielded here at once."""
        with self._asking(generator, arguments):
            while (reply := self._receive())[0] == "item":
                yield reply[1]

    def host(
        self, factory: Callable[..., Any], *arguments: Any, timeout: float = 0
    ) -> Callable[..., Any]:
        """Keep `factory(*arguments)` in the child. Returns a function that will `call` it."""
        number = self.call(inside.host, factory, arguments, timeout=timeout)
        return partial(self.call, inside.call_hosted, number)

    @contextmanager
    def _asking(
        self, function: Callable[..., Any], arguments: Sequence[Any], timeout: float = 0
    ) -> Iterator[None]:
        with self._turn, self._ending_after(timeout):
            try:
                if self._limits_to_set:
                    self._send(inside.set_limits, self._limits_to_set)
                    self._limits_to_set = None
                    self._receive()
                self._send(function, arguments)
                yield
            except (KeyboardInterrupt, GeneratorExit):
                self._process.kill()  # Its answer would be taken for that of the next call.
                raise

    def _send(self, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
        import cloudpickle  # type: ignore[import-untyped]  # noqa: PLC0415

        try:
            request = cloudpickle.dumps((function, arguments))
        except Exception as error:
            raise BadInput(f"this work cannot be sent to another process: {error}") from error
        with suppress(OSError, ValueError):  # The missing reply will tell why.
            messages.write_request(self._requests, request)

    def _receive(self) -> tuple[str, Any]:
        match messages.read_reply(self._replies):
            case ("item" | "value" as kind, content):
                return kind, content
            case ("error", error):
                raise error
            case ("crash", str(trace)):
                failure = ChildFailed(f"a child process failed: {_last_line(trace)}")
                failure.add_note(trace)
                raise failure
            case None:
                raise self._explain_end()
        self._process.kill()
        raise ChildFailed("a child process sent something that is no answer")

    @contextmanager
    def _ending_after(self, timeout: float) -> Iterator[None]:
        def give_up() -> None:
            self._hung_after = timeout
            self._process.kill()

        with ExitStack() as stack:
            if timeout:
                alarm = threading.Timer(timeout, give_up)
                alarm.daemon = True
                alarm.start()
                stack.callback(alarm.cancel)
            yield

    def _explain_end(self) -> ProofsweeperError:
        try:
            status = self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            return ChildFailed("a child process has stopped answering")
        if self._hung_after:
            return ChildHung(f"a child process had not finished after {self._hung_after:g} s")
        name = _fatal_signal(status)
        if name in _SENT_FROM_OUTSIDE:
            return ChildKilled(f"a child process was killed ({name}), perhaps for lack of memory")
        if name == "SIGXCPU":
            return ChildHung("a child process ran past its limit of CPU time")
        ending = f"crashed ({name})" if name else f"stopped with status {status}"
        words = ": ".join(filter(None, [f"a child process {ending}", self._last_words()]))
        return ChildCrashed(words) if name else ChildFailed(words)

    def _last_words(self) -> str:
        if not self._noise:
            return ""
        with suppress(ValueError):  # Another thread may have closed it.
            self._noise.seek(max(0, self._noise.seek(0, os.SEEK_END) - 500))
            return _last_line(self._noise.read().decode(errors="replace"))
        return ""

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send_signal(self, number: int) -> None:
        """Pass on a signal from the terminal. Not on Windows."""
        with suppress(ProcessLookupError):
            os.killpg(self._group, number)

    def close(self) -> None:
        """End the child. Any thread may, and a call that is under way then raises."""
        self._process.kill()
        self._process.wait()
        for file in (self._requests, self._replies, self._noise):
            with suppress(OSError):
                if file:
                    file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _fatal_signal(status: int) -> str | None:
    """Bubblewrap reports a signal as 128 more than its number."""
    with suppress(ValueError):
        return signal.Signals(-status if status < 0 else status - 128).name
    return _WINDOWS_SIGNALS.get(status)


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]
