"""Decoding a replay with ms-toollib. It can abort the process, so this runs as a child."""

import os
from typing import Any

MINE = -1


def decode(kind: str, data: bytes, scratch: str) -> dict[str, Any] | None:
    """None if ms-toollib gives up on the file."""
    os.chdir(scratch)  # When it aborts, it writes a crash.log in the current folder.
    try:
        return _fields(kind, data)
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported.
            return None
        raise


def _fields(kind: str, data: bytes) -> dict[str, Any] | None:
    import ms_toollib  # noqa: PLC0415

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=list(data))
    video.parse()
    # It reads an .mvf of a version that it does not know as an empty board.
    if not ((size := video.pix_size) and video.board):
        return None
    mouse = [(e.time, e.event.unwrap_mouse()) for e in video.events if e.event.is_mouse()]
    return {
        "player": video.player_identifier,
        "mode": video.mode,
        "mines": video.mine_num,
        "layout": ["".join("*" if n == MINE else "." for n in row) for row in video.board],
        "seconds": video.rtime,
        "won": video.is_completed,
        "events": [(time, event.mouse, event.y // size, event.x // size) for time, event in mouse],
    }
