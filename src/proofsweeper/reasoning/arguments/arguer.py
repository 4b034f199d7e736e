"""Finding arguments. The prover says what can be proved next, and this finds the plainest way."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact, Origin, Source
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.claims import Claim, Settled, settling, values
from proofsweeper.reasoning.arguments.counting import by_counting
from proofsweeper.reasoning.arguments.desk import Desk
from proofsweeper.reasoning.arguments.single_clues import SingleClues
from proofsweeper.reasoning.arguments.supposing import Means, by_supposing
from proofsweeper.reasoning.count.plan import by_cell, reach
from proofsweeper.reasoning.problem import Problem, Work
from proofsweeper.reasoning.prove.cores import denial, shrink
from proofsweeper.reasoning.prove.forced import refutes
from proofsweeper.reasoning.prove.levels import HARDEST
from proofsweeper.reasoning.prove.prover import Deduction, Prover

COUNTING_STEPS = 6
COUNTING_EFFORT = 4_000
MOST_SUPPOSED = {Means.SINGLE_CLUES: 64, Means.COUNTING: 12, Means.SUPPOSING: 3}
"""How many of the cells that could be proved next are tried, by each means."""
WORK = 100_000
CORE_BUDGET = 20_000
LONGEST = 200
"""An argument that needs more steps of thought than this is not told."""


class Arguer:
    """For one view. It always works in the same order, so no question changes another's answer.

    With `flagged`, it starts as their player would, from those mines and the board. Otherwise it
    starts from all that single clues settle.
    """

    def __init__(
        self, evidence: Evidence, budget: int, flagged: Collection[Cell] | None = None
    ) -> None:
        self._evidence, self._budget = evidence, budget
        self._trusted = {cell: _on_trust(cell, True) for cell in flagged or ()}
        self.single_clues = SingleClues(evidence, self._trusted)
        self._from_flags = flagged is not None
        self._desk: Desk | None = None
        self._total_premise: Claim | None = None
        self._failed: set[tuple[int, tuple[Constraint, ...]]] = set()

    def claim(self, cell: Cell) -> Claim | None:
        """For a cell that is proved. None if no argument was found."""
        if cell in self._evidence.closure.rank:
            return self.single_clues.claim(cell)
        while cell not in self.desk.settled and self._advance():
            pass
        return self._told(cell)

    def first_claims(self, wanted: Collection[Cell]) -> dict[Cell, Claim | None]:
        """For those of the wanted cells that are settled soonest."""
        while not (found := [c for c in self.desk.fresh if c in wanted]) and self._advance():
            pass
        return {cell: self._told(cell) for cell in found}

    def _told(self, cell: Cell) -> Claim | None:
        if not (settled := self.desk.settled.get(cell)) or not settled.why:
            return None
        taken = [c.said.cells[0] for c in settled.why.ancestors() if c.kind is Kind.GIVEN]
        return settled.why if self._trusted.keys() >= set(taken) else None

    @property
    def desk(self) -> Desk:
        if not self._desk:
            closure, premise = self._evidence.closure, self.single_clues.premise
            if self._from_flags:
                flags, closed = values(self._trusted), {*closure.safe, *closure.mines}
                closed.update(*(rest.cells for rest in closure.open_ends.values()))
                facts = (f for f in closure.facts if not closed.isdisjoint(f.constraint.cells))
                rests = {source: source.said.given(flags) for source in map(premise, facts)}
                self._desk = Desk(rests, dict(self._trusted))
                self._desk.look_again()
                self._desk.follow_on()
            else:
                rests = {premise(closure.facts[i]): rest for i, rest in closure.open_ends.items()}
                settled = {c: Settled(closure.known[c]) for c in (*closure.safe, *closure.mines)}
                self._desk = Desk(rests, settled)
        return self._desk

    def _advance(self) -> bool:
        """Settle more cells, by the plainest arguments of the easiest level, if any is left."""
        desk, total = self.desk, self._total()
        facts = (
            Fact(rest, source.fact.origin) for source, rest in desk.rests.items() if source.fact
        )
        rest = next(iter(total.values()), Constraint((), 0))
        left = rest.allowed.bit_length() - 1 if total else None
        if not (deductions := Prover.of(facts, set(rest.cells), left, self._budget).easiest()):
            return False
        sources = {id(rest): source for source, rest in desk.rests.items()}
        parts = []
        for deduction in deductions:
            rests = {sources[id(rest)]: rest for rest in deduction.constraints}
            parts.append(
                desk.part(rests | total if deduction.level == HARDEST or not rests else rests)
            )
        claims = self._plainest(deductions, parts)
        for claim in sorted(claims, key=lambda claim: (claim.length, len(claim.given))):
            desk.settle(claim)
        desk.follow_on()
        return True

    def _total(self) -> dict[Claim, Constraint]:
        """The premise of the mine total and what is left of it, if it is known."""
        if (mines := self._evidence.mines) is None:
            return {}
        if not self._total_premise:
            cells = self._evidence.view.rules.grid.cells
            self._total_premise = self.single_clues.premise(
                Fact(Constraint(cells, 1 << mines), Origin(Source.TOTAL))
            )
        return {self._total_premise: self._total_premise.said.given(values(self.desk.settled))}

    def _plainest(self, deductions: list[Deduction], parts: list[Desk]) -> list[Claim]:
        """By the first method that works anywhere. If none does, the cells are taken on trust."""
        methods: list[Callable[[Desk, Mapping[Cell, bool], Work], Iterator[Claim]]]
        methods = [_counted, *(partial(_supposed, means) for means in Means)]
        for number, method in enumerate(methods):
            found = []
            for deduction, part in zip(deductions, parts, strict=True):
                if (attempt := (number, tuple(part.rests.values()))) not in self._failed:
                    if not (claims := _shortest(method(part, deduction.proved, Work(WORK)))):
                        self._failed.add(attempt)
                    found += claims
            if found:
                return found
        proved = {cell: mine for each in deductions for cell, mine in each.proved.items()}
        return [claim for cell in proved if (claim := _on_trust(cell, proved[cell]).why)]


def _on_trust(cell: Cell, mine: bool) -> Settled:
    return Settled(mine, Claim(Kind.GIVEN, settling((cell,), mine)))


def _shortest(claims: Iterator[Claim]) -> list[Claim]:
    """Of those that are found before work runs out."""
    lengths = {}
    with suppress(BudgetExceeded):
        for claim in claims:
            lengths[claim] = claim.length
    least = min(LONGEST, *lengths.values(), LONGEST)
    return [claim for claim, length in lengths.items() if length == least]


def _counted(desk: Desk, proved: Mapping[Cell, bool], work: Work) -> Iterator[Claim]:
    alone = desk.fork()
    if len(desk.rests) == 1:
        alone.look_again()
        alone.follow_on()
    yield from filter(None, dict.fromkeys(alone.settled[cell].why for cell in alone.fresh))
    if not alone.fresh:
        yield from by_counting(desk, COUNTING_STEPS, COUNTING_EFFORT, work)


def _supposed(means: Means, desk: Desk, proved: Mapping[Cell, bool], work: Work) -> Iterator[Claim]:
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
