"""A Python for each browser tab, so that no tab waits for another, and work can be stopped."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from proofsweeper.errors import ProofsweeperError
from proofsweeper.process import Child, Limits
from proofsweeper.web.api.extras import unpack

MOST_TABS = 8
"""Past this, the idle one that was used longest ago is ended. Its page makes its game again."""
GRACE_SECONDS = 1.0
"""How long a request may go on once nobody waits for it. Starting afresh costs about as much."""
CONFINED_LIMITS = Limits(seconds=3600, megabytes=2048)
CONFINED_TIMEOUT_SECONDS = 120.0


class _Python:
    """A child process that holds an `Api`. It gets ready in the background."""

    def __init__(self, extras: str, confined: bool) -> None:
        self.child = Child(CONFINED_LIMITS, confined=True) if confined else Child()
        self._confined = confined
        self._thread = ThreadPoolExecutor(1)
        self.api: Future[Callable[..., Any]] = self._thread.submit(
            self.child.host, unpack, extras, confined, timeout=self._timeout
        )

    @property
    def _timeout(self) -> float:
        return CONFINED_TIMEOUT_SECONDS if self._confined else 0

    def ask(self, text: str) -> asyncio.Future[str]:
        work = self._thread.submit(lambda: str(self.api.result()(text, timeout=self._timeout)))
        return asyncio.wrap_future(work)

    def close(self) -> None:
        self.child.close()
        self._thread.shutdown(wait=False)


class Tabs:
    """`extras` is what `pack` gives. Model-written code needs `confined`."""

    def __init__(self, extras: str, confined: bool = False) -> None:
        self._extras, self._confined = extras, confined
        self._turns: dict[str, asyncio.Lock] = {}
        self._pythons: dict[str, _Python] = {}
        """The one that was used longest ago comes first."""
        self._spare = _Python(extras, confined)
        try:
            self._spare.api.result()  # A plug-in that cannot load stops the server from starting.
        except BaseException:
            self.close()
            raise

    async def answer(self, tab: str, text: str, left: asyncio.Future[None]) -> str:
        """`left` is done once the client has gone."""
        async with self._turns.setdefault(tab, asyncio.Lock()):
            python = self._python_of(tab)
            work = python.ask(text)
            await asyncio.wait(
                list[asyncio.Future[Any]]([work, left]), return_when=asyncio.FIRST_COMPLETED
            )
            await asyncio.wait([work], timeout=GRACE_SECONDS)
            if not work.done():
                python.close()
            try:
                return await work
            except ProofsweeperError as error:
                self._pythons.pop(tab).close()
                return json.dumps({"error": f"that could not be done: {error}"})

    def close(self) -> None:
        for python in [self._spare, *self._pythons.values()]:
            python.close()

    def _python_of(self, tab: str) -> _Python:
        python = self._pythons.pop(tab, None)
        if not (python and python.child.alive):
            if python:
                python.close()
            python, self._spare = self._spare, _Python(self._extras, self._confined)
        self._pythons[tab] = python
        idle = [other for other in self._pythons if not self._turns[other].locked()]
        for other in idle[: max(0, len(self._pythons) - MOST_TABS)]:
            self._pythons.pop(other).close()
        return python
