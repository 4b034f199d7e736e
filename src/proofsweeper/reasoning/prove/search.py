"""A cell is forced if there is a layout, and none that has the cell the other way."""

from collections.abc import Sequence

from proofsweeper.reasoning.formula import Formula, Searched
from proofsweeper.reasoning.prove.solver import Solver

SHARES = (64, 2)
"""In each round, one cell may take one part in so many of the work that is left."""


def search(formula: Formula, asked: Sequence[int], budget: int) -> Searched:
    """Which of the `asked` cells are forced. Each layout that turns up clears many at once."""
    solver = Solver(formula)
    if not (found := solver.solve(None, budget)):
        return Searched(None, [], complete=found is not None)
    layout = list(map(bool, solver.leaning))
    suspects, forced = dict.fromkeys(asked), []
    for share in SHARES:
        for cell in list(suspects):
            if cell not in suspects:
                continue
            denial, work = 2 * cell + (not layout[cell]), solver.trail.work
            if not solver.trail.holds[denial ^ 1] and work < budget:
                for other in suspects:
                    solver.leaning[other] = int(not layout[other])
            if found := solver.solve(denial, work + (budget - work) // share):
                suspects = {
                    other: None for other in suspects if solver.leaning[other] == layout[other]
                }
            elif found is not None:
                forced.append(cell)
                del suspects[cell]
    return Searched(layout, forced, complete=not suspects)
