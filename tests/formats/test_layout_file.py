from pathlib import Path

import ms_toollib
import pytest

from proofsweeper import BadInput, Layout
from proofsweeper.formats.known import parse_board, read_layout
from proofsweeper.formats.layout_file import format_layout

FIXTURES = Path(__file__).parents[1] / "fixtures"
ROWS = ["..*", "*.."]


@pytest.mark.parametrize(
    ("data", "start"),
    [
        (bytes([3, 2, 0, 2, 2, 0, 0, 1]), None),
        (b"..*\n*..", None),
        ("My board\r\n\r\n. . *\r\n* . .\r\n".encode("utf-16"), None),
        (b"s.*\n*..", "A1"),
        (b"# MINESWEEPER-BOARD v0.1\nmines: 2\n[real]\n12*\n*21\n[view]\nUUU\nUU1", None),
        (b"Start: c2\n[real]\n12*\n*21", "C2"),
        (b'{"boards": [{"layout": ["..*", "*.."], "start": "B1"}]}', "B1"),
    ],
)
def test_each_format_is_told_by_its_content(data, start):
    assert parse_board(data).layout == Layout.from_rows(ROWS, start)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (bytes([3, 2, 0, 2, 2, 0, 0]), "takes 8 bytes, not 7"),
        (bytes([3, 2, 0, 2, 2, 0, 2, 0]), "two mines on one cell"),
        (bytes([3, 2, 0, 1, 3, 0]), "D1 is outside"),
        (b"..*\n*.", "line 2"),
        (b"..*\n*.#", "line 2, column 3: unknown symbol '#'"),
        (b"S.*\n*.S", "second start"),
        (b"**", "no safe cell"),
        (b"[real]\n12*\n*11", "line 3, column 2: this 1 touches 2 mines"),
        (b"mines: 3\n[real]\n12*\n*21", "3 mines, but the grid has 2"),
        (b"start: C1\n[real]\n12*\n*21", "holds a mine"),
        (b"[view]\nUU1", r"a position, not a layout"),
        (b'{"boards": []}', "a generated board"),
        (b'{"boards": [{"layout": ["*."]}, {"layout": [".*"]}]}', "2 boards"),
    ],
)
def test_a_bad_layout_is_refused_with_its_file_and_cause(tmp_path, data, cause):
    (path := tmp_path / "bad").write_bytes(data)
    with pytest.raises(BadInput, match=f"bad: .*{cause}"):
        read_layout(path)


@pytest.mark.parametrize("size", [(255, 254), (254, 255), (123, 34), (10, 13)])
def test_an_mbf_whose_size_looks_like_the_start_of_a_text(size):
    layout = Layout.from_rows(["*" + "." * (size[0] - 1)] * size[1])
    assert parse_board(format_layout(layout, Path("big.mbf"))).layout == layout


def test_the_stored_layouts_open_and_are_written_the_same_today():
    board, mbf = FIXTURES / "layout-v0.1.board", FIXTURES / "layout.mbf"
    assert (read_layout(board).mines, str(read_layout(board).start)) == (
        read_layout(mbf).mines,
        "E5",
    )
    for path in (board, mbf):
        written = format_layout(read_layout(path), path)
    assert written.replace(b"game_mode: classic\n", b"") == path.read_bytes()
    assert (b"game_mode" in written) == (path.suffix == ".board")


def test_the_numbers_in_a_board_file_are_those_of_ms_toollib():
    mines = [[-((row * col + col) % 3 == 1) for col in range(11)] for row in range(7)]
    numbers = ms_toollib.cal_board_numbers(mines)
    rows = ["".join("*" if number < 0 else str(number) for number in row) for row in numbers]
    layout = parse_board("\n".join(rows).encode()).layout
    assert format_layout(layout, Path("a.board")).decode().splitlines()[-7:] == rows
