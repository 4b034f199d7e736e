"""Placements that speak of the whole board at once."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Constraint
from proofsweeper.game.grid import Grid
from proofsweeper.game.mechanics.base import Placement
from proofsweeper.game.mechanics.placement import fits, partners
from proofsweeper.game.shape import Shape
from proofsweeper.game.steps import rectangle
from proofsweeper.game.visible import BoardRules

WIDEST_REDRAWN = 8
MOST_WALKS = 50_000
"""The cells times the mines, past which the table of walks would take too long to make."""


class WholeBoard(Placement):
    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        widest = WIDEST_REDRAWN // (2 if rules.grid.shape.wraps else 1)
        if min(rules.width, rules.height) > widest:
            return f"layouts under {cls.name} can be counted only on a board up to {widest} across"
        return super().redraw_obstacle(rules)


class OneGroup(WholeBoard, built_in="connected"):
    """The mines are one group, by sides or corners."""

    linked = "by sides or corners"
    tips = (
        "A cell that safe cells wall off from a mine is safe. "
        "The only way out for a group of mines is a mine."
    )

    def conditions(self, rules: BoardRules) -> Iterable[Condition]:
        yield Connected.mines(rules.grid.touching)


class Outside(WholeBoard, built_in="outside"):
    """The safe cells are one group by sides, and every mine reaches the edge through mines, by
    sides."""

    linked = "by sides"
    instance = (
        "the block {} is not chequered (its mines would reach the edge, and part its safe cells)"
    )
    tips = (
        "The only way out for some safe cells is safe, and a mine's only way to the edge is a "
        "mine. No block of two by two is chequered."
    )

    def conditions(self, rules: BoardRules) -> Iterable[Condition]:
        yield Connected.safe(rules.grid.sides)
        yield Connected.mines(rules.grid.sides, edge=rules.grid.edge)
        # This follows from those two. Unless it is said, every path must be tried to show it.
        for a, b, c, d in fits(rules, rectangle(2, 2)) if rules.grid.shape.is_plain else ():
            yield Constraint.on_groups([[a, d], [b, c]], lambda mines: sorted(mines) != [0, 2])

    @classmethod
    def lacks(cls, shape: Shape) -> str | None:
        return "an edge" if shape.wraps else None


class Snake(WholeBoard, built_in="snake"):
    """The mines are one path by sides, with two ends, that shares no other side with itself."""

    linked = "by sides"
    instance = "a mine on {first} shares a side with one or two others"
    tips = (
        "A mine between two others makes its other sides safe. "
        "A cell that would close a ring is safe, and so is one that the snake cannot reach."
    )

    def conditions(self, rules: BoardRules) -> Iterable[Condition]:
        yield Connected.mines(rules.grid.sides, rings=False)
        yield from partners(rules, (1, 2))

    def obstacle(self, rules: BoardRules) -> str | None:
        return "a snake has two ends, so it needs 2 mines or more" if rules.mines < 2 else None

    def proposals(
        self, rules: BoardRules, spared: Collection[Cell], stream: Stream
    ) -> Iterator[list[Cell] | None] | None:
        if rules.area * rules.mines > MOST_WALKS:
            return None
        return _walks(rules.grid, frozenset(spared), rules.mines).proposals(stream)


class _Walks:
    """The walks of some length in which no four cells running break the snake's rule.

    Every snake is among them, once from each end.
    """

    def __init__(self, grid: Grid, spared: frozenset[Cell], length: int) -> None:
        self._sides = sides = grid.sides
        self._tails: list[tuple[Cell, ...]] = [()]
        """The last three cells of a walk, or all that it has."""
        self._onward: list[list[int]] = []
        number = {self._tails[0]: 0}
        for tail in self._tails:
            barred = spared.union(tail, *(sides[cell] for cell in tail[:-1]))
            ahead = sides[tail[-1]] if tail else grid.cells
            later = [(*tail[-2:], cell) for cell in ahead if cell not in barred]
            for each in later:
                if number.setdefault(each, len(number)) == len(self._tails):
                    self._tails.append(each)
            self._onward.append([number[each] for each in later])
        self._ways = [[1] * len(number)]
        """After so many cells, the ways to go on from each tail."""
        for _ in range(length):
            ways = self._ways[0].__getitem__
            self._ways.insert(0, [sum(map(ways, onward)) for onward in self._onward])

    def proposals(self, stream: Stream) -> Iterator[list[Cell] | None]:
        while walks := self._ways[0][0]:
            yield self._walk(stream.below(walks))

    def _walk(self, ticket: int) -> list[Cell] | None:
        """The one with this number, unless it comes up against itself."""
        walk, barred, tail = list[Cell](), set[Cell](), 0
        for ways in self._ways[1:]:
            for tail in self._onward[tail]:  # noqa: B020
                if ticket < ways[tail]:
                    break
                ticket -= ways[tail]
            if (cell := self._tails[tail][-1]) in barred:
                return None
            if walk:
                barred.update(self._sides[walk[-1]])
            walk.append(cell)
        return walk


_walks = lru_cache(maxsize=4)(_Walks)
