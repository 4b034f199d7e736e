"""Layouts in files: `.mbf` and `.abf`, `.board`, rows of `*` and `.`, and `generate`'s output."""

import json
import struct
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, Remedy, unknown
from proofsweeper.formats.board_file import BoardFile, format_board_file
from proofsweeper.formats.grid import SymbolGrid, find_grid, may_have_holes, take_shape_line
from proofsweeper.formats.heading import read_heading
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.legend import SQUARES
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import SETTINGS, Rules
from proofsweeper.game.shape import HOLE, SQUARE, Shape
from proofsweeper.text import counted

SUFFIXES = (".board", ".mbf", ".abf")

MINE_SYMBOLS = frozenset("*✱💣💥mM")
_STARTS = frozenset("Ss")
_SYMBOLS = MINE_SYMBOLS | _STARTS | frozenset(".·012345678" + SQUARES)
_COVERS = frozenset("HhFf")
"""In a `.mine` file that gives its mines as `m` and `M`, these cells have none."""
_FIXED_BY_LAYOUT = ("width", "height", "mines", "first_click", "shape")
_MBF_HEADER = struct.Struct(">BBH")
_MBF_MAX_SIDE = 255


class StoredBoard(NamedTuple):
    layout: Layout
    settings: Mapping[str, Any] = MappingProxyType({})
    """The rules that it was made for, where they differ from classic ones in more than size."""
    seed: int | None = None
    """The seed that those rules must be played with."""

    @classmethod
    def made_for(cls, layout: Layout, settings: object, seed: int | None) -> "StoredBoard":
        usual, stated = Rules().settings(), checked_settings(settings)
        changes = {k: v for k, v in stated.items() if k not in _FIXED_BY_LAYOUT and v != usual[k]}
        return cls(layout, changes, seed if changes else None)


def checked_settings(settings: object) -> Mapping[str, Any]:
    if not isinstance(settings, Mapping):
        raise BadInput(f"the rules should be settings by name, not {settings!r:.40}")
    if strays := settings.keys() - SETTINGS:
        raise unknown("setting", min(strays), SETTINGS)
    return settings


def read_rows(text: str) -> StoredBoard:
    text, tiling = take_shape_line(text)
    grid = find_grid(text, _symbols_in(text) | _COVERS)
    _check_single(grid.boards)
    heading = read_heading(grid)
    layout = _from_grid(grid, heading.mines, Shape(tiling or heading.settings.get("shape", SQUARE)))
    return StoredBoard.made_for(layout, heading.settings, heading.seed)


def _symbols_in(text: str) -> frozenset[str]:
    return _SYMBOLS | {HOLE} if may_have_holes(text) else _SYMBOLS


def _shape_in(settings: object) -> Shape:
    return Shape(checked_settings(settings).get("shape", SQUARE))


def read_board_file(text: str) -> StoredBoard:
    if not (layout := real_layout(file := BoardFile(text))):
        raise BadInput("this .board file has no [real] section, so its mines are not known")
    return StoredBoard.made_for(layout, file.rules, file.number("seed"))


def real_layout(file: BoardFile) -> Layout | None:
    shape = _shape_in(file.rules)
    if not (grid := file.grid("real", _SYMBOLS if shape.is_plain else _SYMBOLS | {HOLE})):
        return None
    layout = _from_grid(grid, file.number("mines"), shape, file.start)
    return replace(layout, given=frozenset(map(Cell.of, file.given))).marked(file.markings)


def is_mbf(data: bytes) -> bool:
    """Whether the header accounts for the length, and for no more mines than there are cells."""
    if len(data) < _MBF_HEADER.size:
        return False
    width, height, mines = _MBF_HEADER.unpack_from(data)
    return bool(len(data) == _MBF_HEADER.size + 2 * mines and mines < width * height)


def read_mbf(data: bytes) -> StoredBoard:
    if len(data) < _MBF_HEADER.size:
        raise BadInput("this is not text, and it is too short for an .mbf layout")
    width, height, count = _MBF_HEADER.unpack_from(data)
    if len(data) != (size := _MBF_HEADER.size + 2 * count):
        raise BadInput(
            f"this is not text, nor a whole .mbf layout: one with {counted(count, 'mine')} "
            f"takes {size:,} bytes, not {len(data):,}"
        )
    places = data[_MBF_HEADER.size :]
    mines = frozenset(map(Cell, places[1::2], places[::2]))
    if len(mines) < count:
        raise BadInput("this .mbf layout has two mines on one cell")
    return StoredBoard(Layout(width, height, mines))


