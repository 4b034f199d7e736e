"""Clues that belong to the board: how many mines a line, a region or a cell's surroundings hold."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from math import atan2, degrees, dist
from statistics import fmean
from typing import Literal

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.constraint import Constraint, Fact, Origin, Source
from proofsweeper.game.grid import Grid

Kind = Literal["row", "column", "diagonal", "line", "region", "around", "near"]
LINES = ("row", "column", "diagonal", "line")
LARGEST_TABLE = 10
"""Up to so many cells, one table of patterns says that their mines are together, or are not."""

Place = tuple[float, float, float]
"""x and y, as in the cells' polygons, and the degrees by which text is turned clockwise there."""


@dataclass(frozen=True)
class BoardClue:
    """`cells` hold so many `mines`. Those of a line are in order along it."""

    kind: Kind
    cells: tuple[Cell, ...]
    mines: int = 0
    together: bool | None = None
    """Whether the mines are one unbroken run, if it says. A hole breaks a ring, but not a line."""
    at: Cell | None = None
    """The cell that shows it, once that is open or has a binding flag. `around` is of that cell's
    neighbours, and `near` of any cells."""
    colour: str = ""
    """A region's."""
    place: Place | None = None
    """Where a line's number stands, if not just before its first cell."""

    @property
    def name(self) -> str:
        """`row 3`, `diagonal A1 to C3`, `red region`, `around C3`."""
        match self.kind:
            case "row":
                return f"row {self.cells[0].row + 1}"
            case "column":
                return f"column {column_name(self.cells[0].col)}"
            case "region":
                return f"{self.colour} region"
            case "around" | "near":
                return f"{self.kind} {self.at}"
        return f"{self.kind} {self.cells[0]} to {self.cells[-1]}"

    @property
    def subject(self) -> str:
        """Its name in a sentence."""
        if self.at:
            return f"the {'ring' if self.kind == 'around' else 'area'} {self.name}"
        return self.name if self.kind in ("row", "column") else f"the {self.name}"

    @property
    def face(self) -> str:
        """As Hexcells writes it: `3`, or `{3}` for together, or `-3-` for not."""
        return {None: "{}", True: "{{{}}}", False: "-{}-"}[self.together].format(self.mines)

    def true_of(self, mines: Set[Cell], grid: Grid) -> "BoardClue":
        """The same kind of clue, saying what is so in this layout."""
        held = [cell for cell in self.cells if cell in mines]
        together = None if self.together is None else self._is_one_run(held, grid)
        return replace(self, mines=len(held), together=together)

    def check(self, grid: Grid) -> None:
        """Raise `BadInput` unless it makes sense on this board, wherever the mines are."""
        if not self.cells or len(set(self.cells)) < len(self.cells):
            raise BadInput("a clue of the board needs some cells, each named once")
        for cell in filter(None, (*self.cells, self.at)):
            if not grid.has(cell):
                raise BadInput(f"{self.subject} has {cell}, which is not on the board")
        if self.mines > len(self.cells):
            raise BadInput(f"{self.subject} has no room for {self.mines} mines")
        if self.together is False and self.mines < 2:
            raise BadInput(f"{self.subject} needs two mines or more for them to be apart")
        is_ring = self.kind == "around" and len(self.cells) <= LARGEST_TABLE
        if self.together is not None and not (is_ring or self.kind in LINES):
            raise BadInput(
                f"only a line, or a ring of up to {LARGEST_TABLE} cells, can say whether its "
                f"mines are together, and {self.subject} is neither"
            )

    def _is_one_run(self, held: Iterable[Cell], grid: Grid) -> bool:
        if self.kind in LINES:
            places = list(map(self.cells.index, held))
            return not places or places[-1] - places[0] < len(places)
        left = set(held)
        run = [left.pop()] if left else []
        for cell in run:
            run += left.intersection(grid.sides[cell])
            left.difference_update(run)
        return not left

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        cells, count = self.cells, self.mines
        if self.kind != "around":  # There the cell's own number gives the count.
            yield Constraint.exactly(cells, count)
        if self.together is None or (self.together and count in (0, 1, len(cells))):
            return
        if len(cells) <= LARGEST_TABLE:
            worth = {cell: 1 << place for place, cell in enumerate(cells)}
            ways = (
                w for w in combinations(cells, count) if self._is_one_run(w, grid) is self.together
            )
            allowed = sum(1 << sum(map(worth.__getitem__, way)) for way in ways)
            yield Constraint(cells, allowed, (), tuple(worth.values()))
        elif self.together:
            # A mine rules out every cell that is too far on to be in the same run.
            for place, cell in enumerate(cells[:-count]):
                far = cells[place + count :]
                alone = len(far) + 1
                yield Constraint((cell, *far), (2 << alone) - 1, (), (alone, *[1] * len(far)))
        else:
            for place in range(len(cells) - count + 1):
                yield Constraint.one_of(cells[place : place + count], range(count))


@lru_cache(maxsize=1024)
def facts_of(clue: BoardClue, grid: Grid) -> tuple[Fact, ...]:
    origin = Origin(Source.GROUP, clue.at, clue.subject)
    return tuple(Fact(constraint, origin) for constraint in clue.constraints(grid))


@lru_cache(maxsize=8)
def straight_lines(grid: Grid) -> Mapping[str, BoardClue]:
    """A clue for each line of the board, by its name, with no count yet."""
    kinds: dict[str, Kind] = {"row": "row", "column": "column", "line": "line"}
    clues = (
        BoardClue(kinds.get(way, "diagonal"), line)
        for way, lines in grid.lines.items()
        for line in lines
    )
    return {clue.name: clue for clue in clues}


def usual_cells(name: str, at: Cell | None, grid: Grid) -> tuple[Cell, ...]:
    """The cells that a clue's name stands for by itself, if it does for any."""
    if at:
        return grid.neighbors.get(at, ()) if name.startswith("around") else ()
    line = straight_lines(grid).get(name)
    return line.cells if line else ()


def place_of(clue: BoardClue, grid: Grid) -> Place:
    """Where a line's number is drawn."""
    return clue.place or _before(clue.cells, grid)


def _before(line: tuple[Cell, ...], grid: Grid) -> Place:
    """Just outside a line's first cell. Only a slanting line's number is turned, to point along."""
    corners = grid.polygons[line[0]]
    # On a wrapped board the line's last cell may be anywhere, and a triangle's next lies aside.
    ahead = grid.polygons[line[:3][-1] if grid.shape.tiling == "triangle" else line[:2][-1]]
    (x, y), (to_x, to_y) = (map(fmean, zip(*each, strict=True)) for each in (corners, ahead))
    across, down = (to_x - x, to_y - y) if len(line) > 1 else (0, 1)
    step = (
        1.3 * max(dist((x, y), corner) for corner in corners) / (dist((0, 0), (across, down)) or 1)
    )
    turn = degrees(atan2(-across, down)) if abs(down) > 1e-6 else 0
    return round(x - step * across, 4), round(y - step * down, 4), round(turn)


def as_line(clue: BoardClue, grid: Grid, spelt_out: bool = False) -> str:
    """`row 3 holds 4`, `around C3 holds 2 together`, `red region holds 1: A1 B1 B2`."""
    how = {None: "", True: " together", False: " apart"}[clue.together]
    line = f"{clue.name} holds {clue.mines}{how}"
    if spelt_out or clue.cells != usual_cells(clue.name, clue.at, grid):
        line += f": {' '.join(map(str, clue.cells))}"
    return line
