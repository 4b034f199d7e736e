"""The base class of each family. A mechanic does something, and may declare what that shows."""

import inspect
import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Protocol, TypedDict

from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.constraint import Condition, Finding, Gap
from proofsweeper.game.grid import Grid
from proofsweeper.game.moves import Step
from proofsweeper.game.shape import Shape
from proofsweeper.game.visible import BoardRules, Clue, VisibleBoard
from proofsweeper.text import counted, printable

MINE_LABEL = "*"
LONGEST_LABEL = 32
CHORD_GAP = Gap("how far each click of a chord spread")

Needs = Literal["cells", "squares", "rectangle"] | None


class Event(TypedDict):
    """What the player has just done. A chord arrives as a reveal."""

    action: str
    coords: Cell
    hit_mine: bool
    newly_revealed: list[Cell]


@dataclass
class Health:
    """What mechanics know as `game.player`."""

    health: int
    damage: int
    moves: int = 0
    """Flags, unflags and reveals that hit no mine, as RuleSweeper's engine counts them."""
    cells_revealed: int = 0
    mines_hit: int = 0

    def take_damage(self, amount: int | None = None) -> None:
        self.health = max(0, self.health - (self.damage if amount is None else amount))
        self.mines_hit += 1

    def is_alive(self) -> bool:
        return self.health > 0

    def metrics(self) -> dict[str, float]:
        counts = {name: getattr(self, name) for name in ("moves", "cells_revealed", "mines_hit")}
        efficiency = self.cells_revealed / (self.moves or 1)
        return counts | {"health_remaining": self.health, "efficiency": efficiency}


class GameInPlay(Protocol):
    """What a mechanic may ask of the game."""

    player: Health
    reveals: int

    @property
    def progress(self) -> float: ...


def as_label(value: object) -> str:
    """What `encode` returned, as the text that a player is shown."""
    if type(value) is int and 0 <= value < 1000:
        return str(value)
    return "" if value is None else printable(str(value)[:LONGEST_LABEL])


def in_order(values: Iterable[object]) -> list[str]:
    """Each label once: by value if all are whole numbers, and otherwise as they first come."""
    labels = list(dict.fromkeys(map(as_label, values)))
    are_numbers = all(label.removeprefix("-").isdecimal() for label in labels)
    return sorted(labels, key=int) if are_numbers else labels


def neighbors_hold(*counts: int) -> str:
    """`its neighbours hold 1 or 3 mines`. Not "it touches", which is false of a knight's."""
    *others, last = sorted({count for count in counts if count >= 0}) or [0]
    if not others:
        return f"its neighbours hold {counted(last, 'mine') if last else 'no mine'}"
    return f"its neighbours hold {', '.join(map(str, others))} or {last} mines"


class Mechanic:
    """Its class attributes are its traits. The rest of the program goes by those, not by names."""

    name: ClassVar[str]
    tips: ClassVar[str] = ""
    """Advice for a person who plays under this mechanic."""
    assumes: ClassVar[Collection[str]] = ()
    """The settings that must be the usual ones for its tips to be true. Else they are not given."""
    needs: ClassVar[Needs] = None
    """Any cells; squares, which may wrap or have holes; or a plain rectangle of squares. If it
    does not say, a built-in takes any cells, and a plug-in needs a rectangle."""
    found: ClassVar[bool] = False
    """Whether the search found it. No search starts from it, so that one can find it again."""
    tells: ClassVar[str] = "the rules allow what was seen only then"
    """Why what a reveal, a win condition or the mines were seen to do says something: a clause."""
    chequered: ClassVar[bool] = False
    """Whether a player must see which squares are dark."""
    built_in: ClassVar[bool]
    declares: ClassVar[bool]
    """Whether the class has its own `constraints`. One that it inherits describes other code."""
    mines_count_zero: ClassVar[bool] = False
    """Whether a mine's own `adjacent_mines` must be 0, as it is in RuleSweeper's engine."""

    def __init_subclass__(cls, built_in: str | None = None) -> None:
        cls.name = built_in or cls.__name__
        cls.built_in = built_in is not None
        cls.declares = "constraints" in vars(cls)
        for promise in ("is_count", "is_idle"):
            setattr(cls, promise, vars(cls).get(promise, False))

    def __init__(self, seed: Any = None) -> None:
        self._seed = seed

    @cached_property
    def _rng(self) -> random.Random:
        return random.Random(self._seed)

    def summary(self) -> object:
        """What the mechanic does, in words, or else its parameters in a dictionary."""
        return inspect.cleandoc(type(self).__doc__ or "")

    @classmethod
    def lacks(cls, shape: Shape) -> str | None:
        """What it needs and the shape has not, if anything."""
        needs = cls.needs or ("cells" if cls.built_in else "rectangle")
        if shape.is_plain or needs == "cells":
            return None
        if needs == "squares":
            return None if shape.has_squares else "square cells"
        return "a whole rectangle of squares, with edges"

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        """Why a world could not swap the layout for another that shows the same, if it cannot."""
        return None if cls.built_in else f"nothing guarantees what the plug-in {cls.name} does"


class RevealStrategy(Mechanic):
    """What a click on a safe cell opens."""

    spreads: ClassVar[bool] = True
    """Whether it may open more than the cell that was clicked."""
    follows_every_zero: ClassVar[bool] = False
    """Whether each zero that it opens has its neighbours opened too, but for flagged ones."""

    def reveal(self, board: Board, r: int, c: int) -> list[Cell]:
        """Set `is_revealed` on the cells to open, and return them."""
        raise NotImplementedError(f"{self.name} has no reveal method")

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        """Everything that `step.spread` gives away. `sight` is the board before the click.

        It is asked about one safe click at a time.
        """
        return ()

    def chord_constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        """The same for several safe clicks, of which the board shows only the joint result."""
        return [CHORD_GAP]


