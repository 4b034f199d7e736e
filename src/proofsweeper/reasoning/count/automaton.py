"""One constraint as the sweep meets it: the only place where the sweep's state has a meaning."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

Arc = tuple[int, int] | None
"""The next node and a factor for the layout's weight, or None if the constraint must fail."""


class Automaton(NamedTuple):
    """`layers[step][node][mines]` is an arc. It starts and ends at node 0.

    Partial sums that leave the same demand on the remaining cells share a node.
    """

    layers: tuple[list[list[Arc]], ...]

    def expected_weights(self, density: float) -> list[list[float]]:
        """For each layer and node, the weight to expect if the rest were filled at random."""
        layers = [[1.0]]
        for layer in reversed(self.layers):
            size = len(layer[0]) - 1 if layer else 0
            chances = [binomial(size, mines, density) for mines in range(size + 1)]
            top = max((arc[1] for arcs in layer for arc in arcs if arc), default=1)
            expected = (
                sum(
                    c * layers[0][a[0]] * (a[1] / top)
                    for c, a in zip(chances, arcs, strict=True)
                    if a
                )
                for arcs in layer
            )
            layers.insert(0, [max(weight, 1e-30) for weight in expected])
        return layers


def binomial(size: int, mines: int, density: float) -> float:
    """The chance of `mines` in `size` cells. It only steers a beam, so a huge group gets 1."""
    if size > 1000:
        return 1.0
    return comb(size, mines) * density**mines * (1 - density) ** (size - mines)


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
