"""Positions and layouts as they are shared: in chats, as emoji, with spaces, and as links."""

import random
import string
from itertools import groupby

import pytest

from proofsweeper import BadInput, Cell, Rules, parse_position
from proofsweeper.formats.known import parse_board, read_layout, read_position
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.position import Context
from proofsweeper.game.cells import names

ROWS = ["001HHH", "001HHH", "112FHH", "HHHHHH"]
SITE = "https://davidnhill.github.io/JSMinesweeper/index.html"
NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
DISCORD = """\
:zero::zero::one:||:one:||||:one:||||:zero:||
:zero::zero::one:||:bomb:||||:one:||||:zero:||
:one::one::two:||:two:||||:two:||||:one:||
||:one:||||:bomb:||||:one:||||:one:||||:bomb:||||:one:||
"""


def rows_of(view):
    width, cells = view.rules.width, view.rules.grid.cells
    symbols = "".join(view.labels.get(c, "F" if c in view.flags else "H") for c in cells)
    return [symbols[at : at + width] for at in range(0, len(symbols), width)]


def played(seed):
    """The rules, the mines, what lies under each cell, and the cells that some clicks opened."""
    chance = random.Random(seed)
    width, height = chance.randint(4, 14), chance.randint(4, 14)
    rules = Rules(width, height, chance.randint(2, width * height // 4))
    cells, around = rules.grid.cells, rules.grid.neighbors
    mines = set(chance.sample(cells, rules.mines))
    under = {c: "*" if c in mines else str(len(mines.intersection(around[c]))) for c in cells}
    opened, queue = set(), chance.sample([c for c in cells if c not in mines], 4)
    while queue:
        if (cell := queue.pop()) not in opened:
            opened.add(cell)
            queue += around[cell] if under[cell] == "0" else []
    return rules, mines, under, opened


def written(rules, symbol):
    return ["".join(symbol(Cell(r, c)) for c in range(rules.width)) for r in range(rules.height)]


def shown(seed):
    rules, _, under, opened = played(seed)
    return written(rules, lambda cell: under[cell] if cell in opened else "H")


def emoji(rows, zero, closed):
    keycaps = {digit: f"{digit}\ufe0f\u20e3" for digit in "12345678"}
    return "\n".join(rows).translate(str.maketrans(keycaps | {"0": zero, "H": closed, "F": "🚩"}))


def test_a_discord_grid_is_a_position_and_a_layout():
    view = parse_position(DISCORD)
    assert (rows_of(view), view.rules.mines) == (["001HHH", "001HHH", "112HHH", "HHHHHH"], 3)
    layout = parse_board(DISCORD.encode()).layout
    assert (names(layout.mines), str(layout.start)) == (["D2", "B4", "E4"], "A1")


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(
    ("spoiler", "gap", "by_name"),
    [("||{}||", "", True), ("|| {} ||", " ", True), ("||{}||", "", False)],
)
def test_any_discord_grid(seed, spoiler, gap, by_name):
    rules, mines, under, opened = played(seed)

    def symbol(cell):
        if by_name:
            text = ":boom:" if cell in mines else f":{NAMES[int(under[cell])]}:"
        else:
            text = "💣" if cell in mines else f"{under[cell]}\ufe0f\u20e3"
        return (text if cell in opened else spoiler.format(text)) + gap

    text = "Good luck :sob:\n" + "\n".join(written(rules, symbol))
    view = parse_position(text)
    assert (rows_of(view), view.rules.mines) == (shown(seed), rules.mines)
    assert parse_board(text.encode()).layout.mines == mines


def test_an_unknown_emoji_is_refused_where_it_stands():
    with pytest.raises(BadInput, match="line 2, column 7: unknown symbol ':cat:'"):
        parse_position(DISCORD.replace(":zero::zero::one:||:b", ":zero::cat::one:||:b"))


@pytest.mark.parametrize(("zero", "closed"), ["⬛⬜", "⬜🟦", "🟦⬜", "⬜⬛", "⬛#"])
@pytest.mark.parametrize("named", [(), ("closed",), ("zero",), ("closed", "zero")])
def test_squares_for_zeros(zero, closed, named):
    symbols = {"closed": closed, "zero": zero + "\ufe0f"}
    given = NamedSymbols(**{key: symbols[key] for key in named})
    position = read_position(emoji(ROWS, zero, closed), Context(5, symbols=given))
    assert rows_of(position.view) == ROWS
    assert any("read as a zero" in note.text for note in position.notes) == ("zero" not in named)


def test_squares_are_read_rightly_or_refused():
    refused = 0
    for seed in range(200):
        try:
            view = parse_position(emoji(shown(seed), "⬜", "🟦"), 1)
        except BadInput as error:
            assert "a closed cell or a zero" in str(error)
            refused += 1
        else:
            assert rows_of(view) == shown(seed)
    assert refused < 40


@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_spaces_for_zeros(trim):
    assert rows_of(parse_position("  1###\n  1###\n112F##\n######", 5)) == ROWS
    assert rows_of(parse_position("    1### \n    1### \n  112F## \n  ###### \n  ", 5)) == ROWS
    for seed in range(200):
        rows = shown(seed)
        if set(rows[0]) == {"0"} or set(rows[-1]) == {"0"} or all(r[-1] == "0" for r in rows):
            continue
        text = "\n".join(trim(row.replace("0", " ")) for row in rows)
        if " " not in text:
            continue
        size = f"{len(rows[0])}x{len(rows)}x1\n"
        assert rows_of(parse_position(size + text)) == rows, seed
        assert rows_of(parse_position(text, 1, zero=" ")) == rows, seed


def test_a_row_of_spaces_is_not_skipped():
    assert rows_of(parse_position("###\n121\n   \n111\n###", 3))[1:4] == ["121", "000", "111"]


def test_a_gap_beside_a_closed_cell_is_a_slip_and_not_a_zero():
    with pytest.raises(BadInput, match="line 3"):
        parse_position("  1###\n  1###\n112##\n######", 5)


def test_a_mine_file_with_its_mines():
    text = "6x4x5\n001mHH\n001HHm\n112MHH\nmHHHHm"
    assert rows_of(parse_position(text)) == ROWS
    assert names(parse_board(text.encode()).layout.mines) == ["D1", "F2", "D3", "A4", "F4"]
    with pytest.raises(BadInput, match="a position, not a layout"):
        parse_board(("6x4x5\n" + "\n".join(ROWS)).encode())


def test_known_links():
    view = parse_position(f"is this a guess? <{SITE}?board=6x4x5&analysis=agaeaaafclUclUms0>")
    assert ([row.replace("F", "H") for row in ROWS], 5) == (rows_of(view), view.rules.mines)
    assert names(read_layout(f"{SITE}?b=64&m=0204i").mines) == ["C2", "F3", "C4", "F4"]


def in_base(number, digits, least=1):
    text = ""
    while number or len(text) < least:
        number, last = divmod(number, len(digits))
        text = digits[last] + text
    return text


@pytest.mark.parametrize("seed", range(60))
def test_any_link(seed):
    rules, mines, under, opened = played(seed)
    chance, alphabet = random.Random(seed), string.ascii_letters + string.digits
    kinds = {c: chance.choice("IFOH" if c in mines else "OHHH") for c in under if c not in opened}
    for cell in opened:
        taken = sum(kinds.get(other) in ("I", "F") for other in rules.grid.neighbors[cell])
        kinds[cell] = str(int(under[cell]) - taken)
    digits, rest = {}, alphabet
    for kind, base in zip("012345678IHFO", [10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1], strict=True):
        digits[kind], rest = rest[:base], rest[base:]
    code = in_base(rules.width, alphabet, 2) + in_base(rules.height, alphabet, 2)
    code += in_base(rules.mines, alphabet, 4)
    for kind, run in groupby(kinds[cell] for cell in under):
        length = len(list(run))
        code += digits[kind] * length if kind in "78O" else in_base(length, digits[kind])
    expected = written(rules, lambda c: under[c] if c in opened else "HF"[kinds[c] in "FO"])
    assert rows_of(parse_position(f"{SITE}?analysis={code}")) == expected
    with pytest.raises(BadInput, match="cut short"):
        parse_position(f"{SITE}?analysis={code[:-1]}")

    bits = "".join("01"[cell in mines] for cell in under) + "0000"
    packed = "".join(
        (string.digits + string.ascii_lowercase)[int(bits[at : at + 5], 2)]
        for at in range(0, rules.area, 5)
    )
    assert read_layout(f"{SITE}?b={rules.width:02}{rules.height:02}&m={packed}").mines == mines


@pytest.mark.parametrize(
    ("reader", "query", "cause"),
    [
        (parse_position, "?b=64&m=0204i", "a layout, not a position"),
        (read_layout, "?analysis=agaeaaafclUclUms0", "a position, not a layout"),
        (parse_position, "?seed=4", "nothing is ever downloaded"),
        (parse_position, "?analysis=agaeaaaf" + "0" * 500, "more than 24 cells"),
        (parse_position, "?analysis=9999aaafc", "the width"),
        (read_layout, "?b=64&m=0204", "takes 5 characters"),
        (read_layout, "?b=big&m=0", "should be digits"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(reader, query, cause):
    with pytest.raises(BadInput, match=cause):
        reader(SITE + query)
