"""What can be proved about a view, and what each other cell risks. All of it is done on demand."""

from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from functools import cached_property
from itertools import compress
from threading import get_ident
from typing import Any

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.view import View, scratch_of
from proofsweeper.reasoning.arguments.arguer import LONGEST
from proofsweeper.reasoning.arguments.proof import Basis, Proof
from proofsweeper.reasoning.arguments.proofs import Proofs
from proofsweeper.reasoning.knowledge import Knowledge
from proofsweeper.reasoning.notation import Risk
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.prove.levels import HARDEST
from proofsweeper.reasoning.prove.prover import CellLevels

TIE = 1e-9
"""Risks within this share of each other are equal, so that both back ends choose alike."""
NARROW_FRONTIER = 100
"""A frontier of up to this many cells is counted well within the usual budget."""


class Reasoner:
    """Analyses the views of one game in turn, reusing what earlier turns established.

    `estimate` allows estimates where an exact count is over `budget`. None means: under variant
    rules only. Each answer depends on its view alone.
    """

    def __init__(self, budget: int = BUDGET, estimate: bool | None = None) -> None:
        if budget < 1:
            raise BadInput(f"the budget must be 1 or more, not {budget}")
        self.budget, self.estimate = budget, estimate
        self._latest: Analysis | None = None
        self._knowledge: Knowledge | None = None

    def analyze(self, view: View) -> "Analysis":
        latest = self._latest
        if latest is None or latest.view is not view:
            latest = self._latest = Analysis(view, self)
        return latest

    def let_go(self) -> None:
        """The latest analysis points back here, which would leave a whole game to the collector."""
        self._latest = None

    def knowledge(self, view: View) -> Knowledge:
        """The knowledge for a view. Any but the latest gets its own, made from scratch."""
        held = self._knowledge
        if self._latest is None or view is not self._latest.view:
            return Knowledge(view, self.budget, self.estimate)
        if held and held.evidence.leads_to(view):
            held.advance(view)
        elif not held or held.evidence.view is not view:
            held = self._knowledge = Knowledge(view, self.budget, self.estimate)
        return held


def analyze(view: View, *, budget: int = BUDGET, estimate: bool | None = None) -> "Analysis":
    """Count a view's layouts. Raises `ImpossiblePosition` or `BudgetExceeded`.

    The views of one game share their work, so a turn costs only what it changed.
    """
    scratch, thread = scratch_of(view), get_ident()
    if not (reasoner := scratch.get((thread, budget, estimate))):
        reasoner = scratch[thread, budget, estimate] = Reasoner(budget, estimate)
    reasoner.analyze(view)
    analysis = Analysis(view, reasoner, thread)
    # A real game's position is never impossible, so its count can wait unless it might fail.
    if not (view.history and budget >= BUDGET and _is_narrow(analysis.knowledge)):
        _ = analysis.safe if analysis.knowledge.may_estimate else analysis.chances
    return analysis


def _is_narrow(knowledge: Knowledge) -> bool:
    plain = knowledge.evidence.view.is_classic
    narrow = knowledge.evidence.closure.frontier_size <= NARROW_FRONTIER
    return knowledge.may_estimate or (plain and narrow)


