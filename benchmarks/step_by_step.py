"""A game of classic expert, a move at a time: as a program would play it, and as `play` does."""

from collections.abc import Iterator

from benchmarks.measure import Figure, cpu_ms
from benchmarks.toollib import EXPERT, safest_cell_loop
from proofsweeper import Game, Move, analyze
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning import backend

SEEDS = range(1000, 1400)
"""Seeds on which nothing was tuned."""


def library_loop(games: int) -> None:
    for seed in SEEDS[:games]:
        game = Game(EXPERT, seed)
        while not game.outcome:
            game.apply(Move.reveal(analyze(game.view()).best))


def game_ms(back_end: str) -> float:
    entrant = Entrant("gated", Setup(EXPERT))
    with backend.using(back_end):
        return cpu_ms(lambda games: [play_seed(entrant, s) for s in SEEDS[:games]], len(SEEDS))


def run() -> Iterator[Figure]:
    peer = safest_cell_loop()
    yield Figure("analyze(view).best, then apply", cpu_ms(library_loop, len(SEEDS)), peer, limit=1)
    yield Figure("gated, counting in the kernel", game_ms("kernel"), peer, limit=0.5)
    yield Figure("gated, on the Python back end", game_ms("python"), peer, limit=3)
