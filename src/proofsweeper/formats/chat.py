"""Rows from Discord, where a cell is an emoji's name and `||bars||` hide it as a spoiler."""

import re
from typing import NamedTuple

_EMOJI = {
    **{
        name: str(digit)
        for digit, name in enumerate(
            ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
        )
    },
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "triangular_flag_on_post": "🚩",
    "x": "❌",
    "question": "❓",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
    "green_square": "🟩",
}
_NAME = r":[a-z][a-z_]{0,39}:"
_CELL = re.compile(
    rf"\|\| ?`? ?(?P<hidden>{_NAME}|[^\s|`]) ?`? ?\|\||(?P<shown>{_NAME}|[^\s|:,;a-zA-Z])"
)


class ChatCell(NamedTuple):
    text: str
    offset: int
    is_spoiler: bool


def split_chat_line(line: str) -> list[ChatCell] | None:
    """The cells of a line that has spoilers or names, and nothing else but single symbols."""
    if not re.search(rf"\|\||{_NAME}", line) or _CELL.sub("", line).strip():
        return None
    cells = []
    for match in _CELL.finditer(line):
        text = match["hidden"] or match["shown"]
        if len(text) > 1:
            text = _EMOJI.get(text.strip(":"), text)
        cells.append(ChatCell(text, match.start(), bool(match["hidden"])))
    return cells
