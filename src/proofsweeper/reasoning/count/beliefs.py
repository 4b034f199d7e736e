"""A rough idea of where the mines are, by belief propagation.

It only steers a sampler: a poor one widens an estimate's margin, and does not move its mean.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import mul, truediv

from proofsweeper.reasoning.count.automaton import Arc
from proofsweeper.reasoning.count.course import Course, Slot
from proofsweeper.reasoning.count.joining import Joining
from proofsweeper.reasoning.problem import ODDS, Problem

ROUNDS = 10
DOUBT = 0.05
"""Loops make beliefs too sure, so this much of the prior is mixed into them."""
LEAST = 1e-30

Chances = list[float]


@dataclass
class _Link:
    """Between a constraint and one of its groups."""

    step: int
    arcs: dict[tuple[int, int], tuple[int, float]]
    """By node and mines: the next node, and a factor of at most 1."""
    nodes: int
    told: Chances
    """To the group, by mines."""
    heard: Chances = field(default_factory=list)
    """From the group, by mines: what all else says of it."""
    after: Chances = field(default_factory=list)
    """By the next node: how likely the constraint is to hold from there."""
    before: Chances = field(default_factory=list)


class Beliefs:
    """The groups and constraints of one course, passing messages."""

    def __init__(self, course: Course) -> None:
        self._sizes = [len(group.cells) for group in course.groups]
        self._links: dict[int, list[_Link]] = defaultdict(list)
        for step, slots in enumerate(course.slots):
            for slot in slots:
                if not isinstance(slot.arcs, Joining):
                    told = [1.0] * (self._sizes[step] + 1)
                    link = _Link(step, _arcs(slot.arcs), len(slot.arcs), told)
                    self._links[slot.constraint].append(link)
        self.priors: list[Chances] = []
        """By step and mines, before any constraint is heard."""
        self._held: list[Chances] = []

    def gain(self, slot: Slot, node: int, mines: int) -> float:
        """How much likelier a constraint becomes to hold. Of a joining they know nothing."""
        if slot.constraint not in self._links:
            return 1
        link = self._links[slot.constraint][slot.depth]
        target, factor = link.arcs[node, mines]
        return factor * link.after[target] / link.before[node]

    def expected_mines(self) -> list[float]:
        """In each group."""
        return [sum(map(mul, held, range(len(held)))) for held in self._held]

    def pass_messages(self, odds: float) -> None:
        self.priors = [_binomial(size, odds) for size in self._sizes]
        self._held = held = self.priors.copy()
        for links in self._links.values():
            for link in links:
                held[link.step] = _normalised(map(mul, held[link.step], link.told))
        for links in self._links.values():
            self._look_ahead(links)
            self._answer(links)

    def _blurred(self, link: _Link) -> Chances:
        return [a + DOUBT * b for a, b in zip(link.heard, self.priors[link.step], strict=True)]

    def _look_ahead(self, links: list[_Link]) -> None:
        after = [1.0]
        for link in reversed(links):
            link.heard = _normalised(map(truediv, self._held[link.step], link.told))
            chances, before = self._blurred(link), [0.0] * link.nodes
            for (node, mines), (target, factor) in link.arcs.items():
                before[node] += chances[mines] * factor * after[target]
            link.after, link.before = after, _normalised(before)
            after = link.before

    def _answer(self, links: list[_Link]) -> None:
        behind = [1.0]
        for link in links:
            chances = self._blurred(link)
            fresh, reached = [0.0] * len(chances), [0.0] * len(link.after)
            for (node, mines), (target, factor) in link.arcs.items():
                fresh[mines] += behind[node] * factor * link.after[target]
                reached[target] += behind[node] * chances[mines]
            # Half of the old message stays, or loops would set the beliefs swinging.
            link.told = [(a + b) / 2 for a, b in zip(link.told, _normalised(fresh), strict=True)]
            self._held[link.step] = _normalised(map(mul, link.heard, link.told))
            behind = _normalised(reached)


def believe(problem: Problem, courses: Sequence[Course]) -> tuple[list[Beliefs], float]:
    """Beliefs for each course, and a free cell's risk."""
    cells = len(problem.frontier) + problem.free

    def odds_of(mines: float) -> float:
        mines = min(max(mines, 0), cells)
        return (mines + 0.5) / (cells - mines + 0.5)

    beliefs = list(map(Beliefs, courses))
    odds = 1 / ODDS if problem.mines is None else odds_of(problem.mines)
    for _ in range(ROUNDS):
        expected = problem.free * odds / (1 + odds)
        for each in beliefs:
            each.pass_messages(odds)
            expected += sum(each.expected_mines())
        if problem.mines is not None:
            # The odds move until the mines to expect are those that there are.
            odds *= odds_of(problem.mines) / odds_of(expected)
    return beliefs, odds / (1 + odds)


def _arcs(layer: list[list[Arc]]) -> dict[tuple[int, int], tuple[int, float]]:
    arcs = {(node, k): a for node, row in enumerate(layer) for k, a in enumerate(row) if a}
    top = max((factor for _, factor in arcs.values()), default=1) or 1
    return {key: (target, factor / top) for key, (target, factor) in arcs.items()}


def _normalised(weights: Iterable[float]) -> Chances:
    held = list(weights)
    total = sum(held) or 1.0
    return [weight / total + LEAST for weight in held]


def _binomial(size: int, odds: float) -> Chances:
    """The chance of each number of mines in `size` cells, each of which has these odds of one."""
    chances, mode = [1.0] * (size + 1), min(size, int((size + 1) * odds / (1 + odds)))
    for k in range(mode, size):
        chances[k + 1] = chances[k] * (size - k) / (k + 1) * odds
    for k in range(mode, 0, -1):
        chances[k - 1] = chances[k] * k / (size - k + 1) / odds
    return _normalised(chances)
