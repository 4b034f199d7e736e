"""The counter that defines every answer: components combined by mine count, in whole numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.constraint import Condition
from proofsweeper.reasoning.count.course import lay_course
from proofsweeper.reasoning.count.plan import best_plan, components, plan
from proofsweeper.reasoning.count.sweep import ComponentCount, Sweep
from proofsweeper.reasoning.problem import BUDGET, ODDS, Prices, Problem, Work


@dataclass(frozen=True)
class ExactCount:
    """Weights of layouts, all to one scale: of every layout, and of those that mine each cell."""

    total: int
    mined: dict[Cell, int]
    free_risk: Fraction
    _scale: tuple[int, int, int]

    @classmethod
    def of(cls, problem: Problem, fewest: int, layouts: list[int]) -> "ExactCount | None":
        """From the frontier's layouts by mines, from `fewest` up. `mined` is left to fill in."""
        rest = _free_weights(problem, fewest, len(layouts))
        if not (total := dot(layouts, rest)):
            return None
        if problem.mines is None:
            return cls(total, {}, Fraction(1, 1 + ODDS), (0, 0, 1))
        left = problem.mines - fewest
        in_free = dot(layouts, [weight * (left - more) for more, weight in enumerate(rest)])
        some = next(more for more, weight in enumerate(rest) if weight)
        scale = problem.free, left - some, rest[some]
        return cls(total, {}, Fraction(in_free, total * max(1, problem.free)), scale)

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
        )


def count(problem: Problem, budget: int = BUDGET, widest: int | None = None) -> ExactCount | None:
    """Count the layouts, or return None if there is none. `widest` bounds one step's states."""
    work = Work(budget, widest)
    tallies = _tallies(problem, work)
    if tallies is None or not (combined := combine(problem, tallies, work)):
        return None
    whole, outsides = combined
    mined: dict[Cell, int] = {}
    for tally, outside in zip(reversed(tallies), reversed(outsides), strict=True):
        for cells, by_mines in tally.mined:
            mined.update(dict.fromkeys(cells, dot(by_mines, outside)))
    return replace(whole, mined=mined)


def combine(
    problem: Problem, tallies: list[ComponentCount], work: Work
) -> tuple[ExactCount, list[list[int]]] | None:
    """The whole, and for each component the weight of all outside it, by its own mines."""
    behind = _running_products(tallies, work)
    fewest = sum(tally.fewest for tally in tallies)
    if not (whole := ExactCount.of(problem, fewest, behind[-1])):
        return None
    rest, outsides = _free_weights(problem, fewest, len(behind[-1])), []
    for tally, before in zip(reversed(tallies), reversed(behind[:-1]), strict=True):
        outsides.append([dot(before, rest[own:]) for own in range(len(tally.layouts))])
        rest = _absorb(rest, tally.layouts)
    return whole, outsides[::-1]


def fitting_totals(problem: Problem, budget: int = BUDGET) -> list[int]:
    """Every number of mines for which the constraints have a layout."""
    tallies = _tallies(problem, Work(budget))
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
    sweeps = [Sweep(lay_course(part, plan(part)), work) for part in parts(problem)]
    tallies = [sweep.tally() for sweep in sweeps]
    if fails_outright(problem) or not all(tally.layouts for tally in tallies):
        return None
    behind = _running_products(tallies, work)
    rest = _free_weights(problem, sum(tally.fewest for tally in tallies), len(behind[-1]))
    if not dot(behind[-1], rest):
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


def parts(problem: Problem) -> list[tuple[Condition, ...]]:
    return components([constraint for constraint in problem.constraints if constraint.cells])


def fails_outright(problem: Problem) -> bool:
    return any(not (c.cells or c.allowed & 1) for c in problem.constraints)


def _tallies(problem: Problem, work: Work) -> list[ComponentCount] | None:
    if fails_outright(problem):
        return None
    tallies = []
    for component in parts(problem):
        tally = _tally(component, work.budget, work.widest)
        work.spend(tally.work)
        if not tally.layouts:
            return None
        tallies.append(tally)
    return tallies


@lru_cache(maxsize=128)
def _tally(component: tuple[Condition, ...], budget: int, widest: int | None) -> ComponentCount:
    """Cached, since a move leaves most components as they were."""
    return Sweep(lay_course(component, best_plan(component)), Work(budget, widest)).tally()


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
    return [dot(layouts, rest[more : more + span]) for more in range(len(rest) - span + 1)]


def dot(left: Sequence[int], right: Sequence[int]) -> int:
    total: int = sum(map(mul, left, right))
    return total
