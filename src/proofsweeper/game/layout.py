"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.markings import UNMARKED, Markings
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import HOLE, SQUARE, Shape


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
    shape: Shape = SQUARE
    """A layout of squares takes on the tiling of the rules that it is played under."""
    markings: Markings = UNMARKED
    """Clues of the board's own, and the like. A player sees only some of them at first."""

    def __post_init__(self) -> None:
        board = Rules(self.width, self.height, 0, shape=self.shape)
        object.__setattr__(self, "shape", board.shape)
        if (board.width, board.height) != (self.width, self.height):
            raise BadInput(f"this shape is {board.width}x{board.height}, and its layout is not")
        object.__setattr__(self, "mines", frozenset(map(board.cell, self.mines)))
        object.__setattr__(self, "start", board.cell(self.start) if self.start else None)
        object.__setattr__(self, "given", frozenset(map(board.cell, self.given)))
        if mined := self.given & self.mines:
            raise BadInput(f"{min(mined)} is open at the start, but holds a mine")
        if not self.given.issuperset(dict(self.labels)):
            raise BadInput("only a cell that is open at the start can be given its label")
        if self.given and len(self.mines) + len(self.given) == board.area:
            raise BadInput("every safe cell is open at the start")
        if self.start in self.given:
            raise BadInput(f"the start, {self.start}, is open already")
        if len(self.mines) == board.area:
            raise BadInput("the layout has no safe cell")
        if self.start in self.mines:
            raise BadInput(f"the start, {self.start}, holds a mine")
        if self.markings:
            self.markings.check(board.grid, self.mines)

    @classmethod
    def of(
        cls,
        rules: Rules,
        mines: Iterable[Cell],
        start: Cell | None = None,
        given: Iterable[Cell] = (),
        markings: Markings = UNMARKED,
    ) -> "Layout":
        """On the board of these rules."""
        size = rules.width, rules.height
        return cls(*size, frozenset(mines), start, frozenset(given), (), rules.shape, markings)

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[str],
        start: CellLike | None = None,
        given: Iterable[CellLike] = (),
        shape: str = SQUARE,
    ) -> "Layout":
        """From rows of `*` for a mine and `.` for none, with `~` at any hole."""
        lines = list(rows)
        if len({len(line) for line in lines}) != 1 or set("".join(lines)) - set("*." + HOLE):
            raise BadInput("a layout is rows of equal length, made of '*' and '.'")
        Rules(len(lines[0]), len(lines), 0)  # Refuses a huge board before its mines are listed.
        mines = (Cell(r, c) for r, row in enumerate(lines) for c, s in enumerate(row) if s == "*")
        safe_start, opened = Cell.of(start) if start else None, frozenset(map(Cell.of, given))
        holes = ((r, c) for r, row in enumerate(lines) for c, s in enumerate(row) if s == HOLE)
        size, whole = (len(lines[0]), len(lines)), Shape(shape).without(holes)
        return cls(*size, frozenset(mines), safe_start, opened, shape=whole)

    def marked(self, lines: Iterable[str]) -> "Layout":
        """With the markings that these lines give, such as `row 3 holds 4`."""
        return replace(self, markings=Markings.parse(lines, self.board.grid))

    @property
    def marking_lines(self) -> list[str]:
        return self.markings.lines(self.board.grid) if self.markings else []

    @property
    def board(self) -> Rules:
        """Classic rules on its size and shape."""
        return Rules(self.width, self.height, len(self.mines), shape=self.shape)

    def rows(self) -> list[str]:
        marks = dict.fromkeys(self.board.grid.cells, ".") | dict.fromkeys(self.mines, "*")
        return [
            "".join(marks.get(Cell(row, col), HOLE) for col in range(self.width))
            for row in range(self.height)
        ]

    def fit(self, rules: Rules) -> Rules:
        """`rules` with this layout's size, shape and number of mines.

        Where markings are held back no opening spreads, for that would give away a silent count.
        """
        if self.markings.holds_back(self.given) and rules.reveal != "single":
            rules = replace(rules, reveal="single")
        own = self.shape
        shape = rules.shape.without(own.holes) if own.tiling == SQUARE else own
        if shape != own:
            replace(self, shape=shape)  # Refuses mines where there is no cell.
        board = self.width, self.height, len(self.mines), shape
        if (rules.width, rules.height, rules.mines, rules.shape) == board:
            return rules
        return replace(rules, width=board[0], height=board[1], mines=board[2], shape=shape)

    def check(self, rules: Rules) -> None:
        """Raise `BadInput` unless the mines obey the placement rule, and the markings the rules."""
        if self.markings:
            self.markings.check_rules(rules)
        for fact in rules.conditions:
            if not fact.constraint.weight(self.mines):
                raise BadInput(f"the layout breaks {fact}")
