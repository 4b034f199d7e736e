"""Getting constraints ready for a sweep: components, groups of like cells, and their order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log2
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition

NARROW = 9
"""An order that never has more constraints half-filled than this is not worth improving."""
STARTS = 6


class Group(NamedTuple):
    """Cells that are alike to every constraint, so that only their number of mines matters."""

    cells: tuple[Cell, ...]
    terms: tuple[tuple[int, int], ...]
    """The index of each constraint that they are in, with their coefficient in it."""


class _Order(NamedTuple):
    cost: int
    widest: int
    numbers: list[int]


def by_cell(constraints: Iterable[Condition]) -> dict[Cell, list[int]]:
    """The indexes of the constraints that each cell is in."""
    touching = defaultdict(list)
    for index, constraint in enumerate(constraints):
        for cell in constraint.cells:
            touching[cell].append(index)
    return touching


def reach(
    constraints: Sequence[Condition], touching: dict[Cell, list[int]], first: Iterable[int]
) -> Iterable[int]:
    """The constraints that shared cells link to the `first` ones, nearest first."""
    queue = list(first)
    seen = set(queue)
    for index in queue:
        yield index
        for cell in constraints[index].cells:
            for other in touching[cell]:
                if other not in seen:
                    seen.add(other)
                    queue.append(other)


def components(constraints: Sequence[Condition]) -> list[tuple[Condition, ...]]:
    """Split the constraints into sets that share no cell."""
    touching, placed = by_cell(constraints), set[int]()
    found = []
    for index in range(len(constraints)):
        if index not in placed:
            members = sorted(reach(constraints, touching, [index]))
            placed.update(members)
            found.append(tuple(constraints[member] for member in members))
    return found


def plan(component: Sequence[Condition]) -> list[Group]:
    """One component's groups, in an order that keeps few constraints half-filled.

    The layout that a seed draws depends on this order, so it may not change.
    """
    groups, orders = _greedy_orders(component)
    return [groups[number] for number in min(orders).numbers]


def best_plan(component: Sequence[Condition]) -> list[Group]:
    """That order, unless it is wide. Line by line wins where constraints cover the board."""
    groups, orders = _greedy_orders(component)
    if min(orders).widest <= NARROW:
        return [groups[number] for number in min(orders).numbers]
    tried = [[groups[number] for number in order.numbers] for order in orders]
    tried.append(sorted(groups, key=lambda group: group.cells[0]))
    tried.append(sorted(groups, key=lambda group: group.cells[0][::-1]))
    return min(tried, key=lambda order: _most_states(component, order))


def _most_states(component: Sequence[Condition], order: list[Group]) -> int:
    """A bound for all the steps together.

    A state says no more than the sums of the half-filled constraints do, and no more than the
    filled groups that they touch.
    """
    last = {index: step for step, group in enumerate(order) for index, _ in group.terms}
    filled, freed = [0] * len(component), [0.0] * len(order)
    states, by_sums, by_groups = 0, 0.0, 0.0
    for step, group in enumerate(order):
        size = len(group.cells)
        freed[max(last[index] for index, _ in group.terms)] += log2(size + 1)
        by_groups += log2(size + 1) - freed[step]
        for index, _ in group.terms:
            cells, before = len(component[index].cells), filled[index]
            filled[index] = now = before + size
            by_sums += log2((min(now, cells - now) + 1) / (min(before, cells - before) + 1))
        states += round(2 ** min(by_sums, by_groups, 1000))
    return states


def _greedy_orders(component: Sequence[Condition]) -> tuple[list[Group], list[_Order]]:
    terms = defaultdict(list)
    for index, constraint in enumerate(component):
        for cell, coefficient in constraint.terms:
            terms[cell].append((index, coefficient))
    alike = defaultdict(list)
    for cell, signature in terms.items():
        alike[tuple(signature)].append(cell)
    groups = [Group(tuple(cells), signature) for signature, cells in alike.items()]
    if any(isinstance(each, Connected) for each in component):
        return _across(groups), [_Order(0, 0, list(range(len(groups))))]
    if len(groups) < 3:
        return groups, [_Order(0, 0, list(range(len(groups))))]

    members: list[list[int]] = [[] for _ in component]
    for number, group in enumerate(groups):
        for index, _ in group.terms:
            members[index].append(number)
    # The end of one order is a far edge of the component, and so a good start for another.
    orders = [_greedy(groups, members, 0)]
    if orders[0].widest > 3:
        orders.append(_greedy(groups, members, orders[0].numbers[-1]))
    if min(orders).widest > NARROW:
        starts = (len(groups) * part // STARTS for part in range(1, STARTS))
        orders += [_greedy(groups, members, start) for start in starts]
    return groups, orders


def _across(groups: list[Group]) -> list[Group]:
    """By rows or by columns, whichever are the shorter, so that few links cross the boundary."""
    rows, columns = map(set, zip(*(cell for group in groups for cell in group.cells), strict=True))
    way = 1 if len(columns) <= len(rows) else -1
    return sorted(groups, key=lambda group: group.cells[0][::way])


def _greedy(groups: list[Group], members: list[list[int]], start: int) -> _Order:
    """Always take the group that does most to finish constraints and least to begin them."""
    left = [len(numbers) for numbers in members]

    def pull(index: int) -> int:
        """A begun constraint draws the sweep the harder, the fewer groups it has left."""
        if left[index] < len(members[index]):
            return 720 // left[index]
        return -360 if left[index] > 1 else 0

    scores = [sum(pull(index) for index, _ in group.terms) for group in groups]
    waiting, taken = {start: None}, dict[int, None]()
    cost = width = widest = 0
    while waiting:
        number = max(waiting, key=scores.__getitem__)
        del waiting[number]
        taken[number] = None
        for index, _ in groups[number].terms:
            before = pull(index)
            width += (left[index] == len(members[index])) - (left[index] == 1)
            left[index] -= 1
            for other in members[index]:
                if other not in taken:
                    scores[other] += pull(index) - before
                    waiting.setdefault(other)
        cost += 1 << width
        widest = max(widest, width)
    return _Order(cost, widest, list(taken))
