"""`Connected` as the sweep meets it. A node says which members along the boundary are joined.

There are far too many nodes to list, so each is numbered when a sweep first comes to it.
"""

from collections.abc import Sequence

from proofsweeper.game.connected import Connected
from proofsweeper.reasoning.count.automaton import Arc

NODE_BITS = 31

_Parts = tuple[int, ...] | None
"""For each cell or anchor that has links still to come, the number of its part, or 0 if it is no
member. None once the group is finished, so that no later cell may be a member."""


class Joining(dict[int, list[Arc]]):
    """One layer: `self[node][mines]` is an arc."""

    def __init__(
        self, group: Connected, before: list[_Parts], beside: list[int], kept: list[int]
    ) -> None:
        """The cell is linked to the places `beside`. Those `kept` stay, and its own is the last."""
        self._group, self._before, self._beside, self._kept = group, before, beside, kept
        self.after: list[_Parts] = []
        self._numbers: dict[_Parts, int] = {}
        self.is_last = False

    def __missing__(self, node: int) -> list[Arc]:
        parts = self._before[node]
        self[node] = [self._arc(parts, mine == self._group.mine) for mine in (False, True)]
        return self[node]

    def _arc(self, parts: _Parts, member: bool) -> Arc:
        if parts is None:
            return None if member else self._to(None)
        met = [parts[place] for place in self._beside if parts[place]] if member else []
        if not self._group.rings and len(set(met)) < len(met):
            return None
        own = len(parts) + 1 if member else 0
        joined = [*(own if part in met else part for part in parts), own]
        numbers = {0: 0}
        left = tuple([numbers.setdefault(joined[place], len(numbers)) for place in self._kept])
        if (every := len({0, *joined})) == len(numbers):
            return self._to(left)
        # A part has lost its last link, and so it must be the only one.
        return self._to(None) if every == 2 else None

    def _to(self, parts: _Parts) -> Arc:
        if self.is_last:
            return 0, 1
        if (node := self._numbers.setdefault(parts, len(self.after))) == len(self.after):
            self.after.append(parts)
        return node, 1


def joinings(group: Connected, order: Sequence[int]) -> list[Joining]:
    """A layer for each cell. `order` has their numbers in the group's graph."""
    graph, step_of = group.graph, {node: step for step, node in enumerate(order)}
    last = [max((step_of.get(other, 0) for other in links), default=0) for links in graph]
    live = list(range(len(order), len(graph)))
    layers, before = [], list[_Parts]([tuple(range(1, len(live) + 1))])
    for step, node in enumerate(order):
        beside = [live.index(other) for other in graph[node] if step_of.get(other, -1) < step]
        live.append(node)
        kept = [place for place, each in enumerate(live) if last[each] > step]
        layers.append(Joining(group, before, beside, kept))
        live, before = [live[place] for place in kept], layers[-1].after
    layers[-1].is_last = True
    return layers
