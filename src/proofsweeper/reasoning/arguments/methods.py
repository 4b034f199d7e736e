"""The ways to explain what the prover has found, from the plainest to the most laborious."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.claims import Claim
from proofsweeper.reasoning.arguments.counting import by_counting
from proofsweeper.reasoning.arguments.desk import Desk
from proofsweeper.reasoning.arguments.supposing import Means, by_supposing
from proofsweeper.reasoning.count.plan import by_cell, reach
from proofsweeper.reasoning.problem import Problem, Work
from proofsweeper.reasoning.prove.cores import denial, shrink
from proofsweeper.reasoning.prove.forced import refutes
from proofsweeper.reasoning.prove.prover import Deduction

COUNTING_STEPS = 6
COUNTING_EFFORT = 4_000
DETOUR = 2
"""Counting goes this much deeper than its first find, as other cells may have a direct way."""
MOST_SUPPOSED = {Means.SINGLE_CLUES: 64, Means.COUNTING: 12, Means.SUPPOSING: 3}
"""How many of the cells that could be proved next are tried, by each means."""
CORE_BUDGET = 20_000

Method = Callable[[Desk, Deduction, Work], Iterator[Claim]]


def _counted(desk: Desk, deduction: Deduction, work: Work) -> Iterator[Claim]:
    alone = desk.fork()
    if len(desk.rests) == 1:
        alone.look_again()
        alone.follow_on()
    yield from filter(None, dict.fromkeys(alone.settled[cell].why for cell in alone.fresh))
    if not alone.fresh:
        yield from by_counting(desk, COUNTING_STEPS, COUNTING_EFFORT, work, DETOUR)


def _supposed(means: Means, desk: Desk, deduction: Deduction, work: Work) -> Iterator[Claim]:
    proved = deduction.proved
    on_frontier = {
        cell for s, rest in desk.rests.items() if s.kind is not Kind.TOTAL for cell in rest.cells
    }
    cells = sorted(proved, key=lambda cell: (cell not in on_frontier, cell))
    desks = dict.fromkeys(islice(cells, MOST_SUPPOSED[means]), desk)
    if means is Means.SUPPOSING:
        cores = {
            cell: _core(desk, cell, proved[cell]) for cell in cells[: MOST_SUPPOSED[Means.COUNTING]]
        }
        smallest = sorted(cores, key=lambda cell: len(cores[cell].rests))
        desks = {cell: cores[cell] for cell in smallest[: MOST_SUPPOSED[means]]}
    for cell, own in desks.items():
        if claim := by_supposing(own, cell, proved[cell], means, work):
            yield claim


def _core(desk: Desk, cell: Cell, mine: bool) -> Desk:
    """A desk with no premise that the cell's proof can spare, and the nearest ones kept."""
    total = {source: rest for source, rest in desk.rests.items() if source.kind is Kind.TOTAL}
    sources = [source for source in desk.rests if source not in total]
    rests = [desk.rests[source] for source in sources]
    touching = by_cell(rests)
    order = dict.fromkeys([*reach(rests, touching, touching[cell]), *range(len(rests))])

    def enough(indexes: list[int]) -> bool:
        problem = Problem((denial(cell, mine), *(rests[index] for index in indexes)))
        for rest in total.values():
            problem = Problem.over(
                problem.constraints, len(rest.cells), rest.allowed.bit_length() - 1
            )
        return refutes(problem, CORE_BUDGET)

    kept = sorted(shrink(list(order), enough))
    return desk.part({sources[index]: rests[index] for index in kept} | total)


METHODS: tuple[Method, ...] = (_counted, *(partial(_supposed, means) for means in Means))
