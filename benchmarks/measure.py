"""What every benchmark shares: a CPU clock, and the figure that it reports."""

import io
import os
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from proofsweeper.cli.main import main


class Peer(NamedTuple):
    name: str
    ms: float


class Figure(NamedTuple):
    name: str
    ms: float
    peer: Peer
    limit: float | None = None
    """The ratio to the peer that the project means to stay within."""

    @property
    def ratio(self) -> float:
        return self.ms / self.peer.ms

    def __str__(self) -> str:
        text = f"{self.name:<44}{self.ms:>9.2f} ms  {self.ratio:>8.3f} x {self.peer.name}"
        text += f" ({self.peer.ms:.2f} ms)"
        if self.limit is None:
            return text
        return f"{text}; {'within' if self.ratio <= self.limit else 'OVER'} {self.limit:g} x"


def cpu_seconds() -> float:
    """Of this process, and of its children that have ended."""
    return sum(os.times()[:4])


def cpu_ms(work: Callable[[int], object], count: int) -> float:
    """CPU milliseconds for each of the `count` items that `work(count)` does.

    One item goes first, untimed, to pay for imports.
    """
    work(1)
    start = time.process_time()
    work(count)
    return (time.process_time() - start) * 1000 / count


def in_turns(*games: Callable[[int], object], seeds: range) -> list[float]:
    """CPU milliseconds a game, for each way of playing one.

    They take turns at a few seeds, so that a busy spell on the machine slows them all alike.
    """
    totals = [0.0] * len(games)
    for first in range(0, len(seeds), 20):
        for place, play in enumerate(games):
            start = time.process_time()
            for seed in seeds[first : first + 20]:
                play(seed)
            totals[place] += time.process_time() - start
    return [total * 1000 / len(seeds) for total in totals]


def command_ms(command: str, count: int) -> float:
    """`cpu_ms` of a command line, run in this process. It must end in the option that counts."""

    return cpu_ms(lambda items: run_command(*command.split(), str(items)), count)


def run_command(*words: str) -> None:
    errors = io.StringIO()
    try:
        with (
            patch("sys.argv", ["proofsweeper", *words]),
            redirect_stdout(io.StringIO()),
            redirect_stderr(errors),
        ):
            main()
    except SystemExit as stop:
        if stop.code:
            raise RuntimeError(f"{' '.join(words)} failed: {errors.getvalue()}") from None


def compare_ms(agent: str, games: int, board: str = "--size expert") -> float:
    return command_ms(f"compare --agents {agent} {board} --jobs 1 --json --seeds", games)
