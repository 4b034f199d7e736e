"""All that follows from taking one constraint at a time, kept up to date as facts arrive.

For plain numbers these are the two single-number rules, applied to a fixed point.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Fact


class _OpenEnd:
    """A fact that still says something. Two numbers tell when a plain count must be looked at."""

    __slots__ = ("allowed", "index", "rest", "unknown")

    def __init__(self, index: int, unknown: int, allowed: int, rest: Condition) -> None:
        self.index = index
        self.unknown = unknown
        """How many of its cells are not known yet."""
        self.allowed = allowed
        """Bit `n` is set if `n` of them may be mines. It means nothing under coefficients."""
        self.rest = rest
        """The constraint. Cells that have become known are taken out only when it is asked for."""


class Closure:
    def __init__(self) -> None:
        self.known: dict[Cell, bool] = {}
        """Open cells and deduced ones: true for a mine."""
        self.known_mines: set[Cell] = set()
        self.safe: set[Cell] = set()
        self.mines: set[Cell] = set()
        """The deduced cells that are still closed."""
        self.rank: dict[Cell, int] = {}
        """The order of deduction. Each cell follows from one fact and cells of lower rank."""
        self.facts: list[Fact] = []
        self.clash = False
        self._open: dict[int, _OpenEnd] = {}
        self._watchers: dict[Cell, list[_OpenEnd]] = defaultdict(list)
        self._pending: list[_OpenEnd] = []
        self._groups: list[_OpenEnd] = []
        """Those of `Connected` facts, which are looked at only when the sums are done."""
        self._decided: list[tuple[list[Cell], bool]] = []
        self._index: dict[Cell, list[Fact]] = defaultdict(list)
        self._indexed = 0

    @property
    def open_ends(self) -> dict[int, Condition]:
        """What is left of each fact that still says something, by its index in `facts`."""
        return {index: self._rest(end) for index, end in self._open.items()}

    @property
    def frontier_size(self) -> int:
        """How many unknown cells are in some fact."""
        return len(self._watchers)

    def open(self, cells: Iterable[Cell], mine: bool) -> None:
        """Take in cells that the player now sees."""
        deduced = self.mines if mine else self.safe
        for cell in cells:
            if cell in deduced:
                deduced.remove(cell)
            elif cell not in self.known:
                self._learn(cell, mine)
            elif self.known[cell] != mine:
                self.clash = True

    def add(self, fact: Fact) -> None:
        """`settle` draws the conclusions."""
        constraint, known, index = fact.constraint, self.known, len(self.facts)
        self.facts.append(fact)
        if isinstance(constraint, Connected):
            self._open[index] = _OpenEnd(index, 0, 0, constraint)
            self._groups.append(self._open[index])
            return
        unknown, mines = [], 0
        for cell in constraint.cells:
            if (mine := known.get(cell)) is None:
                unknown.append(cell)
            elif mine:
                mines += 1
        all_mines = 1 << len(unknown)
        allowed = constraint.allowed >> mines & 2 * all_mines - 1
        if allowed in (1, all_mines) and not constraint.coefficients:
            # Most facts settle all their cells at once, and need no watching.
            if unknown:
                self._decided.append((unknown, allowed > 1))
        else:
            end = self._open[index] = _OpenEnd(index, len(unknown), allowed, constraint)
            self._pending.append(end)
            for cell in unknown:
                self._watchers[cell].append(end)

    def assume(self, cell: Cell, mine: bool) -> None:
        """Take in a closed cell that has been proved."""
        if (known := self.known.get(cell)) is None:
            self.rank[cell] = len(self.rank)
            (self.mines if mine else self.safe).add(cell)
            self._learn(cell, mine)
        elif known != mine:
            self.clash = True

    def settle(self) -> None:
        """Run to the fixed point."""
        self._settle_sums()
        while self._groups and any(map(self._examine_group, tuple(self._groups))):
            self._settle_sums()

    def _settle_sums(self) -> None:
        pending, still_open = self._pending, self._open
        while self._decided:
            cells, mine = self._decided.pop()
            for cell in cells:
                self.assume(cell, mine)
        while pending:
            end = pending.pop()
            if end.index not in still_open:
                continue
            if end.rest.coefficients:
                self._examine(end)
                continue
            all_mines = 1 << end.unknown
            allowed = end.allowed & 2 * all_mines - 1
            if allowed in (1, all_mines):
                del still_open[end.index]
                if end.unknown:
                    for cell in end.rest.cells:
                        if cell not in self.known:
                            self.assume(cell, allowed > 1)
            elif not allowed:
                del still_open[end.index]
                self.clash = True

    def facts_on(self, cell: Cell) -> list[Fact]:
        """The facts that a cell is in. Only reasons need them, so the index is built late."""
        for fact in self.facts[self._indexed :]:
            for member in fact.constraint.cells:
                self._index[member].append(fact)
        self._indexed = len(self.facts)
        return self._index[cell]

    def _learn(self, cell: Cell, mine: bool) -> None:
        self.known[cell] = mine
        if mine:
            self.known_mines.add(cell)
        if ends := self._watchers.pop(cell, None):
            for end in ends:
                end.unknown -= 1
                end.allowed >>= mine
            self._pending += ends

    def _rest(self, end: _OpenEnd) -> Condition:
        if len(end.rest.cells) != end.unknown:
            end.rest = end.rest.given(self.known)
        return end.rest

    def _examine_group(self, end: _OpenEnd) -> bool:
        """Whether it forces any cell."""
        end.rest = end.rest.given(self.known)
        end.unknown, forced = len(end.rest.cells), forced_by(end.rest)
        self.clash |= forced is None
        if forced is None or not end.unknown:
            del self._open[end.index]
            self._groups.remove(end)
        for cell, mine in (forced or {}).items():
            self.assume(cell, mine)
        return bool(forced)

    def _examine(self, end: _OpenEnd) -> None:
        """Learn what a constraint with coefficients forces."""
        forced = forced_by(self._rest(end))
        self.clash |= forced is None
        if forced is None or len(forced) == end.unknown:
            del self._open[end.index]
        for cell, mine in (forced or {}).items():
            self.assume(cell, mine)


def forced_by(constraint: Condition) -> Mapping[Cell, bool] | None:
    """The cells that a constraint settles by itself, or None if it cannot hold."""
    if isinstance(constraint, Connected):
        return constraint.forced
    cells, allowed, _, coefficients = constraint
    if not coefficients:
        allowed &= (2 << len(cells)) - 1
        if allowed in (1, 1 << len(cells)):
            return dict.fromkeys(cells, allowed > 1)
        return {} if allowed else None

    if allowed & 1 and allowed >> sum(coefficients) & 1:
        return {}  # They may all be safe, and they may all be mines.
    finishing = [allowed]  # The partial sums from which the cells after each one can succeed.
    for coefficient in reversed(coefficients):
        finishing.append(finishing[-1] | finishing[-1] >> coefficient)
    if not finishing.pop() & 1:
        return None
    forced, sums = {}, 1
    for cell, coefficient in zip(cells, coefficients, strict=True):
        good, raised = finishing.pop(), sums << coefficient
        if not (sums & good and raised & good):
            forced[cell] = bool(raised & good)
        sums |= raised
    return forced
