"""The page's API in a sandboxed child, for model-written code. The server keeps the port."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from proofsweeper.errors import PluginError, ProofsweeperError
from proofsweeper.integrations import sandbox
from proofsweeper.web.api.extras import unpack

LIMITS = sandbox.Limits(seconds=3600, megabytes=2048)
PATIENCE = 120.0
"""Seconds for one answer. A child that takes longer is ended, and the next request gets another."""
LONGEST_ANSWER = 1 << 26


class ConfinedApi:
    """An entry point, as `Api` is. `extras` is what `pack` gives."""

    def __init__(self, extras: str) -> None:
        sandbox.require()
        self._extras = extras
        self._lifetime = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        # A child dies with the thread that started it, and the server's threads come and go.
        self._thread = ThreadPoolExecutor(1)
        self._thread.submit(self._start).result()

    def __call__(self, text: str) -> str:
        try:
            if not self._process:
                self._thread.submit(self._start).result()
            return self._exchange(text)
        except PluginError as error:
            return json.dumps({"error": str(error)})

    def close(self) -> None:
        self._process = None
        with suppress(BrokenPipeError):
            self._lifetime.close()

    def _start(self) -> None:
        child = sandbox.spawn([__name__], LIMITS, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._process = self._lifetime.enter_context(child).process
        if complaint := self._exchange(self._extras):
            self.close()
            raise PluginError(complaint)

    def _exchange(self, text: str) -> str:
        """Each way, a message is one line: a string in JSON."""
        process = self._process
        assert process and process.stdin and process.stdout
        alarm = threading.Timer(PATIENCE, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            process.stdin.write(json.dumps(text).encode() + b"\n")
            process.stdin.flush()
            return str(json.loads(process.stdout.readline(LONGEST_ANSWER)))
        except (OSError, ValueError):
            self.close()
            raise PluginError("the sandbox hung or stopped; reload the page to go on") from None
        finally:
            alarm.cancel()


def _answer_requests() -> None:
    output, sys.stdout = sys.stdout, sys.stderr  # A user's own plug-in may print.
    messages = map(json.loads, sys.stdin)
    try:
        entry, complaint = unpack(next(messages), trusted=True), ""
    except ProofsweeperError as error:
        complaint = str(error)
    print(json.dumps(complaint), file=output, flush=True)
    for request in () if complaint else messages:
        print(json.dumps(entry(request)), file=output, flush=True)


if __name__ == "__main__":
    _answer_requests()
