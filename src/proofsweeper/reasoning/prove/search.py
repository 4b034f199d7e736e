"""A cell is forced if there is a layout, and none that has the cell the other way."""

from collections.abc import Sequence
from itertools import product

from proofsweeper.reasoning.formula import Formula, Searched
from proofsweeper.reasoning.prove.solver import Solver

SHARES = (64, 8, 2)
"""In each round, one cell may take one part in so many of the work that is left."""
FAR_SHARE = 256
FAR_GAIN = 16
"""Far layouts are sought for as long as each one clears this many suspects."""


def search(formula: Formula, asked: Sequence[int], budget: int) -> Searched:
    """Which of the `asked` cells are forced. Each is a suspect until two layouts differ there."""
    solver = Solver(formula)
    trail = solver.trail
    if not (found := solver.solve(solver.leaning, None, budget)):
        return Searched(None, [], complete=found is not None)
    first = latest = solver.leaning
    suspects, forced = dict.fromkeys(asked), []

    def solve(like: Sequence[bool], assumed: int | None, share: int) -> bool | None:
        nonlocal suspects, latest
        if found := solver.solve(like, assumed, trail.work + (budget - trail.work) // share):
            latest = solver.leaning
            suspects = {cell: None for cell in suspects if latest[cell] == first[cell]}
        return found

    before = 2 * len(suspects)
    while before - len(suspects) >= FAR_GAIN:
        before = len(suspects)
        solve([mine != (cell in suspects) for cell, mine in enumerate(latest)], None, FAR_SHARE)
    for share, cell in product(SHARES, asked):
        if cell in suspects:
            denial = 2 * cell + (not first[cell])
            if trail.holds[denial ^ 1] or (
                trail.work < budget and solve(latest, denial, share) is False
            ):
                forced.append(cell)
                del suspects[cell]
    return Searched(first, forced, complete=not suspects)
