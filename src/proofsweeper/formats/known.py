"""The one list of formats. Each says how it is recognised, what it holds, and who reads it.

A file is told by its content. To add a format, write its module and give it an entry here.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from proofsweeper.errors import BadInput, Note, Remedy
from proofsweeper.formats import layout_file, links
from proofsweeper.formats.board_file import BoardFile, has_section, is_board_file
from proofsweeper.formats.files import check_size, decode, is_text, read_bytes
from proofsweeper.formats.grid import clean
from proofsweeper.formats.hexcells import is_hexcells, read_hexcells
from proofsweeper.formats.layout_file import StoredBoard
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.paper_grid import as_printed, is_paper_grid, read_paper_grid
from proofsweeper.formats.position import Context, Position
from proofsweeper.formats.puzz_link import grid_in_puzz_link, is_puzz_link
from proofsweeper.formats.replays.headers import format_of
from proofsweeper.formats.replays.rawvf import is_rawvf
from proofsweeper.formats.rule_file import is_rule_file
from proofsweeper.formats.tametsi import is_tametsi, read_tametsi
from proofsweeper.formats.tatham import is_game_id, read_game_id
from proofsweeper.formats.typed_position import read_board_view, read_pasted
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Side, View


class Content(StrEnum):
    """What a file can hold."""

    POSITION = "position"
    LAYOUT = "layout"
    GAME = "saved game"
    REPLAY = "replay"
    PICTURE = "picture"
    RULES = "rule file"
    POSITIONS = "set of positions"
    RESULTS = "games file"


_REMEDIES = {
    Content.POSITION: Remedy.ANALYZE_THE_POSITION,
    Content.LAYOUT: Remedy.PLAY_THE_LAYOUT,
    Content.GAME: Remedy.AUDIT_THE_GAME,
    Content.REPLAY: Remedy.AUDIT_THE_GAME,
    Content.PICTURE: Remedy.ANALYZE_THE_POSITION,
    Content.RULES: Remedy.USE_THE_RULES,
}


class File:
    """A file's bytes, or text that was pasted. It is decoded once, and only if need be."""

    def __init__(self, data: bytes | str) -> None:
        self._given = data
        self.data = b"" if isinstance(data, str) else data

    @cached_property
    def is_text(self) -> bool:
        if isinstance(self._given, str):
            return True
        return not (layout_file.is_mbf(self.data) or _PICTURE.match(self.data)) and is_text(
            self.data
        )

    @cached_property
    def text(self) -> str:
        """Raises `BadInput` if it is empty, or is no text."""
        return clean(self._given if isinstance(self._given, str) else decode(self._given))


class Format(NamedTuple):
    """A file that holds two things, as a `.board` may, is recognised by two entries."""

    name: str
    holds: Content
    recognises: Callable[[File], object]
    position: Callable[[File, Context], Position] | None = None
    layout: Callable[[File], StoredBoard] | None = None
    """What holds neither is read in a higher layer."""


def _text(test: Callable[[str], object]) -> Callable[[File], object]:
    return lambda file: file.is_text and test(file.text)


def _json_with(*keys: str) -> Callable[[File], object]:
    def has_keys(text: str) -> bool:
        return text.lstrip().startswith("{") and all(re.search(rf'"{key}', text) for key in keys)

    return _text(has_keys)


def _is_binary_replay(file: File) -> bool:
    """Their signatures are weak: an .mbf layout may begin like an .evf, and so may a picture."""
    is_other = file.is_text or layout_file.is_mbf(file.data) or _PICTURE.match(file.data)
    if len(file.data) >= _SHORTEST_REPLAY and not is_other:
        with suppress(BadInput):
            return format_of(file.data) != "rawvf"
    return False


def _level(name: str, test: Callable[[str], object], read: Callable[[str], Layout]) -> list[Format]:
    """A level is a layout, and the position that it starts from."""

    def stored(file: File) -> StoredBoard:
        return StoredBoard(read(file.text))

    return [
        Format(name, Content.LAYOUT, _text(test), layout=stored),
        Format(name, Content.POSITION, _text(test), lambda file, c: _start(stored(file), c)),
    ]


def _start(stored: StoredBoard, context: Context) -> Position:
    layout, settings, seed = stored
    view = Game(replace(context.rules, **settings), seed or 0, layout).view()
    unused = context.cropped or context.mines not in (None, len(layout.mines))
    notes = (Note("a level is whole, and has its own mine total"),) if unused else ()
    return Position(view, notes, stated=len(layout.mines), level=layout, seed=seed or 0)


def _is_puzzle_board(text: str) -> bool:
    """With a `[view]`, that is the position."""
    if not has_section(text, "real") or has_section(text, "view"):
        return False
    file = BoardFile(text)
    return bool(file.given or file.markings)


_SHORTEST_REPLAY = 64
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|GIF8[79]a|.{4}ftyp(hei|avi|mif)", re.S)

