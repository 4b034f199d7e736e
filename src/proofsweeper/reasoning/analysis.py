"""What can be proved about a view, and what each other cell risks. All of it is done on demand."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import prod

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.view import View
from proofsweeper.reasoning.knowledge import Knowledge
from proofsweeper.reasoning.notation import Risk, short
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.proof import Basis, Proof, easiest_proof

TIE = 1e-9
"""Risks within this share of each other are equal, so that both back ends choose alike."""


class Reasoner:
    """Analyses the views of one game in turn, reusing what earlier turns established.

    `estimate` allows estimates where an exact count is over `budget`. None means: under variant
    rules only.
    """

    def __init__(self, budget: int = BUDGET, estimate: bool | None = None) -> None:
        if budget < 1:
            raise BadInput(f"the budget must be 1 or more, not {budget}")
        self.budget, self.estimate = budget, estimate
        self._latest: Analysis | None = None
        self._knowledge: Knowledge | None = None

    def analyze(self, view: View) -> "Analysis":
        if not self._latest or self._latest.view is not view:
            self._latest = Analysis(view, self)
        return self._latest

    def knowledge(self, analysis: "Analysis") -> Knowledge:
        """The knowledge for an analysis's view. An old one gets its own, made from scratch."""
        view, held = analysis.view, self._knowledge
        if analysis is not self._latest:
            return Knowledge(view, self.budget, self.estimate)
        if held and held.evidence.leads_to(view):
            held.advance(view)
        elif not held or held.evidence.view is not view:
            held = self._knowledge = Knowledge(view, self.budget, self.estimate)
        return held


def analyze(view: View, *, budget: int = BUDGET, estimate: bool | None = None) -> "Analysis":
    """Count a view's layouts. Raises `ImpossiblePosition` or `BudgetExceeded`."""
    analysis = Reasoner(budget, estimate).analyze(view)
    _ = analysis.safe
    return analysis


class Analysis:
    """The proofs and risks of one view."""

    def __init__(self, view: View, reasoner: Reasoner) -> None:
        self.view = view
        self.reasoner = reasoner
        self._held: Knowledge | None = None
        self._unlaid = view.unlaid

    @property
    def knowledge(self) -> Knowledge:
        if not self._held or self._held.evidence.view is not self.view:
            self._held = self.reasoner.knowledge(self)
        return self._held

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The closed cells that are proved safe. Before mines are laid, that is all of them."""
        if self._unlaid:
            return frozenset(self.view.closed)
        return frozenset(cell for cell, mine in self.knowledge.all_proved().items() if not mine)

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The closed cells that are proved mines."""
        if self._unlaid:
            return frozenset()
        return frozenset(cell for cell, mine in self.knowledge.all_proved().items() if mine)

    @property
    def by_single_numbers(self) -> tuple[Set[Cell], Set[Cell]]:
        """The safe cells and the mines that follow from one clue at a time."""
        closure = self.knowledge.evidence.closure
        return closure.safe, closure.mines

    @property
    def caveats(self) -> tuple[str, ...]:
        """Why the risks are estimates. Empty if they are exact."""
        if self._unlaid:
            return ()
        gaps = [f"they leave out {gap}" for gap in self.knowledge.evidence.gaps]
        if not self.knowledge.census.complete:
            gaps.append("an exact count is out of reach")
        return tuple(gaps)

    @property
    def exact(self) -> bool:
        return not self.caveats

    @property
    def layouts(self) -> int | None:
        """How many layouts fit. None if they are not all known, or not all equally likely."""
        if not self.exact or any(f.constraint.weights for f in self.knowledge.open_facts()):
            return None
        return self.knowledge.count.layouts

    def proved(self, cell: Cell) -> bool | None:
        """True for a proved mine, false for a cell proved safe, else None. It may count."""
        return False if self._unlaid else self.knowledge.decide(cell)

    def next_safe(self) -> Cell | None:
        """The first cell already known to be safe, or else the first that a count proves."""
        return self.view.rules.grid.cells[0] if self._unlaid else self.knowledge.next_safe()

    def risk(self, cell: CellLike) -> Risk:
        """The chance that a cell is a mine: a `Fraction` if it is exact, else a `float`."""
        at = self.view.rules.cell(cell)
        if self._unlaid:
            return Fraction(0)
        if (mine := self.knowledge.peek(at)) is not None:
            return Fraction(mine)
        return self.knowledge.count.risk(at) if self.exact else self.chances[at]

    def risk_of_any(self, cells: Iterable[Cell]) -> Risk:
        """The chance that one or more of the cells is a mine, as in a chord."""
        risks = {cell: risk for cell in cells if (risk := self.risk(cell))}
        if len(risks) < 2 or 1 in risks.values():
            return max(risks.values(), default=Fraction(0))
        if self.exact:
            return 1 - self.knowledge.share_with_safe(risks)
        return 1 - prod(1 - float(risk) for risk in risks.values())

    @cached_property
    def chances(self) -> Mapping[Cell, float]:
        """Each closed cell's risk in floating point, which is much cheaper than fractions."""
        if self._unlaid:
            return dict.fromkeys(self.view.closed, 0.0)
        census, proved = self.knowledge.census, self.knowledge.all_proved()
        return {
            cell: float(proved[cell])
            if cell in proved
            else census.risks.get(cell, census.free_risk)
            for cell in self.view.closed
        }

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
        choices = unsettled - view.warnings
        if view.mines_move:
            # A flag pins a mine that was proved on an earlier turn.
            choices = choices - view.flags or choices
        if not choices:
            return None
        limit = min(map(chances.__getitem__, choices)) * (1 + TIE)
        tied = sorted(cell for cell in choices if chances[cell] <= limit)
        return min(tied, key=lambda cell: len(unsettled.intersection(view.neighbors(cell))))

    def proof(self, cell: CellLike) -> Proof | None:
        """Why a closed cell is safe or a mine, or None if it is not proved."""
        at = self.view.rules.cell(cell)
        if self._unlaid:
            return Proof(at, False, Basis.FIRST_CLICK, "mines are laid after the first click")
        if at in self.view.labels or (mine := self.knowledge.peek(at)) is None:
            return None
        return easiest_proof(self.knowledge.evidence, at, mine, lambda: self._by_count(mine))

    def _by_count(self, mine: bool) -> str:
        with suppress(BudgetExceeded):
            if (layouts := self.layouts) is not None:
                share = "each" if mine else "none"
                return f"{share} of the {short(layouts)} layouts that fit has a mine there"
        return f"no layout that fits all the clues has {'it safe' if mine else 'a mine there'}"

    def __repr__(self) -> str:
        return f"analyze({self.view!r})"
