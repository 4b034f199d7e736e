"""What an agent is, and what one is given when a game starts."""

from collections.abc import Callable
from typing import NamedTuple

from proofsweeper.agents.recall import Recall
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.moves import REVEAL, UNFLAG, Move, make_move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.reasoning.analysis import Reasoner

Agent = Callable[[View], Move]


class AgentContext(NamedTuple):
    rules: Rules
    stream: Stream
    reasoner: Reasoner
    recall: Recall
    peek: Callable[[], frozenset[Cell]] | None = None
    """The mines. Only a player that is registered as seeing the layout gets this."""


def open_cell(view: View, cell: Cell, note: str = "") -> Move:
    """The next move towards opening a cell: a flag on it must go first."""
    return make_move(UNFLAG if cell in view.flags else REVEAL, cell, note)


def mark_time(view: View) -> Move:
    """A legal move for when no reveal is worth making. The move limit ends such games."""
    unflagged = [cell for cell in view.closed if cell not in view.flags]
    if unflagged and view.flags_left:
        return Move.flag(unflagged[0])
    if view.flags:
        return Move.unflag(min(view.flags))
    return Move.chord(min(view.labels)) if view.labels else Move.reveal(unflagged[0])
