"""Decoding a replay with ms-toollib. A damaged one can abort the process, so this runs as a child.

It takes the format's name as its argument and the replay on standard input, and prints JSON.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

import ms_toollib

from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move

# What ms-toollib writes in its boards.
MINE, CLOSED, FLAG, HIT = -1, 10, 11, 15


def decode(kind: str, data: bytes) -> dict[str, Any]:
    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=list(data))
    video.parse()
    numbers = video.board
    board = ms_toollib.MinesweeperBoard(numbers)
    moves = [str(move) for move in _moves(video, board)]
    return {
        "player": video.player_identifier,
        "mode": video.mode,
        "mines": video.mine_num,
        "layout": ["".join("*" if number == MINE else "." for number in row) for row in numbers],
        "3bv": ms_toollib.cal_bbbv(numbers),
        "moves": moves,
        "open": sum(shown < CLOSED or shown == HIT for row in board.game_board for shown in row),
    }


def _moves(video: Any, board: Any) -> Iterator[Move]:
    """Play the mouse events on the board, and name those that change it."""
    before, outside = board.game_board, Cell(video.row, video.column)
    for entry in video.events:
        if not entry.event.is_mouse() or (event := entry.event.unwrap_mouse()).mouse == "mv":
            continue
        cell = Cell(event.y // video.pix_size, event.x // video.pix_size)
        inside = cell.row < outside.row and cell.col < outside.col
        board.step(event.mouse, tuple(cell if inside else outside))
        if (after := board.game_board) != before:
            was, now = before[cell.row][cell.col], after[cell.row][cell.col]
            if was == CLOSED:
                yield Move.flag(cell) if now == FLAG else Move.reveal(cell)
            else:
                yield Move.unflag(cell) if was == FLAG else Move.chord(cell)
            before = after


if __name__ == "__main__":
    json.dump(decode(sys.argv[1], sys.stdin.buffer.read()), sys.stdout)
