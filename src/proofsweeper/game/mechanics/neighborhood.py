"""Which cells count as a cell's neighbours."""

from proofsweeper.game.mechanics.base import Neighborhood
from proofsweeper.game.steps import rectangle


class Moore(Neighborhood, built_in="moore"):
    """The cells that touch a cell, by a side or a corner. A square has eight."""

    needs = "cells"
    tips = "Two numbers side by side share four neighbours: compare what is left over."

    def offsets(self) -> list[tuple[int, int]]:
        return [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


class VonNeumann(Neighborhood, built_in="von-neumann"):
    """The cells that share a side with a cell. A square has four."""

    needs = "cells"
    tips = "Numbers side by side share nothing. Compare those that touch at a corner."

    def offsets(self) -> list[tuple[int, int]]:
        return [(-1, 0), (0, -1), (0, 1), (1, 0)]


class Diagonal(Neighborhood, built_in="diagonal"):
    """The four cells that touch a cell at its corners."""

    tips = "The light and dark squares of a chessboard are two games, tied only by the mine total."

    def offsets(self) -> list[tuple[int, int]]:
        return [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Knight(Neighborhood, built_in="knight"):
    """The eight cells that are a chess knight's move away."""

    tips = (
        "A number says nothing about the cells that touch it. Start with numbers near the edge, "
        "which have few neighbours."
    )

    def offsets(self) -> list[tuple[int, int]]:
        return [(r, c) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2]


class Radius2(Neighborhood, built_in="radius-2"):
    """The 24 cells that are at most two steps away: a square of five by five."""

    tips = "Numbers side by side differ by one strip of five cells at each end. Subtract them."

    def offsets(self) -> list[tuple[int, int]]:
        return [(r, c) for r in range(-2, 3) for c in range(-2, 3) if r or c]


class Cross(Neighborhood, built_in="cross"):
    """The eight cells that are one or two steps away along the row and the column."""

    tips = "Numbers in one line share most of it. Those that touch at a corner share two cells."

    def offsets(self) -> list[tuple[int, int]]:
        return [step for far in (-2, -1, 1, 2) for step in ((far, 0), (0, far))]


class KnightsAndRow(Neighborhood, built_in="knights-and-row"):
    """The eight cells a knight's move away, and the two to the left and right."""

    found = True
    tips = (
        "A number sees three cells in each column next to it: every second one, from its own row."
    )

    def offsets(self) -> list[tuple[int, int]]:
        knights = [(r, c) for r, c in rectangle(5, 5, -2, -2) if abs(r * c) == 2]
        return [*knights, (0, -1), (0, 1)]
