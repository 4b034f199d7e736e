"""Decoding a replay with ms-toollib. It can abort the process, so this runs as a child.

It takes the format's name as its argument and the replay on standard input, and prints JSON.
"""

import json
import sys
from typing import Any

import ms_toollib

MINE = -1


def decode(kind: str, data: bytes) -> dict[str, Any]:
    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=list(data))
    video.parse()
    size = video.pix_size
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


if __name__ == "__main__":
    json.dump(decode(sys.argv[1], sys.stdin.buffer.read()), sys.stdout)
