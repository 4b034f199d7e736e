"""The game IDs of Mines, in Simon Tatham's Portable Puzzle Collection: `9x9:4,4,m` and then hex.

After the size come the first click and a bit for each cell. An `m` says that the bits are masked.
The format is that of the collection's mines.c and misc.c.
"""

import re
from hashlib import sha1
from itertools import compress
from urllib.parse import unquote

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules

_ID = re.compile(
    r"(?:https?:/\S{1,200}/mines\.html#)?([0-9]{1,9})x([0-9]{1,9})(?:[naXY][0-9]{0,9}){0,4}"
    r"(?:#([0-9]+)|:(r[0-9]+,\S*)|:(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-fA-F]+))"
)


def is_game_id(text: str) -> bool:
    return bool(_ID.fullmatch(unquote(text.strip())))


def read_game_id(text: str) -> Layout:
    if not (match := _ID.fullmatch(unquote(text.strip()))) or match[3] or match[4]:
        raise BadInput(
            "this ID of Tatham's Mines holds a random seed and no mines; make the first click "
            "there, and then copy the game ID"
        )
    width, height, _, _, x, y, masked, digits = match.groups()
    board = Rules(int(width), int(height), 0)
    if len(digits) != (wanted := (board.area + 3) // 4):
        raise BadInput(
            f"this game ID is damaged or cut short: {board.width}x{board.height} takes {wanted} "
            f"hex digits, not {len(digits)}"
        )
    data = bytes.fromhex(digits + "0" * (wanted % 2))
    if masked == "m":
        data = _unmasked(data, spare_bits=-board.area % 8)
    bits = (byte >> shift & 1 for byte in data for shift in reversed(range(8)))
    start = Cell(int(y), int(x)) if x else None
    return Layout.of(board, compress(board.grid.cells, bits), start)


def _unmasked(data: bytes, spare_bits: int) -> bytes:
    """Each half was masked by a hash of the other, the first half first."""
    half = len(data) // 2
    second = bytearray(_masked_by(data[half:], data[:half]))
    second[-1] &= 0xFF << spare_bits
    return _masked_by(data[:half], bytes(second)) + second


def _masked_by(data: bytes, key: bytes) -> bytes:
    blocks = (sha1(b"%b%d" % (key, n), usedforsecurity=False) for n in range(len(data) // 20 + 1))
    mask = b"".join(block.digest() for block in blocks)
    return bytes(byte ^ noise for byte, noise in zip(data, mask, strict=False))
