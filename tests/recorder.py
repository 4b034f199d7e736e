"""Writes `.evf` replays with ms-toollib, as a Minesweeper program would."""

import ms_toollib

from proofsweeper import Action

PIXELS = 16
PRESSES = {
    Action.REVEAL: ("lc", "lr"),
    Action.FLAG: ("rc", "rr"),
    Action.UNFLAG: ("rc", "rr"),
    Action.CHORD: ("lc", "rc", "lr", "rr"),
}


def record_replay(layout, moves, mode=0, player="solver"):
    """The moves must end the game."""
    mines = [[-(symbol == "*") for symbol in row] for row in layout.rows()]
    video = ms_toollib.BaseVideo(ms_toollib.cal_board_numbers(mines), PIXELS)
    for move in moves:
        for press in ("mv", *PRESSES[move.action]):
            video.step(press, (move.cell.row * PIXELS + 3, move.cell.col * PIXELS + 5))
    video.mode, video.player_identifier, video.software = mode, player, "Proofsweeper's tests"
    video.country = "XX"
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)
