"""A game of `pafg` on ripple, referee included, beside the solver on the Python back end."""

from collections.abc import Iterator

from benchmarks.measure import Figure, Peer, compare_ms
from proofsweeper.reasoning import backend

RIPPLE = "--rules ripple"


def run() -> Iterator[Figure]:
    with backend.using("python"):
        peer = Peer("solver, Python back end", compare_ms("solver", 200, RIPPLE))
        yield Figure("pafg on ripple", compare_ms("pafg", 200, RIPPLE), peer, limit=3)
