"""What a puzzle may use beside open cells: counts of lines and regions, and cells that show `?`."""

from collections.abc import Collection, Iterable, Iterator

from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.board_clues import LINES, BoardClue, straight_lines
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.grid import Grid
from proofsweeper.game.markings import Markings

SILENT, REGIONS = "silent", "regions"
KINDS: dict[str, Collection[str]] = {
    "rows": ("row",),
    "columns": ("column",),
    "diagonals": ("diagonal",),
    "lines": LINES,
    REGIONS: ("region",),
    SILENT: (),
}
"""The kinds of clue that each extra stands for."""
COLOURS = ("red", "blue", "yellow", "green", "violet", "orange")
CELLS_IN_A_REGION = 8
SHORTEST_LINE = 3
"""A shorter one would all but give its cells away."""


def checked_extras(extras: str | Iterable[str], grid: Grid) -> frozenset[str]:
    wanted = frozenset([extras] if isinstance(extras, str) else extras)
    for extra in sorted(wanted):
        if extra not in KINDS:
            raise unknown("extra", extra, KINDS)
        if extra not in (SILENT, REGIONS) and not any(_lines([extra], grid)):
            raise BadInput(f"this board has no {extra} of {SHORTEST_LINE} cells or more")
    return wanted


def every_clue(extras: Collection[str], grid: Grid, stream: Stream) -> list[BoardClue]:
    """All that the puzzle could use, with no counts yet, in the order in which they are shown."""
    return [*_lines(extras, grid), *(_regions(grid, stream) if REGIONS in extras else ())]


def uses_all(markings: Markings, extras: Collection[str]) -> bool:
    used = {clue.kind for clue in markings.clues}
    return all(markings.silent if e == SILENT else used.intersection(KINDS[e]) for e in extras)


def _lines(extras: Collection[str], grid: Grid) -> Iterator[BoardClue]:
    for line in straight_lines(grid).values():
        if len(line.cells) >= SHORTEST_LINE and any(line.kind in KINDS[e] for e in extras):
            yield line


def _regions(grid: Grid, stream: Stream) -> Iterator[BoardClue]:
    """Patches that grow from random cells, a cell each in turn, for as long as they have room."""
    count = min(len(COLOURS), 1 + len(grid.cells) // CELLS_IN_A_REGION)
    patches = [[cell] for cell in stream.sample(grid.cells, count)]
    taken, before = {patch[0] for patch in patches}, set[Cell]()
    while taken != before:
        before = set(taken)
        for patch in patches:
            if rim := [other for cell in patch for other in grid.sides[cell] if other not in taken]:
                patch.append(stream.choice(rim))
                taken.add(patch[-1])
    for colour, patch in zip(COLOURS, patches, strict=False):
        yield BoardClue("region", tuple(sorted(patch)), colour=colour)
