"""Playing batches on this machine's cores, with results in order and no worker left behind."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, Protocol

from proofsweeper.lab.batch import Batch, Entrant, Row, play_batch
from proofsweeper.process import Child, Limits, Pool, sandbox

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


def runner_for(
    entrants: Sequence[Entrant], seeds: range, jobs: int | None = 1, cluster: str | None = None
) -> Runner:
    """Where these games are to be played: in the sandbox, if their rules need it."""
    if any(entrant.setup.rules.needs_sandbox for entrant in entrants):
        if cluster or any(entrant.model or entrant.player.regime == "own" for entrant in entrants):
            raise sandbox.out_of_reach()
        sandbox.require()
        limits = limits_for(len(entrants) * len(seeds))
        return _pooled(jobs, partial(Child, limits, confined=True), _play_trusting)
    if cluster:
        from proofsweeper.lab.cluster import on_cluster  # noqa: PLC0415

        return on_cluster(cluster)
    return partial(_models_on_threads, on_cores(jobs))


def _models_on_threads(runner: Runner, batches: Iterable[Batch]) -> Played:
    """A model's games mostly wait for its server, and share one limit and one transcript."""
    for model, group in groupby(batches, lambda batch: batch.entrant.model):
        if model:
            yield from model.each(lambda batch: (batch, play_batch(batch)), group)
        else:
            yield from runner(group)


def limits_for(games: int) -> Limits:
    """For a confined child that may have to play this many games."""
    return Limits(seconds=300 + 10 * games, megabytes=4096)


def on_cores(jobs: int | None = None) -> Runner:
    """A runner with this many worker processes: by default, one for each core."""
    return in_process if _workers(jobs) == 1 else _pooled(jobs, Child, play_batch)


def _workers(jobs: int | None) -> int:
    return cores() if jobs is None else jobs


def _pooled(
    jobs: int | None, start: Callable[[], Child], play: Callable[[Batch], list[Row]]
) -> Runner:
    def run(batches: Iterable[Batch]) -> Played:
        with Pool(_workers(jobs), start) as pool:
            yield from in_order(batches, partial(pool.submit, play), ahead=4 * _workers(jobs))

    return run


def _play_trusting(batch: Batch) -> list[Row]:
    """Only ever called in the sandbox."""
    entrant, setup = batch.entrant, batch.entrant.setup
    trusted = entrant._replace(setup=replace(setup, rules=setup.rules.trusting()))
    return play_batch(Batch(trusted, batch.seeds))
