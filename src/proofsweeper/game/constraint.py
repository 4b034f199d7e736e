"""The one language in which mechanics tell the reasoning what a player has learnt."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import chain, compress, filterfalse, product
from math import prod
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, CellLike, span
from proofsweeper.game.connected import Connected

MOST_FILLINGS = 1 << 16
"""The ways to fill its groups that `on_groups` will try."""


class Constraint(NamedTuple):
    """A condition on a sum, to which each of `cells` adds its coefficient if it holds a mine.

    With no coefficients every cell adds 1, so the sum is a number of mines. With 1, 2, 4 and so on,
    the sum spells out which cells hold them, so any table of patterns fits too.
    """

    cells: tuple[Cell, ...]
    allowed: int
    """Bit `n` is set if the sum may be `n`."""
    weights: tuple[int, ...] = ()
    """How well each sum explains what was seen. Empty if the allowed ones do so equally."""
    coefficients: tuple[int, ...] = ()

    @classmethod
    def exactly(cls, cells: Iterable[CellLike], mines: int) -> "Constraint":
        """These cells hold this many mines."""
        return cls(tuple(map(Cell.of, cells)), 1 << mines)

    @classmethod
    def one_of(cls, cells: Iterable[CellLike], counts: Iterable[int]) -> "Constraint":
        """The number of mines in these cells is one of `counts`."""
        return cls(tuple(map(Cell.of, cells)), sum(1 << count for count in set(counts)))

    @classmethod
    def at_least(cls, cells: Iterable[CellLike], mines: int) -> "Constraint":
        """These cells hold this many mines or more."""
        held = tuple(map(Cell.of, cells))
        return cls(held, (2 << len(held)) - 1 >> mines << mines)

    @classmethod
    def weighted(cls, cells: Iterable[CellLike], weights: Sequence[int]) -> "Constraint":
        """What was seen has a chance in proportion to `weights[n]` if `n` cells are mines."""
        allowed = sum(1 << count for count, weight in enumerate(weights) if weight)
        return cls(tuple(map(Cell.of, cells)), allowed, tuple(weights))

    @classmethod
    def on_groups(
        cls, groups: Sequence[Collection[CellLike]], fit: Callable[[tuple[int, ...]], bool]
    ) -> "Constraint":
        """The numbers of mines in these groups, in order, `fit`. The groups may overlap."""
        places: dict[Cell, list[int]] = {}
        for place, group in enumerate(groups):
            for cell in map(Cell.of, group):
                places.setdefault(cell, []).append(place)
        # Cells that lie in the same groups are alike, and share one digit of the sum.
        alike: dict[tuple[int, ...], list[Cell]] = {}
        for cell, its_places in places.items():
            alike.setdefault(tuple(its_places), []).append(cell)
        shape = tuple((its_places, len(cells)) for its_places, cells in alike.items())
        if prod(size + 1 for _, size in shape) > MOST_FILLINGS:
            raise BadInput(
                f"on_groups tries each way to fill its groups, and these have over "
                f"{MOST_FILLINGS:,}. Give several smaller conditions; or, for cells that must hang "
                "together, use Connected, as in Connected.mines(rules.grid.touching)"
            )
        allowed, coefficients, digit = 0, list[int](), 1
        for cells in alike.values():
            coefficients += [digit] * len(cells)
            digit *= len(cells) + 1
        for counts, sums in _sums_by_counts(len(groups), shape).items():
            allowed |= sums if fit(counts) else 0
        return cls(tuple(chain(*alike.values())), allowed, (), tuple(coefficients))

    @property
    def terms(self) -> Iterable[tuple[Cell, int]]:
        """Each cell with its coefficient."""
        return zip(self.cells, self.coefficients or (1,) * len(self.cells), strict=True)

    def weight(self, mines: frozenset[Cell]) -> int:
        """The weight of a whole layout: 0 if this constraint rules it out."""
        total = sum(coefficient for cell, coefficient in self.terms if cell in mines)
        if not self.allowed >> total & 1:
            return 0
        return self.weights[total] if self.weights else 1

    def given(self, known: Mapping[Cell, bool]) -> "Constraint":
        """What is left to say once the `known` cells (true for a mine) are filled in."""
        if coefficients := self.coefficients:
            values = list(map(known.get, self.cells))
            unknown = [value is None for value in values]
            cells = tuple(compress(self.cells, unknown))
            filled = sum(compress(coefficients, values))
            coefficients = tuple(compress(coefficients, unknown))
            sums = sum(coefficients) + 1
        else:
            cells = tuple(filterfalse(known.__contains__, self.cells))
            filled, sums = sum(filter(None, map(known.get, self.cells))), len(cells) + 1
        allowed = self.allowed >> filled & (1 << sums) - 1
        return Constraint(cells, allowed, self.weights[filled : filled + sums], coefficients)


@lru_cache(maxsize=1024)
def _sums_by_counts(
    groups: int, shape: tuple[tuple[tuple[int, ...], int], ...]
) -> dict[tuple[int, ...], int]:
    """For each way to count the groups, the sums that give it. `shape` has each digit's groups."""
    found: dict[tuple[int, ...], int] = {}
    digits = product(*(range(size + 1) for _, size in reversed(shape)))
    for total, mines in enumerate(digits):
        counts = [0] * groups
        for (places, _), number in zip(reversed(shape), mines, strict=True):
            for place in places:
                counts[place] += number
        found[tuple(counts)] = found.get(tuple(counts), 0) | 1 << total
    return found


class Gap(NamedTuple):
    """Something that was seen but is left out. Proofs still hold; risks become estimates."""

    what: str


Condition = Constraint | Connected
"""Only a placement may state the second kind."""
Finding = Constraint | Gap


class Source(Enum):
    """The kinds of thing that a fact is learnt from, each with its name in a sentence."""

    LABEL = "{cell} ({what})"
    RULE = "the {what} rule"
    TOTAL = "the mine total"
    GROUP = "the clue for {what}"
    FLAG = "the flag on {cell}"
    SAFE_START = "the board's safe start"
    FIRST_CLICK = "the first click, on {cell}"
    SPREAD = "how far the {what} on {cell} spread"
    BOARD = "what {what} shows on the board"
    RIM = "the opening's stop at {cell}"
    TURN = "what {what} showed on move {turn}"


CLUES = (Source.LABEL, Source.GROUP)
"""All the facts with one origin of these kinds count as one clue."""


class Origin(NamedTuple):
    """What the player saw to learn a fact."""

    source: Source
    cell: Cell | None = None
    """The open cell that it was read from, if there is one."""
    what: str = ""
    """The label that was shown, the name of the mechanic or the group, or `click` or `chord`."""
    turn: int | None = None
    """The move after which it was seen, if what the board shows can change. 0 is the start."""

    def __str__(self) -> str:
        return self.source.value.format(cell=self.cell, what=self.what or "blank", turn=self.turn)


class Fact(NamedTuple):
    constraint: Condition
    origin: Origin
    leans: tuple[tuple[Cell, bool], ...] = ()
    """The proved cells, closed at the time, that the constraint takes as filled in."""

    def __str__(self) -> str:
        if isinstance(self.constraint, Connected):
            return f"{self.origin} ({self.constraint})"
        rule = self.origin.source is Source.RULE
        return f"{self.origin} ({span(self.constraint.cells)})" if rule else str(self.origin)
