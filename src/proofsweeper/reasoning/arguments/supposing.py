"""Arguments by supposition: assume the opposite, and follow it to a clash."""

from collections import Counter
from enum import IntEnum

from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.claims import Claim, settling
from proofsweeper.reasoning.arguments.counting import by_counting
from proofsweeper.reasoning.arguments.desk import Desk
from proofsweeper.reasoning.problem import Work

COUNTING_STEPS = 3
COUNTING_EFFORT = 300
MOST_TRIED = 16
"""How many cells are tried out before one is chosen for a further supposition."""
DEEPEST = 12


class Means(IntEnum):
    """What may be used inside a supposition. Each includes those before it."""

    SINGLE_CLUES = 1
    COUNTING = 2
    SUPPOSING = 3


def by_supposing(
    desk: Desk, cell: Cell, mine: bool, means: Means, work: Work, depth: int = 0
) -> Claim | None:
    """A claim that the cell is a mine, or safe. It is a clash if the desk leads to one anyway."""
    inner, supposition = desk.fork(), Claim(Kind.SUPPOSE, settling((cell,), not mine))
    if not (clash := inner.settle(supposition) or _clash(inner, means, work, depth)):
        return None
    if supposition not in clash.ancestors():
        return clash
    return Claim(Kind.REFUTE, settling((cell,), mine), (supposition, clash))


def _clash(desk: Desk, means: Means, work: Work, depth: int) -> Claim | None:
    while not (clash := desk.follow_on()):
        found = []
        if means >= Means.COUNTING:
            found = by_counting(desk, COUNTING_STEPS, COUNTING_EFFORT, work)
        if not found and means >= Means.SUPPOSING and depth < DEEPEST:
            found = _further_supposition(desk, work, depth + 1)
        if not found:
            break
        for claim in found:
            if clash := claim if claim.is_clash else desk.settle(claim):
                return clash
    work.spend(2 + 4 * len(desk.fresh))
    return clash


def _further_supposition(desk: Desk, work: Work, depth: int) -> list[Claim]:
    """One that fails at once if there is one, or else on the cell that settles the most."""
    crowding = Counter(cell for rest in desk.rests.values() for cell in rest.cells)
    settles, quick = {}, []
    for cell, _ in crowding.most_common(MOST_TRIED):
        for mine in (False, True):
            trial = desk.fork()
            if trial.settle(Claim(Kind.SUPPOSE, settling((cell,), mine))) or trial.follow_on():
                quick.append(by_supposing(desk, cell, not mine, Means.SINGLE_CLUES, work))
            settles[cell, mine] = len(trial.fresh)
            work.spend(2 + 4 * len(trial.fresh))
    if shortest := min(filter(None, quick), key=lambda claim: claim.length, default=None):
        return [shortest]
    if not settles:
        return []
    cell, supposed = max(
        settles,
        key=lambda key: (settles[key] + 1) * (settles[key[0], not key[1]] + 1) + settles[key] / 100,
    )
    claim = by_supposing(desk, cell, not supposed, Means.SUPPOSING, work, depth)
    return [claim] if claim else []
