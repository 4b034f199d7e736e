"""What `solver` costs under each preset. None may take a second a game."""

from collections.abc import Iterator

from benchmarks.measure import Figure, Peer, compare_ms
from proofsweeper.game.presets import PRESETS

GAMES = 30


def run() -> Iterator[Figure]:
    allowance = Peer("one second", 1000)
    for name in PRESETS:
        ms = compare_ms("solver", GAMES, f"--rules {name}")
        yield Figure(f"solver on {name}", ms, allowance, limit=1)
