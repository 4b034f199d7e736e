"""When a game is won."""

from collections.abc import Iterable

from proofsweeper.game.board import Board
from proofsweeper.game.constraint import Constraint, Finding
from proofsweeper.game.mechanics.base import Event, GameInPlay, WinCondition
from proofsweeper.game.moves import Step
from proofsweeper.game.visible import VisibleBoard


class Standard(WinCondition, built_in="standard"):
    """Open every safe cell."""

    tips = "Flags are optional. Near the end, count the mines that are left."

    def evaluate(self, board: Board, game: GameInPlay, action: Event) -> str | None:
        return "won" if game.progress == 1 else None


class RevealQuota(WinCondition, built_in="reveal-quota"):
    """Open half of the safe cells."""

    tips = "Leave the hard corners alone: you do not need them."

    def evaluate(self, board: Board, game: GameInPlay, action: Event) -> str | None:
        return "won" if game.progress >= 0.5 else None


class FlagAllMines(WinCondition, built_in="flag-all-mines"):
    """Flag every closed mine, and nothing else."""

    tells = "the game would have been won if every flag were right"
    tips = "You need not open every safe cell, but one wrong flag holds up the win."
    needs_flags = True

    def evaluate(self, board: Board, game: GameInPlay, action: Event) -> str | None:
        closed = (square for square in board.squares.values() if not square.is_revealed)
        return "won" if all(square.is_flagged == square.is_mine for square in closed) else None

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        """With as many flags as mines and no win, some flag is wrong."""
        if sight.flags and len(sight.flags) == sight.rules.mines - len(sight.exploded):
            yield Constraint.one_of(sorted(sight.flags), range(len(sight.flags)))


class Survival(WinCondition, built_in="survival"):
    """Be alive after 20 reveals, or clear the board sooner."""

    tips = "Every reveal counts the same, so take the safe ones one at a time."

    def evaluate(self, board: Board, game: GameInPlay, action: Event) -> str | None:
        return "won" if game.reveals >= 20 or game.progress == 1 else None
