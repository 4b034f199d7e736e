"""Rules of thumb, and keeping them from passing for reasoning in a set of positions.

To drop every position that a rule gets right would teach a model to do the opposite. So each rule
may be right as often as luck would have it, and a little more.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cache, partial
from itertools import chain, compress, repeat
from math import dist, exp, fsum, prod, sqrt
from operator import truediv
from typing import Any, NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint
from proofsweeper.game.shape import HOLE
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Analysis

ALLOWANCE = 0.07
"""A rule's accuracy may pass that of a random frontier cell by this, and by one position more."""

LEARNING_RATE = 0.1
"""A faster learner is noisier. The tally would then hold back its noise, and not what it learnt."""

_Measures = Iterator[tuple[str, list[Cell], list[float]]]
"""Each measure's name, the cells that it applies to, and its value for each."""
_Sight = tuple[int, str]
"""How far off a cell is, and what it shows."""
_WINDOW = [(r, c, r * r + c * c) for r in range(-2, 3) for c in range(-2, 3) if r or c]


class Learner(NamedTuple):
    """One more rule, which adds up what lies around a cell, and is fitted as positions are kept."""

    weights: Mapping[_Sight, float] = {}
    squares: Mapping[_Sight, float] = {}
    """Of each weight's slopes so far. Rare sights learn faster for it, as in AdaGrad."""

    def worth(self, sights: list[_Sight]) -> float:
        return fsum(map(self.weights.get, sights, repeat(0)))

    def taught(self, sights: Mapping[Cell, list[_Sight]], safe: Set[Cell]) -> "Learner":
        """A step towards a safe cell, were cells drawn by the exponential of their worth."""
        odds = {cell: exp(self.worth(each)) for cell, each in sights.items()}
        of_all, of_safe = fsum(odds.values()), fsum(odds[cell] for cell in odds if cell in safe)
        slopes = defaultdict[_Sight, float](float)
        for cell, each in sights.items() if of_safe else ():
            pull = odds[cell] * ((cell in safe) / of_safe - 1 / of_all)
            for sight in each:
                slopes[sight] += pull
        weights, squares = dict(self.weights), dict(self.squares)
        for sight, slope in slopes.items():
            squares[sight] = squares.get(sight, 1) + slope * slope
            weights[sight] = weights.get(sight, 0) + LEARNING_RATE * slope / sqrt(squares[sight])
        return Learner(weights, squares)


class Tally(NamedTuple):
    """Of the positions of one level so far."""

    over: Mapping[str, float] = {}
    """Each rule's right answers beyond its allowance."""
    learner: Learner = Learner()

    def plus(self, analysis: Analysis) -> "Tally | None":
        """None if this position would take the rules past their allowance.

        They share the one spare position, so that they cannot all stand at their limit.
        """
        sights = cache(partial(_sights, analysis))
        over, spent = {}, 0.0
        for rule, lead in _leads(analysis, lambda cell: self.learner.worth(sights(cell))):
            over[rule] = excess = self.over.get(rule, 0) + lead - ALLOWANCE
            if (spent := spent + max(excess, 0) ** 2) > 1:
                return None
        cells = _unsettled(analysis, _frontier(analysis.view))
        return Tally(over, self.learner.taught({c: sights(c) for c in cells}, analysis.safe))


def _sights(analysis: Analysis, cell: Cell) -> list[_Sight]:
    view, has = analysis.view, analysis.view.rules.grid.has
    places = [((cell.row + down, cell.col + right), far) for down, right, far in _WINDOW]
    shown: Mapping[Any, str] = view.labels
    return [(far, shown.get(place, "#") if has(place) else HOLE) for place, far in places]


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
    yield "neighbours of a frontier cell", frontier, [len(around[cell]) for cell in frontier]
    on_it = set(frontier).intersection
    yield "neighbours on the frontier", frontier, [len(on_it(around[cell])) for cell in frontier]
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
