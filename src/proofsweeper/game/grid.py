"""A shape at one size, under one neighbourhood: its cells, and how they lie."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import dist
from types import MappingProxyType

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.shape import Shape
from proofsweeper.game.steps import RING, SIDES
from proofsweeper.game.tiles import Line, Polygon, Tile, touching
from proofsweeper.game.tilings import TILINGS

Links = Mapping[Cell, tuple[Cell, ...]]
"""For each cell some others, in reading order."""


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    width: int
    height: int
    shape: Shape
    offsets: frozenset[tuple[int, int]]
    """The neighbourhood, as it is on squares."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """In reading order."""
        if self.shape.tiles:
            return tuple(self.shape.tiles)
        return tuple(cell for cell in self.places if cell not in self.shape.holes)

    @cached_property
    def places(self) -> tuple[Cell, ...]:
        """Every name of a row and a column, whether or not a cell is there."""
        return tuple(Cell(row, col) for row in range(self.height) for col in range(self.width))

    @cached_property
    def neighbors(self) -> Links:
        """The cells that each one's count is of."""
        if self.shape.has_squares:
            return self._by_steps(self.offsets)
        if self.offsets not in (set(SIDES), set(RING)):
            raise BadInput("where cells are no squares, their neighbours are those that they touch")
        return self.sides if self.offsets == set(SIDES) else self.touching

    @cached_property
    def seen_from(self) -> Links:
        """The cells that have a given cell as a neighbour. Lopsided ones make this differ."""
        if not self.shape.tiles and self.offsets == {(-r, -c) for r, c in self.offsets}:
            return self.neighbors
        seers: dict[Cell, list[Cell]] = {cell: [] for cell in self.cells}
        for cell, around in self.neighbors.items():
            for other in around:
                seers[other].append(cell)
        return MappingProxyType({cell: tuple(others) for cell, others in seers.items()})

    @cached_property
    def touching(self) -> Links:
        """By a side or a corner, whatever the neighbourhood."""
        if self.shape.has_squares:
            return self._by_steps(RING)
        return MappingProxyType({cell: tile.neighbors for cell, tile in self._tiles.items()})

    @cached_property
    def sides(self) -> Links:
        """The cells that share a side with each, whatever the neighbourhood."""
        if self.shape.has_squares:
            return self._by_steps(SIDES)
        return MappingProxyType({cell: tile.sides for cell, tile in self._tiles.items()})

    @cached_property
    def edge(self) -> tuple[Cell, ...]:
        """The cells with a side that no other shares, which may be beside a hole."""
        return tuple(c for c in self.cells if len(self.sides[c]) < len(self.polygons[c]))

    @cached_property
    def side_neighbors(self) -> Links:
        return MappingProxyType(
            {c: tuple(o for o in self.sides[c] if o in self.neighbors[c]) for c in self.cells}
        )

    @cached_property
    def polygons(self) -> Mapping[Cell, Polygon]:
        """A tiling's cells are 1 wide, and start at (0, 0)."""
        if self.shape.tiles:
            return {cell: tile.polygon for cell, tile in self._tiles.items()}
        tiling = TILINGS[self.shape.tiling]
        wide, tall = tiling.units
        return {c: tuple((x * wide, y * tall) for x, y in tiling.corners(*c)) for c in self.cells}

    @cached_property
    def lines(self) -> Mapping[str, tuple[Line, ...]]:
        """The straight lines, by their direction. A line goes on across a hole."""
        return {
            way: tuple(filter(None, (tuple(filter(self.has, line)) for line in lines)))
            for way, lines in self._whole_lines.items()
        }

    def stretches(self, length: int) -> Iterator[Line]:
        """Each run of so many cells, one after another in a line."""
        for lines in self._whole_lines.values():
            found = []
            for line in lines:
                wraps = self.shape.wraps and len(line) > length
                ring = line + line[: length - 1] if wraps else line
                found += [ring[at : at + length] for at in range(len(ring) - length + 1)]
            yield from sorted(run for run in found if all(map(self.has, run)))

    def has(self, cell: tuple[int, int]) -> bool:
        return cell in self._own

    def step(self, origin: Cell, down: int, right: int) -> Cell | None:
        """The square that lies so far from another, if there is one."""
        return self._own.get(self._wrapped(origin[0] + down, origin[1] + right))

    def placed(self, origin: Cell, steps: Iterable[tuple[int, int]]) -> list[Cell]:
        """The squares at these steps from the origin, each once, as far as there are any."""
        return list(dict.fromkeys(filter(None, (self.step(origin, *step) for step in steps))))

    def nearest(self, place: tuple[int, int]) -> Cell:
        """The cell at a row and a column, or else the one whose name is closest."""
        return self._own.get(place) or min(self.cells, key=lambda cell: dist(cell, place))

    @property
    def centre(self) -> Cell:
        return self.nearest((self.height // 2, self.width // 2))

    @property
    def degree(self) -> int:
        """How many neighbours a cell can have, on a board of any size."""
        if self.shape.has_squares:
            return len(self.offsets)
        if self.shape.tiles:
            return self.most_neighbors
        return TILINGS[self.shape.tiling].degrees[self.offsets == set(SIDES)]

    @cached_property
    def most_neighbors(self) -> int:
        return max(map(len, self.neighbors.values()))

    @cached_property
    def neighbor_counts(self) -> dict[Cell, int]:
        return {cell: len(around) for cell, around in self.neighbors.items()}

    def count_around(self, cells: Sequence[Cell], among: Set[Cell]) -> list[int]:
        """How many neighbours each cell has among those given."""
        if len(cells) + len(among) <= len(self.cells):
            return [sum(map(among.__contains__, self.neighbors[cell])) for cell in cells]
        # Early in a game, it is much quicker to start from the few others.
        counts = self.neighbor_counts.copy()
        for other in counts.keys() - among:
            for cell in self.seen_from[other]:
                counts[cell] -= 1
        return list(map(counts.__getitem__, cells))

    @cached_property
    def _own(self) -> dict[tuple[int, int], Cell]:
        """One object for each cell, which sets and dictionaries find soonest."""
        return {cell: cell for cell in self.cells}

    @cached_property
    def _tiles(self) -> Mapping[Cell, Tile]:
        if self.shape.tiles:
            return self.shape.tiles
        return touching({cell: TILINGS[self.shape.tiling].corners(*cell) for cell in self.cells})

    @cached_property
    def _whole_lines(self) -> Mapping[str, Sequence[Line]]:
        if self.shape.tiles:
            return {"line": self.shape.lines}
        lines = {}
        for way, onwards in TILINGS[self.shape.tiling].ways.items():
            after = {place: Cell(*self._wrapped(*onwards(*place))) for place in self.places}
            lines[way] = list(_chains(after))
        return lines

    def _wrapped(self, row: int, col: int) -> tuple[int, int]:
        return (row % self.height, col % self.width) if self.shape.wraps else (row, col)

    def _by_steps(self, steps: Iterable[tuple[int, int]]) -> Links:
        ordered = sorted(steps)
        if self.shape.wraps:
            links = {c: tuple(sorted(set(self.placed(c, ordered)) - {c})) for c in self.cells}
        else:
            # With a margin round the board, a step is one addition, and cannot wrap by accident.
            reach = [(r, c) for r, c in ordered if abs(c) < self.width]
            pitch = 2 * self.width
            find = {cell.row * pitch + cell.col: cell for cell in self.cells}
            jumps = [r * pitch + c for r, c in reach]
            links = {
                cell: tuple([find[at + jump] for jump in jumps if at + jump in find])
                for at, cell in find.items()
            }
        return MappingProxyType(links)

    def __reduce__(self) -> tuple[object, ...]:
        return make_grid, (self.width, self.height, self.shape, self.offsets)


def _chains(after: dict[Cell, Cell]) -> Iterator[Line]:
    """Each chain from its first cell, and then each that closes on itself. It empties `after`."""
    followers = set(after.values())
    for cell in sorted(after, key=followers.__contains__):
        chain = []
        while cell in after:
            chain.append(cell)
            cell = after.pop(cell)
        if chain:
            yield tuple(chain)


@lru_cache(maxsize=32)
def make_grid(width: int, height: int, shape: Shape, offsets: frozenset[tuple[int, int]]) -> Grid:
    return Grid(width, height, shape, offsets)
