"""The base class of each family. A mechanic does something, and may declare what that shows."""

from __future__ import annotations

import inspect
import random
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypedDict

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Finding
from proofsweeper.text import printable

if TYPE_CHECKING:
    from proofsweeper.game.board import Board
    from proofsweeper.game.game import Game
    from proofsweeper.game.sight import Clue, Sight
    from proofsweeper.game.view import Step

LONGEST_LABEL = 32


class Event(TypedDict):
    """What the player has just done. A chord arrives as a reveal."""

    action: str
    coords: Cell
    hit_mine: bool
    newly_revealed: list[Cell]


def as_label(value: object) -> str:
    """What `encode` returned, as the text that a player is shown."""
    return "" if value is None else printable(str(value)[:LONGEST_LABEL])


class Mechanic:
    name: ClassVar[str]
    tips: ClassVar[str] = ""
    """Advice for a person who plays under this mechanic."""
    built_in: ClassVar[bool]
    declares: ClassVar[bool]
    """Whether the class has its own `constraints`. One that it inherits describes other code."""

    def __init_subclass__(cls, built_in: str | None = None) -> None:
        cls.name = built_in or cls.__name__
        cls.built_in = built_in is not None
        cls.declares = "constraints" in vars(cls)

    def __init__(self, seed: Any = None) -> None:
        self._seed = seed

    @cached_property
    def _rng(self) -> random.Random:
        return random.Random(self._seed)

    def summary(self) -> str:
        """What the mechanic does."""
        return inspect.cleandoc(type(self).__doc__ or "")


class RevealStrategy(Mechanic):
    """What a click on a safe cell opens."""

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        """Set `is_revealed` on the cells to open, and return them."""
        raise NotImplementedError(f"{self.name} has no reveal method")

    def constraints(self, sight: Sight, step: Step) -> Iterable[Finding]:
        """Everything that `step.spread` gives away. `sight` is the board before the click.

        A chord arrives one click at a time.
        """
        return ()


class InfoStrategy(Mechanic):
    """What an open cell shows."""

    fixed: ClassVar[bool] = False
    """Whether a label stays as it is for as long as the mines do."""

    def encode(self, board: Board, r: int, c: int) -> object:
        raise NotImplementedError(f"{self.name} has no encode method")

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        """Everything that a label says."""
        return ()


class Neighborhood(Mechanic):
    """Which cells count as a cell's neighbours."""

    def offsets(self) -> list[tuple[int, int]]:
        """The steps (down, right) that lead from a cell to its neighbours."""
        raise NotImplementedError(f"{self.name} has no offsets method")


class MineBehavior(Mechanic):
    """What the mines do after each move."""

    moves_mines: ClassVar[bool] = False

    def on_post_action(self, board: Board, game: Game, action: Event) -> None:
        raise NotImplementedError(f"{self.name} has no on_post_action method")

    def constraints(self, sight: Sight, step: Step) -> Iterable[Finding]:
        """Everything that the mines gave away in `step`. `sight` is the board after it."""
        return ()


class WinCondition(Mechanic):
    """When a game is over. Losing all health always loses."""

    def evaluate(self, board: Board, game: Game, action: Event) -> str | None:
        """`"won"`, `"lost"`, or None to play on."""
        raise NotImplementedError(f"{self.name} has no evaluate method")

    def constraints(self, sight: Sight, step: Step) -> Iterable[Finding]:
        """Everything that follows from `step` not ending the game. `sight` is the board after."""
        return ()
