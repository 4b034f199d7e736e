"""What a setter puts on a board beside its mines, and the lines of text that hold it anywhere.

row 3 holds 4
line C3 to C9 holds 2 together: C3 C5 C7 C9 @ 2.5 0.5 0
red region holds 1: A1 B1 B2
silent: A2 D4
flags are binding
flagged: C5
caption: "Rings, by PteranodonC"
"""

import json
import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from typing import Any, cast

from proofsweeper.errors import BadInput
from proofsweeper.game.board_clues import BoardClue, Kind, as_line, usual_cells
from proofsweeper.game.cells import Cell, names
from proofsweeper.game.grid import Grid
from proofsweeper.game.rules import Rules
from proofsweeper.text import counted, printable

SILENT_LABEL = "?"
BINDING = "flags are binding"
MOST_CLUES = 4096
LONGEST_CAPTION = 500

_CELL, _NUMBER = "[a-z]{1,3}[0-9]{1,4}", r"(-?[0-9]{1,10}(?:\.[0-9]{1,20})?(?:e-[0-9]{1,3})?)"
CLUE_NAME = (
    rf"row [0-9]{{1,4}}|column [a-z]{{1,3}}|(?:diagonal|line) {_CELL} to {_CELL}"
    rf"|(?:around|near) {_CELL}|(?:dark )?[a-z]{{1,20}} region"
)
_CLUE = re.compile(
    rf"(?:the )?({CLUE_NAME}) holds ([0-9]{{1,5}})(?: mines?)?,?(?: (together|apart))?"
    rf"(?: ?:([a-z0-9, ]*?))?(?: @ {_NUMBER} {_NUMBER} {_NUMBER})?\.?"
)


@dataclass(frozen=True)
class Markings:
    clues: tuple[BoardClue, ...] = ()
    silent: frozenset[Cell] = frozenset()
    """The cells that show `?` in place of their clue, if they are safe."""
    flags_bind: bool = False
    """Whether a flag is a commitment. A right one stays for good. A wrong one costs a life, and
    its cell opens."""
    flagged: frozenset[Cell] = frozenset()
    """The mines that have a binding flag from the start."""
    caption: tuple[str, ...] = ()
    """A level's title, author and text."""

    def __post_init__(self) -> None:
        lines = (printable(" ".join(line.split())[:LONGEST_CAPTION]) for line in self.caption)
        object.__setattr__(self, "caption", tuple(filter(None, lines)))

    def __bool__(self) -> bool:
        return self != UNMARKED

    def holds_back(self, given: Set[Cell]) -> bool:
        """Whether more of it comes to light in play, when these cells are open at the start."""
        waiting = self.silent.union(clue.at for clue in self.clues if clue.at)
        return self.flags_bind or not waiting <= given

    def check(self, grid: Grid, mines: Set[Cell] | None = None) -> None:
        """Raise `BadInput` unless it fits the board, and is true of the mines if they are known."""
        if len(self.clues) > MOST_CLUES:
            raise BadInput(f"a board may have {MOST_CLUES:,} clues of its own at most")
        if strays := [cell for cell in self.silent | self.flagged if not grid.has(cell)]:
            raise BadInput(f"{min(strays)} is marked, but is not on the board")
        if self.flagged and not self.flags_bind:
            raise BadInput(f"cells can start with a flag only where {BINDING}")
        for clue in self.clues:
            clue.check(grid)
            if clue.kind == "around" and clue.at in self.silent:
                raise BadInput(f"{clue.at} is silent, so it cannot show {clue.face}")
            if mines is not None and (true := clue.true_of(mines, grid)) != clue:
                how = {None: "", True: " together", False: " apart"}[true.together]
                held = counted(true.mines, "mine") + how
                raise BadInput(f"{clue.subject} is marked {clue.face}, but holds {held}")
        if mines is not None and (wrong := self.flagged - mines):
            raise BadInput(f"{min(wrong)} starts with a flag, but holds no mine")

    def check_rules(self, rules: Rules) -> None:
        kinds = rules.mechanics
        if self.clues and kinds.mine_behavior.moves_mines:
            raise BadInput(
                "the mines move under these rules, so the board's clues would not stay true"
            )
        if self.flags_bind or any(clue.at for clue in self.clues):
            plain = kinds.clue.is_count and kinds.mine_behavior.is_idle and not kinds.need_watching
            if (
                not plain
                or rules.neighborhood != Rules.neighborhood
                or rules.flag_limit is not None
            ):
                raise BadInput(
                    "binding flags, and clues that cells show, need the usual numbers and "
                    "neighbours, mines that do nothing, no flag limit and no plug-in"
                )

    def lines(self, grid: Grid) -> list[str]:
        """What `parse` reads."""
        lines = [f"caption: {json.dumps(line)}" for line in self.caption]
        lines += [BINDING] * self.flags_bind
        for key, cells in ("flagged", self.flagged), ("silent", self.silent):
            lines += [f"{key}: {' '.join(names(cells))}"] * bool(cells)
        for clue in self.clues:
            place = " @ {} {} {}".format(*clue.place) if clue.place else ""
            lines.append(as_line(clue, grid) + place)
        return lines

    @classmethod
    def parse(cls, lines: Iterable[str], grid: Grid) -> "Markings":
        clues, caption, rest = list[BoardClue](), list[str](), dict[str, Any]()
        for line in filter(None, (" ".join(line.split()) for line in lines)):
            key, _, value = line.partition(":")
            if (key := key.lower().strip()) == BINDING:
                rest["flags_bind"] = True
            elif key in ("silent", "flagged"):
                rest[key] = rest.get(key, frozenset()).union(_cells(value))
            elif key == "caption":
                caption.append(_unquoted(value.strip()))
            elif len(clues) <= MOST_CLUES:
                clues.append(_clue(line, grid))
        markings = cls(tuple(clues), caption=tuple(caption), **rest)
        markings.check(grid)
        return markings


UNMARKED = Markings()


def _cells(text: str) -> tuple[Cell, ...]:
    return tuple(map(Cell.of, text.replace(",", " ").split()))


def _unquoted(text: str) -> str:
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        return text


def _clue(line: str, grid: Grid) -> BoardClue:
    if not (match := _CLUE.fullmatch(line.lower())):
        raise BadInput(f"cannot read {line!r:.60}; a clue of the board is like 'row 3 holds 4'")
    name, count, how, listed, *place = match.groups()
    first, *words = name.split()
    clue = BoardClue("region", (), int(count), None if how is None else how == "together")
    if words[-1] == "region":
        clue = replace(clue, colour=name.removesuffix(" region"))
    else:
        name = " ".join([first, *(word if word == "to" else word.upper() for word in words)])
        at = Cell.of(words[0]) if first in ("around", "near") else None
        clue = replace(clue, kind=cast(Kind, first), at=at)
    usual = usual_cells(name, clue.at, grid)
    if not (cells := _cells(listed or "") or usual):
        raise BadInput(
            f"which cells is {name} of? This board has no such line; list them after ':'"
        )
    if clue.kind in ("row", "column", "diagonal", "around") and cells != usual:
        raise BadInput(f"those are not the cells of {name}, in order; leave the list out")
    x, y, turn = place
    return replace(clue, cells=cells, place=(float(x), float(y), float(turn)) if x else None)
