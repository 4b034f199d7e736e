"""Why some cells cannot be one group: the wall that parts them, or the ring that they make."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import NamedTuple

from proofsweeper.game.cells import Cell, names
from proofsweeper.game.connected import EDGE, Connected, flood, groups, ring
from proofsweeper.game.constraint import Condition
from proofsweeper.reasoning.arguments.words import MOST_NAMED
from proofsweeper.text import listed


class Breach(NamedTuple):
    cells: set[Cell]
    """The closed cells that it takes."""
    parted: tuple[Cell, Cell] | None
    """A member that is cut off, and one that it is cut off from. None for a ring."""


def alike(said: Connected, forced: Mapping[Cell, bool]) -> Iterator[tuple[Cell, ...]]:
    """The forced cells, by the reason that they share. Only those that are walled off share one."""
    walled = {
        cell
        for cell, mine in forced.items()
        if mine != said.mine and said.anchors.isdisjoint(said.links[cell])
    }
    yield from (tuple(sorted(group)) for group in groups(said.links, walled))
    yield from ((cell,) for cell in forced if cell not in walled)


def breach(premise: Connected, known: Mapping[Cell, bool], said: Condition) -> Breach:
    """What goes wrong if `said` is denied: a clash, or some cells that `alike` puts together."""
    denied = {said.cells[0]: said.allowed == 1} if said.allowed else {}
    rest, links = premise.given({**known, **denied}), premise.links
    if not rest.rings and (closed := ring(links, rest.anchors)):
        return Breach(closed - premise.anchors, None)

    parts = [part for part in groups(links, rest.anchors.union(rest.cells)) if part & rest.anchors]
    inner = min(parts, key=lambda part: (part.isdisjoint(denied), EDGE in part, len(part)))
    every = premise.anchors.union(premise.cells)
    wall = every.intersection(other for cell in inner for other in links[cell]) - inner

    def plainest(members: frozenset[Cell], near: Cell) -> Cell:
        """The edge and open cells need no proof."""
        return min(members, key=lambda c: (c != EDGE, c not in premise.anchors, dist(c, near), c))

    centre = next(iter(denied), min(wall or inner))
    one = centre if centre in inner & rest.anchors else plainest(rest.anchors & inner, centre)
    other = plainest(rest.anchors - inner, centre)
    beyond = flood(links, other, every - wall)
    facing = {cell for cell in wall if not beyond.isdisjoint(links[cell])}
    return Breach({one, other, *facing} - premise.anchors, (one, other))


def breach_in_words(premise: Connected, known: Mapping[Cell, bool], said: Condition) -> str:
    """Such as `a mine on C3 would cut A1 off from the edge`."""
    cell, parted = said.cells[0], breach(premise, known, said).parted
    member = "a mine" if premise.mine else "a safe cell"
    if not parted:
        return f"{member} on {cell} would close a ring" if said.allowed else "there would be a ring"
    one, other = (
        "the edge" if each == EDGE else f"the mine on {each}" if premise.mine else str(each)
        for each in parted
    )
    if not said.allowed:
        return f"{one} would be cut off from {other}"
    if parted[0] == cell:
        places = listed(names(said.cells), MOST_NAMED, "or")
        return f"{member} on {places} would be cut off from {other}"
    if premise.mine:
        return f"{one} can reach {other} only through {cell}"
    return f"a mine on {cell} would cut {one} off from {other}"
