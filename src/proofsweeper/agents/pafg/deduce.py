"""The primary and advanced stages: from clues to cells that are certain, true for a mine."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import gcd

from proofsweeper.agents.pafg.clues import CountClue, cells_of, groups
from proofsweeper.game.cells import Cell

LARGEST_GROUP = 20
_BITS = LARGEST_GROUP.bit_length()

_Equation = tuple[dict[Cell, int], int]
"""Each cell's coefficient, and what the mines among them must add up to."""


def single_numbers(clues: Iterable[CountClue]) -> dict[Cell, bool]:
    """A clue with no mine left clears its cells; one that needs them all mines them."""
    found: dict[Cell, bool] = {}
    for clue in clues:
        if (count := clue.exactly) in (0, len(clue.cells)):
            found.update(dict.fromkeys(clue.cells, count != 0))
    return found


def eliminate(clues: Iterable[CountClue]) -> dict[Cell, bool]:
    """Gaussian elimination on the clues with one count. A row at its limit settles its cells."""
    found: dict[Cell, bool] = {}
    pivots: dict[Cell, _Equation] = {}
    for clue in clues:
        if (count := clue.exactly) is None:
            continue
        row = dict.fromkeys(clue.cells, 1), count
        for cell in filter(pivots.__contains__, clue.cells):
            row = _cancel(row, pivots[cell], cell)
        if not row[0]:
            continue
        pivot = min(row[0])
        changed = {c: _cancel(old, row, pivot) for c, old in pivots.items() if pivot in old[0]}
        changed[pivot] = row
        pivots.update(changed)
        for terms, total in changed.values():
            if total == sum(n for n in terms.values() if n > 0):
                found.update((cell, n > 0) for cell, n in terms.items())
            elif total == sum(n for n in terms.values() if n < 0):
                found.update((cell, n < 0) for cell, n in terms.items())
    return found


def _cancel(row: _Equation, other: _Equation, cell: Cell) -> _Equation:
    """The whole-number combination of two rows that leaves `cell` out."""
    keep, take = other[0][cell], row[0][cell]
    terms = {c: n * keep for c, n in row[0].items()}
    for c, n in other[0].items():
        terms[c] = terms.get(c, 0) - n * take
    total = row[1] * keep - other[1] * take
    common = gcd(total, *terms.values())
    return {c: n // common for c, n in terms.items() if n}, total // (common or 1)


def by_enumeration(clues: Sequence[CountClue], odds: float) -> dict[Cell, bool]:
    """The cells on which every way to fill their group agrees."""
    risks = (item for group in groups(clues) for item in enumerate_group(group, odds).items())
    return {cell: risk == 1 for cell, risk in risks if risk in (0, 1)}


@lru_cache(maxsize=256)
def enumerate_group(group: tuple[CountClue, ...], odds: float) -> Mapping[Cell, float]:
    """Each cell's risk over every way to fill a group. Empty if it is too large, or has no way.

    Each mine multiplies a filling's weight by `odds`. Cells are filled one by one, and fillings
    that leave the unfinished clues with the same sums go on as one.
    """
    cells = cells_of(group)
    if len(cells) > LARGEST_GROUP:
        return {}
    layers, reached = [], {0: 1.0}
    for step, finished, checks in _steps(group, cells):
        edges, following = [], defaultdict[int, float](float)
        for sums, weight in reached.items():
            for mine, after, factor in ((False, sums, 1.0), (True, sums + step, odds)):
                for shift, table in checks:
                    factor *= table[after >> shift & (1 << _BITS) - 1]
                    if not factor:
                        break
                else:
                    following[after & ~finished] += weight * factor
                    edges.append((sums, weight, mine, factor, after & ~finished))
        layers.append(edges)
        reached = following
    if not any(reached.values()):
        return {}

    risks, onward = {}, defaultdict(float, {0: 1.0})
    for cell, edges in zip(reversed(cells), reversed(layers), strict=True):
        shares, earlier = [0.0, 0.0], defaultdict[int, float](float)
        for sums, weight, mine, factor, after in edges:
            earlier[sums] += factor * onward[after]
            shares[mine] += weight * factor * onward[after]
        risks[cell], onward = shares[True] / sum(shares), earlier
    return risks


def _steps(
    group: Sequence[CountClue], cells: Sequence[Cell]
) -> Iterable[tuple[int, int, list[tuple[int, Sequence[float]]]]]:
    """For each cell: what a mine adds to the sums, which sums it ends, and how to weigh them.

    The sums are packed in one number, a few bits to a clue.
    """
    left = [len(clue.cells) for clue in group]
    for cell in cells:
        step = finished = 0
        checks: list[tuple[int, Sequence[float]]] = []
        for place, (among, weights) in enumerate(group):
            if cell in among:
                shift = place * _BITS
                step += 1 << shift
                left[place] -= 1
                if more := left[place]:
                    reach = [any(weights[n : n + more + 1]) for n in range(len(weights))]
                    checks.append((shift, reach))
                else:
                    finished |= (1 << _BITS) - 1 << shift
                    checks.append((shift, weights))
        yield step, finished, checks
