"""What the built-in players remember from turn to turn, which sets the order of their moves."""

from collections.abc import Iterable

from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.knowledge import Knowledge


class Recall:
    """Keeps what the prover has found, so that those cells are played before it is asked again.

    Only a turn consults it, so a hint or a map of risks never changes a later move.
    """

    def __init__(self) -> None:
        self._knowledge: Knowledge | None = None
        self._proved: dict[Cell, bool] = {}
        self._safe: set[Cell] = set()
        self._unflagged: list[Cell] = []
        self._unflagged_for: object = None

    def proved(self, analysis: Analysis, cell: Cell) -> bool | None:
        """As `Analysis.proved`."""
        if analysis.unlaid:
            return False
        knowledge = analysis.knowledge
        if (mine := knowledge.evidence.closure.known.get(cell)) is not None:
            return mine
        if knowledge is not self._knowledge or cell not in self._proved:
            self._ask_prover(knowledge)
        return self._proved.get(cell)

    def unproved(self, analysis: Analysis, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if self.proved(analysis, cell) is not False]

    def next_safe(self, analysis: Analysis) -> Cell | None:
        """The first safe cell that is known. Only if there is none is the prover asked."""
        view = analysis.view
        if analysis.unlaid or view.cropped:
            return analysis.next_safe()
        knowledge = analysis.knowledge
        safe = knowledge.evidence.closure.safe
        if self._safe and knowledge is self._knowledge:
            self._safe = {cell for cell in self._safe if cell not in view.labels}
            safe = safe | self._safe
        if not safe:
            self._ask_prover(knowledge)
        return min(safe or self._safe, default=None)

    def next_mine(self, analysis: Analysis) -> Cell | None:
        """The first proved mine with no flag. A long run of flags sorts them just once."""
        if analysis.unlaid:
            return None
        view, knowledge = analysis.view, analysis.knowledge
        state = knowledge, len(knowledge.evidence.closure.mines), knowledge.forced
        latest = self._unflagged[-1] if self._unflagged else None
        if latest in view.flags and self._unflagged_for == (*state, len(view.flags) - 1):
            self._unflagged.pop()
        else:
            self._unflagged = sorted(analysis.mines - view.flags, reverse=True)
        self._unflagged_for = *state, len(view.flags)
        return self._unflagged[-1] if self._unflagged else None

    def _ask_prover(self, knowledge: Knowledge) -> None:
        if knowledge is not self._knowledge:
            # It is made afresh when the mines have moved, and then old proofs do not hold.
            self._knowledge, self._proved, self._safe = knowledge, {}, set()
        settled = knowledge.forced.settled
        self._proved.update(settled)
        self._safe.update(cell for cell, mine in settled.items() if not mine)
