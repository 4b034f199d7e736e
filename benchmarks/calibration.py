"""Lookahead's estimated win chances, tenth by tenth, against how often those positions are won."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

GAMES = {"30x16/99": 8000, "30x20/130": 6000, "16x16/40": 12_000, "9x9/10": 20_000}
FEWEST_POSITIONS = 30
LIMIT = 3


class Miss(NamedTuple):
    """The real win rate less the estimate, in points, with its 95% margin."""

    name: str
    points: float
    margin: float

    def __str__(self) -> str:
        verdict = "within" if abs(self.points) <= LIMIT else "OVER"
        return f"{self.name:<44}{self.points:>+9.1f} ± {self.margin:.1f} points; {verdict} {LIMIT}"


def misses(board: str, games: int) -> Iterator[Miss]:
    command = ["make", "--silent", "measure", f"STUDY=calibration {board} {games}"]
    table = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
    for line in table.splitlines()[1:]:
        low, _, high, positions, _, points, _, margin = line.split()
        if int(positions) >= FEWEST_POSITIONS:
            name = f"{board}, {low}% to {high}%, {positions} positions"
            yield Miss(name, float(points), float(margin))


def run() -> Iterator[Miss]:
    for board, games in GAMES.items():
        yield from misses(board, games)
