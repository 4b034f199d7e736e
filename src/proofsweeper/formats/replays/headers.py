"""The little that must be read from a replay's own bytes, because ms-toollib does not tell."""

import re
import struct
from contextlib import suppress

from proofsweeper.errors import BadInput
from proofsweeper.formats.replays.rawvf import is_rawvf

SUFFIXES = (".avf", ".evf", ".mvf", ".rmv", ".rawvf")

_AVF_HEADER = re.compile(rb"(.).\[[0-3]\|[^\]]*\]", re.DOTALL)
"""Its first byte is the setting for question marks. The mouse events come soon after it."""
_AVF_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_AVF_MARKS_ON, _AVF_PRESS, _AVF_SHIFT_PRESS, _AVF_EVENT_SIZE = b"\x11", 3, 11, 8
_MVF_MARKS, _MVF_YEAR = 96, slice(27, 28)
_MVF_VERSIONS = {b"6": "2006", b"7": "2007", b"8": "0.97 in its Funny Mode"}
"""By the last digit of the year in the header. ms-toollib reads only 0.97, of 2005."""
_HEADLESS_MVF = (b"\x08\x08\0\x0a", b"\x10\x10\0\x28", b"\x1e\x10\0\x63")
"""Before 0.97 a file began with its width, height and mines, and had only these three sizes."""


def format_of(data: bytes) -> str:
    if is_rawvf(data):
        return "rawvf"
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11M") or _is_headless_mvf(data):
        return "mvf"
    # The other two start with a version: up to 4 in .evf, and in .avf some 50, soon before a level.
    if data[:1] <= b"\x04":
        return "evf"
    if b"\x03" <= data[5:6] <= b"\x06":
        return "avf"
    raise BadInput(f"this is not a saved game, nor a whole replay ({', '.join(SUFFIXES)})")


def _is_headless_mvf(data: bytes) -> bool:
    """An .mbf layout begins in the same way, but ends after its mines."""
    return data.startswith(_HEADLESS_MVF) and len(data) > 4 + 2 * data[3]


def check_version(kind: str, data: bytes) -> None:
    if kind != "mvf":
        return
    version = "0.96 or earlier" if _is_headless_mvf(data) else _MVF_VERSIONS.get(data[_MVF_YEAR])
    if version:
        raise BadInput(
            f"this .mvf replay is from Minesweeper Clone {version}, and only those of 0.97 can be "
            "decoded; parser_mvf, of the minesweeper-rawvf project, turns it into a .rawvf that can"
        )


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
