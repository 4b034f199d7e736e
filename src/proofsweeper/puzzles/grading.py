"""What a setter asks of a level: whether proof can finish it, how hard it is, where it sticks."""

from dataclasses import dataclass
from typing import Any

from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.puzzles.playthrough import GamePlaythrough, to_the_end
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.text import counted


@dataclass(frozen=True)
class LevelReport:
    solvable: bool | None
    """Whether proof alone finishes it. None if the search for a proof was not complete."""
    level: int
    """Of the hardest deduction on the way. None is made while an easier one would do."""
    view: View
    """The board when it is finished, or where proof sticks."""
    unsettled: frozenset[Cell]
    """The cells that are then neither open nor proved."""

    def __str__(self) -> str:
        level = f"level {self.level}: {LEVELS[self.level]}"
        if self.solvable:
            return f"it can be finished by proof alone, at {level}."
        verdict = "it cannot be finished by proof alone"
        if self.solvable is None:
            verdict = "no way was found to finish it by proof, but the search was not complete"
        left = counted(len(self.unsettled), "cell")
        return f"{verdict}. It sticks with {left} unsettled: {in_words(self.unsettled, 24)}."

    def to_json(self) -> dict[str, Any]:
        stuck = None if self.solvable else str(self.view).split("\n")
        found = {"solvable": self.solvable, "level": self.level}
        return found | {"unsettled": names(self.unsettled), "stuck_at": stuck}


def check_layout(layout: Layout, rules: Rules | None = None, seed: int = 0) -> LevelReport:
    """Play a layout by proof alone, as far as that goes."""
    playthrough = GamePlaythrough(to_the_end(rules or Rules()), layout, seed)
    if playthrough.run():
        return LevelReport(True, playthrough.level, playthrough.game.view(), frozenset())
    view, prover = playthrough.game.view(), playthrough.prover
    is_sure = prover.complete and not playthrough.evidence.gaps
    unsettled = frozenset(view.closed).difference(prover.closure.known)
    return LevelReport(False if is_sure else None, playthrough.level, view, unsettled)
