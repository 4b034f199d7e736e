"""What PAFG knows of a label, and the groups into which such clues fall."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from proofsweeper.agents.pafg.hooks import Counts
from proofsweeper.game.cells import Cell


class CountClue(NamedTuple):
    cells: tuple[Cell, ...]
    """The cells that it speaks of, less those that are known."""
    weights: tuple[float, ...]
    """How well each number of mines among them, from none to all, explains the label."""

    @property
    def exactly(self) -> int | None:
        """The number of mines, if only one fits."""
        possible = [mines for mines, weight in enumerate(self.weights) if weight]
        return possible[0] if len(possible) == 1 else None


def make_clue(cells: tuple[Cell, ...], found: int, counts: Counts) -> CountClue | None:
    """The clue on `cells`, beside `found` known mines. None if it says nothing, or cannot hold."""
    if counts is None:
        return None
    if not isinstance(counts, Mapping):
        counts = dict.fromkeys([counts] if isinstance(counts, int) else counts, 1.0)
    weights = [max(0.0, counts.get(found + mines, 0.0)) for mines in range(len(cells) + 1)]
    best = max(weights)
    return CountClue(cells, tuple([w / best for w in weights])) if min(weights) < best else None


def cells_of(clues: Iterable[CountClue]) -> list[Cell]:
    return list(dict.fromkeys(cell for clue in clues for cell in clue.cells))


def groups(clues: Sequence[CountClue]) -> list[tuple[CountClue, ...]]:
    """The clues that are linked by shared cells. In a group, neighbours come close together."""
    watching = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            watching[cell].append(clue)
    found, seen = [], set[CountClue]()
    for first in clues:
        if first in seen:
            continue
        group = [first]
        seen.add(first)
        for clue in group:
            for cell in clue.cells:
                for other in watching.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        found.append(tuple(group))
    return found
