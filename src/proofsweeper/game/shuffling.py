"""Finding a layout where a fair draw is out of reach: mines are added and removed at random.

A change stands unless it breaks more of the rule, so the layouts that are found obey it, but
some are likelier than others.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Constraint

FIRST_ROUNDS = 60
"""Each cell is tried about this often before a layout is taken."""
MOST_ROUNDS = 3000
MOST_TRIES = 2_000_000
REMOVAL = 3
"""One try in so many at removing a mine goes ahead, so that the mines grow to their number."""
PATIENCE = 30
"""Growth can wall itself in. After so many rounds with none, the mines only shrink for a while."""
FAR = 4


def shuffled(
    conditions: Sequence[Condition], cells: Sequence[Cell], total: int, stream: Stream
) -> frozenset[Cell] | None:
    """Mines on so many of the cells. None if no such layout turned up that obeys the conditions."""
    layout = _Layout(conditions)
    mines, idle, most, grew_at, setbacks = layout.mines, 0, 0, FIRST_ROUNDS, 0
    for round_number in range(min(MOST_ROUNDS, MOST_TRIES // max(1, len(cells)))):
        if len(mines) > most:
            most, grew_at = len(mines), max(round_number, grew_at)
        elif round_number > grew_at + PATIENCE:
            setbacks += 1
            layout.shrink(4 * (setbacks & -setbacks), stream)
            most, grew_at = len(mines), round_number
        for _ in cells:
            pick, spared = divmod(stream.below(REMOVAL * len(cells)), REMOVAL)
            cell, idle = cells[pick], idle + 1
            if cell not in mines and len(mines) == total:
                continue
            harm = layout.harm(cell)
            if cell in mines and spared and harm >= 0:
                continue
            # Where nothing else moves, a sum may be broken for a while.
            stuck = idle > REMOVAL * len(cells) and (cell not in mines or len(mines) == total)
            if (harm <= 0 or stuck) and layout.keeps_groups(cell):
                layout.flip(cell)
                # The wait for that is not held against it.
                idle, grew_at = 0, grew_at + (REMOVAL if harm > 0 else 0)
            ripe = round_number >= FIRST_ROUNDS and len(mines) == total and not layout.shortfall
            if ripe and all(each.weight(frozenset(mines)) for each in conditions):
                return frozenset(mines)
    return None


class _Layout:
    def __init__(self, conditions: Sequence[Condition]) -> None:
        self.mines: set[Cell] = set()
        self._groups = [each for each in conditions if isinstance(each, Connected)]
        self._sums = [each for each in conditions if isinstance(each, Constraint)]
        self._totals = [0] * len(self._sums)
        self._terms: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
        for index, each in enumerate(self._sums):
            for cell, coefficient in each.terms:
                self._terms[cell].append((index, coefficient))
        self.shortfall = sum(_distance(each.allowed, 0) for each in self._sums)
        """How far the sums are, in all, from what they may be."""

    def harm(self, cell: Cell) -> int:
        """What a flip would add to the shortfall."""
        sign, harm = -1 if cell in self.mines else 1, 0
        for index, coefficient in self._terms[cell]:
            allowed, total = self._sums[index].allowed, self._totals[index]
            harm += _distance(allowed, total + sign * coefficient) - _distance(allowed, total)
        return harm

    def flip(self, cell: Cell) -> None:
        self.shortfall += self.harm(cell)
        for index, coefficient in self._terms[cell]:
            self._totals[index] += -coefficient if cell in self.mines else coefficient
        self.mines ^= {cell}

    def shrink(self, rounds: int, stream: Stream) -> None:
        for _ in range(rounds):
            for cell in stream.sample(sorted(self.mines), len(self.mines) // 2):
                if self.keeps_groups(cell):
                    self.flip(cell)

    def keeps_groups(self, cell: Cell) -> bool:
        """Whether a flip would leave no group in more parts, nor close a ring that is barred."""
        return all(self._keeps(group, cell) for group in self._groups if cell in group.links)

    def _keeps(self, group: Connected, cell: Cell) -> bool:
        mines, kind, anchors = self.mines, group.mine, group.anchors
        beside = [o for o in group.links[cell] if o in anchors or (o in mines) == kind]
        if (cell in mines) != kind:
            is_first = kind and not anchors and mines.isdisjoint(group.links)
            return is_first or (len(beside) > 0 if group.rings else len(beside) == 1)
        return _still_joined(group, mines, cell, beside)


def _still_joined(group: Connected, mines: set[Cell], gone: Cell, beside: Collection[Cell]) -> bool:
    """Whether the members beside one that leaves can reach each other without it."""
    wanted = set(beside)
    queue = [wanted.pop()] if wanted else []
    seen = {gone, *queue}
    for cell in queue:
        if not wanted:
            break
        for other in group.links[cell]:
            if other not in seen and (other in group.anchors or (other in mines) == group.mine):
                seen.add(other)
                wanted.discard(other)
                queue.append(other)
    return not wanted


@lru_cache(maxsize=4096)
def _distance(allowed: int, total: int) -> int:
    """From the nearest sum that is allowed, up to a limit."""
    near = (gap for gap in range(FAR) if (allowed >> total + gap | allowed << gap >> total) & 1)
    return next(near, FAR)
