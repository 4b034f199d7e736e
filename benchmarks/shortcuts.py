"""How well rules of thumb answer positions: `python -m benchmarks.shortcuts`. It takes minutes.

It reads only each position's `board` and `safe`, and shares no code with the filter.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import product
from math import dist, prod, sqrt
from statistics import mean, stdev

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from proofsweeper import Cell, Rules, parse_position, positions

BEGINNER, EXPERT = Rules(), Rules(30, 16, 99)
SETS = [(BEGINNER, 2, 200), (BEGINNER, 3, 100), (BEGINNER, 4, 60), (EXPERT, 2, 200)]
"""Rules, level and positions. Each of level 4 takes some seconds to find."""
SEED = 4000
FOLDS = 5
WINDOW = list(product(range(-2, 3), repeat=2))


class Board:
    def __init__(self, position: dict) -> None:
        view = self.view = parse_position(position["board"])
        self.safe, self.closed = set(map(Cell.of, position["safe"])), view.closed
        self.numbers = {cell: int(label) for cell, label in view.labels.items()}
        self.zeros = [cell for cell, number in self.numbers.items() if not number]
        self.last = Cell.of(position["game"]["reveals"][-1])
        self.frontier = [cell for cell in self.closed if self.seers(cell)]
        full = (cell for cell in self.numbers if self.numbers[cell] == len(self.hidden(cell)))
        self.plain_mines = {mine for cell in full for mine in self.hidden(cell)}
        self.unsettled = [cell for cell in self.frontier if cell not in self.plain_mines]

    def seers(self, cell: Cell) -> list[Cell]:
        return [other for other in self.view.neighbors(cell) if other in self.numbers]

    def hidden(self, cell: Cell) -> list[Cell]:
        return [other for other in self.view.neighbors(cell) if other not in self.numbers]

    def ratios(self, cell: Cell) -> list[float]:
        return [self.numbers[seer] / len(self.hidden(seer)) for seer in self.seers(cell)]

    def accuracy(self, cells: Sequence[Cell], measure: Callable[[Cell], float]) -> float:
        """Of opening the cell that measures least, with lots drawn at a tie."""
        values = {cell: round(measure(cell), 9) for cell in cells or self.closed}
        least = min(values.values())
        return mean(cell in self.safe for cell in values if values[cell] == least)


def on_frontier(measure: Callable[[Board, Cell], float]) -> Callable[[Board], float]:
    """It passes over the mines that one number shows."""
    return lambda b: b.accuracy(b.unsettled or b.frontier, lambda cell: measure(b, cell))


def farthest(board: Board) -> float:
    return board.accuracy(board.closed, lambda c: -min(dist(c, o) for o in board.numbers))


FILTERED = {
    "Farthest from the numbers": farthest,
    "Lowest mean of number / closed neighbours": on_frontier(lambda b, c: mean(b.ratios(c))),
    "Lowest sum of numbers": on_frontier(lambda b, c: sum(map(b.numbers.get, b.seers(c)))),
    "Nearest the last click": on_frontier(lambda b, c: dist(c, b.last)),
    "Beside the most 1s": on_frontier(lambda b, c: -sum(b.numbers[s] == 1 for s in b.seers(c))),
    "Beside the most plain mines": on_frontier(
        lambda b, c: -len(b.plain_mines.intersection(b.hidden(c)))
    ),
    "Most frontier neighbours": on_frontier(
        lambda b, c: -sum(o in b.unsettled for o in b.hidden(c))
    ),
    "Any but a plain mine": on_frontier(lambda b, c: 0),
}
NOT_FILTERED = {
    "Highest product of 1 - that ratio": on_frontier(
        lambda b, c: -prod(1 - r for r in b.ratios(c))
    ),
    "Nearest the centre": on_frontier(lambda b, c: dist(c, b.view.rules.grid.centre)),
    "Beside the number with the fewest closed neighbours": on_frontier(
        lambda b, c: min(len(b.hidden(seer)) for seer in b.seers(c))
    ),
    "Widest range of those ratios": on_frontier(lambda b, c: min(b.ratios(c)) - max(b.ratios(c))),
    "Nearest to a 0": on_frontier(lambda b, c: min((dist(c, z) for z in b.zeros), default=0)),
    "First in reading order": on_frontier(lambda b, c: c.row * 1000 + c.col),
}


def surroundings(board: Board) -> np.ndarray:
    """For each closed cell, and each place in the 5x5 around it: 0 to 8, closed, or no cell."""
    kinds = board.numbers | dict.fromkeys(board.closed, 9)
    rows = [[kinds.get((c.row + r, c.col + k), 10) for r, k in WINDOW] for c in board.closed]
    return np.array(rows) + 11 * np.arange(len(WINDOW))


def fitted(boards: list[Board]) -> list[float]:
    """A linear model that ranks a board's cells. Each board is judged by one that never saw it."""
    inputs = list(map(surroundings, boards))
    right = [np.array([cell in board.safe for cell in board.closed]) for board in boards]

    def loss(weights: np.ndarray, seen: list[int]) -> tuple[float, np.ndarray]:
        total, slope = weights @ weights, 2 * weights
        for index in seen:
            scores, safe = weights[inputs[index]].sum(1), right[index]
            of_all, of_safe = logsumexp(scores), logsumexp(scores[safe])
            pull = np.exp(scores - of_all) - safe * np.exp(np.minimum(scores - of_safe, 0))
            total += of_all - of_safe
            slope += np.bincount(inputs[index].ravel(), pull.repeat(len(WINDOW)), len(weights))
        return total, slope

    found = [0.0] * len(boards)
    for fold in range(FOLDS):
        seen = [index for index in range(len(boards)) if index % FOLDS != fold]
        start, options = np.zeros(11 * len(WINDOW)), {"maxiter": 25}
        weights = minimize(loss, start, (seen,), "L-BFGS-B", jac=True, options=options).x
        for index in range(fold, len(boards), FOLDS):
            found[index] = float(right[index][weights[inputs[index]].sum(1).argmax()])
    return found


def column(rules: Rules, level: int, count: int, shortcuts: bool) -> dict[str, str]:
    boards = list(map(Board, positions(count, rules, SEED, level=level, shortcuts=shortcuts)))
    chance = [board.accuracy(board.frontier, lambda _: 0) for board in boards]
    rights = {name: list(map(rule, boards)) for name, rule in (FILTERED | NOT_FILTERED).items()}
    cells = {"": f"{rules.size}, level {level}", "Positions": str(count)}
    cells["A random frontier cell, in %"] = f"{100 * mean(chance):.0f}"
    for name, right in (rights | {"A fitted model": fitted(boards)}).items():
        leads = [100 * (one - luck) for one, luck in zip(right, chance, strict=True)]
        cells[name] = f"{mean(leads):+.0f} ± {1.96 * stdev(leads) / sqrt(count):.0f}"
    return cells


def main(shortcuts: bool) -> None:
    columns = [column(*each, shortcuts) for each in SETS]
    for name in columns[0]:
        mark = " †" * (name in NOT_FILTERED)
        print("|", " | ".join([name + mark, *(each[name] for each in columns)]), "|")
        if not name:
            print("|---" * (len(columns) + 1) + "|")


if __name__ == "__main__":
    main("--shortcuts" in sys.argv)