class Analysis:
    """The proofs and risks of one view."""

    def __init__(self, view: View, reasoner: Reasoner, thread: int | None = None) -> None:
        self.view = view
        self.reasoner = reasoner
        self._thread = thread
        """The thread that may move the reasoner on at any time. Any other keeps clear of it."""
        self._held: Knowledge | None = None
        self._proofs: Proofs | None = None
        self.unlaid = not view.labels and view.unlaid

    @property
    def knowledge(self) -> Knowledge:
        if self._thread and self._thread != get_ident():
            vars(self).update(self.__getstate__())
        held = self._held
        if held is None or held.evidence.view is not self.view:
            held = self._held = self.reasoner.knowledge(self.view)
        return held

    def __getstate__(self) -> dict[str, Any]:
        """One that shares a game's scratch work goes on without it."""
        if not self._thread:
            return vars(self)
        alone = Reasoner(self.reasoner.budget, self.reasoner.estimate)
        return vars(self) | {"reasoner": alone, "_thread": None, "_held": None, "_proofs": None}

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The closed cells that are proved safe. Before mines are laid, that is all of them."""
        if self.unlaid:
            return frozenset(self.view.closed)
        return frozenset(cell for cell, mine in self.knowledge.all_proved().items() if not mine)

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The closed cells that are proved mines."""
        if self.unlaid:
            return frozenset()
        knowledge = self.knowledge
        forced = knowledge.forced.settled
        mines = frozenset(knowledge.evidence.closure.mines).union(compress(forced, forced.values()))
        return mines.intersection(self.view.closed) if self.view.cropped else mines

    @property
    def by_single_numbers(self) -> tuple[Set[Cell], Set[Cell]]:
        """The safe cells and the mines that follow from one clue at a time."""
        closure = self.knowledge.evidence.closure
        return closure.safe, closure.mines

    @property
    def caveats(self) -> tuple[str, ...]:
        """Why the risks are estimates. Empty if they are exact."""
        if self.unlaid:
            return ()
        gaps = [f"they leave out {gap}" for gap in self.knowledge.evidence.gaps]
        if (margin := self.knowledge.prices.margin) is None:
            gaps.append("an exact count is out of reach, and so is a margin of error")
        elif margin:
            gaps.append("an exact count is out of reach")
        return tuple(gaps)

    @property
    def margin(self) -> float | None:
        """How far a risk may be from the truth, as 0.01 for one point, 19 times in 20.

        It is 0 if the risks are exact, and None if there is no telling.
        """
        if self.unlaid:
            return 0
        return None if self.knowledge.evidence.gaps else self.knowledge.prices.margin

    @property
    def exact(self) -> bool:
        return not self.caveats

    @property
    def complete(self) -> bool:
        """Whether every cell that could be proved is."""
        knowledge = self.knowledge
        return self.unlaid or (knowledge.forced.complete and not knowledge.evidence.gaps)

    @property
    def layouts(self) -> int | None:
        """How many layouts fit. None if they are not all known, or not all equally likely."""
        if not self.exact or any(f.constraint.weights for f in self.knowledge.open_facts()):
            return None
        return self.knowledge.count.layouts

    def proved(self, cell: CellLike) -> bool | None:
        """True for a proved mine, false for a cell proved safe, else None. It may count."""
        at = cell if type(cell) is Cell else self.view.rules.cell(cell)
        return False if self.unlaid else self.knowledge.proved(at)

    def next_safe(self) -> Cell | None:
        """The first cell that single clues prove safe, or else the first that anything does."""
        return self.view.rules.grid.cells[0] if self.unlaid else self.knowledge.next_safe()

    def risk(self, cell: CellLike) -> Risk:
        """The chance that a cell is a mine: a `Fraction` if it is exact, else a `float`."""
        at = self.view.rules.cell(cell)
        if self.unlaid:
            return Fraction(0)
        if (mine := self.knowledge.proved(at)) is not None:
            return Fraction(mine)
        return self.knowledge.count.risk(at) if self.exact else self.chances[at]

    def risk_of_any(self, cells: Iterable[CellLike]) -> Risk:
        """The chance that one or more of the cells is a mine, as in a chord."""
        risks = {Cell.of(cell): risk for cell in cells if (risk := self.risk(cell))}
        if len(risks) < 2 or 1 in risks.values():
            return max(risks.values(), default=Fraction(0))
        try:
            return 1 - self.knowledge.share_with_safe(risks, self.exact)
        except BudgetExceeded:
            if not self.knowledge.may_estimate:
                raise
            return 1 - self.knowledge.share_with_safe(risks, exact=False)

    @cached_property
    def chances(self) -> Mapping[Cell, float]:
        """Each closed cell's risk in floating point, which is much cheaper than fractions."""
        if self.unlaid:
            return dict.fromkeys(self.view.closed, 0.0)
        prices, proved = self.knowledge.prices, self.knowledge.all_proved()
        chances = dict.fromkeys(self.view.closed, prices.free_risk)
        chances.update(prices.risks)
        if self.view.cropped:
            chances = {cell: chances[cell] for cell in self.view.closed}
        chances.update(zip(proved, map(float, proved.values()), strict=True))
        return chances

    @property
    def best(self) -> Cell | None:
        """The cell that `solver` would open: a safe one, else the safest. None if none is left."""
        return self.next_safe() or self._safest

    @property
    def least_risk(self) -> Risk | None:
        return self.risk(best) if (best := self.best) else None

    @cached_property
    def _safest(self) -> Cell | None:
        """Among equal risks, the cell with the fewest unsettled neighbours is likeliest to help."""
        view, chances = self.view, self.chances
        unsettled = chances.keys() - self.mines
        choices = unsettled - view.warnings if view.warnings else unsettled
        if view.mines_move:
            # A flag pins a mine that was proved on an earlier turn.
            choices = choices - view.flags or choices
        if not choices:
            return None
        risks = dict(chances)
        for cell in chances.keys() - choices:
            del risks[cell]
        limit = min(risks.values()) * (1 + TIE)
        tied = [cell for cell, risk in risks.items() if risk <= limit]
        crowding = view.rules.grid.count_around(tied, unsettled)
        return tied[crowding.index(min(crowding))]

    def proof(self, cell: CellLike) -> Proof | None:
        """Why a closed cell is safe or a mine, or None if it is not proved."""
        at = self.view.rules.cell(cell)
        if self.unlaid:
            return Proof.of_first_click(at)
        if at in self.view.labels or (mine := self.knowledge.proved(at)) is None:
            return None
        if not self._proofs or self._proofs.is_stale:
            self._proofs = Proofs(self.knowledge.evidence, self.reasoner.budget)
        return self._proofs.of(at, self.level(at) or HARDEST) or self._without_argument(at, mine)

    def easiest_proof(self) -> Proof | None:
        """Of the next step that its player could take: a safe cell, or a mine to flag.

        It takes the proved mines that have flags as given.
        """
        view = self.view
        if self.unlaid:
            return Proof.of_first_click(view.rules.grid.cells[0])
        wanted = self.safe | (self.mines - view.flags if view.flags_left else frozenset())
        if not wanted:
            return None
        proofs = Proofs(self.knowledge.evidence, self.reasoner.budget, self.mines & view.flags)
        if proof := proofs.easiest(wanted):
            return proof
        cell = min(wanted, key=lambda cell: (self.level(cell), cell in self.mines, cell))
        return self._without_argument(cell, cell in self.mines)

    def level(self, cell: CellLike) -> int | None:
        """How hard a closed cell is to prove, from 1 to 4, or None if it is not proved."""
        at = self.view.rules.cell(cell)
        if self.unlaid or at in self.knowledge.evidence.closure.rank:
            return None if at in self.view.labels else 1
        if at in self.view.labels or self.knowledge.proved(at) is None:
            return None
        return self._cell_levels.of(at)

    @cached_property
    def levels(self) -> Mapping[Cell, int]:
        """The level of each proved cell, in reading order."""
        return {cell: self.level(cell) or HARDEST for cell in sorted(self.safe | self.mines)}

    @cached_property
    def _cell_levels(self) -> CellLevels:
        return CellLevels(self.knowledge.evidence, self.reasoner.budget)

    def _without_argument(self, cell: Cell, mine: bool) -> Proof:
        reason = (
            f"no layout that fits has {'it safe' if mine else 'a mine there'}, though no argument "
            f"for that was found within {LONGEST} steps"
        )
        return Proof(cell, mine, Basis.COUNT, reason, level=self.level(cell))

    def __repr__(self) -> str:
        return f"analyze({self.view!r})"
