"""The peer: ms-toollib, a Minesweeper library in Rust, on classic expert."""

import random
from functools import cache

import ms_toollib

from benchmarks.measure import Peer, cpu_ms
from proofsweeper.game.rules import Rules

EXPERT = Rules(30, 16, 99)
CLOSED = 10
SAFEST_CELL_LOOP = "the ms-toollib loop"


def play_safest(seed: int) -> bool:
    """One game from A1. Each count opens all the safe cells that it finds, or else the safest."""
    cells, neighbors = EXPERT.grid.cells, EXPERT.grid.neighbors
    mines = set(random.Random(seed).sample(cells[1:], EXPERT.mines))
    board = [[CLOSED] * EXPERT.width for _ in range(EXPERT.height)]
    closed, to_open = set(cells), [cells[0]]
    while True:
        while to_open:
            if (cell := to_open.pop()) in mines:
                return False
            if cell in closed:
                closed.remove(cell)
                board[cell.row][cell.col] = number = len(mines.intersection(neighbors[cell]))
                to_open += () if number else neighbors[cell]
        if len(closed) == EXPERT.mines:
            return True
        risks, _ = ms_toollib.cal_probability_onboard(board, EXPERT.mines)
        to_open = [cell for cell in closed if risks[cell[0]][cell[1]] == 0]
        to_open = to_open or [min(closed, key=lambda cell: (risks[cell[0]][cell[1]], cell))]


@cache
def safest_cell_loop() -> Peer:
    ms = cpu_ms(lambda games: [play_safest(seed) for seed in range(games)], 400)
    return Peer(SAFEST_CELL_LOOP, ms)


def no_guess_boards() -> Peer:
    def lay(boards: int) -> None:
        for _ in range(boards):
            ms_toollib.laymine_solvable(16, 30, 99, 8, 15, 1_000_000)

    return Peer("laymine_solvable", cpu_ms(lay, 300))
