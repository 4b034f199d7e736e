"""The page's API in a sandboxed child, for model-written code. The server keeps the port."""

import json

from proofsweeper.integrations.child import Child, ChildFailed, ChildKilled, Limits
from proofsweeper.web.api.extras import unpack

LIMITS = Limits(seconds=3600, megabytes=2048)
TIMEOUT_SECONDS = 120.0
"""For one answer. A child that takes longer is ended, and the next request gets another."""


class ConfinedApi:
    """An entry point, as `Api` is. `extras` is what `pack` gives."""

    def __init__(self, extras: str) -> None:
        self._extras = extras
        self._start()

    def __call__(self, text: str) -> str:
        try:
            return str(self._api(text, timeout=TIMEOUT_SECONDS))
        except (ChildFailed, ChildKilled):
            self.close()
            self._start()
            return json.dumps({"error": "the sandbox hung or stopped; reload the page to go on"})

    def close(self) -> None:
        self._child.close()

    def _start(self) -> None:
        self._child = Child(LIMITS, confined=True)
        try:
            self._api = self._child.host(unpack, self._extras, True, timeout=TIMEOUT_SECONDS)
        except BaseException:
            self.close()
            raise
