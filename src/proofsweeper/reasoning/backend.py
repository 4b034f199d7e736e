"""One interface over the two counters: the compiled kernel if it is there, else Python."""

import itertools
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec

from proofsweeper.errors import Unavailable, unknown
from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.reasoning.count import counter
from proofsweeper.reasoning.formula import Formula, Searched
from proofsweeper.reasoning.problem import BUDGET, ODDS, Prices, Problem, over_budget

VARIABLE = "PROOFSWEEPER_BACKEND"
HAS_KERNEL = find_spec("proofsweeper._kernel") is not None
LARGEST_READ_WHOLE = 2000

_Raw = tuple[list[int], tuple[int, ...], bytes, Sequence[float]]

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


def price(problem: Problem, budget: int = BUDGET, beam: int = 0) -> Prices | None:
    """Each cell's risk, or None if no layout was found. See `counter.count` for the arguments."""
    if name() == "kernel":
        return _kernel_prices(problem, budget, beam)
    count = counter.count(problem, budget, beam)
    return count.prices() if count else None


def suits_classic_engine(rules: Rules) -> bool:
    """It reads the whole board for each count, which pays only on a board of a usual size."""
    return rules.is_classic and rules.area <= LARGEST_READ_WHOLE and not rules.beyond_kernel()


def classic_prices(view: View) -> Prices | None:
    """A count straight from the labels, in a game whose rules suit it. None if it cannot be."""
    start_is_hidden = view.safe_start and view.safe_start not in view.labels
    if not view.history or view.exploded or start_is_hidden or name() != "kernel":
        return None
    import proofsweeper._kernel as _kernel  # noqa: PLC0415

    rules = view.rules
    shown: dict[Cell, str] = view.labels | {}  # type: ignore[operator]  # The quickest copy.
    try:
        indexes, each, free_risk = _kernel.classic_risks(
            rules.width, rules.height, rules.mines, shown
        )
    except _kernel.Declined:
        return None
    risks = dict(zip(map(rules.grid.cells.__getitem__, indexes), each, strict=True))
    settled = {cell: risk == 1 for cell, risk in risks.items() if risk in (0.0, 1.0)}
    return Prices(risks, settled, free_risk, None, complete=True)


def search(formula: Formula, asked: Sequence[int], budget: int) -> Searched:
    """As `prove.search.search`, in the kernel."""
    import proofsweeper._kernel as _kernel  # noqa: PLC0415

    return Searched(*_kernel.search(formula, asked, min(budget, 1 << 53)))


def _for_kernel(problem: Problem) -> tuple[dict[Cell, int], list[_Raw]]:
    """A number for each cell, and the constraints in those terms."""
    ids: dict[Cell, int] = defaultdict(itertools.count().__next__)
    constraints: list[_Raw] = [
        (
            list(map(ids.__getitem__, each.cells)),
            each.coefficients,
            each.allowed.to_bytes(each.allowed.bit_length() // 8 + 1, "little"),
            _as_floats(each.weights) if each.weights else (),
        )
        for each in problem.constraints
    ]
    return ids, constraints


def _by_cell(ids: dict[Cell, int], settled: list[bool | None]) -> dict[Cell, bool]:
    return {cell: mine for cell, mine in zip(ids, settled, strict=True) if mine is not None}


def _kernel_prices(problem: Problem, budget: int, beam: int) -> Prices | None:
    import proofsweeper._kernel as _kernel  # noqa: PLC0415

    ids, constraints = _for_kernel(problem)
    density = problem.density if beam else 0.0
    answer = _kernel.census(
        constraints,
        len(ids),
        problem.free,
        problem.mines,
        ODDS,
        min(budget, 1 << 62),
        min(beam, 1 << 30),
        density,
    )
    if answer.over_budget:
        raise over_budget(budget)
    if not answer.found:
        return None
    *risks, free_risk = answer.risks
    *settled, free_settled = answer.settled
    return Prices(
        dict(zip(ids, risks, strict=True)),
        _by_cell(ids, settled),
        free_risk,
        free_settled,
        answer.complete,
    )


def _as_floats(weights: tuple[int, ...]) -> list[float]:
    """Scaled to at most 1. None rounds to 0, for the kernel would take that as a proof."""
    top = max(weights) or 1
    return [max(weight / top, 1e-300) for weight in weights]
