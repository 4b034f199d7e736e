"""One constraint as the sweep meets it: only here and in `joining` has a state a meaning."""

from functools import lru_cache
from typing import NamedTuple

Arc = tuple[int, int] | None
"""The next node and a factor for the layout's weight, or None if the constraint must fail."""


class Automaton(NamedTuple):
    """`layers[step][node][mines]` is an arc. It starts and ends at node 0.

    Partial sums that leave the same demand on the remaining cells share a node.
    """

    layers: tuple[list[list[Arc]], ...]


@lru_cache(maxsize=1024)
def compile_constraint(
    allowed: int, weights: tuple[int, ...], groups: tuple[tuple[int, int], ...]
) -> Automaton:
    """For a constraint whose groups come in this order, each as (size, coefficient)."""
    reachable = [1]  # The sums that the groups after each step can still add.
    for size, coefficient in reversed(groups[1:]):
        sums = reachable[0]
        for _ in range(size):
            sums |= sums << coefficient
        reachable.insert(0, sums)

    layers = []
    nodes = {(allowed, weights): 0}
    for step, (size, coefficient) in enumerate(groups):
        following: dict[tuple[int, tuple[int, ...]], int] = {}
        layer = []
        for wanted, rest in nodes:
            arcs: list[Arc] = []
            for added in range(0, size * coefficient + 1, coefficient):
                if not (still := wanted >> added & reachable[step]):
                    arcs.append(None)
                elif step == len(groups) - 1:
                    arcs.append((0, rest[added] if rest else 1))
                else:
                    arcs.append((following.setdefault((still, rest[added:]), len(following)), 1))
            layer.append(arcs)
        layers.append(layer)
        nodes = following
    return Automaton(tuple(layers))
