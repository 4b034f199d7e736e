"""Choosing groups that share no cell, and that add up to as much as they can."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

from proofsweeper.reasoning.problem import Work

WIDTH = 48
"""How many partial packings are kept. A poorer packing is still a true one."""
GAIN, STEP = 1 << 20, 1 << 8
"""Gain comes first, then few steps, then few cells."""


def fullest_packing(offers: Sequence[tuple[int, int, int]], work: Work) -> tuple[int, ...]:
    """The indexes of the chosen offers. Each is its cells as bits, its gain and its cost."""
    starting = defaultdict(list)
    for index, (cells, gain, cost) in enumerate(offers):
        if gain:
            starting[cells & -cells].append(
                (index, cells, gain * GAIN - cost * STEP - cells.bit_count())
            )
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}  # By the later cells that it takes.
    for first in sorted(starting):
        work.spend(1 + len(best) * len(starting[first]) // 8)
        packings, best = best, {}
        for taken, (score, chosen) in packings.items():
            options = [(taken & -first, score, chosen)]
            options += [
                ((taken | cells) & -first, score + worth, (*chosen, index))
                for index, cells, worth in starting[first]
                if not taken & cells
            ]
            for later, new_score, new_chosen in options:
                if later not in best or best[later][0] < new_score:
                    best[later] = new_score, new_chosen
        if len(best) > WIDTH:
            best = dict(nlargest(WIDTH, best.items(), key=lambda item: item[1][0]))
    return max(best.values())[1]
