"""Decoding a replay with ms-toollib. It can abort the process, so `decode` runs as a child."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from proofsweeper.errors import BadInput
from proofsweeper.formats.replays import headers
from proofsweeper.formats.replays.recording import MouseEvent, Recording, read_clicks, read_layout
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout

MINE = -1
LARGEST_FOR_ZINI = 10_000
"""Cells. ZiNi takes time in proportion to their square."""


def read_binary(kind: str, data: bytes, decode_apart: Callable[[str, bytes], Any]) -> Recording:
    """`decode_apart` calls `decode` in another process, and gives None if that crashes."""
    headers.check_version(kind, data)
    plain, shifted = headers.without_shift(kind, data)
    if (fields := decode_apart(kind, plain)) is None:
        raise BadInput(
            f"ms-toollib gave up on this .{kind} replay: it may be cut short or damaged, "
            "or use something that ms-toollib does not know"
        )
    events = [MouseEvent(time, name, Cell(row, col)) for time, name, row, col in fields["events"]]
    for number in shifted:
        events[number] = events[number]._replace(name="sc")
    return Recording(
        kind,
        fields["player"],
        fields["mode"],
        read_layout(kind, fields["layout"], fields["mines"]),
        read_clicks(events),
        fields["seconds"],
        fields["won"],
        headers.has_question_marks(kind, data),
        bool(shifted),
    )


def zini(layout: Layout) -> int | None:
    if layout.width * layout.height > LARGEST_FOR_ZINI or not find_spec("ms_toollib"):
        return None
    import ms_toollib  # noqa: PLC0415

    mines = [[-(symbol == "*") for symbol in row] for row in layout.rows()]
    numbers = ms_toollib.cal_board_numbers(mines)
    return int(ms_toollib.cal_zini(numbers))  # type: ignore[call-arg]  # Its stub is wrong.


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
