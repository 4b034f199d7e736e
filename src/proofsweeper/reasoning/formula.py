"""A problem in the terms of the search, which knows numbered cells and nothing of boards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.reasoning.problem import Problem

FAILS, HOLDS = 0, 1
"""The two ends of a diagram. Its other nodes are numbered from 2."""


class Formula(NamedTuple):
    """Each kind of condition that the search knows has a list here."""

    cells: int
    total: tuple[int, int]
    """The fewest and the most mines that they may hold in all."""
    counts: list[tuple[list[int], Sequence[int]]]
    """Some cells, and the numbers of mines that they may hold."""
    diagrams: list[tuple[list[int], Sequence[int]]]
    """Some cells, and the `diagram` of the patterns that they may make."""
    groups: list[tuple[list[int], Sequence[int]]]
    """Nodes whose members must be one group. For each node, the literal that makes it a member;
    and then the nodes that are linked, two by two."""
    forests: list[tuple[list[int], Sequence[int]]]
    """The same, for nodes whose members must make no ring."""


class Searched(NamedTuple):
    layout: Sequence[bool] | None
    """One that fits, if one was found."""
    forced: Sequence[int]
    """The cells that every layout has as that one does."""
    complete: bool
    """False if work ran out. Then a layout may exist, or more cells may be forced."""


def formula_of(problem: Problem) -> tuple[list[Cell], Formula]:
    """The cells in the order of their numbers. One number more stands for any free cell."""
    cells = sorted(problem.frontier)
    number = {cell: index for index, cell in enumerate(cells)}.__getitem__
    size, mines = len(cells) + bool(problem.free), problem.mines
    total = (0, size) if mines is None else (mines - max(0, problem.free - 1), mines)
    formula = Formula(size, total, [], [], [], [])
    for each in problem.constraints:
        numbers = list(map(number, each.cells))
        if isinstance(each, Connected):
            anchors = [2 * size + 1] * (len(each.graph) - len(numbers))
            group = [2 * cell + each.mine for cell in numbers] + anchors, _pairs(each)
            formula.groups.append(group)
            formula.forests.extend(() if each.rings else [group])
        elif each.coefficients:
            formula.diagrams.append((numbers, diagram(each.allowed, each.coefficients)))
        else:
            formula.counts.append((numbers, _counts(each.allowed, len(numbers))))
    return cells, formula


@lru_cache(maxsize=8)
def _pairs(group: Connected) -> list[int]:
    links = enumerate(group.graph)
    return [end for one, others in links for other in others if one < other for end in (one, other)]


@lru_cache(maxsize=1024)
def _counts(allowed: int, size: int) -> tuple[int, ...]:
    return tuple(count for count in range(size + 1) if allowed >> count & 1)


@lru_cache(maxsize=4096)
def diagram(allowed: int, coefficients: tuple[int, ...]) -> tuple[int, ...]:
    """A weighted sum as a graph of decisions: its nodes, three numbers each, and then its root.

    A node is a cell's place in the sum, where to go if that is safe, and where if it is a mine.
    """
    # The heaviest cell goes first, which halves a table of patterns at each step.
    order = sorted(range(len(coefficients)), key=coefficients.__getitem__)
    reachable = [1]
    for place in order:
        reachable.append(reachable[-1] | reachable[-1] << coefficients[place])
    layers = [[allowed & reachable[-1]]]
    for depth in reversed(range(1, len(order))):
        moves = (0, coefficients[order[depth]])
        below = (wanted >> move & reachable[depth] for wanted in layers[-1] for move in moves)
        layers.append(list(dict.fromkeys(below)))

    nodes: list[int] = []
    named = {0: FAILS, 1: HOLDS}
    for place, sums, layer in zip(order, reachable, reversed(layers), strict=False):
        lower, named = named, {}
        for wanted in layer:
            safe, mine = lower[wanted & sums], lower[wanted >> coefficients[place] & sums]
            named[wanted] = safe if safe == mine else 2 + len(nodes) // 3
            if safe != mine:
                nodes += place, safe, mine
    return (*nodes, named[layers[0][0]])
