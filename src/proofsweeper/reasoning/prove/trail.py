"""The literals that hold at one point of a search, all that follows from them, and why."""

from collections.abc import Sequence

from proofsweeper.reasoning.prove.groups import Clause, Group

NODES_PER_STEP = 8
"""To look over so many nodes of a group counts as one step of work."""


class _Count:
    __slots__ = ("above", "below", "cells", "fewest", "most")

    def __init__(self, cells: list[int], counts: Sequence[int]) -> None:
        self.cells = cells
        self.fewest, self.most = 0, len(cells)
        """The mines that they hold if all the undecided ones are safe, and if none is."""
        self.below, self.above = [-1] * (len(cells) + 1), [len(cells) + 1] * (len(cells) + 1)
        """For each number, the nearest allowed one that is no higher, and no lower."""
        for count, following in zip(counts, [*counts[1:], len(cells) + 1], strict=False):
            self.below[count:following] = [count] * (following - count)
        for previous, count in zip([-1, *counts], counts, strict=False):
            self.above[previous + 1 : count + 1] = [count] * (count - previous)


class Trail:
    def __init__(self, variables: int) -> None:
        self.literals: list[int] = []
        self.decisions: list[int] = []
        """The place in `literals` of each one that was tried rather than forced."""
        self.holds = [False] * (2 * variables)
        self.depth = [0] * variables
        """How many decisions had been made when each variable got its value."""
        self.impossible = False
        self.work = 0
        self.groups: list[Group] = []
        self.forests: list[Group] = []
        self._place = [0] * variables
        self._reason: list[Clause | _Count | None] = [None] * variables
        self._watching: list[list[Clause]] = [[] for _ in range(2 * variables)]
        self._counts: list[list[_Count]] = [[] for _ in range(variables)]
        self._propagated = 0

    def add_count(self, cells: list[int], counts: Sequence[int]) -> None:
        count = _Count(cells, counts)
        for cell in cells:
            self._counts[cell].append(count)
            count.fewest += self.holds[2 * cell + 1]
            count.most -= self.holds[2 * cell]
        self.impossible |= not self._apply(count)

    def add_clause(self, clause: Clause) -> None:
        if not any(self.holds[literal] for literal in clause):
            clause = [literal for literal in clause if not self.holds[literal ^ 1]]
            if len(clause) > 1:
                self.watch(clause)
            elif clause:
                self.assign(clause[0], None)
            else:
                self.impossible = True

    def watch(self, clause: Clause) -> None:
        """A clause is looked at only when one of its first two literals fails."""
        self._watching[clause[0]].append(clause)
        self._watching[clause[1]].append(clause)

    def forget(self, clauses: list[Clause]) -> None:
        for clause in clauses:
            clause.clear()
        self._watching = [list(filter(None, watching)) for watching in self._watching]

    def decide(self, literal: int) -> None:
        self.decisions.append(len(self.literals))
        self.assign(literal, None)

    def assign(self, literal: int, reason: Clause | _Count | None) -> None:
        variable = literal >> 1
        self.holds[literal] = True
        self.depth[variable], self._place[variable] = len(self.decisions), len(self.literals)
        self._reason[variable] = reason
        self.literals.append(literal)
        self._tally(literal, 1)

    def undo(self, decisions: int) -> list[int]:
        """Keep so many decisions and what they force. Returns the literals that no longer hold."""
        if decisions == len(self.decisions):
            return []
        self._propagated = kept = self.decisions[decisions]
        undone = self.literals[kept:]
        del self.literals[kept:], self.decisions[decisions:]
        for literal in undone:
            self.holds[literal] = False
            self._tally(literal, -1)
        return undone

    def propagate(self) -> Clause | None:
        """Assign all that is forced. Returns a clause that has failed, if one does."""
        while self._propagated < len(self.literals):
            literal = self.literals[self._propagated]
            self._propagated += 1
            self.work += 1 + len(self._watching[literal ^ 1]) + len(self._counts[literal >> 1])
            for count in self._counts[literal >> 1]:
                if not self._apply(count):
                    return self._explain(count, None)
            if failed := self._visit(literal ^ 1):
                return failed
        for groups, check in (self.forests, Group.ringed), (self.groups, Group.parted):
            for group in groups:
                self.work += len(group.literals) // NODES_PER_STEP
                if failed := check(group, self.holds):
                    return failed
        return None

    def reason(self, variable: int) -> Clause:
        """The clause that forced a variable. It is empty for a decision."""
        reason = self._reason[variable]
        if isinstance(reason, _Count):
            reason = self._explain(reason, 2 * variable + self.holds[2 * variable + 1])
            self._reason[variable] = reason
        return reason or []

    def _tally(self, literal: int, change: int) -> None:
        if literal & 1:
            for count in self._counts[literal >> 1]:
                count.fewest += change
        else:
            for count in self._counts[literal >> 1]:
                count.most -= change

    def _apply(self, count: _Count) -> bool:
        """Assign what a count forces. False if it cannot be met."""
        fewest, most, holds = count.fewest, count.most, self.holds
        if (least := count.above[fewest]) > most:
            return False
        if fewest < most and (least == most or count.below[most] == fewest):
            for cell in count.cells:
                if not (holds[2 * cell] or holds[2 * cell + 1]):
                    self.assign(2 * cell + (least == most), count)
        return True

    def _explain(self, count: _Count, forced: int | None) -> Clause:
        """Just enough of its safe cells and mines to rule out each count that it allows."""
        before = len(self.literals) if forced is None else self._place[forced >> 1]
        failed: tuple[Clause, Clause] = [], []
        if forced is not None:
            failed[forced & 1].append(forced)
        for cell in count.cells:
            if self._place[cell] < before:
                if self.holds[2 * cell + 1]:
                    failed[0].append(2 * cell)
                elif self.holds[2 * cell]:
                    failed[1].append(2 * cell + 1)
        size = len(count.cells)
        mines = count.below[len(failed[0])] + 1
        safe = size - count.above[size - len(failed[1])] + 1
        self.work += size // 4
        return failed[0][:mines] + failed[1][:safe]

    def _visit(self, failed: int) -> Clause | None:
        """Find each clause that watches a failed literal another, or else assign its last."""
        holds, clauses = self.holds, self._watching[failed]
        self._watching[failed] = kept = []
        for place, clause in enumerate(clauses):
            if (other := clause[0]) == failed:
                other = clause[0] = clause[1]
                clause[1] = failed
            if holds[other]:
                kept.append(clause)
                continue
            for at in range(2, len(clause)):
                if not holds[(literal := clause[at]) ^ 1]:
                    clause[1], clause[at] = literal, failed
                    self._watching[literal].append(clause)
                    break
            else:
                if holds[other ^ 1]:
                    kept += clauses[place:]
                    return clause
                kept.append(clause)
                self.assign(other, clause)
        return None