FORMATS = (
    Format("screenshot", Content.PICTURE, lambda file: _PICTURE.match(file.data)),
    Format(
        ".mbf",
        Content.LAYOUT,
        lambda file: layout_file.is_mbf(file.data),
        layout=lambda file: layout_file.read_mbf(file.data),
    ),
    Format(".avf, .evf, .mvf or .rmv", Content.REPLAY, _is_binary_replay),
    *_level("Hexcells level", is_hexcells, read_hexcells),
    *_level("Tametsi level", is_tametsi, read_tametsi),
    *_level("game ID of Tatham's Mines", is_game_id, read_game_id),
    Format("RAWVF", Content.REPLAY, lambda file: is_rawvf(file.data or file.text.encode())),
    Format("saved game", Content.GAME, _json_with(r'format"\s*:\s*"proofsweeper-game"')),
    Format("positions file", Content.POSITIONS, _json_with('safe"', 'level"', 'prompt"')),
    Format("games file", Content.RESULTS, _json_with('agent"', 'outcome"', 'run"')),
    Format("rule file", Content.RULES, _text(is_rule_file)),
    Format(
        "what generate --json prints",
        Content.LAYOUT,
        _text(layout_file.is_generated),
        layout=lambda file: layout_file.read_generated(file.text),
    ),
    Format(
        "puzz.link link",
        Content.POSITION,
        _text(is_puzz_link),
        position=lambda file, context: as_printed(
            read_pasted(grid_in_puzz_link(file.text), context)
        ),
    ),
    Format(
        "link to a position",
        Content.POSITION,
        _text(links.holds_position),
        position=lambda file, context: read_pasted(links.position_in_link(file.text), context),
    ),
    Format(
        "link to a layout",
        Content.LAYOUT,
        _text(links.holds_layout),
        layout=lambda file: StoredBoard(links.layout_in_link(file.text)),
    ),
    Format(
        ".board, under [view]",
        Content.POSITION,
        _text(lambda text: has_section(text, "view")),
        position=lambda file, context: read_board_view(file.text, context),
    ),
    Format(
        ".board, under [real]",
        Content.LAYOUT,
        _text(lambda text: has_section(text, "real")),
        layout=lambda file: layout_file.read_board_file(file.text),
    ),
    Format(
        ".board, of a puzzle",
        Content.POSITION,
        _text(_is_puzzle_board),
        position=lambda file, context: _start(layout_file.read_board_file(file.text), context),
    ),
    Format(
        "paper puzzle",
        Content.POSITION,
        _text(lambda text: not is_board_file(text) and is_paper_grid(text)),
        position=lambda file, context: read_paper_grid(file.text, context),
    ),
)
"""Text that none of these recognises is taken for a grid of symbols, which has no signature."""


def holds(data: bytes | str) -> list[Content]:
    """What a file is recognised to hold. Nothing for a bare grid, which only reading can tell."""
    return [each.holds for each in _formats(File(data))]


def refuse_others(data: bytes | str, *wanted: Content) -> None:
    """Raise `BadInput`, saying where the file should go, if it plainly holds something else."""
    _format(File(data), *wanted)


def _formats(file: File) -> list[Format]:
    return [each for each in FORMATS if each.recognises(file)]


def _format(file: File, *wanted: Content) -> Format | None:
    found = _formats(file)
    if fitting := next((each for each in found if each.holds in wanted), None):
        return fitting
    if found:
        held = found[0].holds
        raise BadInput(f"this is a {held}, not a {' or a '.join(wanted)}", _REMEDIES.get(held))
    return None


def _grid_text(file: File) -> str:
    """Some text that no format recognises is plainly no grid either."""
    if links.is_link(file.text):
        raise BadInput("this link holds no board in its own text, and nothing is ever downloaded")
    if re.match(r'\s*\{\s*"', file.text):
        raise BadInput("this is JSON of no kind that holds a board")
    if is_board_file(file.text):
        raise BadInput("this .board file has no [view] and no [real]")
    return file.text


def read_position(data: bytes | str, context: Context) -> Position:
    """As `parse_position`, but from bytes too, and with notes for the user."""
    check_size(data, "the position")
    found = _format(file := File(data), Content.POSITION)
    if found and found.position:
        return found.position(file, context)
    return read_pasted(_grid_text(file), context)


def parse_position(
    text: str,
    mines: int | None = None,
    closed: str | None = None,
    *,
    zero: str | None = None,
    no_clue: str | None = None,
    cropped: bool = False,
    rules: Rules | None = None,
) -> View:
    """Read a `.mine` or `.board` position, a link or a pasted grid. Raises `BadInput`.

    `mines` is the total, flagged or not. `closed`, `zero` and `no_clue` are symbols that mark such
    cells. A `cropped` board goes on beyond its edges. `rules` gives a variant's mechanics, if the
    text does not name them.
    """
    symbols = NamedSymbols(closed, zero, no_clue)
    context = Context(mines, frozenset(Side if cropped else ()), symbols, rules or Rules())
    return read_position(text, context).view


def parse_board(data: bytes | str) -> StoredBoard:
    found = _format(file := File(data), Content.LAYOUT)
    if found and found.layout:
        return found.layout(file)
    if not file.is_text:
        return layout_file.read_mbf(file.data)  # It says how the file falls short of one.
    return layout_file.read_rows(_grid_text(file))


def parse_boards(data: bytes | str) -> list[StoredBoard]:
    """As `parse_board`, but of a file that may hold several."""
    if (file := File(data)).is_text and layout_file.is_generated(file.text):
        return layout_file.read_all_generated(file.text)
    return [parse_board(data)]


def read_layout(path: Path | str) -> Layout:
    """The layout in a file of any format. A link may stand in place of the path."""
    data = file_or_link(path)
    try:
        return parse_board(data).layout
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def file_or_link(name: Path | str) -> bytes:
    is_own_text = links.is_address(str(name)) or is_game_id(str(name))
    return str(name).encode() if is_own_text else read_bytes(name)
