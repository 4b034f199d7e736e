"""Playing batches on this machine's cores, with results in order and no worker left behind."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Protocol

from proofsweeper.errors import ProofsweeperError
from proofsweeper.lab.batch import Batch, Row, play_batch

Played = Generator[tuple[Batch, list[Row]], None, None]
Runner = Callable[[Iterable[Batch]], Played]
"""Plays batches somewhere, and yields each with its rows, in the order given."""


class Pending(Protocol):
    def result(self) -> list[Row]: ...


def in_order(batches: Iterable[Batch], submit: Callable[[Batch], Pending], ahead: int) -> Played:
    """Keep only a few batches under way, so that memory stays flat however many there are."""
    pending: deque[tuple[Batch, Pending]] = deque()
    for batch in batches:
        pending.append((batch, submit(batch)))
        if len(pending) > ahead:
            oldest, future = pending.popleft()
            yield oldest, future.result()
    for batch, future in pending:
        yield batch, future.result()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_process(batches: Iterable[Batch]) -> Played:
    for batch in batches:
        yield batch, play_batch(batch)


def on_cores(jobs: int | None = None) -> Runner:
    """A runner with this many worker processes: by default, one for each core."""
    workers = jobs or cores()

    def run(batches: Iterable[Batch]) -> Played:
        context = multiprocessing.get_context("spawn")
        lifeline, held_end = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(workers, context, _follow_parent, (lifeline,))

        def submit(batch: Batch) -> Pending:
            with _interrupts_held():
                return pool.submit(play_batch, batch)

        try:
            yield from in_order(batches, submit, ahead=4 * workers)
            pool.shutdown()
        except BrokenExecutor as error:
            raise ProofsweeperError("a worker process died, perhaps for lack of memory") from error
        finally:
            held_end.close()
            pool.shutdown()

    return in_process if workers == 1 else run


def _follow_parent(lifeline: Connection) -> None:
    """End this worker as soon as the parent lets go of the pipe, even by being killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts now inherits this, and so cannot be hit by Ctrl-C as it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
