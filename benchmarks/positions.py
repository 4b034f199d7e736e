"""An expert position of level 2, filtered and with its worked solution, and memory over 10,000."""

import gc
import sys
from collections.abc import Iterator
from itertools import islice

from benchmarks.measure import Figure, Peer, in_turns
from benchmarks.toollib import EXPERT, SAFEST_CELL_LOOP, play_safest
from proofsweeper import positions

COUNT, TIMED = 10_000, 500
MOST_BLOCKS_EACH = 2
"""Each position leaves its `id` behind, so that no later one repeats it."""


def blocks() -> int:
    gc.collect()
    return sys.getallocatedblocks()


def run() -> Iterator[object]:
    found = positions(COUNT, EXPERT, seed=1000, level=2)
    ours, theirs = in_turns(lambda _: next(found), play_safest, seeds=range(TIMED))
    yield Figure("an expert position of level 2", ours, Peer(SAFEST_CELL_LOOP, theirs), limit=1)

    before, made = blocks(), TIMED
    for total in (2_000, 4_000, 7_000, COUNT):
        made += sum(1 for _ in islice(found, total - made))
        each = (blocks() - before) / (made - TIMED)
        verdict = "within" if each <= MOST_BLOCKS_EACH else "OVER"
        held = f"{before:,} blocks, and {each:.2f} more for each"
        yield f"memory after {made:,}: {held}; {verdict} {MOST_BLOCKS_EACH}"
