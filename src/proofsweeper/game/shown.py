"""The labels of a game in play. On a large board, each turn shares them with the last."""

from collections.abc import Iterator, Mapping
from itertools import islice
from types import MappingProxyType

from proofsweeper.game.cells import Cell

MOST_COPIED = 2048
"""A copy of more costs as much as the rest of a turn, as the benchmark `growth` shows."""


class _SoFar(Mapping[Cell, str]):
    """The first so many of some labels that later turns only add to."""

    def __init__(self, cells: list[Cell], log: dict[Cell, tuple[int, str]]) -> None:
        self._cells, self._log, self._count = cells, log, len(cells)

    @classmethod
    def of(cls, labels: Mapping[Cell, str]) -> "_SoFar":
        return cls(list(labels), {cell: (at, labels[cell]) for at, cell in enumerate(labels)})

    def plus(self, new: Mapping[Cell, str]) -> "_SoFar":
        # A copy of the game may have gone on from here already.
        if self._count < len(self._cells):
            return _SoFar.of(self).plus(new)
        for cell, label in new.items():
            self._log[cell] = len(self._cells), label
            self._cells.append(cell)
        return _SoFar(self._cells, self._log)

    def __contains__(self, cell: object) -> bool:
        return cell in self._log and self._log[cell][0] < self._count

    def __getitem__(self, cell: Cell) -> str:
        at, label = self._log[cell]
        if at >= self._count:
            raise KeyError(cell)
        return label

    def __iter__(self) -> Iterator[Cell]:
        return islice(self._cells, self._count)

    def __len__(self) -> int:
        return self._count


def with_labels(
    labels: Mapping[Cell, str], changed: Mapping[Cell, str], all_new: bool
) -> Mapping[Cell, str]:
    """`labels` is left as it is. `all_new` promises that no label of this game ever changes."""
    if isinstance(labels, _SoFar):
        return labels.plus(changed)
    if all_new and len(labels) > MOST_COPIED:
        return _SoFar.of(labels).plus(changed)
    return MappingProxyType(labels | changed)  # type: ignore[operator]  # A proxy has `|` too.