def is_generated(text: str) -> bool:
    return text.lstrip().startswith("{") and '"boards"' in text


def read_generated(text: str) -> StoredBoard:
    _check_single(len(boards := _generated(text)))
    return _from_fields(boards[0])


def read_all_generated(text: str) -> list[StoredBoard]:
    return list(map(_from_fields, _generated(text)))


def _generated(text: str) -> list[Fields]:
    with suppress(ValueError, RecursionError):
        if boards := Fields(json.loads(text)).required("boards", list):
            return list(map(Fields, boards))
    raise BadInput("this is not the JSON of a generated board")


def _from_fields(board: Fields) -> StoredBoard:
    start, given = board.optional("start", str), board.each("given", str)
    settings = board.optional("rules", dict) or {}
    layout = Layout.from_rows(board.each("layout", str), start, given, _shape_in(settings))
    layout = layout.marked(board.each("markings", str))
    return StoredBoard.made_for(layout, settings, board.optional("seed", int))


def _check_single(boards: int) -> None:
    if boards > 1:
        raise BadInput(f"this holds {boards} boards", Remedy.USE_ONE_BOARD)


def _from_grid(
    grid: SymbolGrid, total: int | None, shape: Shape, start: str | None = None
) -> Layout:
    starts = {Cell.of(start)} if start else set()
    mines = frozenset(cell for cell, symbol in grid.symbols.items() if symbol.text in MINE_SYMBOLS)
    shape = shape.without(cell for cell, symbol in grid.symbols.items() if symbol.text == HOLE)
    around = Rules(grid.width, grid.height, 0, shape=shape).grid.neighbors
    # The programs that write `m` and `M` work the numbers out afresh, and so does this.
    is_mine_file = any(grid.symbols[cell].text in "mM" for cell in mines)
    covers = [symbol for symbol in grid.symbols.values() if symbol.text in _COVERS]
    if covers and not is_mine_file:
        problem = f"{covers[0].text!r} hides its cell, so this is a position, not a layout"
        raise covers[0].refused(problem, Remedy.ANALYZE_THE_POSITION)
    for cell, symbol in grid.symbols.items():
        if symbol.text not in _SYMBOLS | _COVERS | {HOLE}:
            raise symbol.unknown("; a layout has * for a mine and . for none")
        if symbol.text in _STARTS:
            starts.add(cell)
            if len(starts) > 1:
                raise symbol.refused("this is a second start")
        if symbol.text.isdigit() and not is_mine_file:
            count = len(mines.intersection(around.get(cell, ())))
            if count != int(symbol.text):
                raise symbol.refused(f"this {symbol.text} touches {counted(count, 'mine')}")
    if total not in (None, len(mines)):
        raise BadInput(f"the header gives {total} mines, but the grid has {len(mines)}")
    first = min(starts or _unhidden(grid), default=None)
    return Layout(grid.width, grid.height, mines, first, shape=shape)


def _unhidden(grid: SymbolGrid) -> set[Cell]:
    """The zeros that a grid of spoilers leaves in sight, for the player to start from."""
    if not any(symbol.is_spoiler for symbol in grid.symbols.values()):
        return set()
    return {c for c, symbol in grid.symbols.items() if symbol.text == "0" and not symbol.is_spoiler}


def check_format(path: Path, rules: Rules) -> None:
    """Raise `BadInput` unless the file's suffix names a format that can hold such a board."""
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"cannot tell what to write to {path}: end it with .board, .mbf or .abf")
    if not (holds_start(path) or rules.shape.is_plain):
        raise BadInput(f"{path.suffix} holds only a plain rectangle of squares; use .board")
    if not holds_start(path) and max(rules.width, rules.height) > _MBF_MAX_SIDE:
        raise BadInput(f"{path.suffix} holds {_MBF_MAX_SIDE} cells a side at most; use .board")


def holds_start(path: Path) -> bool:
    return path.suffix.lower() == ".board"


def format_layout(
    layout: Layout, path: Path, rules: Rules | None = None, seed: int | None = None
) -> bytes:
    """The content of a file of this name."""
    layout = replace(layout, shape=layout.fit(rules or Rules()).shape)
    check_format(path, layout.board)
    if layout.markings and not holds_start(path):
        raise BadInput(f"{path.suffix} holds only mines, and no clues of the board; use .board")
    if holds_start(path):
        return format_board_file(
            *StoredBoard.made_for(layout, (rules or Rules()).settings(), seed)
        ).encode()
    places = bytes(index for mine in sorted(layout.mines) for index in (mine.col, mine.row))
    return _MBF_HEADER.pack(layout.width, layout.height, len(layout.mines)) + places
