"""The easiest reason why a cell is safe, or a mine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any

from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.constraint import Fact, Source
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.count.plan import by_cell, reach
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.cores import WINDOWS, denial, shrink, windows
from proofsweeper.reasoning.prove.forced import refutes
from proofsweeper.text import listed

FEW = 6
"""A reason names at most this many numbers."""
MOST_TRIED = 400
"""How many pairs and triples of numbers are tried in search of a shorter reason."""
BUDGET = 20_000


class Basis(StrEnum):
    """What a proof rests on, from the easiest to the hardest."""

    FIRST_CLICK = "first_click"
    NUMBER = "number"
    NUMBERS = "numbers"
    TOTAL = "total"
    """The mine total, with a few numbers or none."""
    COUNT = "count"


@dataclass(frozen=True)
class Proof:
    cell: Cell
    mine: bool
    basis: Basis
    reason: str
    clues: tuple[Cell, ...] = ()
    """The open cells that the reason names."""
    given: tuple[Cell, ...] = ()
    """Closed cells that it takes as settled. Each follows from single numbers without this one."""
    level: int | None = None
    """How hard the cell is to prove, from 1 to 4. None in a game saved before there were levels."""

    def __str__(self) -> str:
        return f"{self.cell} is {'a mine' if self.mine else 'safe'}: {self.reason}"

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": str(self.cell),
            "mine": self.mine,
            "basis": self.basis,
            "level": self.level,
            "reason": self.reason,
            "clues": names(self.clues),
            "given": names(self.given),
        }


def listing(facts: Iterable[Fact]) -> str:
    """`B2 (1), B3 (2) and C4 (1)`."""
    return listed(dict.fromkeys(map(str, facts)), most=12)


def easiest_proof(evidence: Evidence, cell: Cell, mine: bool, by_count: Callable[[], str]) -> Proof:
    """The proof of a cell that is known to be proved. `by_count` words the last resort."""
    if cell in evidence.closure.rank:
        return _by_one_fact(evidence, cell, mine)
    search = _Search(evidence, cell, mine)
    verdict = "only a mine" if mine else "no mine"
    if facts := search.few_facts():
        reason = f"{listing(facts)} together allow {verdict} there"
        return _proof(evidence, cell, mine, Basis.NUMBERS, reason, facts)
    if (beside := search.few_facts_and_total()) is not None:
        facts = beside
        left = search.problem.mines
        total = f"the mine total ({left} still to place)"
        subject = f"{listing(facts)}, with {total}, allow" if facts else f"{total} allows"
        reason = f"{subject} {verdict} there"
        return _proof(evidence, cell, mine, Basis.TOTAL, reason, facts)
    return Proof(cell, mine, Basis.COUNT, by_count())


def _proof(
    evidence: Evidence, cell: Cell, mine: bool, basis: Basis, reason: str, facts: Sequence[Fact]
) -> Proof:
    closure = evidence.closure
    settled = closure.safe | closure.mines
    if basis is not Basis.TOTAL:
        settled &= {member for fact in facts for member in fact.constraint.cells}
        if settled:
            reason += f", given {_given_in_words(evidence, settled)}"
    clues = sorted({fact.origin.cell for fact in facts if fact.origin.cell})
    return Proof(cell, mine, basis, reason, tuple(clues), tuple(sorted(settled)))


def _given_in_words(evidence: Evidence, given: Iterable[Cell]) -> str:
    known = evidence.closure.known
    mines, safe = [c for c in given if known[c]], [c for c in given if not known[c]]
    parts = []
    if mines:
        parts.append(f"the proved {'mines' if len(mines) > 1 else 'mine'} on {in_words(mines)}")
    if safe:
        parts.append(f"that {in_words(safe)} {'are' if len(safe) > 1 else 'is'} safe")
    return " and ".join(parts)


def _by_one_fact(evidence: Evidence, cell: Cell, mine: bool) -> Proof:
    """Of the facts that settle the cell alone, the one that leans on the fewest earlier ones."""
    closure, view = evidence.closure, evidence.view
    options: list[tuple[Fact, dict[Cell, bool]]] = []
    for fact in closure.facts_on(cell):
        members = fact.constraint.cells
        seen = {other: closure.known[other] for other in members if other in view.labels}
        earlier = {
            other: closure.known[other]
            for other in members
            if other not in seen
            and closure.rank.get(other, closure.rank[cell]) < closure.rank[cell]
        }
        opposite = {other: value for other, value in earlier.items() if value != mine}
        for given in ({}, opposite, earlier):
            if cell in (forced_by(fact.constraint.given(seen | given)) or ()):
                options.append((fact, given))
                break
    fact, given = min(
        options, key=lambda o: (len(o[1]), not o[0].origin.cell, o[0].origin.cell or ())
    )

    counts = view.rules.mechanics.clue.is_count
    if counts and fact.origin.cell and fact.origin.source is Source.LABEL:
        reason = _plain_number_in_words(evidence, fact.origin.cell, mine, list(given))
    else:
        reason = f"{fact} allows {'only a mine' if mine else 'no mine'} there"
        reason += f", given {_given_in_words(evidence, given)}" if given else ""
    clues = (fact.origin.cell,) if fact.origin.cell else ()
    return Proof(cell, mine, Basis.NUMBER, reason, clues, tuple(sorted(given)))


def _plain_number_in_words(evidence: Evidence, clue: Cell, mine: bool, given: list[Cell]) -> str:
    view = evidence.view
    label = view.labels[clue]
    if mine:
        cells = "one cell" if label == "1" else f"{label} cells"
        aside = f", given {_given_in_words(evidence, given)}" if given else ""
        return f"{clue} shows {label} and has just {cells} where a mine can be{aside}"
    if mines := [*given, *view.exploded.intersection(view.neighbors(clue))]:
        theirs = "its mine is" if len(mines) == 1 else "its mines are"
        return f"{clue} shows {label} and {theirs} {in_words(mines)}"
    return f"{clue} shows {label}"


class _Search:
    """Looks among the facts that the closure left open for a few that prove one cell."""

    def __init__(self, evidence: Evidence, cell: Cell, mine: bool) -> None:
        closure = evidence.closure
        owners = {rest: closure.facts[i] for i, rest in sorted(closure.open_ends.items())[::-1]}
        self._constraints, self._facts = list(owners)[::-1], list(owners.values())[::-1]
        self._touching = by_cell(self._constraints)
        self._own = self._touching[cell]
        self._denial = denial(cell, mine)
        self.problem = Problem.left_by(evidence, {})
        self._cells = len(self.problem.frontier) + self.problem.free

    def few_facts(self) -> list[Fact]:
        window = next(filter(self._prove, windows(self._nearest())), None)
        if window is None:
            return []
        found = shrink(window, self._prove)
        smaller = islice(self._linked(min(3, len(found) - 1)), MOST_TRIED)
        found = next(filter(self._prove, smaller), found)
        return self._named(found) if len(found) <= FEW else []

    def few_facts_and_total(self) -> list[Fact] | None:
        if self.problem.mines is None or len(self._constraints) > WINDOWS[-1]:
            return None
        every = list(dict.fromkeys([*self._nearest(), *range(len(self._constraints))]))
        if not self._prove_with_total(every):
            return None
        found = shrink(every, self._prove_with_total)
        return self._named(found) if len(found) <= FEW else None

    def _nearest(self) -> list[int]:
        return list(islice(reach(self._constraints, self._touching, self._own), WINDOWS[-1]))

    def _linked(self, most: int) -> Iterator[list[int]]:
        """Sets of two facts, then three, that are linked to the cell and to each other."""
        sets: list[tuple[int, ...]] = [(index,) for index in self._own]
        for _ in range(most - 1):
            grown = {
                tuple(sorted((*members, other)))
                for members in sets
                for index in members
                for cell in self._constraints[index].cells
                for other in self._touching[cell]
                if other not in members
            }
            sets = sorted(grown)
            yield from map(list, sets)

    def _prove(self, indexes: Sequence[int]) -> bool:
        return refutes(Problem((self._denial, *(self._constraints[i] for i in indexes))), BUDGET)

    def _prove_with_total(self, indexes: Sequence[int]) -> bool:
        constraints = [self._denial, *(self._constraints[index] for index in indexes)]
        return refutes(Problem.over(constraints, self._cells, self.problem.mines), BUDGET)

    def _named(self, indexes: Iterable[int]) -> list[Fact]:
        return sorted((self._facts[i] for i in indexes), key=lambda fact: fact.origin.cell or ())
