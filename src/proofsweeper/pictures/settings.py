"""What the cells round a look say of it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofsweeper.game.view import View
from proofsweeper.pictures.looks import Look
from proofsweeper.pictures.networks import Stack, Vector, rectified, through

SIGNS = 16
"""How many things the network may find in a setting."""
_MOST_CELLS = 50


class Setting(NamedTuple):
    """Cells that share one are weighed once."""

    look: Look
    around: tuple[tuple[Look, int], ...]
    """The looks of its neighbours, and how many have each."""
    unseen: int


def settings_of(looks: Sequence[Look], board: View) -> Counter[Setting]:
    """With how many cells are in each. A large board is sampled, round some cells of each look."""
    look_of = {cell: look for look in looks for cell in look.cells}
    order = {look: number for number, look in enumerate(looks)}
    settings = Counter[Setting]()
    spread = (cell for o in looks for cell in o.cells[:: len(o.cells) // _MOST_CELLS + 1])
    for cell in sorted({near for one in spread for near in (one, *board.neighbors(one))}):
        around = sorted(map(look_of.__getitem__, board.neighbors(cell)), key=order.__getitem__)
        unseen = len(board.unseen_neighbors(cell))
        settings[Setting(look_of[cell], tuple(Counter(around).items()), unseen)] += 1
    return settings


def evidence(
    settings: Counter[Setting], notes: Mapping[Look, Vector], of_own: Stack, of_contact: Stack
) -> dict[Look, Vector]:
    """From each look's own cells, and from those beside them. `notes` is what each seems to be."""
    within, beside = ({look: _Pool() for look in notes} for _ in range(2))
    for (look, around, unseen), count in settings.items():
        near = ([times / 2 * value for value in notes[other]] for other, times in around)
        sums = map(sum, zip([0] * len(notes[look]), *near, strict=True))
        scene = [*notes[look], *sums, unseen / 2]
        within[look].add(through(of_own, scene), count)
        for other, times in around:
            beside[other].add(through(of_contact, [*scene, *notes[other], times / 2]), count)
    return {look: within[look].pooled() + beside[look].pooled() for look in notes}


class _Pool:
    def __init__(self) -> None:
        self._sums, self._count = [0.0] * SIGNS, 0

    def add(self, signs: Vector, count: int) -> None:
        pairs = zip(self._sums, rectified(signs), strict=True)
        self._sums = [total + count * sign for total, sign in pairs]
        self._count += count

    def pooled(self) -> Vector:
        """How usual each sign is, and how much of it there is."""
        means = (total / max(1, self._count) for total in self._sums)
        return [*means, *(math.log1p(total) / 2 for total in self._sums)]
