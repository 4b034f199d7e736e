"""A game of classic expert, a move at a time: as a program would play it, and as `play` does."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.measure import Figure, Peer, in_turns
from benchmarks.toollib import EXPERT, SAFEST_CELL_LOOP, play_safest
from proofsweeper import Game, Move, analyze
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning import backend

SEEDS = range(2000, 3000)
"""Seeds on which nothing was tuned."""
GATED = Entrant("gated", Setup(EXPERT))


def library_loop(seed: int) -> None:
    game = Game(EXPERT, seed)
    while not game.outcome:
        game.apply(Move.reveal(analyze(game.view()).best))


def gated(back_end: str, seed: int) -> None:
    with backend.using(back_end):
        play_seed(GATED, seed)


def beside_peer(name: str, play: Callable[[int], None], limit: float) -> Figure:
    ours, theirs = in_turns(play, play_safest, seeds=SEEDS)
    return Figure(name, ours, Peer(SAFEST_CELL_LOOP, theirs), limit)


def run() -> Iterator[Figure]:
    yield beside_peer("gated, counting in the kernel", partial(gated, "kernel"), limit=0.5)
    yield beside_peer("gated, on the Python back end", partial(gated, "python"), limit=3)
    yield beside_peer("analyze(view).best, then apply", library_loop, limit=1)
