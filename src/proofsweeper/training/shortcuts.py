"""Rules of thumb, and keeping them from passing for reasoning in a set of positions.

To drop every position that a rule gets right would teach a model to do the opposite. So each rule
may be right as often as luck would have it, and a little more.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import chain, compress, repeat
from math import dist, fsum, prod
from operator import truediv
from typing import Any, NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis

ALLOWANCE = 0.07
"""A rule's accuracy may pass that of a random frontier cell by this, and by one position more."""

RIVALS = 5

_Measures = Iterator[tuple[str, list[Cell], list[float]]]
"""Each measure's name, the cells that it applies to, and its value for each."""
_Sight = tuple[int, str]
"""How far off a cell is, and what it shows."""
_WINDOW = [(r, c, r * r + c * c) for r in range(-2, 3) for c in range(-2, 3) if r or c]


class Tally(NamedTuple):
    """Of the positions of one level so far."""

    over: Mapping[str, float] = {}
    """Each rule's right answers beyond its allowance."""
    weights: Mapping[_Sight, float] = {}
    """Of one more rule, which is learnt from them: it adds up what lies around a cell."""

    def plus(self, analysis: Analysis) -> "Tally | None":
        """None if this position would take the rules past their allowance.

        They share the one spare position, so that they cannot all stand at their limit.
        """
        sights = cache(partial(_sights, analysis))
        over, spent = {}, 0.0
        for rule, lead in _leads(analysis, lambda cell: self._worth(sights(cell))):
            over[rule] = excess = self.over.get(rule, 0) + lead - ALLOWANCE
            if (spent := spent + max(excess, 0) ** 2) > 1:
                return None
        return Tally(over, self._taught(analysis, sights))

    def _worth(self, sights: list[_Sight]) -> float:
        return fsum(map(self.weights.get, sights, repeat(0)))

    def _taught(
        self, analysis: Analysis, sights: Callable[[Cell], list[_Sight]]
    ) -> dict[_Sight, float]:
        """A perceptron's step: towards the safe cells, and away from the best of the others."""
        weights = defaultdict(float, self.weights)
        cells = _unsettled(analysis, _frontier(analysis.view))
        safe = [cell for cell in cells if cell in analysis.safe]
        others = sorted(set(cells) - analysis.safe, key=lambda c: (-self._worth(sights(c)), c))
        for group, sign in ((safe, 1), (others[:RIVALS], -1)) if safe and others else ():
            for sight in chain(*map(sights, group)):
                weights[sight] += sign / len(group)
        return weights


def _sights(analysis: Analysis, cell: Cell) -> list[_Sight]:
    view, has = analysis.view, analysis.view.rules.grid.has
    places = [((cell.row + down, cell.col + right), far) for down, right, far in _WINDOW]
    shown: Mapping[Any, str] = view.labels
    return [(far, shown.get(place, "#")) for place, far in places if has(place)]


def _frontier(view: View) -> list[Cell]:
    is_apart, seen_from = view.labels.keys().isdisjoint, view.rules.grid.seen_from
    return [cell for cell in view.closed if not is_apart(seen_from[cell])]


def _unsettled(analysis: Analysis, cells: list[Cell]) -> list[Cell]:
    mines = analysis.by_single_numbers[1]
    return [cell for cell in cells if cell not in mines]


def _leads(analysis: Analysis, learnt: Callable[[Cell], float]) -> Iterator[tuple[str, float]]:
    """By how much each rule beats a random frontier cell.

    A rule opens a cell with the least or the most of some measure, and draws lots at a tie. It
    passes over the mines that single clues show, which can only help it.
    """
    view, safe = analysis.view, analysis.safe
    frontier = _frontier(view)
    chance = len(safe.intersection(frontier or view.closed)) / len(frontier or view.closed)
    of_the_board = _of_the_board(analysis, _unsettled(analysis, frontier), learnt)
    for name, cells, values in chain(_of_clues(analysis), of_the_board):
        right = list(compress(values, map(safe.__contains__, cells)))
        for end in (min, max):
            extreme = end(values, default=0)
            share = right.count(extreme) / values.count(extreme) if values else chance
            yield f"{end.__name__} {name}", share - chance


def _of_clues(analysis: Analysis) -> _Measures:
    """Of what is left of each clue, once single clues have settled what they can."""
    densities = defaultdict[Cell, list[float]](list)
    for rest in analysis.knowledge.evidence.closure.open_ends.values():
        if isinstance(rest, Constraint):
            density = _density(rest.allowed, sum(rest.coefficients) or len(rest.cells))
            for cell in rest.cells:
                densities[cell].append(density)
    cells, lists = list(densities), list(densities.values())
    yield from _summaries("density", cells, lists)
    yield "clues", cells, list(map(len, lists))
    yield "odds", cells, [prod([d / (1.001 - d) for d in sorted(each)]) for each in lists]


def _of_the_board(
    analysis: Analysis, frontier: list[Cell], learnt: Callable[[Cell], float]
) -> _Measures:
    view = analysis.view
    around, opened = view.rules.grid.neighbors, view.labels.keys()
    seers = [opened & view.rules.grid.seen_from[cell] for cell in frontier]
    numbers = {seer: _number(view, seer) for seer in set().union(*seers)}
    closed_around = {c: len(around[c]) - len(opened & around[c]) for c in (*frontier, *numbers)}
    ratios = {seer: number / closed_around[seer] for seer, number in numbers.items()}
    for name, values in (("ratio", ratios), ("number", numbers)):
        yield from _summaries(name, frontier, [[values[seer] for seer in each] for each in seers])
    yield "open neighbours", frontier, list(map(len, seers))
    ones, mines = {seer for seer in numbers if numbers[seer] == 1}, analysis.by_single_numbers[1]
    yield "ones beside it", frontier, [len(each & ones) for each in seers]
    yield "mines beside it", frontier, [sum(map(mines.__contains__, around[c])) for c in frontier]
    yield "closed neighbours", frontier, [closed_around[cell] for cell in frontier]
    yield "neighbours on the frontier", frontier, [len(around[cell]) for cell in frontier]
    closed = _unsettled(analysis, view.closed)
    yield "neighbours", closed, [len(around[cell]) for cell in closed]
    yield "being on the frontier", closed, list(map(set(frontier).__contains__, closed))
    last = view.history[-1].move.cell
    yield "distance from the last click", frontier, [dist(cell, last) for cell in frontier]
    yield "learnt worth", frontier, list(map(learnt, frontier))


def _summaries(name: str, cells: list[Cell], lists: list[list[float]]) -> _Measures:
    totals = list(map(fsum, lists))
    yield f"mean {name}", cells, list(map(truediv, totals, map(len, lists)))
    yield f"least {name}", cells, list(map(min, lists))
    yield f"greatest {name}", cells, list(map(max, lists))
    yield f"total {name}", cells, totals


def _number(view: View, cell: Cell) -> float:
    """A symbol counts as its place among the clue's labels."""
    if (label := view.labels[cell]).removeprefix("-").isdecimal():
        return int(label)
    return view.rules.labels.index(label) if label in view.rules.labels else 0


def _density(allowed: int, whole: int) -> float:
    """Halfway between the least and the most that a clue allows, as a share of the whole."""
    return ((allowed & -allowed).bit_length() + allowed.bit_length() - 2) / 2 / (whole or 1)
