"""Links that hold a whole board: the page's and JSMinesweeper's. Nothing is downloaded.

The latter's format is that of https://github.com/DavidNHill/JSMinesweeper, by David N Hill.
"""

import math
import re
import string
from dataclasses import replace
from itertools import groupby
from urllib.parse import parse_qsl

from proofsweeper.errors import BadInput
from proofsweeper.formats.heading import write_heading
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.presets import PRESETS
from proofsweeper.game.rules import SIZES, Rules, standard_mines
from proofsweeper.game.shape import Shape
from proofsweeper.game.view import Side
from proofsweeper.text import counted

MOST_CHARACTERS = 400_000

_BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
_RUN_DIGITS = {
    "0": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "I": "NOPQ",
    "H": "RSTUVWXYZ0",
    "F": "12345678",
    "O": "9",
}
"""Each kind of cell has its own digits, in which the length of a run of it is written.

`H` is closed and `O` a flag. `I` and `F` are the same, but were taken off the numbers round them.
"""
_KIND_OF = {digit: kind for kind, digits in _RUN_DIGITS.items() for digit in digits}
_BASE_32 = string.digits + string.ascii_lowercase[:22]
_LEVELS = dict(zip("123", SIZES.values(), strict=True))
_ADDRESS = re.compile(r"https?:/[^\s<>\"')\]]+|^\?\S+", re.IGNORECASE)


def is_address(name: str) -> bool:
    """Whether this was given where a file's name might be, but is a link."""
    return bool(re.match("https?:/", name, re.IGNORECASE))


def is_link(text: str) -> bool:
    return _query(text) is not None


def holds_position(text: str) -> bool:
    return not {"position", "analysis"}.isdisjoint(_query(text) or {})


def holds_layout(text: str) -> bool:
    return {"b", "m"}.issubset(_query(text) or {})


def _query(text: str) -> dict[str, str] | None:
    """The settings of the link, if the text is one line with a link in it."""
    line = text.strip()
    if "\n" in line or not (address := _ADDRESS.search(line)):
        return None
    if len(line) > MOST_CHARACTERS:
        raise BadInput(f"this link is longer than the limit of {MOST_CHARACTERS:,} characters")
    query = address[0].partition("?")[2].partition("#")[0].rstrip(".,")
    return dict(parse_qsl(query.replace("&amp;", "&")))


def position_in_link(link: str) -> str:
    """The position of a link that `holds_position`, as a grid under a heading."""
    query = _query(link) or {}
    if "position" in query:
        return _own_position(query)
    code = query["analysis"]
    if len(code) <= 8 or set(code) - set(_BASE_62):
        raise BadInput(
            "this link's position is damaged: it should be nine or more letters or digits"
        )
    width, height, mines = (_number(part, _BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    rules = Rules(width, height, mines)
    kinds = dict(zip(rules.grid.cells, _runs(code[8:], rules.area), strict=True))

    def symbol(cell: Cell) -> str:
        if not kinds[cell].isdigit():
            return "F" if kinds[cell] in "FO" else "H"
        count = int(kinds[cell]) + sum(kinds[other] in "IF" for other in rules.grid.neighbors[cell])
        if count > 8:
            raise BadInput(f"this link's position is damaged: {cell} would show {count}")
        return str(count)

    rows = (
        "".join(symbol(Cell(row, col)) for col in range(rules.width)) for row in range(rules.height)
    )
    return "\n".join([f"{rules.width}x{rules.height}x{rules.mines}", *rows])


def layout_in_link(link: str) -> Layout:
    """`b` is a level or a size, and `m` has a bit for each cell, five to a character."""
    query = _query(link) or {}
    size, code = query["b"], query["m"].lower()
    if size in _LEVELS:
        width, height, _ = _LEVELS[size]
    elif re.fullmatch("[0-9]{2,6}", size):
        width, height = int(size[: len(size) // 2]), int(size[len(size) // 2 :])
    else:
        raise BadInput(f"this link's size is damaged: {size[:20]!r} should be digits, such as 3016")
    rules = Rules(width, height, 0)
    length = math.ceil(rules.area / 5)
    if set(code) - set(_BASE_32) or len(code) != length:
        raise BadInput(
            f"this link's mines are damaged or cut short: {width}x{height} takes "
            f"{counted(length, 'character')} from 0 to v"
        )
    bits = "".join(f"{_BASE_32.index(digit):05b}" for digit in code)
    mines = (cell for cell, bit in zip(rules.grid.cells, bits, strict=False) if bit == "1")
    return Layout(width, height, frozenset(mines))


def _own_position(query: dict[str, str]) -> str:
    """The page's link has rows parted by `-`, long labels parted by dots, and `_` for a minus."""
    code, name = query["position"], query.get("rules", "classic")
    if name not in PRESETS:
        raise BadInput(f"this link's rules, {name[:40]!r}, are no preset, so open it in its page")
    rows = [row.lstrip(".").split(".") if "." in code else list(row) for row in code.split("-")]
    rules = replace(PRESETS[name].rules, width=len(rows[0]), height=len(rows), mines=0)
    rules = replace(rules, shape=Shape(query.get("shape", rules.shape)))
    sides = frozenset(side for side in Side if side in query.get("cropped", "").split("-"))
    if (total := query.get("mines")) is None:
        own = PRESETS[name].rules
        is_own_size = (own.width, own.height) == (rules.width, rules.height)
        mines = own.mines if is_own_size else standard_mines(rules.width, rules.height)
    elif re.fullmatch("[0-9]{1,9}|unknown", total):
        mines = None if total == "unknown" else int(total)
    else:
        raise BadInput(f"this link's mine total is damaged: {total[:20]!r} should be a number")
    # With nothing to say, the size is left out too, and the reader notes what it assumes.
    says_something = total or sides or name != "classic" or "shape" in query
    heading = [write_heading(rules, mines, sides)] if says_something else []
    grid = (" ".join(row).replace("_", "-") for row in rows)
    return "\n".join([*heading, *grid, *query.get("markings", "").splitlines()])


def _number(text: str, digits: str) -> int:
    value = 0
    for digit in text:
        value = value * len(digits) + digits.index(digit)
    return value


def _runs(code: str, area: int) -> str:
    """A letter or digit for each cell."""
    cells = ""
    for kind, group in groupby(code, _KIND_OF.__getitem__):
        run, digits = "".join(group), _RUN_DIGITS[kind]
        # Twenty digits already count more cells than any board has.
        length = len(run) if len(digits) == 1 else _number(run[:20], digits)
        if len(cells) + length > area:
            raise BadInput(f"this link's position is damaged: it has more than {area} cells")
        cells += kind * length
    if len(cells) < area:
        raise BadInput(f"this link is cut short: it has {len(cells)} of its {area} cells")
    return cells
