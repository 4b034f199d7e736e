"""The hooks through which PAFG learns about the rules in play."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from proofsweeper.errors import unknown
from proofsweeper.game.cells import Cell
from proofsweeper.game.mechanics.base import AdapterBase
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.view import View

Counts = int | Iterable[int] | Mapping[int, float] | None


class Adapter(AdapterBase):
    """Fits PAFG to one set of mechanics. Override only the hooks that those mechanics call for.

    PAFG plays in four stages. First: it opens `opening`. Primary: it applies the single-number
    rules to what `counts` says of each open cell. Advanced: it combines those clues, by Gaussian
    elimination and by enumerating groups of up to 20 cells. Guess: it estimates each cell's risk,
    and opens the cell with the lowest `guess_score`. These default hooks are the `pafg` player.

    A subclass in a plug-in file needs no imports. It names what it is for:

        class CappedAdapter(Adapter):
            mechanics = {"clue": "Capped"}  # a label of 2 stands for two or more

            def counts(self, view, cell):
                shown = int(view.labels[cell])
                return shown if shown < 2 else range(2, 9)

    One adapter is built for each game, with no arguments, so it may keep notes on `self`. It sees
    only the view, and never where the mines are. A cell is a `(row, col)` tuple, counted from 0,
    that also has `.row` and `.col`. A view has:

        labels      the text that each open cell shows, by cell; a closed cell has no entry
        flags       the flagged cells
        exploded    the open cells that are mines
        warnings    the closed cells that show a warning this turn
        closed      the cells that are not open
        health      the health that is left
        history     a step for each turn: its `move.cell`, the cells `opened`, the new `labels`
        rules       `width`, `height`, `mines`, `first_click`, `health`, `damage`
        neighbors(cell)
    """

    mechanics: ClassVar[Mapping[str, str]]
    """The name of each mechanic that is not its family's default, under the family's key: `reveal`,
    `clue`, `neighborhood`, `mine_behavior`, `win` or `placement`. It plays just that set."""

    known: Mapping[Cell, bool]
    """Set by PAFG: the open cells and those that it has worked out, true for a mine. Where mines
    move, it starts afresh each turn."""

    def __init_subclass__(cls) -> None:
        named = getattr(cls, "mechanics", None)
        if not (isinstance(named, Mapping) and all(isinstance(n, str) for n in named.values())):
            raise TypeError(f'{cls.__name__} needs names, as in mechanics = {{"clue": "parity"}}')
        for key in named:
            if key not in FAMILIES:
                raise unknown("family", key, FAMILIES)

    def opening(self, view: View) -> tuple[int, int]:
        """The first cell to open. The default is a corner."""
        return 0, 0

    def neighbors(self, view: View, cell: Cell) -> Iterable[tuple[int, int]]:
        """The cells that an open cell's label speaks of. Any that are off the board are dropped.

        It is asked again whenever `counts` is, until all the cells that it gives are open.
        """
        return view.neighbors(cell)

    def counts(self, view: View, cell: Cell) -> Counts:
        """How many mines an open safe cell's label allows among `neighbors`, known ones included.

        Return one number; or several, such as `range(1, 9, 2)`; or a dict from each possible number
        to the chance that it would show this label; or None if the label says nothing. PAFG takes
        a number that is left out to be impossible. The default reads plain mine counts only.
        """
        label = view.labels[cell]
        return int(label) if view.counts_mines and label.isdecimal() else None

    def given(self, view: View) -> Mapping[Cell, bool]:
        """Closed cells that the rules give away this turn without a count: true for a mine."""
        return {}

    def flag_first(self, view: View) -> bool:
        """Whether to flag known mines before opening known safe cells. Each takes a turn."""
        return False

    def adjust_risk(self, view: View, cell: Cell, risk: float) -> float:
        """A closed cell's chance of being a mine, given PAFG's own estimate of it."""
        return risk

    def guess_score(self, view: View, cell: Cell, risk: float) -> float:
        """When nothing is certain, the lowest score is opened. `risk` has been adjusted.

        The default is the risk, with ties going to the cell with the most closed neighbours.
        """
        return risk - 1e-9 * sum(other not in view.labels for other in view.neighbors(cell))
