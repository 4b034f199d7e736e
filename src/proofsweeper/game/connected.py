"""The condition that no sum can state: that the mines, or the safe cells, hang together."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, filterfalse
from typing import TypeVar

from proofsweeper.game.cells import Cell, CellLike

T = TypeVar("T")

EDGE = Cell(-1, -1)
"""Stands for all that lies beyond the board."""


@dataclass(frozen=True)
class Connected:
    """Those of `cells` that are of its kind, and all its `anchors`, are one group by `links`.

    Wherever a `Constraint` is asked what it says of a sum, this one answers that any will do.
    """

    cells: tuple[Cell, ...]
    links: Mapping[Cell, tuple[Cell, ...]] = field(hash=False, repr=False)
    """Each goes both ways. They may name cells that are known to be of the other kind."""
    mine: bool
    """True if it speaks of the mines, and false if of the safe cells."""
    anchors: frozenset[Cell] = frozenset()
    """What is known to be in the group."""
    rings: bool = True
    """Whether the group may hold a ring."""

    weights = coefficients = ()

    @classmethod
    def mines(
        cls,
        links: Mapping[Cell, Iterable[CellLike]],
        edge: Iterable[CellLike] | None = None,
        rings: bool = True,
    ) -> "Connected":
        """The mines among these cells are one group. With an `edge`, each reaches that instead."""
        return cls.of(True, links, edge, rings)

    @classmethod
    def safe(
        cls,
        links: Mapping[Cell, Iterable[CellLike]],
        edge: Iterable[CellLike] | None = None,
        rings: bool = True,
    ) -> "Connected":
        """The same for the safe cells."""
        return cls.of(False, links, edge, rings)

    @classmethod
    def of(
        cls,
        mine: bool,
        links: Mapping[Cell, Iterable[CellLike]],
        edge: Iterable[CellLike] | None,
        rings: bool,
    ) -> "Connected":
        """A link to a cell that has no entry of its own is left out."""
        given = {Cell.of(cell): others for cell, others in links.items()}
        cells, beyond = tuple(sorted(given)), {} if edge is None else {EDGE: edge}
        both_ways: dict[Cell, set[Cell]] = {cell: set() for cell in (*cells, *beyond)}
        for cell, others in (given | beyond).items():
            for other in map(Cell.of, others):
                if other in given and other != cell:
                    both_ways[cell].add(other)
                    both_ways[other].add(cell)
        ordered = {cell: tuple(sorted(others)) for cell, others in both_ways.items()}
        return cls(cells, ordered, mine, frozenset(beyond), rings)

    def __str__(self) -> str:
        kind, no_ring = "mine" if self.mine else "safe cell", "" if self.rings else " with no ring"
        if EDGE in self.anchors:
            return f"every {kind} reaches the edge through {kind}s{no_ring}"
        return f"the {kind}s are one group{no_ring}"

    def weight(self, mines: Set[Cell]) -> int:
        """1 if a whole layout obeys it, and otherwise 0."""
        group = mines & self._own if self.mine else self._own - mines
        if not (members := self.anchors.union(group)):
            return 1
        joined = len(flood(self.links, min(members), members)) == len(members)
        return int(joined and (self.rings or not ring(self.links, members)))

    def given(self, known: Mapping[Cell, bool]) -> "Connected":
        """What is left to say once the `known` cells (true for a mine) are filled in."""
        cells = tuple(filterfalse(known.__contains__, self.cells))
        if len(cells) == len(self.cells):
            return self
        joining = (cell for cell in self._own.difference(cells) if known[cell] == self.mine)
        return Connected(cells, self.links, self.mine, self.anchors.union(joining), self.rings)

    @property
    def allowed(self) -> int:
        """Every number of mines, or none if it plainly cannot hold."""
        return 0 if self.forced is None else (2 << len(self.cells)) - 1

    @property
    def terms(self) -> Iterable[tuple[Cell, int]]:
        """Each cell with a number of its own, since no two are alike."""
        return zip(self.cells, count(1))

    @cached_property
    def graph(self) -> Sequence[Sequence[int]]:
        """The links of each cell by number, and then those of each group that anchors make.

        A cell that meets a group twice has two links to it.
        """
        number = {cell: index for index, cell in enumerate(self.cells)}
        size = nodes = len(number)
        for anchor in sorted(self.anchors):
            if anchor not in number:
                number.update(dict.fromkeys(flood(self.links, anchor, self.anchors), nodes))
                nodes += 1
        graph = [[number[o] for o in self.links[cell] if o in number] for cell in self.cells]
        graph += ([] for _ in range(size, nodes))
        for index in range(size) if nodes > size else ():
            for other in graph[index]:
                if other >= size:
                    graph[other].append(index)
        # Two groups that nothing can join stand in for a ring that is there already.
        return graph if self.rings or not ring(self.links, self.anchors) else [*graph, [], []]

    @cached_property
    def forced(self) -> Mapping[Cell, bool] | None:
        """The cells that the group cannot reach, cannot do without, or would close a ring with.

        None if it cannot be one group.
        """
        cells, graph, size = self.cells, self.graph, len(self.cells)
        if len(graph) == size:
            return {}
        reached, needed = _reached_and_needed(graph, size)
        if not all(reached[size:]):
            return None
        forced = {cell: not self.mine for cell, at in zip(cells, reached, strict=False) if not at}
        forced.update((cells[index], self.mine) for index in sorted(needed))
        for cell, links in zip(() if self.rings else cells, graph, strict=False):
            if len(set(links)) < len(links):
                forced[cell] = not self.mine
        return forced

    @cached_property
    def _own(self) -> frozenset[Cell]:
        return frozenset(self.cells)


def flood(links: Mapping[T, Iterable[T]], start: T, within: Container[T]) -> set[T]:
    """All that can be reached from the start."""
    reached, queue = {start}, [start]
    for each in queue:
        for other in links[each]:
            if other in within and other not in reached:
                reached.add(other)
                queue.append(other)
    return reached


def groups(links: Mapping[Cell, Iterable[Cell]], members: Set[Cell]) -> Iterator[set[Cell]]:
    """The groups that the members make, in reading order."""
    seen: set[Cell] = set()
    for cell in sorted(members):
        if cell not in seen:
            yield (group := flood(links, cell, members))
            seen |= group


def ring(links: Mapping[T, Iterable[T]], members: Set[T]) -> set[T]:
    """What is left of the members once every loose end has been cut back."""
    degrees = {each: sum(map(members.__contains__, links[each])) for each in members}
    loose = [each for each in members if degrees[each] < 2]
    for each in loose:
        for other in filter(members.__contains__, links[each]):
            degrees[other] -= 1
            if degrees[other] == 1:
                loose.append(other)
    return set(members).difference(loose)


def _reached_and_needed(graph: Sequence[Sequence[int]], size: int) -> tuple[list[int], set[int]]:
    """When a search from the first anchor reaches each node, or 0; and the cells that part anchors.

    This is the search for cut vertices of Hopcroft and Tarjan (1973). Anchors start at `size`.
    """
    reached, lowest = [0] * len(graph), [0] * len(graph)
    reached[size] = lowest[size] = clock = last_anchor = 1
    needed, path = set(), [(size, iter(graph[size]))]
    while path:
        node, onward = path[-1]
        for other in onward:
            if not (when := reached[other]):
                reached[other] = lowest[other] = clock = clock + 1
                last_anchor = clock if other >= size else last_anchor
                path.append((other, iter(graph[other])))
                break
            if when < lowest[node]:
                lowest[node] = when
        else:
            path.pop()
            parent = path[-1][0] if path else size
            if lowest[node] < reached[parent]:
                lowest[parent] = min(lowest[parent], lowest[node])
            elif parent < size and last_anchor >= reached[node]:
                needed.add(parent)
    return reached, needed
