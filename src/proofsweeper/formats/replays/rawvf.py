"""RAWVF, the text form of replays: lines of `Name: value`, the board, and a line for each event.

The format is that of https://github.com/thefinerminer/minesweeper-rawvf.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import decode, is_text
from proofsweeper.formats.replays.recording import (
    MouseEvent,
    Recording,
    damaged,
    read_clicks,
    read_layout,
)
from proofsweeper.game.cells import Cell

KIND = "rawvf"
HEADER_BYTES = 8192
SQUARE_SIZE = 16
CLOCK_SLACK = 1.5
"""Seconds by which a program's time may pass its last event. Some start their clock at 1."""

_OPENING = re.compile(r"(?im)\A\s*rawvf_version:|^width:[^{}]*^board:[ \t]*$")
_BOARD = re.compile(r"(?im)^board:[ \t]*$")
_SECONDS = r"-?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_MOUSE = re.compile(rf"({_SECONDS})\s+([lrm][cr]|mv|sc|mt)\b(.*)")
_PIXELS = re.compile(r"\(\s*(-?[0-9]{1,9})\s+(-?[0-9]{1,9})\s*\)")
_OTHER_EVENT = re.compile(rf"{_SECONDS}\s+(start|won|lost|blast|boom|nonstandard|s[xy])\b.*")
_MODES = {"classic": 0, "upk": 1, "cheat": 2, "cheat (hinted)": 2, "density": 3, "classic ng": 5}
_OTHER_RULES = ("AutoFlag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
"""Settings under which a click does what it does in no ordinary game."""


def is_rawvf(data: bytes) -> bool:
    return bool(_OPENING.search(_text(data[:HEADER_BYTES])))


def _text(data: bytes) -> str:
    """The converters copy a player's name as bytes, in whatever encoding it had."""
    return decode(data) if is_text(data) else data.decode(errors="replace").replace("\r\n", "\n")


def read_rawvf(data: bytes) -> Recording:
    head, *boards = _BOARD.split(_text(data))
    if not boards:
        raise damaged(KIND, 'it has no line "Board:"')
    pairs = (line.partition(":") for line in head.split("\n"))
    written = {name.strip().lower(): value.strip() for name, _, value in pairs}
    header = {name: value.lower() for name, value in written.items() if value}
    if len(boards) > 1 or header.get("level") == "marathon":
        raise BadInput("this .rawvf replay holds several boards, and a review takes one game")
    for setting in _OTHER_RULES:
        if header.get(setting.lower()) == "on":
            raise BadInput(f"this .rawvf replay was played with {setting}, which is not followed")

    lines = list(filter(None, map(str.strip, boards[0].split("\n"))))
    rows = _rows(lines, _number(header, "Width"), _number(header, "Height"))
    size = _number(header, "SquareSize") if "squaresize" in header else SQUARE_SIZE
    events = list(_events(lines[len(rows) :], size or SQUARE_SIZE))
    return Recording(
        KIND,
        written.get("player", ""),
        _MODES.get(header.get("mode", "classic")),
        read_layout(KIND, rows, _number(header, "Mines") if "mines" in header else None),
        read_clicks(events),
        _duration(header.get("time", ""), events),
        won=header.get("status") == "won" or lines[-1].split()[-1] == "won",
        marks="on" in (header.get("marks"), header.get("questionmarks")),
        has_shift_click=any(event.name == "sc" for event in events),
        left_chords=header.get("superclick") == "on",
    )


def _duration(time: str, events: Sequence[MouseEvent]) -> float | None:
    """None if the header has no time that fits the events. Converters get some wrong."""
    seconds = float(time) if re.fullmatch(_SECONDS, time) else None
    last = max((event.seconds for event in events), default=None)
    if last is None or (seconds or 0) > last + CLOCK_SLACK:
        raise BadInput("this .rawvf replay is cut short: its events end before the game does")
    return seconds if seconds and seconds > last - CLOCK_SLACK else None


def _number(header: Mapping[str, str], name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value := header.get(name.lower(), "")):
        raise damaged(KIND, f'it needs a line "{name}:" with a whole number')
    return int(value)


def _rows(lines: Sequence[str], width: int, height: int) -> list[str]:
    rows = lines[:height]
    if len(rows) < height or any(len(row) != width for row in rows):
        raise damaged(KIND, f"its board is not {width}x{height}")
    return [re.sub("[^*]", ".", row) for row in rows]


def _events(lines: Sequence[str], square_size: int) -> Iterator[MouseEvent]:
    """A line with no time tells what the board did, which follows from the mouse.

    The pixels say where the mouse was. The cell that may come before them is rounded towards
    zero, and so puts a pointer that is just off the board on it.
    """
    for line in lines:
        mouse = _MOUSE.fullmatch(line)
        if mouse and mouse[2] == "mt":
            yield MouseEvent(float(mouse[1]), "mt", Cell(-1, -1))
        elif mouse and (pixels := _PIXELS.search(mouse[3])):
            col, row = (int(pixel) // square_size for pixel in pixels.groups())
            yield MouseEvent(float(mouse[1]), mouse[2], Cell(row, col))
        elif line[0] in "-0123456789" and not _OTHER_EVENT.fullmatch(line):
            raise damaged(KIND, f"{line!r:.60} is not a whole event")
