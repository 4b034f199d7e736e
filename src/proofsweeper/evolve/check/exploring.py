"""Games that are played to try a mechanic out, and the remarks that come of them."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from proofsweeper.agents.context import mark_time
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.game import Game
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View

Heartbeat = Callable[[], None]
"""Called before each turn, so that whoever is watching can tell slow work from a hang."""


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """The plug-in can be played, but something is lost."""
    ERROR = "error"


class Remark(NamedTuple):
    level: Level
    subject: str
    """The class that it is about, or else the file."""
    text: str


class Moment(NamedTuple):
    """A game after one turn."""

    view: View
    mines: frozenset[Cell]

    @property
    def seen(self) -> object:
        """All that the turn showed the player."""
        return self.view.history[-1], self.view.health, self.view.outcome


def explore(game: Game, heartbeat: Heartbeat) -> Iterator[Moment]:
    """Play moves of every kind, mistakes included. It looks at the mines, so as to last."""
    stream = Stream(game.seed, Purpose.AGENT)
    while not game.outcome:
        heartbeat()
        game.apply(_any_move(game.view(), game.board.mines(), stream))
        yield Moment(game.view(), game.board.mines())


def _any_move(view: View, mines: frozenset[Cell], stream: Stream) -> Move:
    closed = view.revealable
    safe = [Move.reveal(cell) for cell in closed if cell not in mines]
    if not view.history:
        return stream.choice(safe)
    chordable = filter(view.clicks, map(Move.chord, sorted(view.labels)))
    options = [
        (12, safe),
        (1, [Move.reveal(cell) for cell in closed if cell in mines]),
        (3, [Move.flag(cell) for cell in closed if cell in mines]),
        (1, [Move.flag(cell) for cell in closed]),
        (1, [Move.unflag(cell) for cell in sorted(view.flags)]),
        (2, list(chordable)),
    ]
    weights = [weight * bool(moves) for weight, moves in options]
    return stream.choice(options[stream.weighted(weights)][1]) if any(weights) else mark_time(view)
