"""Counting one component by dynamic programming, in whole numbers.

The sweep fills one group at a time. Its state is the node of each half-filled constraint, packed
into one integer, and partial layouts with equal states merge. Counts by number of mines are packed
into one integer too, a field for each number, so that one operation handles them all.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import comb
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.constraint import Constraint
from proofsweeper.reasoning.count.automaton import Arc, binomial, compile_constraint
from proofsweeper.reasoning.count.plan import Group, plan
from proofsweeper.reasoning.problem import Work

Edge = tuple[int, int, int, int]
"""From a state, to a state, with this many mines in the group, in this many weighted ways."""


class Beam(NamedTuple):
    """Keep only the likeliest states, so as to visit about `states` of them in all."""

    states: int
    density: float


class ComponentCount(NamedTuple):
    """A component's layouts by number of mines, from `fewest` up."""

    fewest: int
    layouts: list[int]
    mined: list[tuple[tuple[Cell, ...], list[int]]]
    """For each group, those of the layouts that mine any one given cell of it."""
    complete: bool
    work: int


class _Slot(NamedTuple):
    """One constraint at one step: where its node lies in the state, and where that leads."""

    shift: int
    arcs: list[list[Arc]]
    expected_weights: list[list[float]]
    """Before the step and after it. Empty without a beam."""


class Sweep:
    def __init__(self, component: Sequence[Constraint], work: Work, beam: Beam | None) -> None:
        self.groups = plan(component)
        self.complete = True
        self._bits, steps = _assign_slots(component, self.groups, beam)
        spent = work.spent
        self._edges = list(self._explore(steps, work, beam))
        self._work = work.spent - spent

        total = self._completions(0)[0].get(0, 0)
        self._field = total.bit_length() + 1
        self._ahead = self._completions(self._field)

    def _explore(
        self, steps: list[list[_Slot]], work: Work, beam: Beam | None
    ) -> Iterator[list[Edge]]:
        """The edges of each step, from the states that the step before has reached."""
        states = {0: 1.0}
        allowance = beam.states if beam else 0
        for step, (group, slots) in enumerate(zip(self.groups, steps, strict=True)):
            mask = sum((1 << self._bits) - 1 << slot.shift for slot in slots)
            choices: dict[int, list[tuple[int, int, int, float]]] = {}
            edges, following = [], dict[int, float]()
            work.spend(len(states) * (1 + len(group.cells) // 16))
            for state, promise in states.items():
                if (key := state & mask) not in choices:
                    choices[key] = list(self._choices(key, len(group.cells), slots, beam))
                for nodes, mines, ways, gain in choices[key]:
                    target = state ^ key | nodes
                    edges.append((state, target, mines, ways))
                    following[target] = following.get(target, 0.0) + promise * gain
            yield edges
            states = following
            if beam and states:
                width = max(16, allowance // (len(steps) - step))
                self.complete &= len(states) <= width
                kept = nlargest(width, states, key=states.__getitem__)
                states = {state: states[state] / (states[kept[0]] or 1.0) for state in kept}
                allowance -= len(states)

    def _choices(
        self, key: int, size: int, slots: list[_Slot], beam: Beam | None
    ) -> Iterator[tuple[int, int, int, float]]:
        """Each number of mines that a group may take: new nodes, mines, ways, gain in promise."""
        here = [key >> slot.shift & (1 << self._bits) - 1 for slot in slots]
        for mines in range(size + 1):
            nodes, ways = 0, 1
            gain = binomial(size, mines, beam.density) if beam else 0.0
            for slot, node in zip(slots, here, strict=True):
                if not (arc := slot.arcs[node][mines]):
                    break
                nodes |= arc[0] << slot.shift
                ways *= arc[1]
                if beam:
                    gain *= (
                        slot.expected_weights[1][arc[0]]
                        / slot.expected_weights[0][node]
                        * min(arc[1], 1 << 64)
                    )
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
            return ComponentCount(0, [], [], self.complete, self._work)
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
        return ComponentCount(span.start, layouts, mined, self.complete, self._work)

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


def _assign_slots(
    component: Sequence[Constraint], groups: list[Group], beam: Beam | None
) -> tuple[int, list[list[_Slot]]]:
    """The bits that a node takes, and each step's slots. A finished constraint frees its slot."""
    visits: list[list[tuple[int, int]]] = [[] for _ in component]
    for group in groups:
        for index, coefficient in group.terms:
            visits[index].append((len(group.cells), coefficient))
    automata = [
        compile_constraint(constraint.allowed, constraint.weights, tuple(order))
        for constraint, order in zip(component, visits, strict=True)
    ]
    expected_weights = [
        automaton.expected_weights(beam.density) if beam else [] for automaton in automata
    ]
    bits = max(len(layer) for automaton in automata for layer in automaton.layers).bit_length()

    steps, depth = [], [0] * len(component)
    held, spare = dict[int, int](), list[int]()
    for group in groups:
        slots = []
        for index, _ in group.terms:
            if index not in held:
                held[index] = spare.pop() if spare else len(held)
            at = depth[index]
            slots.append(
                _Slot(
                    held[index] * bits,
                    automata[index].layers[at],
                    expected_weights[index][at : at + 2],
                )
            )
            depth[index] += 1
        spare += [held.pop(i) for i, _ in group.terms if depth[i] == len(visits[i])]
        steps.append(slots)
    return bits, steps
