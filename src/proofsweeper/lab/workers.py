"""Playing batches on this machine's cores, with results in order and no worker left behind."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from typing import Any, Protocol

from proofsweeper.integrations.child import Pool
from proofsweeper.lab.batch import Batch, Row, play_batch

Played = Generator[tuple[Batch, list[Row]], None, None]
Runner = Callable[[Iterable[Batch]], Played]
"""Plays batches somewhere, and yields each with its rows, in the order given."""


class Pending(Protocol):
    def result(self) -> Iterable[Sequence[Any]]: ...


def in_order(batches: Iterable[Batch], submit: Callable[[Batch], Pending], ahead: int) -> Played:
    """Keep only a few batches under way, so that memory stays flat however many there are."""
    pending: deque[tuple[Batch, Pending]] = deque()
    for batch in batches:
        pending.append((batch, submit(batch)))
        if len(pending) > ahead:
            oldest, future = pending.popleft()
            yield oldest, list(map(Row.from_json, future.result()))
    for batch, future in pending:
        yield batch, list(map(Row.from_json, future.result()))


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_process(batches: Iterable[Batch]) -> Played:
    for batch in batches:
        yield batch, play_batch(batch)


def runner_for(jobs: int | None, cluster: str | None) -> Runner:
    if not cluster:
        return on_cores(jobs)
    from proofsweeper.lab.cluster import on_cluster  # noqa: PLC0415

    return on_cluster(cluster)


def on_cores(jobs: int | None = None) -> Runner:
    """A runner with this many worker processes: by default, one for each core."""
    workers = cores() if jobs is None else jobs

    def run(batches: Iterable[Batch]) -> Played:
        with Pool(workers) as pool:
            yield from in_order(batches, partial(pool.submit, play_batch), ahead=4 * workers)

    return in_process if workers == 1 else run
