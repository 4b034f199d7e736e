"""Where a board's cells lie in a picture."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Axis:
    """Where the columns lie, or the rows, in pixels."""

    start: float
    pitch: float
    count: int

    @property
    def end(self) -> float:
        return self.at(self.count)

    def at(self, cells: float) -> float:
        return self.start + cells * self.pitch

    def scaled(self, factor: float) -> "Axis":
        return Axis(self.start * factor, self.pitch * factor, self.count)

    def part(self, cells: range) -> "Axis":
        return Axis(self.at(cells.start), self.pitch, len(cells))


class Lattice(NamedTuple):
    columns: Axis
    rows: Axis

    @property
    def area(self) -> int:
        return self.columns.count * self.rows.count

    def scaled(self, factor: float) -> "Lattice":
        return Lattice(self.columns.scaled(factor), self.rows.scaled(factor))
