"""Why single clues settle a cell, traced back from it, so the rest of the board is not read."""

from collections.abc import Iterator, Mapping

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Fact
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.arguments.claims import (
    Claim,
    Settled,
    from_one,
    premise,
    settled_by,
    settling,
)


class SingleClues:
    """For one view. `trusted` holds cells that need no explaining."""

    def __init__(self, evidence: Evidence, trusted: Mapping[Cell, Settled]) -> None:
        self._closure, self._view, self._trusted = evidence.closure, evidence.view, trusted
        self.known = evidence.closure.known
        self._premises: dict[int, Claim] = {}
        self._claims: dict[Cell, Claim] = {}
        self._at_once: dict[Cell, Claim | None] = {}
        self._unaided: dict[Claim, list[Claim]] = {}

    def premise(self, fact: Fact) -> Claim:
        if id(fact) not in self._premises:
            labels, exploded = self._view.labels, self._view.exploded
            seen = {cell: cell in exploded for cell in fact.constraint.cells if cell in labels}
            leans = {cell: self._settled(cell) for cell, _ in fact.leans if cell not in labels}
            self._premises[id(fact)] = premise(fact, seen, leans)
        return self._premises[id(fact)]

    def claim(self, cell: Cell) -> Claim:
        """Of the premises that settle the cell, the one that leans on the fewest other cells."""
        if cell not in self._claims:
            self._claims[cell] = self._settling_it_alone(cell) or min(
                self._with_earlier_cells(cell), key=self._effort
            )
        return self._claims[cell]

    def _settled(self, cell: Cell) -> Settled:
        return self._trusted.get(cell) or Settled(self.known[cell])

    def _settling_it_alone(self, cell: Cell) -> Claim | None:
        """By a premise that needs nothing else: the one that settles most, to save steps."""
        if cell not in self._at_once:
            sources = (
                each for each in map(self.premise, self._closure.facts_on(cell)) if not each.given
            )
            able = (
                claim for each in sources for claim in self._alone(each) if cell in claim.said.cells
            )
            self._at_once[cell] = max(able, key=lambda claim: len(claim.said.cells), default=None)
        return self._at_once[cell]

    def _alone(self, source: Claim) -> list[Claim]:
        if source not in self._unaided:
            self._unaided[source] = settled_by(source, forced_by(source.said) or {}, {})
        return self._unaided[source]

    def _with_earlier_cells(self, cell: Cell) -> Iterator[Claim]:
        """A cell may lean on those that were settled before it, and on those that lean on none."""
        rank, known = self._closure.rank, self.known

        def is_earlier(other: Cell) -> bool:
            return other in rank and bool(
                rank[other] < rank[cell] or self._settling_it_alone(other)
            )

        for source in map(self.premise, self._closure.facts_on(cell)):
            if all(map(is_earlier, source.given)):
                earlier = {other: known[other] for other in source.said.cells if is_earlier(other)}
                if cell in (forced_by(source.said.given(earlier)) or ()):
                    yield self._from(source, cell, {c: self._settled(c) for c in earlier})

    def _from(self, source: Claim, cell: Cell, given: Mapping[Cell, Settled]) -> Claim:
        return from_one(source, settling((cell,), self.known[cell]), given)

    def _effort(self, claim: Claim) -> tuple[int, int, bool]:
        leans = [*claim.given, *claim.uses[0].given]
        indirect = sum(not self._settling_it_alone(cell) for cell in leans)
        return indirect, len(leans), claim.uses[0].kind != "clue"
