"""The one door to the compiled kernel. Where the kernel is not there, Python answers."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from proofsweeper.errors import BudgetExceeded, Unavailable, unknown
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.reasoning.count import counter, runs, wire
from proofsweeper.reasoning.count.counter import ExactCount
from proofsweeper.reasoning.formula import Formula, Searched
from proofsweeper.reasoning.problem import BUDGET, Prices, Problem, Runs, over_budget

VARIABLE = "PROOFSWEEPER_BACKEND"
HAS_KERNEL = find_spec("proofsweeper._kernel") is not None
LARGEST_READ_WHOLE = 2000
WIDEST_SHARE = 16
"""A wary count gives up at a step that takes more than one part in this many of its budget."""
NUMBERS_PER_STATE = 8
"""It also gives up if its tables would hold more than this for each state of the budget."""
NUMBERS_PER_SAMPLED_STATE = 64
"""An estimate may take more, since no count in whole numbers follows it."""
FEW_CELLS = 300
NARROW = 100
"""States for each cell."""

if TYPE_CHECKING:
    from proofsweeper import _kernel

    kernel = _kernel
else:

    class _Door:
        """The kernel may be missing, and in a browser it comes late, so it is loaded on use."""

        def __getattr__(self, name: str) -> object:
            if name.startswith("_"):
                raise AttributeError(name)
            return getattr(import_module("proofsweeper._kernel"), name)

    kernel = _Door()

_chosen: ContextVar[str | None] = ContextVar("backend", default=None)


def name() -> str:
    """`"kernel"` or `"python"`: the back end in use."""
    chosen = _chosen.get() or os.environ.get(VARIABLE) or ("kernel" if HAS_KERNEL else "python")
    if chosen not in ("kernel", "python"):
        raise unknown(f"{VARIABLE} value", chosen, ["kernel", "python"])
    if chosen == "kernel" and not HAS_KERNEL:
        raise Unavailable("the kernel was not built; install again with a C++20 compiler at hand")
    return chosen


@contextmanager
def using(backend: str) -> Iterator[None]:
    """Use this back end for a while, whatever the environment says."""
    token = _chosen.set(backend)
    try:
        yield
    finally:
        _chosen.reset(token)


def price(problem: Problem, budget: int = BUDGET, wary: bool = False) -> Prices | None:
    """Each cell's exact risk, or None if no layout fits. Raises `BudgetExceeded`.

    A `wary` count has an estimate to fall back on, and so gives up early if it looks hopeless.
    """
    limits = _limits(budget) if wary else wire.Limits(min(budget, wire.NO_LIMIT))
    if name() == "python":
        whole = counter.count(problem, budget, limits.widest if wary else None)
        return whole.prices() if whole else None
    cells, raw = wire.pack(problem)
    if not (answer := kernel.price(raw, limits)):
        raise over_budget(budget)
    if not (risks := answer.risks):
        return None
    *settled, free_settled = answer.settled
    certain = {cell: mine for cell, mine in zip(cells, settled, strict=True) if mine is not None}
    return Prices(dict(zip(cells, risks[:-1], strict=True)), certain, risks[-1], free_settled)


def count(problem: Problem, budget: int = BUDGET) -> ExactCount | None:
    """As `price`, in whole numbers."""
    if name() == "python" or not wire.packs_exactly(problem):
        return counter.count(problem, budget)
    cells, raw = wire.pack(problem)
    # The kernel sweeps once for each 32 bits of the answer, so Python wins on a long, thin edge.
    if len(cells) > FEW_CELLS:
        with suppress(BudgetExceeded):
            return counter.count(problem, min(budget, NARROW * len(cells)))
    if not (answer := kernel.count(raw, wire.Limits(min(budget, wire.NO_LIMIT)))):
        return counter.count(problem, budget)
    numbers = wire.wholes(answer.primes, answer.rows)
    whole = ExactCount.of(problem, answer.fewest, numbers[len(cells) :]) if numbers else None
    return whole and replace(whole, mined=dict(zip(cells, numbers, strict=False)))


def run(problem: Problem, states: int, number: int, seed: int) -> Runs:
    """As `count.runs.run`."""
    if name() == "python":
        return runs.run(problem, states, number, seed)
    cells, raw = wire.pack(problem)
    numbers = max(states, BUDGET) * NUMBERS_PER_SAMPLED_STATE
    limits = wire.Limits(min(states, wire.NO_LIMIT), numbers=min(numbers, wire.NO_LIMIT))
    answer = kernel.estimate(raw, limits, number, seed)
    weights, mined = (dict(zip(cells, by, strict=True)) for by in (answer.weights, answer.mined))
    return Runs(weights, mined, answer.free_risk, answer.found)


def _limits(budget: int) -> wire.Limits:
    """A small budget is the limit itself."""
    limits = budget, max(budget // WIDEST_SHARE, 1000), max(budget, BUDGET) * NUMBERS_PER_STATE
    return wire.Limits(*(min(limit, wire.NO_LIMIT) for limit in limits))


def suits_classic_engine(rules: Rules) -> bool:
    """It reads the whole board for each count, which pays only on a board of a usual size."""
    return rules.is_classic and rules.area <= LARGEST_READ_WHOLE and not rules.beyond_kernel()


def classic_prices(view: View) -> Prices | None:
    """A count straight from the labels, in a game whose rules suit it. None if it cannot be."""
    start_is_hidden = view.safe_start and view.safe_start not in view.labels
    if not view.history or view.exploded or start_is_hidden or name() != "kernel":
        return None
    rules = view.rules
    shown = dict(view.labels.items())
    try:
        indexes, each, free_risk = kernel.classic_risks(
            rules.width, rules.height, rules.mines, shown
        )
    except kernel.Declined:
        return None
    risks = dict(zip(map(rules.grid.cells.__getitem__, indexes), each, strict=True))
    settled = {cell: risk == 1 for cell, risk in risks.items() if risk in (0.0, 1.0)}
    return Prices(risks, settled, free_risk, None)


def search(formula: Formula, asked: Sequence[int], budget: int) -> Searched:
    """As `prove.search.search`, in the kernel."""
    return Searched(*kernel.search(formula, asked, min(budget, 1 << 53)))
