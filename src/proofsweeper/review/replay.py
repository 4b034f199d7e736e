"""A game that somebody played in another Minesweeper program, and that program's modes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.play.record import Record


class Mode(NamedTuple):
    name: str
    caveat: str | None = None
    """Why the layouts that fit a position were not equally likely, if they were not."""
    laid_late: bool = True
    """Whether the first click was sure to be safe."""
    punishes: bool = False
    """Whether the program adds a mine under a guess."""
    recursive: bool = False
    """Whether the program chords by itself, which the file does not record."""
    aid: str | None = None
    """As `Record.aid`."""


_NO_GUESS = "its boards are chosen to need no guess"
_FORGIVING = "it moves mines to let guesses survive"
MODES = {
    0: Mode("standard"),
    1: Mode("upk", "the player may have seen the board before", False, aid="restarting a board"),
    2: Mode("cheat", "the player may have seen the mines", False, aid="turning on cheats"),
    3: Mode("density"),
    4: Mode("win7"),
    5: Mode("no-guess", _NO_GUESS),
    6: Mode("strict no-guess", "every guess hits a mine", punishes=True),
    7: Mode("weak no-guess", "needless guesses hit a mine, and forced ones never", punishes=True),
    8: Mode("quasi no-guess", "it moves mines to let forced guesses survive"),
    9: Mode("strict guessable", _FORGIVING),
    10: Mode("weak guessable", _FORGIVING),
    11: Mode("recursive chord", recursive=True),
    12: Mode("recursive flag", recursive=True),
    13: Mode("recursive chord and flag", recursive=True),
    14: Mode("no-guess recursive chord", _NO_GUESS, recursive=True),
    15: Mode("no-guess recursive flag", _NO_GUESS, recursive=True),
    16: Mode("no-guess recursive chord and flag", _NO_GUESS, recursive=True),
}
"""By the numbers that the EVF and RMV formats share."""
UNKNOWN_MODE = Mode("unknown", "nothing is known of how it lays mines", laid_late=False)


@dataclass(frozen=True)
class Replay:
    player: str
    mode: Mode
    layout: Layout
    """The mines whose numbers the player saw. Its start is the first click, if sure to be safe."""
    record: Record
    """The clicks and chords that changed the board. It makes no claims."""
    times: tuple[float, ...]
    """The clock at each of them, in seconds."""
    seconds: float
    clicks: int
    """Left clicks, right clicks and chords, whether or not they changed the board."""
    bbbv: int
    """The board's 3BV: the fewest reveals that clear it."""
    bbbv_solved: int
    zini: int | None
    """About the fewest clicks that clear it with flags and chords.

    None for a huge board, or without ms-toollib.
    """
    added_mines: tuple[Cell, ...] = ()
    """What the program put under the last move, to punish it. They are not in `layout`."""
    notes: tuple[str, ...] = ()
    """What a reader should know before trusting its audit."""

    @property
    def bbbv_per_second(self) -> float | None:
        return self.bbbv_solved / self.seconds if self.seconds else None

    @property
    def ioe(self) -> float | None:
        """The index of efficiency: 3BV solved for each click."""
        return self.bbbv_solved / self.clicks if self.clicks else None

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "mode": self.mode.name,
            "width": self.layout.width,
            "height": self.layout.height,
            "mine_total": len(self.layout.mines),
            "3bv": self.bbbv,
            "seconds": self.seconds,
            "3bv_per_second": self.bbbv_per_second,
            "clicks": self.clicks,
            "ioe": self.ioe,
            "zini": self.zini,
        }