class InfoStrategy(Mechanic):
    """What an open cell shows."""

    fixed: ClassVar[bool] = False
    """Whether a label stays as it is for as long as the mines do."""
    by_chance: ClassVar[bool] = False
    """Whether the same mines may give different labels."""
    is_count: ClassVar[bool]
    """Whether a label is the true number of neighbouring mines. It is not inherited."""
    reads_neighbors: ClassVar[bool] = True
    """Whether a label speaks of the cell's neighbours, whichever cells those are."""
    drawn_as: ClassVar[Literal["text", "count", "rank", "digits", "arrow"]] = "text"
    """A count's 0 is a dot, a rank is ringed, and digits stand apart as numbers of their own."""

    def labels(self, rules: BoardRules) -> Iterable[object]:
        """Every label that it can show, in order. A plug-in need not say."""
        return ()

    def encode(self, board: Board, r: int, c: int) -> object:
        raise NotImplementedError(f"{self.name} has no encode method")

    def meaning(self, label: str) -> str:
        """What a label says, as a clause that follows "C3 shows 2, so"."""
        return f"the mines must lie so that it shows {label or 'a blank'}"

    @classmethod
    def reach(cls, grid: Grid, cell: Cell) -> Collection[Cell] | None:
        """The cells whose mines alone decide a built-in label, if a few near it do."""
        is_local = cls.fixed and cls.reads_neighbors and not cls.by_chance
        return grid.neighbors[cell] if is_local else None

    def label_all(self, board: Board, cells: Collection[Cell]) -> dict[Cell, str]:
        """A built-in clue may have a quicker way to label many open cells."""
        return label_each(self, board, cells)

    def constraints(self, clue: Clue) -> Iterable[Finding]:
        """Everything that a label says."""
        return ()


class Formula(InfoStrategy):
    """A kind of clue whose `encode` and `constraints` both follow from what a subclass gives."""

    fixed = True

    def __init_subclass__(cls, built_in: str | None = None) -> None:
        super().__init_subclass__(built_in)
        encoder = next(kind for kind in cls.__mro__ if "encode" in vars(kind))
        cls.declares |= Formula in encoder.__bases__


def label_each(clue: InfoStrategy, board: Board, cells: Collection[Cell]) -> dict[Cell, str]:
    squares, encode = board.squares, clue.encode
    return {
        cell: MINE_LABEL if squares[cell].is_mine else as_label(encode(board, *cell))
        for cell in cells
    }


class Neighborhood(Mechanic):
    """Which cells count as a cell's neighbours."""

    needs: ClassVar[Needs] = "squares"
    assumes: ClassVar[Collection[str]] = ("clue", "shape")

    def offsets(self) -> list[tuple[int, int]]:
        """The steps (down, right) that lead from a cell to its neighbours."""
        raise NotImplementedError(f"{self.name} has no offsets method")

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        return None


class MineBehavior(Mechanic):
    """What the mines do after each move."""

    moves_mines: ClassVar[bool] = False
    is_idle: ClassVar[bool]
    """Whether it does nothing at all, and so need not be called. It is not inherited."""
    acts_only_on_hits: ClassVar[bool] = False

    def on_post_action(self, board: Board, game: GameInPlay, action: Event) -> None:
        raise NotImplementedError(f"{self.name} has no on_post_action method")

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        """Everything that the mines gave away in `step`. `sight` is the board after it."""
        return ()


class WinCondition(Mechanic):
    """When a game is over. Losing all health always loses."""

    needs_flags: ClassVar[bool] = False
    """Whether a win takes a flag on every closed mine."""

    def evaluate(self, board: Board, game: GameInPlay, action: Event) -> str | None:
        """`"won"`, `"lost"`, or None to play on."""
        raise NotImplementedError(f"{self.name} has no evaluate method")

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        """Everything that follows from `step` not ending the game. `sight` is the board after."""
        return ()


class Placement(Mechanic):
    """A rule that every layout obeys as it is laid, and that every player knows."""

    assumes: ClassVar[Collection[str]] = ("mine_behavior", "shape")
    instance: ClassVar[str] = "the rule on where mines lie holds for {}"
    """One instance of the rule, as a clause. `{}` is its cells, `{first}` the first of them, and
    `{mines}` the most that they hold."""
    linked: ClassVar[str] = ""
    """How the cells of its `Connected` conditions are linked, such as `by sides`."""

    def conditions(self, rules: BoardRules) -> Iterable[Condition]:
        """Each instance of the rule, as a condition on a group of cells."""
        raise NotImplementedError(f"{self.name} has no conditions method")

    def obstacle(self, rules: BoardRules) -> str | None:
        """Why no layout of this size obeys the rule, if there is a simple reason."""
        return None

    def proposals(
        self, rules: BoardRules, spared: Collection[Cell], stream: Stream
    ) -> Iterator[list[Cell] | None] | None:
        """A built-in rule may have its own way to try for a layout, fair to all that obey it."""
        return None


class AdapterBase:
    """What a plug-in may hold beside mechanics. The players' layer derives `Adapter` from it."""

    mechanics: ClassVar[Mapping[str, str]]
    """The name of each mechanic that is not its family's default, under the family's key."""
