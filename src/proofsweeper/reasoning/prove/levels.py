"""How hard a proof is. Levels are defined on constraints, so they hold under any mechanic.

Each level may use the deductions of those below it, and the cells that are proved already. A
cell's level is the least one whose deductions, repeated, prove it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Source
from proofsweeper.game.evidence.closure import Closure
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.problem import BUDGET, Problem
from proofsweeper.reasoning.prove.forced import forced_cells

LEVELS = {
    1: "one clue, or the mine total alone",
    2: "two clues together",
    3: "any number of clues, without the mine total",
    4: "clues together with the mine total",
}
HARDEST = max(LEVELS)

_Clue = tuple[Constraint, ...]
"""What is left of one clue. A label may say several things."""


def check_level(level: object) -> None:
    if level is not None and (type(level) is not int or level not in LEVELS):
        raise BadInput(f"a level is a whole number from 1 to {HARDEST}, not {level!r}")


class Ladder:
    """Deductions of each level in turn, which add what they prove to a closure.

    `cells` are all that the closure speaks of or could, and they hold `total` mines, if known.
    """

    def __init__(
        self, closure: Closure, cells: Set[Cell], total: int | None, budget: int = BUDGET
    ) -> None:
        self.closure = closure
        self._cells, self._total, self._budget = cells, total, budget
        self._tried_alone: set[_Clue] = set()
        self._tried_in_pairs: set[_Clue] = set()

    @classmethod
    def beyond(cls, evidence: Evidence, budget: int = BUDGET) -> "Ladder":
        """One for what the evidence leaves open. The evidence itself is left as it is."""
        given, closure = evidence.closure, Closure()
        for index, rest in given.open_ends.items():
            closure.add(given.facts[index]._replace(constraint=rest))
        closure.settle()
        cells = evidence.view.rules.grid.neighbors.keys() - given.known.keys()
        total = None if evidence.mines is None else evidence.mines - len(given.known_mines)
        return cls(closure, cells, total, budget)

    def step(self, most: int) -> int | None:
        """Make the easiest deductions that prove anything new, and return their level."""
        methods = (self._one_clue, self._two_clues, self._all_clues, self._clues_and_total)
        for level, method in enumerate(methods[:most], 1):
            if proved := method():
                for cell, mine in proved.items():
                    self.closure.assume(cell, mine)
                self.closure.settle()
                return level
        return None

    def _unknown(self) -> list[Cell]:
        return sorted(cell for cell in self._cells if cell not in self.closure.known)

    def _mines_left(self) -> int | None:
        return None if self._total is None else self._total - len(self.closure.known_mines)

    def _clues(self) -> list[_Clue]:
        clues: dict[object, list[Constraint]] = defaultdict(list)
        for index, rest in self.closure.open_ends.items():
            fact = self.closure.facts[index]
            clues[fact.origin[:3] if fact.origin.source is Source.LABEL else index].append(rest)
        return list(map(tuple, clues.values()))

    def _one_clue(self) -> Mapping[Cell, bool]:
        """The closure has drawn all that follows from one constraint, which is most of it."""
        left, unknown = self._mines_left(), len(self._cells) - len(self.closure.known)
        if unknown and left in (0, unknown):
            return dict.fromkeys(self._unknown(), left != 0)
        proved: dict[Cell, bool] = {}
        for clue in self._clues():
            if len(clue) > 1 and clue not in self._tried_alone:
                self._tried_alone.add(clue)
                proved |= forced_cells(Problem(clue), self._budget).settled
        return proved

    def _two_clues(self) -> Mapping[Cell, bool]:
        clues, proved = self._clues(), dict[Cell, bool]()
        fresh = [clue not in self._tried_in_pairs for clue in clues]
        self._tried_in_pairs = set(clues)
        for first, second in _overlapping(clues):
            if fresh[first] or fresh[second]:
                proved |= _forced_by_two(clues[first] + clues[second], self._budget)
        return proved

    def _all_clues(self) -> Mapping[Cell, bool]:
        return forced_cells(Problem(tuple(self.closure.open_ends.values())), self._budget).settled

    def _clues_and_total(self) -> Mapping[Cell, bool]:
        if (left := self._mines_left()) is None:
            return {}
        unknown = self._unknown()
        problem = Problem.over(self.closure.open_ends.values(), len(unknown), left)
        settled, free_settled, _ = forced_cells(problem, self._budget)
        if free_settled is None:
            return settled
        frontier = problem.frontier
        return {cell: free_settled for cell in unknown if cell not in frontier} | dict(settled)


def _overlapping(clues: Iterable[_Clue]) -> Iterator[tuple[int, int]]:
    """The indexes of each two clues that share a cell."""
    touching: dict[Cell, list[int]] = defaultdict(list)
    for index, clue in enumerate(clues):
        for cell in clue[0].cells if len(clue) == 1 else Problem(clue).frontier:
            touching[cell].append(index)
    yield from {pair for indexes in touching.values() for pair in combinations(indexes, 2)}


def _forced_by_two(constraints: _Clue, budget: int) -> Mapping[Cell, bool]:
    """For two plain counts, try each number of mines in the cells that they share."""
    if len(constraints) > 2 or any(constraint.coefficients for constraint in constraints):
        return forced_cells(Problem(constraints), budget).settled
    left, right = constraints
    shared = [cell for cell in left.cells if cell in right.cells]
    left_size, right_size = len(left.cells) - len(shared), len(right.cells) - len(shared)
    in_left = in_shared = in_right = 0
    for mines in range(len(shared) + 1):
        left_counts = left.allowed >> mines & (2 << left_size) - 1
        right_counts = right.allowed >> mines & (2 << right_size) - 1
        if left_counts and right_counts:
            in_left, in_right = in_left | left_counts, in_right | right_counts
            in_shared |= 1 << mines
    proved = dict.fromkeys(shared, in_shared > 1) if in_shared in (1, 1 << len(shared)) else {}
    for cells, size, counts in (
        (left.cells, left_size, in_left),
        (right.cells, right_size, in_right),
    ):
        if size and counts in (1, 1 << size):
            proved |= {cell: counts > 1 for cell in cells if cell not in shared}
    return proved


class CellLevels:
    """The level of each proved cell of one position. It climbs no higher than it is asked to."""

    def __init__(self, evidence: Evidence, budget: int) -> None:
        self._ladder = Ladder.beyond(evidence, budget)
        self._found: dict[Cell, int] = {}
        self._reached = 0

    def of(self, cell: Cell) -> int:
        """For a cell that is known to be proved, though not by the evidence's own closure."""
        while cell not in self._found and self._reached < HARDEST - 1:
            self._reached += 1
            while self._ladder.step(self._reached):
                pass
            self._found = dict.fromkeys(self._ladder.closure.known, self._reached) | self._found
        return self._found.get(cell, HARDEST)
