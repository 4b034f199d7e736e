"""Making Textual, which takes UTF-8 for granted, work in a terminal that speaks something else."""

import codecs
import re
import sys
from functools import partial

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_FRAMES = str.maketrans("│─", "|-")
_SCROLLBAR_ENDS = re.compile("[\u2580-\u259f]")


class PlainFrames(LineFilter):
    """Borders and scrollbars in ASCII."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment._replace(text=_SCROLLBAR_ENDS.sub(" ", segment.text).translate(_FRAMES))
            for segment in segments
        ]


def forgive_stray_bytes() -> None:
    """Textual has no setting for this, and one Latin-1 letter would otherwise end the game."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver  # noqa: PLC0415

        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
            codecs.getincrementaldecoder(encoding), "replace"
        )
