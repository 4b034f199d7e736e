"""Counting one component by dynamic programming, in whole numbers.

The sweep fills one group at a time, and partial layouts with equal states merge. Counts by number
of mines are packed into one integer, a field for each number, so one operation handles them all.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.reasoning.count.course import Course
from proofsweeper.reasoning.count.sampler import Sampler
from proofsweeper.reasoning.problem import Work

Edge = tuple[int, int, int, int]
"""From a state, to a state, with this many mines in the group, in this many weighted ways."""


class ComponentCount(NamedTuple):
    """A component's layouts by number of mines, from `fewest` up."""

    fewest: int
    layouts: list[int]
    mined: list[tuple[tuple[Cell, ...], list[int]]]
    """For each group, those of the layouts that mine any one given cell of it."""
    work: int


class Sweep:
    """Through every state, or with a sampler through those that it keeps."""

    def __init__(self, course: Course, work: Work, sampler: Sampler | None = None) -> None:
        self.groups, self._course, self._sampler = course.groups, course, sampler
        spent = work.spent
        self._edges = list(self._explore(work))
        self._work = work.spent - spent

        total = self._completions(0)[0].get(0, 0)
        self._field = total.bit_length() + 1
        self._ahead = self._completions(self._field)

    def _explore(self, work: Work) -> Iterator[list[Edge]]:
        """The edges of each step, from the states that the step before has reached."""
        promises, sampler = {0: 1.0}, self._sampler
        for step, (group, slots) in enumerate(zip(self.groups, self._course.slots, strict=True)):
            work.visit(len(promises), 1 + len(group.cells) // 16)
            mask = sum(self._course.mask << slot.shift for slot in slots)
            choices: dict[int, list[tuple[int, int, int, float]]] = {}
            edges, following = [], dict[int, float]()
            kept = sampler.thin(promises, step) if sampler else dict.fromkeys(promises, 1)
            scale = (sum(promises.values()) or 1.0) if sampler else 1.0
            for state, boost in kept.items():
                if (key := state & mask) not in choices:
                    choices[key] = list(self._choices(key, step))
                promise = promises[state] / scale * boost
                for nodes, mines, ways, gain in choices[key]:
                    target = state ^ key | nodes
                    edges.append((state, target, mines, ways * boost))
                    following[target] = following.get(target, 0.0) + promise * gain
            yield edges
            promises = following

    def _choices(self, key: int, step: int) -> Iterator[tuple[int, int, int, float]]:
        """Each number of mines that a group may take: new nodes, mines, ways, gain in promise."""
        size, slots = len(self.groups[step].cells), self._course.slots[step]
        beliefs = self._sampler.beliefs if self._sampler else None
        here = [key >> slot.shift & self._course.mask for slot in slots]
        for mines in range(size + 1):
            nodes, ways = 0, 1
            gain = beliefs.priors[step][mines] if beliefs else 0.0
            for slot, node in zip(slots, here, strict=True):
                if not (arc := slot.arcs[node][mines]):
                    break
                nodes |= arc[0] << slot.shift
                ways *= arc[1]
                if beliefs:
                    gain = min(gain * beliefs.gain(slot, node, mines), 1e100)
            else:
                yield nodes, mines, ways * comb(size, mines), gain

    def _completions(self, field: int) -> list[dict[int, int]]:
        """For each step and state that can be finished, the ways to finish, by mines."""
        ahead = [{0: 1}]
        for edges in reversed(self._edges):
            after, before = ahead[-1], dict[int, int]()
            for state, target, mines, ways in edges:
                if target in after:
                    before[state] = before.get(state, 0) + (after[target] * ways << field * mines)
            ahead.append(before)
        return ahead[::-1]

    def _pick(self, packed: int, mines: int) -> int:
        return packed >> self._field * mines & (1 << self._field) - 1 if mines >= 0 else 0

    def tally(self) -> ComponentCount:
        field, total = self._field, self._ahead[0].get(0, 0)
        if not total:
            return ComponentCount(0, [], [], self._work)
        span = range(((total & -total).bit_length() - 1) // field, total.bit_length() // field + 1)
        mined, behind = [], {0: 1}
        for group, edges, ahead in zip(self.groups, self._edges, self._ahead[1:], strict=True):
            reached, through = dict[int, int](), dict[int, int]()
            for state, target, mines, ways in edges:
                if target in ahead and state in behind:
                    shifted = behind[state] << field * mines
                    reached[target] = reached.get(target, 0) + shifted * ways
                    if mines:
                        share = ways * mines // len(group.cells)
                        through[target] = through.get(target, 0) + shifted * share
            packed = sum(count * ahead[target] for target, count in through.items())
            mined.append((group.cells, [self._pick(packed, mines) for mines in span]))
            behind = reached
        layouts = [self._pick(total, mines) for mines in span]
        return ComponentCount(span.start, layouts, mined, self._work)

    def sample(self, mines: int, stream: Stream) -> list[Cell]:
        """One of the layouts with this many mines, in proportion to its weight."""
        state, chosen = 0, list[Cell]()
        for group, edges, ahead in zip(self.groups, self._edges, self._ahead[1:], strict=True):
            left = mines - len(chosen)
            onward = [edge for edge in edges if edge[0] == state and edge[1] in ahead]
            weights = [ways * self._pick(ahead[to], left - k) for _, to, k, ways in onward]
            _, state, placed, _ = onward[stream.weighted(weights)]
            chosen += stream.sample(group.cells, placed)
        return chosen
