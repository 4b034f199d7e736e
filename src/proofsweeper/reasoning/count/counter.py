"""The counter that defines every answer: components combined by mine count, in whole numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.constraint import Constraint
from proofsweeper.reasoning.count.plan import components
from proofsweeper.reasoning.count.sweep import Beam, ComponentCount, Sweep
from proofsweeper.reasoning.problem import BUDGET, ODDS, Prices, Problem, Work


@dataclass(frozen=True)
class ExactCount:
    """Weights of layouts, all to one scale: of every layout, and of those that mine each cell."""

    total: int
    mined: dict[Cell, int]
    free_risk: Fraction
    complete: bool
    _scale: tuple[int, int, int]

    @property
    def layouts(self) -> int:
        """The true number of layouts. Under weighted constraints it is their total weight."""
        free, mines, stands_for = self._scale
        return self.total * comb(free, mines) // stands_for

    def risk(self, cell: Cell) -> Fraction:
        return Fraction(self.mined[cell], self.total) if cell in self.mined else self.free_risk

    def prices(self) -> Prices:
        return Prices(
            {cell: mined / self.total for cell, mined in self.mined.items()},
            {cell: mined > 0 for cell, mined in self.mined.items() if mined in (0, self.total)},
            float(self.free_risk),
            bool(self.free_risk) if self.free_risk in (0, 1) else None,
            self.complete,
        )


def count(problem: Problem, budget: int = BUDGET, beam: int = 0) -> ExactCount | None:
    """Count the layouts, or return None if there is none. `beam` bounds a component's states."""
    work = Work(budget)
    tallies = _tallies(problem, work, Beam(beam, problem.density) if beam else None)
    if tallies is None:
        return None
    behind = _running_products(tallies, work)
    fewest = sum(tally.fewest for tally in tallies)
    rest = _free_weights(problem, fewest, len(behind[-1]))
    total = _dot(behind[-1], rest)
    if not total:
        return None

    free_risk, scale = Fraction(1, 1 + ODDS), (0, 0, 1)
    if problem.mines is not None:
        left = problem.mines - fewest
        in_free = _dot(behind[-1], [weight * (left - more) for more, weight in enumerate(rest)])
        free_risk = Fraction(in_free, total * max(1, problem.free))
        some = next(more for more, weight in enumerate(rest) if weight)
        scale = (problem.free, left - some, rest[some])

    mined: dict[Cell, int] = {}
    for tally, before in zip(reversed(tallies), reversed(behind[:-1]), strict=True):
        outside = [_dot(before, rest[own:]) for own in range(len(tally.layouts))]
        for cells, by_mines in tally.mined:
            mined.update(dict.fromkeys(cells, _dot(by_mines, outside)))
        rest = _absorb(rest, tally.layouts)
    return ExactCount(total, mined, free_risk, all(tally.complete for tally in tallies), scale)


def fitting_totals(problem: Problem, budget: int = BUDGET) -> list[int]:
    """Every number of mines for which the constraints have a layout."""
    tallies = _tallies(problem, Work(budget), None)
    if tallies is None:
        return []
    totals = (2 << problem.free) - 1
    for tally in tallies:
        before, totals = totals, 0
        for mines, layouts in enumerate(tally.layouts, tally.fewest):
            totals |= before << mines if layouts else 0
    return [mines for mines, bit in enumerate(reversed(bin(totals))) if bit == "1"]


def sample(
    problem: Problem, free: Sequence[Cell], stream: Stream, budget: int = BUDGET
) -> list[Cell] | None:
    """A layout drawn exactly in proportion to its weight, or None if there is none."""
    if problem.mines is None:
        raise ValueError("a sample needs the mine total")
    work = Work(budget)
    sweeps = [Sweep(component, work, None) for component in components(_with_cells(problem))]
    tallies = [sweep.tally() for sweep in sweeps]
    if _fails_outright(problem) or not all(tally.layouts for tally in tallies):
        return None
    behind = _running_products(tallies, work)
    rest = _free_weights(problem, sum(tally.fewest for tally in tallies), len(behind[-1]))
    if not _dot(behind[-1], rest):
        return None

    extra = stream.weighted(list(map(mul, behind[-1], rest)))
    mines: list[Cell] = []
    for sweep, tally, before in reversed(list(zip(sweeps, tallies, behind, strict=False))):
        own = stream.weighted(
            [
                layouts * before[extra - more] if 0 <= extra - more < len(before) else 0
                for more, layouts in enumerate(tally.layouts)
            ]
        )
        mines += sweep.sample(tally.fewest + own, stream)
        extra -= own
    return mines + stream.sample(free, problem.mines - len(mines))


def _with_cells(problem: Problem) -> list[Constraint]:
    return [constraint for constraint in problem.constraints if constraint.cells]


def _fails_outright(problem: Problem) -> bool:
    return any(not (c.cells or c.allowed & 1) for c in problem.constraints)


def _tallies(problem: Problem, work: Work, beam: Beam | None) -> list[ComponentCount] | None:
    if _fails_outright(problem):
        return None
    tallies = []
    for component in components(_with_cells(problem)):
        tally = _tally(component, work.budget, beam)
        work.spend(tally.work)
        if not tally.layouts:
            return None
        tallies.append(tally)
    return tallies


@lru_cache(maxsize=128)
def _tally(component: tuple[Constraint, ...], budget: int, beam: Beam | None) -> ComponentCount:
    """Cached, since a move leaves most components as they were."""
    return Sweep(component, Work(budget), beam).tally()


def _running_products(tallies: list[ComponentCount], work: Work) -> list[list[int]]:
    """At index `i`, the layouts of the first `i` components, by mines above their fewest."""
    products = [[1]]
    for tally in tallies:
        before = products[-1]
        # The numbers grow with the list, so on a huge board each product costs more.
        work.spend(len(before) * len(tally.layouts) * (1 + len(before) // 64) // 16)
        product = [0] * (len(before) + len(tally.layouts) - 1)
        for more, layouts in enumerate(tally.layouts):
            for mines, earlier in enumerate(before, more):
                product[mines] += earlier * layouts
        products.append(product)
    return products


def _free_weights(problem: Problem, fewest: int, span: int) -> list[int]:
    """At index `i`, the ways to fill the free cells if the rest hold `fewest + i` mines.

    These are binomials with their common factor left out, which on a big board is nearly all of it.
    """
    if problem.mines is None:
        return [ODDS ** (span - more) for more in range(span)]
    most = problem.mines - fewest
    fits = range(max(0, most - span + 1), min(problem.free, most) + 1)
    rising = accumulate((problem.free - left for left in fits[:-1]), mul, initial=1)
    falling = reversed(list(accumulate(reversed(fits[1:]), mul, initial=1)))
    ways = dict(zip(fits, map(mul, rising, falling), strict=False))
    return [ways.get(most - more, 0) for more in range(span)]


def _absorb(rest: list[int], layouts: list[int]) -> list[int]:
    """`rest`, once it also covers a component with these layouts."""
    span = len(layouts)
    return [_dot(layouts, rest[more : more + span]) for more in range(len(rest) - span + 1)]


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    total: int = sum(map(mul, left, right))
    return total
