"""A game of classic expert through the referee, a move at a time, as `play` and variants run it."""

from collections.abc import Iterator

from benchmarks.measure import Figure, cpu_ms
from benchmarks.toollib import EXPERT, safest_cell_loop
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning import backend


def game_ms(back_end: str) -> float:
    entrant = Entrant("gated", Setup(EXPERT))
    with backend.using(back_end):
        return cpu_ms(lambda games: [play_seed(entrant, seed) for seed in range(games)], 200)


def run() -> Iterator[Figure]:
    peer = safest_cell_loop()
    yield Figure("gated, counting in the kernel", game_ms("kernel"), peer)
    yield Figure("gated, on the Python back end", game_ms("python"), peer, limit=3)
