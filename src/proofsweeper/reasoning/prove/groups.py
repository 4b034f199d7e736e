"""The conditions on a whole group, which become clauses only when a search breaks them."""

from collections.abc import Sequence

from proofsweeper.game.connected import flood, ring

Clause = list[int]


class Group:
    """Nodes and their links. A node is a member if its literal holds."""

    def __init__(self, literals: Sequence[int], pairs: Sequence[int]) -> None:
        self.literals = literals
        self._links: dict[int, list[int]] = {node: [] for node in range(len(literals))}
        for one, other in zip(pairs[::2], pairs[1::2], strict=True):
            self._links[one].append(other)
            self._links[other].append(one)

    def parted(self, holds: Sequence[bool]) -> Clause | None:
        """If two members cannot be joined: one must leave, or a node between them must join."""
        literals, links = self.literals, self._links
        members = [node for node in links if holds[literals[node]]]
        if len(members) < 2:
            return None
        passable = {node for node in links if not holds[literals[node] ^ 1]}
        near = flood(links, members[-1], passable)
        if (stranded := next((n for n in reversed(members) if n not in near), None)) is None:
            return None
        # Of the wall round the stranded part, only what faces the other member is needed.
        wall = {other for node in flood(links, stranded, passable) for other in links[node]}
        wall -= passable
        beyond = flood(links, members[-1], links.keys() - wall)
        cut = (literals[node] for node in sorted(wall) if not beyond.isdisjoint(links[node]))
        return [literals[members[-1]] ^ 1, literals[stranded] ^ 1, *cut]

    def ringed(self, holds: Sequence[bool]) -> Clause | None:
        """If some members make a ring: one of them must leave."""
        members = {node for node, literal in enumerate(self.literals) if holds[literal]}
        return [self.literals[node] ^ 1 for node in sorted(ring(self._links, members))] or None
