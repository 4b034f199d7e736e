"""One component as a sweep runs through it: its groups in order, and what each does to the state.

A state is the node of each half-filled constraint, packed into one integer.
"""

from collections.abc import Sequence
from typing import NamedTuple

from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition
from proofsweeper.reasoning.count.automaton import Arc, compile_constraint
from proofsweeper.reasoning.count.joining import NODE_BITS, Joining, joinings
from proofsweeper.reasoning.count.plan import Group


class Slot(NamedTuple):
    """One constraint at one step: where its node lies in the state, and where that leads."""

    constraint: int
    depth: int
    """How many of its groups came before."""
    shift: int
    arcs: list[list[Arc]] | Joining


class Course(NamedTuple):
    groups: list[Group]
    slots: list[list[Slot]]
    """For each group."""
    mask: int
    """The bits of one node."""


def lay_course(component: Sequence[Condition], groups: list[Group]) -> Course:
    """A finished constraint frees its slot for another."""
    visits: list[list[tuple[int, int]]] = [[] for _ in component]
    for group in groups:
        for index, coefficient in group.terms:
            visits[index].append((len(group.cells), coefficient))
    automata = [
        joinings(each, [number - 1 for _, number in order])
        if isinstance(each, Connected)
        else compile_constraint(each.allowed, each.weights, tuple(order)).layers
        for each, order in zip(component, visits, strict=True)
    ]
    bits = max(len(layer) for layers in automata for layer in layers).bit_length()
    bits = NODE_BITS if any(isinstance(each, Connected) for each in component) else bits

    steps, depth = [], [0] * len(component)
    held, spare = dict[int, int](), list[int]()
    for group in groups:
        slots = []
        for index, _ in group.terms:
            if index not in held:
                held[index] = spare.pop() if spare else len(held)
            at = depth[index]
            slots.append(Slot(index, at, held[index] * bits, automata[index][at]))
            depth[index] += 1
        spare += [held.pop(i) for i, _ in group.terms if depth[i] == len(visits[i])]
        steps.append(slots)
    return Course(groups, steps, (1 << bits) - 1)
