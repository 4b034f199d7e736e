"""Looking for one layout, and learning a clause from each dead end.

cpp/prover/ takes the very same steps, so both back ends run out of work at the same point.

A variable is a cell, or a node of a diagram. The literal `2 * variable + value` says that it has
that value, so `literal ^ 1` is the opposite. A clause is a list of literals, of which one holds.
The variable after the cells is always true.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from proofsweeper.reasoning.formula import HOLDS, Formula
from proofsweeper.reasoning.prove.groups import Clause, Group
from proofsweeper.reasoning.prove.trail import Trail

FIRST_RESTART = 10
FADING = 0.9
"""What is left of a cell's share in the conflicts, after each further one."""
FIRST_CULL = 1000
RESCALE = 2.0**300


class Solver:
    def __init__(self, formula: Formula) -> None:
        nodes = sum(len(diagram) // 3 for _, diagram in formula.diagrams)
        self._cells, self._total = formula.cells, formula.total
        self.trail = trail = Trail(formula.cells + 1 + nodes)
        self.leaning = [False] * formula.cells
        """The value that each cell has, or else the one that it is tried with first."""
        self._mines_leant = self._noted = 0
        self._blame, self._bump = [0.0] * formula.cells, 1.0
        self._learnt: list[tuple[int, Clause]] = []
        self._most_learnt = FIRST_CULL
        self._fill_queue()

        truth = 2 * formula.cells + 1
        trail.assign(truth, None)
        for cells, counts in formula.counts:
            trail.add_count(cells, counts)
        fewest, most = max(0, formula.total[0]), min(formula.cells, formula.total[1])
        if (fewest, most) != (0, formula.cells):
            trail.add_count(list(range(formula.cells)), range(fewest, most + 1))
        trail.groups += (Group(*each) for each in formula.groups)
        trail.forests += (Group(*each) for each in formula.forests)
        last = truth
        for cells, diagram in formula.diagrams:
            self._add_diagram(cells, diagram, truth, last)
            last += len(diagram) // 3 * 2

    def solve(self, like: Sequence[bool], assumed: int | None, until: int) -> bool | None:
        """Whether a layout has the `assumed` literal. None if the trail's work reaches `until`.

        It looks first among those `like` this one. After true, `leaning` holds the one it found.
        """
        trail, conflicts, restarts = self.trail, 0, 1
        self._lean(like)
        while not trail.impossible:
            conflict = trail.propagate()
            self._note_values()
            if conflict is not None:
                self._learn(conflict)
                conflicts += 1
            elif assumed is not None and trail.holds[assumed ^ 1]:
                return False
            elif trail.work >= until:
                self._undo(0)
                return None
            elif conflicts >= FIRST_RESTART * (restarts & -restarts):
                self._restart()
                if assumed is not None:
                    self._lean(like)
                conflicts, restarts = 0, restarts + 1
            elif assumed is not None and not trail.holds[assumed]:
                trail.decide(assumed)
            elif (cell := self._most_blamed()) is not None:
                trail.decide(2 * cell + self._first_value(cell, by_total=restarts % 2 == 1))
            else:
                self._undo(0)
                return True
        return False

    def _lean(self, layout: Sequence[bool]) -> None:
        self.leaning, self._mines_leant, self._noted = list(layout), sum(layout), 0

    def _note_values(self) -> None:
        for literal in self.trail.literals[self._noted :]:
            if (cell := literal >> 1) < self._cells:
                self._mines_leant += (literal & 1) - self.leaning[cell]
                self.leaning[cell] = bool(literal & 1)
        self._noted = len(self.trail.literals)

    def _first_value(self, cell: int, by_total: bool) -> bool:
        """A wrong total shows only at the last cells, and teaches little, so steer clear of one."""
        fewest, most = self._total
        if by_total and not fewest <= self._mines_leant <= most:
            return self._mines_leant < fewest
        return self.leaning[cell]

    def _add_diagram(self, cells: list[int], diagram: Sequence[int], truth: int, last: int) -> None:
        """If a node is on the path, so is the one that its cell leads to."""

        def on_path(node: int) -> int:
            return last + 2 * (node - HOLDS) if node > HOLDS else truth ^ 1 ^ node

        for at in range(0, len(diagram) - 1, 3):
            safe, off_path = 2 * cells[diagram[at]], on_path(2 + at // 3) ^ 1
            if_safe, if_mine = on_path(diagram[at + 1]), on_path(diagram[at + 2])
            self.trail.add_clause([off_path, safe ^ 1, if_safe])
            self.trail.add_clause([off_path, safe, if_mine])
            self.trail.add_clause([off_path, if_safe, if_mine])
        self.trail.add_clause([on_path(diagram[-1])])

    def _learn(self, conflict: Clause) -> None:
        """Trace a conflict back to one literal of the last decision, and go back to flip that."""
        trail = self.trail
        if not trail.decisions:
            trail.impossible = True
            return
        depth, seen, earlier = trail.depth, set[int](), list[int]()
        unexplained, place, clause = 0, len(trail.literals), conflict
        while True:
            for literal in clause:
                if (variable := literal >> 1) not in seen and depth[variable]:
                    seen.add(variable)
                    self._blame_for_conflict(variable)
                    if depth[variable] == len(trail.decisions):
                        unexplained += 1
                    else:
                        earlier.append(literal)
            place -= 1
            while trail.literals[place] >> 1 not in seen:
                place -= 1
            if not (unexplained := unexplained - 1):
                break
            clause = trail.reason(trail.literals[place] >> 1)

        needed = [literal for literal in earlier if not self._follows(literal >> 1, seen)]
        needed.sort(key=lambda literal: -depth[literal >> 1])
        learnt = [trail.literals[place] ^ 1, *needed]
        if needed:
            self._learnt.append((len({depth[literal >> 1] for literal in needed}), learnt))
            trail.watch(learnt)
        self._undo(depth[needed[0] >> 1] if needed else 0)
        trail.assign(learnt[0], learnt)
        self._bump /= FADING
        if self._bump > RESCALE:
            self._blame = [blame / RESCALE for blame in self._blame]
            self._bump /= RESCALE
            self._fill_queue()

    def _follows(self, variable: int, seen: set[int]) -> bool:
        reason, depth = self.trail.reason(variable), self.trail.depth
        return bool(reason) and all(other >> 1 in seen or not depth[other >> 1] for other in reason)

    def _blame_for_conflict(self, variable: int) -> None:
        if variable < self._cells:
            self._blame[variable] += self._bump
            self._queued[variable] = False

    def _most_blamed(self) -> int | None:
        """The queue may hold a cell again under older blame, which is less and so comes later."""
        holds = self.trail.holds
        while self._queue:
            _, cell = heappop(self._queue)
            self._queued[cell] = False
            if not (holds[2 * cell] or holds[2 * cell + 1]):
                return cell
        return None

    def _fill_queue(self) -> None:
        self._queue = [(-blame, cell) for cell, blame in enumerate(self._blame)]
        heapify(self._queue)
        self._queued = [True] * self._cells

    def _undo(self, decisions: int) -> None:
        for literal in self.trail.undo(decisions):
            if (cell := literal >> 1) < self._cells and not self._queued[cell]:
                self._queued[cell] = True
                heappush(self._queue, (-self._blame[cell], cell))
        self._noted = len(self.trail.literals)

    def _restart(self) -> None:
        """Once there are many learnt clauses, keep the half that span the fewest decisions."""
        self._undo(0)
        self._fill_queue()
        if len(self._learnt) > self._most_learnt:
            self._most_learnt += self._most_learnt // 8
            self._learnt.reverse()
            self._learnt.sort(key=lambda learnt: learnt[0])
            half = len(self._learnt) // 2
            self.trail.forget([clause for _, clause in self._learnt[half:]])
            del self._learnt[half:]
