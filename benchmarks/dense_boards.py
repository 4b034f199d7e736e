"""No-guess boards that are too dense or large to find by chance, and how much play is in them."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks.measure import Figure, Peer, cpu_ms
from benchmarks.toollib import no_guess_boards
from proofsweeper import Game, Layout, Rules, generate
from proofsweeper.game.bbbv import bbbv
from proofsweeper.puzzles.generate import centre

BOARDS = {
    (30, 16, 150): 30,
    (30, 16, 170): 30,
    (16, 16, 99): 30,
    (9, 18, 72): 30,
    (256, 256, 10240): 1,
}
FIRST_SEED = 100


def figure(rules: Rules, count: int, peer: Peer) -> Figure:
    seeds, made = range(FIRST_SEED, FIRST_SEED + count), {}
    ms = cpu_ms(lambda n: made.update((s, generate(rules, s).layout) for s in seeds[:n]), count)
    drawn = (Game(rules, seed).deal(centre(rules)) for seed in seeds)
    usual = fmean(bbbv(Layout(rules.width, rules.height, mines)) for mines in drawn)
    return Figure(
        f"{rules.size}, 3BV {fmean(map(bbbv, made.values())):.0f} (random {usual:.0f})", ms, peer
    )


def run() -> Iterator[Figure]:
    peer = no_guess_boards()._replace(name="laymine_solvable on expert")
    for size, count in BOARDS.items():
        yield figure(Rules(*size, "opening"), count, peer)
