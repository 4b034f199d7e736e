"""Why single clues settle a cell, traced back from it, so the rest of the board is not read."""

from collections.abc import Iterator, Mapping

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Fact
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.arguments.claims import Claim, Settled, from_one, premise, settling


class SingleClues:
    """For one view. `trusted` holds cells that need no explaining."""

    def __init__(self, evidence: Evidence, trusted: Mapping[Cell, Settled]) -> None:
        self._closure, self._view, self._trusted = evidence.closure, evidence.view, trusted
        self.known = evidence.closure.known
        self._premises: dict[int, Claim] = {}
        self._claims: dict[Cell, Claim] = {}
        self._at_once: dict[Cell, Claim | None] = {}
        self._alone: dict[Claim, Mapping[Cell, bool]] = {}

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
        """A premise that needs nothing else. One that settles all its cells is its own claim."""
        if cell not in self._at_once:
            sources = map(self.premise, self._closure.facts_on(cell))
            able = [each for each in sources if not each.given and cell in self._forced_by(each)]
            source = min(able, key=lambda each: len(each.said.cells), default=None)
            self._at_once[cell] = source and self._from(source, cell, {})
        return self._at_once[cell]

    def _forced_by(self, source: Claim) -> Mapping[Cell, bool]:
        if source not in self._alone:
            self._alone[source] = forced_by(source.said) or {}
        return self._alone[source]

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
