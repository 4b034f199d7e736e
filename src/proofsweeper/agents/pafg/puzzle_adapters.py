"""An adapter for each preset of "14 Minesweeper Variants". All of them are model-written."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from collections.abc import Iterable, Mapping

from proofsweeper.agents.pafg.adapters import Classic
from proofsweeper.agents.pafg.hooks import Counts
from proofsweeper.game.cells import Cell, is_dark
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.view import View


class Quad(Classic):
    """Applies each instance of the placement rule to the cells that are known."""

    mechanics = {"reveal": "single", "placement": "quad"}

    def given(self, view: View) -> Mapping[Cell, bool]:
        found: dict[Cell, bool] = {}
        for fact in view.rules.conditions:
            found |= forced_by(fact.constraint.given(self.known)) or {}
        return found


class NoTriples(Quad):
    """The same, for lines of three."""

    mechanics = {"reveal": "single", "placement": "no-triples"}


class Pairs(Quad):
    """The same, for each cell and the four beside it."""

    mechanics = {"reveal": "single", "placement": "pairs"}


class Balanced(Quad):
    """The same, for rows and columns."""

    mechanics = {"reveal": "single", "placement": "balanced"}


class Cross(Classic):
    """The view's neighbours are already those of the cross."""

    mechanics = {"reveal": "single", "neighborhood": "cross"}


class Liar(Classic):
    """The count is one more or one less than the label."""

    mechanics = {"reveal": "single", "clue": "liar"}

    def counts(self, view: View, cell: Cell) -> Counts:
        shown = int(view.labels[cell])
        return {0: 1.0, 2: 0.5} if shown == 1 else {abs(shown - 1), shown + 1}


class Multiple(Classic):
    """Allows each count that some numbers of dark and light mines give, beside the known ones."""

    mechanics = {"reveal": "single", "clue": "multiple"}

    def label(self, dark: int, light: int) -> int:
        return 2 * dark + light

    def counts(self, view: View, cell: Cell) -> Counts:
        def possible(dark: bool) -> range:
            states = [self.known.get(c) for c in view.neighbors(cell) if is_dark(c) == dark]
            return range(states.count(True), len(states) - states.count(False) + 1)

        shown = int(view.labels[cell])
        return {d + n for d in possible(True) for n in possible(False) if self.label(d, n) == shown}


class Negation(Multiple):
    """The same, for the difference."""

    mechanics = {"reveal": "single", "clue": "negation"}

    def label(self, dark: int, light: int) -> int:
        return abs(dark - light)


class Wall(Classic):
    """The digits add up to the count."""

    mechanics = {"reveal": "single", "clue": "wall"}

    def counts(self, view: View, cell: Cell) -> Counts:
        return sum(map(int, view.labels[cell]))


class Partition(Classic):
    """Each run takes a mine, and of several runs each takes a gap too."""

    mechanics = {"reveal": "single", "clue": "partition"}

    def counts(self, view: View, cell: Cell) -> Counts:
        runs = int(view.labels[cell])
        return range(runs, 9 if runs == 1 else 9 - runs) if runs else 0


class Eyesight(Classic):
    """A cell that sees few others cannot have many safe cells at its sides."""

    mechanics = {"reveal": "single", "clue": "eyesight"}

    def neighbors(self, view: View, cell: Cell) -> Iterable[tuple[int, int]]:
        return [c for c in view.neighbors(cell) if c.row == cell.row or c.col == cell.col]

    def counts(self, view: View, cell: Cell) -> Counts:
        sides, others = len(list(self.neighbors(view, cell))), int(view.labels[cell]) - 1
        return range(max(0, sides - others), sides) if others else sides
