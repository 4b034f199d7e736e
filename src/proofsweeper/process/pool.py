"""Several children that share out calls."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from proofsweeper.errors import BadInput
from proofsweeper.process.parent import Child, ChildKilled

MOST_CHILDREN = 1024


class Pool:
    """Up to `size` children, each made by `start` when it is first needed.

    A thread waits on each, so the 61 handles that Windows lets one thread wait on are no limit.
    """

    def __init__(self, size: int, start: Callable[[], Child] = Child) -> None:
        if not 1 <= size <= MOST_CHILDREN:
            raise BadInput(f"the number of jobs must be from 1 to {MOST_CHILDREN:,}, not {size:,}")
        self._start, self._threads = start, ThreadPoolExecutor(size)
        self._children: dict[int, Child] = {}
        """By the thread that waits on each."""
        self._lock, self._closed = threading.Lock(), False

    def submit(
        self, function: Callable[..., Any], *arguments: Any, timeout: float = 0
    ) -> Future[Any]:
        """As `Child.call`, in the first child to be free."""
        return self._threads.submit(lambda: self._own().call(function, *arguments, timeout=timeout))

    def _own(self) -> Child:
        with self._lock:
            if self._closed:
                raise ChildKilled("the pool is closed")
            if (thread := threading.get_ident()) not in self._children:
                self._children[thread] = self._start()
            return self._children[thread]

    def close(self) -> None:
        """End every child at once, whatever it is doing."""
        with self._lock:
            self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children.values():
            child.close()
        self._threads.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
