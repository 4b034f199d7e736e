"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.rules import Rules


@dataclass(frozen=True)
class Layout:
    """Mines that are fixed before play, and a cell that is promised to be safe, if any is."""

    width: int
    height: int
    mines: frozenset[Cell]
    start: Cell | None = None
    given: frozenset[Cell] = frozenset()
    """Safe cells that are open before the first move, as in a puzzle."""
    labels: tuple[tuple[Cell, str], ...] = ()
    """What some of those show, where the clue leaves that to chance. It overrules the seed."""

    def __post_init__(self) -> None:
        shape = Rules(self.width, self.height, 0)
        object.__setattr__(self, "mines", frozenset(map(shape.cell, self.mines)))
        object.__setattr__(self, "start", shape.cell(self.start) if self.start else None)
        object.__setattr__(self, "given", frozenset(map(shape.cell, self.given)))
        if mined := self.given & self.mines:
            raise BadInput(f"{min(mined)} is open at the start, but holds a mine")
        if not self.given.issuperset(dict(self.labels)):
            raise BadInput("only a cell that is open at the start can be given its label")
        if self.given and len(self.mines) + len(self.given) == shape.area:
            raise BadInput("every safe cell is open at the start")
        if self.start in self.given:
            raise BadInput(f"the start, {self.start}, is open already")
        if len(self.mines) == shape.area:
            raise BadInput("the layout has no safe cell")
        if self.start in self.mines:
            raise BadInput(f"the start, {self.start}, holds a mine")

    @classmethod
    def from_rows(
        cls, rows: Iterable[str], start: CellLike | None = None, given: Iterable[CellLike] = ()
    ) -> "Layout":
        """From rows of `*` for a mine and `.` for none."""
        lines = list(rows)
        if len({len(line) for line in lines}) != 1 or set("".join(lines)) - set("*."):
            raise BadInput("a layout is rows of equal length, made of '*' and '.'")
        Rules(len(lines[0]), len(lines), 0)  # Refuses a huge board before its mines are listed.
        mines = (Cell(r, c) for r, row in enumerate(lines) for c, s in enumerate(row) if s == "*")
        safe_start, opened = Cell.of(start) if start else None, frozenset(map(Cell.of, given))
        return cls(len(lines[0]), len(lines), frozenset(mines), safe_start, opened)

    def rows(self) -> list[str]:
        return [
            "".join("*" if (row, col) in self.mines else "." for col in range(self.width))
            for row in range(self.height)
        ]

    def fit(self, rules: Rules) -> Rules:
        """`rules` with this layout's size and number of mines."""
        if (rules.width, rules.height, rules.mines) == (self.width, self.height, len(self.mines)):
            return rules
        return replace(rules, width=self.width, height=self.height, mines=len(self.mines))

    def check(self, rules: Rules) -> None:
        """Raise `BadInput` unless the mines obey the placement rule."""
        for fact in rules.conditions:
            if not fact.constraint.weight(self.mines):
                raise BadInput(f"the layout breaks {fact}")
