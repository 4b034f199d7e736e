"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.chance import Stream
from proofsweeper.game.rules import Rules


@dataclass(frozen=True)
class Layout:
    """Mines that are fixed before play, and a cell that is promised to be safe, if any is."""

    width: int
    height: int
    mines: frozenset[Cell]
    start: Cell | None = None

    def __post_init__(self) -> None:
        shape = Rules(self.width, self.height, 0)
        object.__setattr__(self, "mines", frozenset(map(shape.cell, self.mines)))
        object.__setattr__(self, "start", shape.cell(self.start) if self.start else None)
        if len(self.mines) == shape.area:
            raise BadInput("the layout has no safe cell")
        if self.start in self.mines:
            raise BadInput(f"the start, {self.start}, holds a mine")

    @classmethod
    def from_rows(cls, rows: Iterable[str], start: CellLike | None = None) -> "Layout":
        """From rows of `*` for a mine and `.` for none."""
        lines = list(rows)
        if len({len(line) for line in lines}) != 1 or set("".join(lines)) - set("*."):
            raise BadInput("a layout is rows of equal length, made of '*' and '.'")
        Rules(len(lines[0]), len(lines), 0)  # Refuses a huge board before its mines are listed.
        mines = (Cell(r, c) for r, row in enumerate(lines) for c, s in enumerate(row) if s == "*")
        return cls(len(lines[0]), len(lines), frozenset(mines), Cell.of(start) if start else None)

    def rows(self) -> list[str]:
        return [
            "".join("*" if (row, col) in self.mines else "." for col in range(self.width))
            for row in range(self.height)
        ]

    def fit(self, rules: Rules) -> Rules:
        """`rules` with this layout's size and number of mines."""
        return replace(rules, width=self.width, height=self.height, mines=len(self.mines))


def draw_mines(rules: Rules, click: Cell, stream: Stream) -> frozenset[Cell]:
    """A uniform layout that spares what the first-click rule says."""
    spared = rules.spared(click)
    eligible = [cell for cell in rules.grid.cells if cell not in spared]
    return frozenset(stream.sample(eligible, rules.mines))
