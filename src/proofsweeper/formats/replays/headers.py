"""The little that must be read from a replay's own bytes, because ms-toollib does not tell."""

import re
import struct
from contextlib import suppress

from proofsweeper.errors import BadInput

SUFFIXES = (".avf", ".evf", ".mvf", ".rmv")

_AVF_HEADER = re.compile(rb"(.).\[[0-3]\|[^\]]*\]", re.DOTALL)
"""Its first byte is the setting for question marks. The mouse events come soon after it."""
_AVF_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_AVF_MARKS_ON, _AVF_PRESS, _AVF_SHIFT_PRESS, _AVF_EVENT_SIZE = b"\x11", 3, 11, 8
_MVF_MARKS = 96


def format_of(data: bytes) -> str:
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11M"):
        return "mvf"
    # The other two start with a version: up to 4 in .evf, and in .avf some 50, soon before a level.
    if data[:1] <= b"\x04":
        return "evf"
    if b"\x03" <= data[5:6] <= b"\x06":
        return "avf"
    raise BadInput("this is not a saved game, nor a whole replay (.avf, .evf, .mvf or .rmv)")


def has_question_marks(kind: str, data: bytes) -> bool | None:
    """Whether a right click turned a flag into a question mark. None if the file cannot say.

    An .evf has a bit for this, but its specification and ms-toollib give it opposite meanings.
    """
    with suppress(IndexError, struct.error):
        if kind == "avf" and (header := _AVF_HEADER.search(data)):
            return header[1] == _AVF_MARKS_ON
        if kind == "mvf":
            return bool(data[_MVF_MARKS])
        if kind == "rmv":
            return bool(data[_rmv_properties(data)])
    return None


def _rmv_properties(data: bytes) -> int:
    """Where the properties start: after a head that gives the size of each part before them."""
    if data[4:6] == b"\0\1":
        return 28 + int(sum(struct.unpack_from(">5H", data, 10)))
    return 30 + int(sum(struct.unpack_from(">4H", data, 12)))


def without_shift(kind: str, data: bytes) -> tuple[bytes, list[int]]:
    """A replay with plain presses for its shift-clicks, and the numbers of those mouse events.

    ms-toollib aborts on the shift-click of an .avf.
    """
    header = _AVF_HEADER.search(data) if kind == "avf" else None
    if not (header and (first := _AVF_FIRST_EVENT.search(data, header.end()))):
        return data, []
    plain, shifted = bytearray(data), []
    starts = range(first.start(), len(data) - _AVF_EVENT_SIZE, _AVF_EVENT_SIZE)
    for number, start in enumerate(starts):
        # These two bytes count the seconds from 1, so zero ends the events.
        if not (data[start + 2] or data[start + 6]):
            break
        if data[start] == _AVF_SHIFT_PRESS:
            plain[start] = _AVF_PRESS
            shifted.append(number)
    return bytes(plain), shifted
