"""An expert board that needs no guess, from the centre."""

from collections.abc import Iterator

from benchmarks.measure import Figure, command_ms
from benchmarks.toollib import no_guess_boards


def run() -> Iterator[Figure]:
    peer = no_guess_boards()
    board = command_ms("generate --size expert --json --count", 300)
    yield Figure("generate, with its proved reveals", board, peer, limit=1)
    proved = command_ms("generate --size expert --proofs --json --count", 20)
    yield Figure("generate, with the reason for each too", proved, peer)
