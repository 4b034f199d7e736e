"""A few Pythons for the browser's tabs, so that one tab holds up no other, and can be stopped.

A tab that finds its game gone makes it again, so any Python will do, and any may be ended.
"""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any
from weakref import WeakValueDictionary

from proofsweeper.errors import ProofsweeperError
from proofsweeper.process import Child, Limits
from proofsweeper.web.api.extras import unpack

MOST_PYTHONS = 8
"""Not counting a spare. Further tabs share them, and wait if all are at work."""
IDLE_SECONDS = 900.0
"""How long a Python stays with nothing to do. A tab does not say when it is closed."""
GRACE_SECONDS = 1.0
"""How long a request may go on once nobody waits for it. Starting afresh costs about as much."""
CONFINED_LIMITS = Limits(seconds=3600, megabytes=2048)
CONFINED_TIMEOUT_SECONDS = 120.0


class _Python:
    """A child process that holds an `Api`. It gets ready in the background."""

    def __init__(self, extras: str, confined: bool) -> None:
        self.child = Child(CONFINED_LIMITS, confined=True) if confined else Child()
        self.tabs: set[str] = set()
        """Those whose games it holds."""
        self._confined = confined
        self._thread = ThreadPoolExecutor(1)
        self.api: Future[Callable[..., Any]] = self._thread.submit(
            self.child.host, unpack, extras, confined, timeout=self._timeout
        )

    @property
    def _timeout(self) -> float:
        return CONFINED_TIMEOUT_SECONDS if self._confined else 0

    async def answer(self, text: str, left: asyncio.Future[None]) -> str:
        """It is ended if it goes on working for long after its client has `left`."""
        job = self._thread.submit(lambda: str(self.api.result()(text, timeout=self._timeout)))
        work = asyncio.wrap_future(job)
        either: list[asyncio.Future[Any]] = [work, left]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([work], timeout=GRACE_SECONDS)
        if not work.done():
            self.close()
        return await work

    def close(self) -> None:
        self.child.close()
        self._thread.shutdown(wait=False)


class Tabs:
    """`extras` is what `pack` gives. Model-written code needs `confined`."""

    def __init__(self, extras: str, confined: bool = False) -> None:
        self._extras, self._confined = extras, confined
        self._turns = WeakValueDictionary[str, asyncio.Lock]()
        self._room = asyncio.Semaphore(MOST_PYTHONS)
        self._working: set[_Python] = set()
        self._idle: dict[_Python, asyncio.TimerHandle] = {}
        """Each with the timer that will end it. The one that was used longest ago comes first."""
        self._spare = _Python(extras, confined)
        try:
            self._spare.api.result()  # A plug-in that cannot load stops the server from starting.
        except BaseException:
            self.close()
            raise

    async def answer(self, tab: str, text: str, left: asyncio.Future[None]) -> str:
        """`left` is done once the client has gone."""
        turn = self._turns.setdefault(tab, asyncio.Lock())
        async with turn, self._room:
            python = self._python_for(tab)
            self._working.add(python)
            try:
                answer = await python.answer(text, left)
            except ProofsweeperError as error:
                python.close()
                return json.dumps({"error": f"that could not be done: {error}"})
            finally:
                self._working.remove(python)
            loop = asyncio.get_running_loop()
            self._idle[python] = loop.call_later(IDLE_SECONDS, self._end, python)
            return answer

    def close(self) -> None:
        for python in [self._spare, *self._idle, *self._working]:
            python.close()

    def _python_for(self, tab: str) -> _Python:
        """The one that has the tab's game, or a new one, or else the one that rested longest."""
        for python in [python for python in self._idle if not python.child.alive]:
            self._end(python)
        found = next((python for python in self._idle if tab in python.tabs), None)
        if found or len(self._idle) + len(self._working) >= MOST_PYTHONS:
            python = found or next(iter(self._idle))
            self._idle.pop(python).cancel()
        else:
            python, self._spare = self._spare, _Python(self._extras, self._confined)
        for other in self._working:
            other.tabs.discard(tab)
        python.tabs.add(tab)
        return python

    def _end(self, python: _Python) -> None:
        self._idle.pop(python).cancel()
        python.close()
