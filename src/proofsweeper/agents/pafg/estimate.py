"""The guess stage's risks."""

from collections.abc import Sequence

from proofsweeper.agents.pafg.clues import CountClue, cells_of, groups
from proofsweeper.agents.pafg.deduce import enumerate_group
from proofsweeper.game.cells import Cell

ROUNDS = 3
_SUREST = 1e4
"""The most by which one clue may change a cell's odds, so that an estimate is never 0 or 1."""


def estimate(clues: Sequence[CountClue], odds: float) -> dict[Cell, float]:
    """The risk of each cell that a clue touches. `odds` are those of a mine, before any clue."""
    risks: dict[Cell, float] = {}
    for group in groups(clues):
        risks.update(enumerate_group(group, odds) or _propagate(group, odds))
    return risks


def _propagate(group: Sequence[CountClue], odds: float) -> dict[Cell, float]:
    """Each clue in turn revises its cells' odds, taking the rest as independent.

    This is belief propagation, cut short.
    """
    beliefs = dict.fromkeys(cells_of(group), odds)
    said = [[1.0] * len(clue.cells) for clue in group]
    for _ in range(ROUNDS):
        for (cells, weights), ratios in zip(group, said, strict=True):
            others = [beliefs[cell] / ratio for cell, ratio in zip(cells, ratios, strict=True)]
            ratios[:] = _ratios(weights, [other / (1 + other) for other in others])
            for cell, other, ratio in zip(cells, others, ratios, strict=True):
                beliefs[cell] = other * ratio
    return {cell: belief / (1 + belief) for cell, belief in beliefs.items()}


def _ratios(weights: Sequence[float], risks: Sequence[float]) -> list[float]:
    """For each cell, how much better the label is explained if it is a mine than if it is not."""
    ahead = [weights]  # ahead[k][n]: the weight to expect from n mines before the last k cells
    for risk in risks[:0:-1]:
        last = ahead[-1]
        ahead.append([last[n] + risk * (last[n + 1] - last[n]) for n in range(len(last) - 1)])
    ratios, behind = [], [1.0]  # behind[n]: the chance of n mines in the cells so far
    for risk, expected in zip(risks, reversed(ahead), strict=True):
        safe = mine = fewer = 0.0
        for n, chance in enumerate(behind):
            safe += chance * expected[n]
            mine += chance * expected[n + 1]
            behind[n], fewer = chance * (1 - risk) + fewer * risk, chance
        behind.append(fewer * risk)
        floor = max(safe, mine) / _SUREST
        ratios.append(max(mine, floor) / max(safe, floor) if floor else 1.0)
    return ratios
