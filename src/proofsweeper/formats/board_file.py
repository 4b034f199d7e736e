"""The `.board` format: `key: value` lines, then the layout, what a player sees, or both."""

import json
import re
from collections.abc import Mapping, Set
from itertools import islice, pairwise

from proofsweeper.errors import BadInput
from proofsweeper.formats.grid import SymbolGrid, find_grid
from proofsweeper.game.cells import names
from proofsweeper.game.layout import Layout

SIGNATURE = "# MINESWEEPER-BOARD v0.1"
MOST_ENTRIES = 100

_FLAGS = re.IGNORECASE | re.MULTILINE
_VERSION = re.compile(r"MINESWEEPER-BOARD +v([0-9]{1,9})", _FLAGS)
_SECTION = re.compile(r"^[ \t]*\[ *([a-z]{4,20}) *\][ \t]*$", _FLAGS)
_SETTING = re.compile(r"^[ \t]*(rows|columns|mines|start|given|rules|seed)[ \t]*:(.*)", _FLAGS)
_MARKING = re.compile(r"^[ \t]*marking[ \t]*:(.*)", _FLAGS)
_GRID_SECTION = re.compile(r"\[ ?(view|real) ?\][ \t]*$", _FLAGS)


def is_board_file(text: str) -> bool:
    return bool(_VERSION.search(text) or _GRID_SECTION.search(text))


def has_section(text: str, name: str) -> bool:
    return any(title[1].lower() == name for title in _GRID_SECTION.finditer(text))


class BoardFile:
    def __init__(self, text: str) -> None:
        if (version := _VERSION.search(text)) and int(version[1]):
            raise BadInput(f"this .board file has version {version[1]}; only 0.1 is known")
        self._text = text
        self._settings: dict[str, str] = {}
        for match in islice(_SETTING.finditer(text), MOST_ENTRIES):
            key, value = match[1].lower(), match[2].strip()
            if self._settings.setdefault(key, value) != value:
                raise BadInput(f"line {self._line(match.start())}: {key} is given twice")

        self._sections: dict[str, tuple[int, int | None]] = {}
        for title, after in pairwise([*islice(_SECTION.finditer(text), MOST_ENTRIES), None]):
            if title:
                if (name := title[1].lower()) in self._sections:
                    raise BadInput(f"line {self._line(title.start())}: [{name}] is given twice")
                self._sections[name] = title.end(), after.start() if after else None

    @property
    def start(self) -> str | None:
        """The cell that is promised to be safe. This key and the next four are Proofsweeper's."""
        return self._settings.get("start")

    @property
    def given(self) -> list[str]:
        """The cells that are open at the start."""
        return self._settings.get("given", "").replace(",", " ").split()

    @property
    def markings(self) -> list[str]:
        """The one key that may be repeated."""
        return _MARKING.findall(self._text)

    @property
    def rules(self) -> object:
        """The settings that the board was made for, as JSON."""
        try:
            return json.loads(self._settings.get("rules", "{}"))
        except (ValueError, RecursionError):
            raise BadInput('rules should be settings in JSON, such as {"clue": "liar"}') from None

    def number(self, key: str) -> int | None:
        if (value := self._settings.get(key)) is None:
            return None
        if not re.fullmatch("[0-9]{1,20}", value):
            raise BadInput(f"{key} should be a whole number, not {value[:20]!r}")
        return int(value)

    def grid(self, section: str, known: Set[str], bare_labels: bool = True) -> SymbolGrid | None:
        if section not in self._sections:
            return None
        start, end = self._sections[section]
        grid = find_grid(self._text[start:end], known, self._line(start), bare_labels)
        grid.check_size(self.number("columns"), self.number("rows"))
        return grid

    def _line(self, offset: int) -> int:
        return self._text.count("\n", 0, offset) + 1


def format_board_file(layout: Layout, settings: Mapping[str, object], seed: int | None) -> str:
    around, mines = layout.board.grid.neighbors, layout.mines
    if layout.shape.is_plain:
        counts = ("*" if c in mines else str(len(mines.intersection(around[c]))) for c in around)
        symbols = "".join(counts)
    else:
        # Other programs would take the numbers for those of squares.
        symbols, settings = "".join(layout.rows()), {**settings, "shape": str(layout.shape)}
    lines = [
        SIGNATURE,
        "# Render: ascii",
        f"rows: {layout.height}",
        f"columns: {layout.width}",
        f"mines: {len(mines)}",
        "game_mode: classic",
        *([f"start: {layout.start}"] if layout.start else []),
        *([f"given: {' '.join(names(layout.given))}"] if layout.given else []),
        *([f"rules: {json.dumps(settings)}", f"seed: {seed or 0}"] if settings else []),
        *(f"marking: {line}" for line in layout.marking_lines),
        "",
        "[real]",
        *(symbols[at : at + layout.width] for at in range(0, len(symbols), layout.width)),
    ]
    return "\n".join(lines) + "\n"
