"""What a player sees. Agents get this and nothing else, and nothing in it leads to the layout."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from itertools import chain, compress
from types import MappingProxyType
from typing import Any, NamedTuple

from proofsweeper.errors import IllegalMove
from proofsweeper.game.board_clues import BoardClue, as_line
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.constraint import Fact
from proofsweeper.game.markings import BINDING, Markings
from proofsweeper.game.mechanics.base import MINE_LABEL as MINE_LABEL
from proofsweeper.game.moves import CHORD, FLAG, REVEAL, UNFLAG, Move, Step
from proofsweeper.game.rules import Rules
from proofsweeper.game.table import as_text

NO_LABELS: Mapping[Cell, str] = MappingProxyType({})


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    CUT = "cut"
    """Stopped by the move limit."""


class Side(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


class BrokenInvariant(StrEnum):
    """Something that proofs rest on, and that a plug-in has changed without declaring so."""

    TOTAL = "the number of mines"
    PLACES = "where the mines are"
    OPEN = "which cells stay open"


class Checked(NamedTuple):
    """What a game with plug-ins has shown, as facts that the engine held against the real mines."""

    facts: tuple[Fact, ...]
    turn_ends: tuple[int, ...]
    """How many of the facts were there at the start, and after each turn since."""
    gaps: tuple[str, ...]
    discredited: tuple[str, ...] = ()
    """The gaps that stand for a mechanic that is no longer believed."""


@dataclass(frozen=True, repr=False)
class View:
    """An immutable picture of a game, or of a position that comes with no history."""

    rules: Rules
    labels: Mapping[Cell, str] = field(default_factory=lambda: NO_LABELS)
    """What each open cell shows. A closed cell has no entry."""
    flags: frozenset[Cell] = field(default_factory=frozenset)
    exploded: frozenset[Cell] = field(default_factory=frozenset)
    """The open cells that are mines."""
    warnings: frozenset[Cell] = field(default_factory=frozenset)
    health: int = 1
    outcome: Outcome | None = None
    history: tuple[Step, ...] = field(default_factory=tuple)
    laid_late: bool = False
    """Whether the mines are laid after the first reveal, by the rules' first-click rule."""
    safe_start: Cell | None = None
    """The cell that a given layout promises to be safe."""
    given: Mapping[Cell, str] = field(default_factory=lambda: NO_LABELS)
    """What the cells that were open before the first move showed then."""
    silent: frozenset[Cell] = frozenset()
    """Open cells that show `?` in place of their clue, and so prove nothing."""
    total_known: bool = True
    """False for a position that came with no mine total. Then `rules.mines` means nothing."""
    cropped: frozenset[Side] = frozenset()
    """The sides on which a position's board goes on, out of sight."""
    broken: frozenset[BrokenInvariant] = frozenset()
    checked: Checked | None = None
    clues: tuple[BoardClue, ...] = ()
    """Those of the board's own that are in sight, such as the number of mines in a row."""
    flags_bind: bool = False
    """Whether a flag is a commitment. Then every flag is on a mine."""

    def __post_init__(self) -> None:
        vars(self)["_scratch"] = {}

    def after(
        self, step: Step, labels: Mapping[Cell, str], health: int, outcome: Outcome | None
    ) -> "View":
        """The next view of the same game. This is `replace`, in a fifth of the time."""
        state = vars(self).copy()
        state["labels"], state["history"] = labels, self.history + (step,)  # noqa: RUF005  Quicker.
        state["flags"], state["exploded"] = step.flags, step.exploded
        state["warnings"], state["health"], state["outcome"] = step.warnings, health, outcome
        return _view_of(state)

    def vouched(self, broken: frozenset[BrokenInvariant], checked: Checked | None) -> "View":
        return _view_of(vars(self) | {"broken": broken, "checked": checked})

    def marked(self, markings: Markings) -> "View":
        """With those of the markings that are in sight by now."""
        seen = self.labels.keys() | (self.flags if markings.flags_bind else ())
        clues = tuple(clue for clue in markings.clues if not clue.at or clue.at in seen)
        silent = markings.silent.intersection(self.labels) - self.exploded
        shown = {"clues": clues, "silent": silent, "flags_bind": markings.flags_bind}
        return _view_of(vars(self) | shown)

    @property
    def markings(self) -> Markings:
        """Those that are in sight."""
        flagged = self.flags if self.flags_bind else frozenset()
        return Markings(self.clues, self.silent, self.flags_bind, flagged)

    @property
    def marking_lines(self) -> list[str]:
        """What a grid of its cells cannot show."""
        return [BINDING] * self.flags_bind + [as_line(c, self.rules.grid) for c in self.clues]

    @property
    def given_flags(self) -> frozenset[Cell]:
        """The binding flags that were there before the first move."""
        if not (self.flags_bind and self.history):
            return self.markings.flagged
        return self.history[0].flags - {self.history[0].move.cell}

    @property
    def is_classic(self) -> bool:
        """Whether it is of classic rules, on a board that adds nothing to them."""
        return self.rules.is_classic and not (self.clues or self.flags_bind)

    @property
    def closed(self) -> list[Cell]:
        """The cells that are not open, in reading order."""
        return list(self._closed())

    @property
    def revealable(self) -> list[Cell]:
        """The closed cells with no flag and no warning, in reading order."""
        return list(_without(self._closed(), chain(self.flags, self.warnings)))

    def _closed(self) -> dict[Cell, int]:
        """Its keys. It starts from an earlier view's, unless a plug-in may have closed a cell."""
        scratch = scratch_of(self)
        earlier, closed = scratch.get("closed", ((), {}))
        if self.follows(earlier) and not self.checked:
            steps = self.history[len(earlier) :]
            closed = _without(closed, [cell for step in steps for cell in step.opened])
        else:
            closed = _without(self.rules.grid.neighbor_counts, self.labels)
        scratch["closed"] = self.history, closed
        return closed

    def follows(self, history: tuple[Step, ...]) -> bool:
        """Whether these turns, of which there must be some, are the first of this very game."""
        turns = len(history)
        return 0 < turns <= len(self.history) and self.history[turns - 1] is history[-1]

    @property
    def flags_left(self) -> bool:
        return self.rules.flag_limit is None or len(self.flags) < self.rules.flag_limit

    @property
    def lives(self) -> int:
        """How many more hits would end the game, or the board's area if none would."""
        damage = self.rules.damage
        return min(-(-self.health // damage), self.rules.area) if damage else self.rules.area

    @property
    def unlaid(self) -> bool:
        """Whether the mines are still to be laid, so that any first click is safe."""
        return self.laid_late and not (self.labels or any(step.clicks for step in self.history))

    @property
    def total(self) -> int | None:
        """The mine total, unless it is unknown or a plug-in has changed it."""
        known = self.total_known and not self.cropped and BrokenInvariant.TOTAL not in self.broken
        return self.rules.mines if known else None

    @property
    def mines_move(self) -> bool:
        """Whether what was true of the mines last turn may be false now."""
        return self.rules.mechanics.mine_behavior.moves_mines or bool(self.broken)

    @property
    def counts_mines(self) -> bool:
        """Whether each label is the true number of neighbouring mines."""
        return self.rules.mechanics.clue.is_count

    def neighbors(self, cell: CellLike) -> tuple[Cell, ...]:
        around = self.rules.grid.neighbors
        return around[cell if type(cell) is Cell and cell in around else self.rules.cell(cell)]

    def unseen_neighbors(self, cell: Cell) -> list[Cell]:
        """The neighbours that lie beyond the cropped sides."""
        unseen = []
        for down, right in sorted(self.rules.offsets):
            row, col = other = Cell(cell.row + down, cell.col + right)
            past = row < 0, row >= self.rules.height, col < 0, col >= self.rules.width
            if any(past) and self.cropped.issuperset(compress(Side, past)):
                unseen.append(other)
        return unseen

    def can_reveal(self, cell: CellLike) -> bool:
        if isinstance(cell, str):
            cell = self.rules.cell(cell)
        return not (cell in self.labels or cell in self.flags or cell in self.warnings)

    def clicks(self, move: Move) -> tuple[Cell, ...]:
        """The cells that a move would click.

        A chord goes by the label that is shown: going by the true count would give it away.
        """
        if move.action is REVEAL:
            return (move.cell,)
        if move.action is CHORD:
            around = self.neighbors(move.cell)
            marked = sum(cell in self.flags or cell in self.exploded for cell in around)
            if self.labels.get(move.cell) == str(marked):
                return tuple(filter(self.can_reveal, around))
        return ()

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` unless the rules allow this move now."""
        action, cell, rules = move.action, move.cell, self.rules
        if self.outcome:
            raise IllegalMove(f"the game is over ({self.outcome})")
        if cell not in rules.grid.neighbors:
            raise IllegalMove(rules.outside(cell))
        if action is CHORD:
            if cell not in self.labels:
                raise IllegalMove(f"{cell} is closed; a chord needs an open cell")
        elif cell in self.labels:
            raise IllegalMove(f"{cell} is already open")
        elif self.flags_bind and cell in self.flags:
            raise IllegalMove(f"{cell} is a mine, and its flag stays")
        elif action is UNFLAG:
            if cell not in self.flags:
                raise IllegalMove(f"{cell} has no flag")
        elif cell in self.flags:
            raise IllegalMove(f"{cell} is flagged; unflag it first")
        elif action is FLAG:
            if not self.flags_left:
                raise IllegalMove(f"no flag is left (the limit is {rules.flag_limit})")
        elif cell in self.warnings:
            raise IllegalMove(f"{cell} shows a warning and can't be revealed")

    def __hash__(self) -> int:
        return hash((self.rules, frozenset(self.labels.items()), self.flags, len(self.history)))

    def __copy__(self) -> "View":
        return self

    def __deepcopy__(self, memo: object) -> "View":
        return self

    def __getstate__(self) -> dict[str, Any]:
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        return state | {"labels": dict(self.labels), "given": dict(self.given)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        read_only = {name: MappingProxyType(state[name]) for name in ("labels", "given")}
        vars(self).update(state | read_only, _scratch={})

    def __str__(self) -> str:
        """The board: `#` is closed, `F` a flag, `!` a warning, `*` a mine and `.` a blank."""
        marks = dict.fromkeys(self.warnings, "!")
        marks |= dict.fromkeys(self.flags, "F") | {c: t or "." for c, t in self.labels.items()}
        marks |= dict.fromkeys(self.silent, "◌")
        grid = as_text(self.rules.grid, lambda cell: marks.get(cell, "#"))
        return "\n".join([grid, *self.marking_lines])

    def __repr__(self) -> str:
        return f"<View of {self.rules.size} with {len(self.labels)} open>"


def _without(cells: dict[Cell, int], dropped: Iterable[Cell]) -> dict[Cell, int]:
    rest = cells.copy()
    for cell in dropped:
        rest.pop(cell, None)
    return rest


def _view_of(state: dict[str, Any]) -> View:
    view = object.__new__(View)
    object.__setattr__(view, "__dict__", state)
    return view


def scratch_of(view: View) -> dict[object, Any]:
    """A place that the views of one game share, for work that need not be done again each turn."""
    scratch: dict[object, Any] = vars(view)["_scratch"]
    return scratch
