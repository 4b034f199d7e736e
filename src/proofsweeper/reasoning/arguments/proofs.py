"""The proofs of one view, each worked out when it is first asked for."""

from collections.abc import Collection

from proofsweeper.game.cells import Cell
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.reasoning.arguments.arguer import LONGEST, Arguer
from proofsweeper.reasoning.arguments.claims import Claim
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.arguments.telling import Telling

MOST_COMPARED = 24
"""How many of the shortest claims are told in full, in search of the easiest."""


class Proofs:
    def __init__(
        self, evidence: Evidence, budget: int, flagged: Collection[Cell] | None = None
    ) -> None:
        self._made_from = evidence, budget, flagged
        self._view, self._arguer = evidence.view, Arguer(evidence, budget, flagged)

    @property
    def is_stale(self) -> bool:
        """Whether the evidence has moved on to a later view."""
        return self._made_from[0].view is not self._view

    def __reduce__(self) -> tuple[object, ...]:
        return Proofs, self._made_from

    def of(self, cell: Cell, level: int) -> Proof | None:
        """For a cell that is proved at this level. None if its argument would be too long."""
        return self._proof(cell, self._arguer.claim(cell, level))

    def easiest(self, wanted: Collection[Cell]) -> Proof | None:
        """Of these proved cells: by level, then by length. None if each would be too long."""
        claims = self._arguer.first_claims(wanted)
        told = {cell: claim for cell, claim in claims.items() if claim}
        shortest = sorted(told, key=lambda c: (told[c].length, len(told[c].given), told[c].mine, c))
        proofs = filter(None, (self._proof(cell, told[cell]) for cell in shortest[:MOST_COMPARED]))
        return min(proofs, key=_effort, default=None)

    def _proof(self, cell: Cell, claim: Claim | None) -> Proof | None:
        if not claim or claim.length > LONGEST:
            return None
        telling = Telling(claim, cell, self._view, self._arguer.single_clues)
        return Proof.by(telling.steps, telling.last_reason)


def _effort(proof: Proof) -> tuple[int | None, int, bool]:
    return proof.level, sum(bool(step.sources) for step in proof.argument), proof.mine
