"""Reading an expert board from a 1920x1080 screenshot, which must take under 2 CPU seconds.

The peer, ms-toollib's `obr_board`, needs the file params.onnx of its repository in the working
folder. Without that, only the target is given.
"""

import io
from collections.abc import Iterator
from pathlib import Path

import ms_toollib

from benchmarks.measure import Figure, Peer, cpu_ms
from proofsweeper import read_screenshot
from tests.drawn_boards import screenshot

TARGET = Peer("the target", 2000)
SCREEN, EXPERT, ROUNDS = (1920, 1080), (30, 16), 3


def run() -> Iterator[Figure]:
    image, rows = screenshot("classic", 0, SCREEN, EXPERT)
    for kind in ("PNG", "JPEG"):
        image.save(file := io.BytesIO(), kind, quality=85)
        ms = _reading_ms(file.getvalue(), rows)
        yield Figure(f"a {kind} of 1920x1080", ms, TARGET, limit=1)
    if Path("params.onnx").exists():
        pixels = list(image.convert("RGBA").tobytes("raw", "BGRA"))
        peer_ms = cpu_ms(
            lambda count: [ms_toollib.obr_board(pixels, *SCREEN[::-1]) for _ in range(count)],
            ROUNDS,
        )
        yield Figure("the same JPEG", ms, Peer("obr_board, given the pixels", peer_ms))


def _reading_ms(data: bytes, rows: list[str]) -> float:
    def read(count: int) -> None:
        for _ in range(count):
            if read_screenshot(data).text().split() != rows:
                raise RuntimeError("the board was misread")

    return cpu_ms(read, ROUNDS)
