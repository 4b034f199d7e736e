"""Making a board to hand to a player."""

from dataclasses import dataclass
from typing import Any

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.play.no_guess import find_no_guess, reasons
from proofsweeper.play.saved import proof_to_json
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.proof import Proof


@dataclass(frozen=True)
class GeneratedBoard:
    seed: int
    layout: Layout
    reveals: tuple[Cell, ...]
    """These clear the board from the layout's start, and each is proved safe in its turn."""
    proofs: tuple[Proof, ...] = ()
    """The proof of each reveal, if they were asked for."""

    def to_json(self) -> dict[str, Any]:
        board = {
            "seed": self.seed,
            "layout": self.layout.rows(),
            "start": str(self.layout.start),
            "deduction": list(map(str, self.reveals)),
        }
        return board | ({"proofs": list(map(proof_to_json, self.proofs))} if self.proofs else {})


def generate(
    rules: Rules | None = None,
    seed: int = 0,
    *,
    start: CellLike | None = None,
    attempts: int | None = None,
    proofs: bool = False,
) -> GeneratedBoard:
    """The seed's board that proved moves alone can clear, from `start` or else from the centre.

    Raises `BudgetExceeded` if none is among the first `attempts` layouts.
    """
    rules = Setup(rules or Rules(), seed, World("no_guess")).rules
    first_click = centre(rules) if start is None else rules.cell(start)
    try:
        layout, reveals = find_no_guess(rules, first_click, seed, attempts)
    except BudgetExceeded as error:
        raise BudgetExceeded(f"seed {seed}: {error}") from error
    proved = reasons(rules, layout) if proofs else []
    return GeneratedBoard(seed, layout, tuple(reveals), tuple(proved))


def centre(rules: Rules) -> Cell:
    return Cell(rules.height // 2, rules.width // 2)
