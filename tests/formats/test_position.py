import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import finished, game_on

from proofsweeper import BadInput, Cell, Rules, parse_position
from proofsweeper.formats.known import read_position
from proofsweeper.formats.position import Context
from proofsweeper.game.cells import column_name
from proofsweeper.terminal.board import ASCII, UNICODE, draw_board

ROWS = ["001HHH", "001HHH", "112FHH", "HHHHHH"]
MINE = "6x4x5\n" + "\n".join(ROWS)
BOARD = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: 4\ncolumns: 6\nmines: 5\n\n[view]\n"
BOARD += "001UUU\n001UU?\n112#UU\nUUUUUU\n"


def rows_of(view):
    def symbol(cell):
        return view.labels.get(cell, "F" if cell in view.flags else "H")

    rules = view.rules
    return ["".join(symbol((r, c)) for c in range(rules.width)) for r in range(rules.height)]


def joined(rows, between, before="", after=""):
    return "\n".join(before + between.join(row) + after for row in rows)


def labelled(rows, between, columns=column_name, label="{}".format, corner=""):
    header = [corner, *(columns(col) for col in range(len(rows[0])))]
    return joined([header, *([label(n), *row] for n, row in enumerate(rows, 1))], between)


STYLES = {
    "unspaced": lambda rows: joined(rows, ""),
    "spaces": lambda rows: joined(rows, " ", "   ", " "),
    "no-break spaces": lambda rows: joined(rows, "\xa0"),
    "commas": lambda rows: joined(rows, ", "),
    "tabs and a margin": lambda rows: joined(rows, "\t", "\t\t", "\t"),
    "semicolons and quotes": lambda rows: joined(rows, '";"', '"', '"') + "\n;;;\n",
    "lists": lambda rows: str([list(row) for row in rows]).replace("], ", "],\n"),
    "frame": lambda rows: f"+-----+\n{joined(rows, '', '|', '|')}\n+-----+",
    "fence": lambda rows: f"```text\n{joined(rows, '')}\n```",
    "fence on a row's line": lambda rows: joined(rows, "").join(["```"] * 2),
    "title and question": lambda rows: f"Game 12\n{joined(rows, '')}\nWhat should I click?",
    "double spacing": lambda rows: joined(rows, "", after="\n"),
    "lower case": lambda rows: joined(rows, "").lower(),
    "x": lambda rows: joined(rows, "").replace("H", "x"),
    "X": lambda rows: joined(rows, "").replace("H", "X"),
    "labels": lambda rows: labelled(rows, " "),
    "spreadsheet labels": lambda rows: labelled(rows, ",", corner="row"),
    "numbered columns": lambda rows: labelled(rows, "\t", str, lambda n: str(n - 1)),
    "lettered rows": lambda rows: labelled(rows, " ", str, lambda n: column_name(n - 1)),
    "table": lambda rows: joined(labelled(rows, " | ").split("\n"), "", "| ", " |"),
    "row labels alone": lambda rows: "\n".join(f"{n}: {row}" for n, row in enumerate(rows, 1)),
}


@st.composite
def positions(draw, least=3):
    """Rows of a position that some layout produces."""
    width, height = draw(st.integers(least, 12)), draw(st.integers(least, 12))
    chance = random.Random(draw(st.integers(0, 10**6)))
    grid = Rules(width, height, 0).grid
    mines = set(chance.sample(grid.cells, chance.randrange(width * height // 2 + 1)))
    shown = chance.choice([0.3, 0.7, 1])
    symbols = "".join(
        str(len(mines.intersection(grid.neighbors[cell])))
        if cell not in mines and chance.random() < shown
        else chance.choice("HHHF")
        for cell in grid.cells
    )
    return [symbols[at : at + width] for at in range(0, len(symbols), width)]


@settings(max_examples=40)
@given(positions())
def test_every_style_of_pasting_gives_the_same_position(rows):
    for name, style in STYLES.items():
        assert rows_of(parse_position(style(rows), mines=1)) == rows, name


@given(positions(least=1))
def test_a_mine_file_of_any_shape(rows):
    view = parse_position(f"{len(rows[0])}x{len(rows)}x1\n" + "\n".join(rows))
    assert (rows_of(view), view.rules.mines) == (rows, 1)


@given(positions(), st.sampled_from(["", " ", ",", "\t"]), st.randoms(use_true_random=False))
def test_a_slip_of_the_keys_is_refused_wherever_it_falls(rows, between, chance):
    cells = [list(row) for row in rows]
    line = chance.choice([0, 1, len(rows) - 1])
    cells[line][chance.randrange(len(rows[0]))] = chance.choice(["", "%", "9", "z", "HH", "10"])
    with pytest.raises(BadInput, match=f"line {line + 1}, column"):
        parse_position(joined(cells, between), mines=1)


@pytest.mark.parametrize("text", [MINE, BOARD, "café\n" + joined(ROWS, "").replace("0", "·")])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(text, ending, encoding):
    data = text.replace("\n", ending).encode(encoding)
    assert rows_of(read_position(data, Context(5)).view) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["·1#", "0\xa01\xa0#", "Größe\n·1#", "\x1b[2m0\x1b[0m 1 #"])
def test_a_board_too_short_to_have_a_language(text, encoding):
    assert rows_of(read_position(text.encode(encoding), Context(1)).view) == ["01H"]


def test_a_board_file_in_emoji_takes_its_total_from_its_layout():
    def emoji(text):
        keycaps = {digit: f"{digit}\ufe0f\u20e3" for digit in "012"}
        return text.translate(
            str.maketrans(keycaps | dict(zip("UF?X@#*", "⬜🚩❓💥💣❌💣", strict=True)))
        )

    text = "# MINESWEEPER-BOARD v0.1\n# Render: emoji\n[REAL]\n" + emoji("1*2*\n1121\n")
    view = parse_position(text + "\n[View]\n" + emoji("#X2@\n?1UF\n"))
    assert (rows_of(view), view.rules.mines) == (["F*2H", "H1HF"], 2)
    assert view.exploded == {Cell.of("B1")}


def test_a_view_row_may_start_with_a_wrong_flag():
    assert rows_of(parse_position("mines: 1\n[view]\n#UU\n##1\n")) == ["FHH", "FF1"]


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII])
@pytest.mark.parametrize("rules", [Rules(), Rules(30, 11, 50, health=3), Rules(2, 2, 1)])
@pytest.mark.parametrize("agent", ["random", "solver"])
def test_a_drawn_board_reads_back_as_its_view(agent, rules, glyphs):
    for seed in range(3):
        game = finished(agent, rules, seed).game
        view, drawn = game.view(), draw_board(game.view(), glyphs, game.board.mines()).plain
        read = parse_position(f"{agent} on {rules}; random world, seed {seed}\n\n{drawn}\n")
        assert (rows_of(read), read.exploded) == (rows_of(view), view.exploded)
        assert read.rules.size == rules.size


def test_of_several_drawn_boards_the_last_is_read():
    views = [game_on("..*", "...", "*..", moves=moves).view() for moves in ("", "a1")]
    position = read_position("\n\n".join(draw_board(v, ASCII).plain for v in views), Context(2))
    assert rows_of(position.view) == ["01H", "12H", "HHH"]
    assert "last of 2 boards" in position.notes[0].text


@pytest.mark.parametrize(
    ("text", "closed", "rows"),
    [
        (".1#", None, ["01H"]),
        (".1F", None, ["H1F"]),
        ("·1.", None, ["01H"]),
        ("01.#", ".", ["01HH"]),
        ("0.1#", "#", ["001H"]),
        (".1-\n.1-\n---", "-", ["01H", "01H", "HHH"]),
        ("0 1 -1", "-1", ["01H"]),
        (".1X#", None, ["01*H"]),
        (".1X#", "X", ["01HH"]),
        ("1x2x1\nxxxxx", None, ["1H2H1", "HHHHH"]),
        ("1 # #\n2 # #", None, ["1HH", "2HH"]),
        ("1##\n2##\n3##", None, ["1HH", "2HH", "3HH"]),
        ("1 1##\n2 1##", None, ["1HH", "1HH"]),
        ("3x2\nxxx\nx2x\nxxx", None, ["3H2", "HHH", "H2H", "HHH"]),
        ("3x1\n01#", None, ["01H"]),
        ("\x1b[1;32m1\x1b[0m ■", None, ["1H"]),
    ],
)
def test_symbols_that_depend_on_their_company(text, closed, rows):
    assert rows_of(parse_position(text, 1, closed)) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,,1,?\n0,,1,?", "line 1, column 3: this cell is empty"),
        (",1,?\n1,?,", "line 2, column 3: this row has 2 cells"),
        ("0,1,?\n0,1,?\n0,None,?", "line 3, column 3: unknown symbol 'None'"),
        ("001HHH\n001HHH\n%%%%%%", "line 3, column 1: unknown symbol '%'"),
        ("001HHH\n001HHH\nHHHHHH <- stuck here", "line 3"),
        ("001HHH\nand then this\n001HHH", "line 2, column 1: unknown symbol 'and'"),
        ("  A B C\n1 0 1 #\n3 0 1 #\n4 0 1 #", "line 3, column 1: the row labels"),
        ("  A B C D\n1 0 1 #\n2 0 1 #\n3 0 1 #", "3 cells, under 4 labels"),
        ("7x4x5\n" + "\n".join(ROWS), "7 columns, but the grid has 6"),
        ("·1.#", "a closed cell or a zero"),
        ("Dear diary", "no grid"),
        ('{"format": "proofsweeper-game"}', "a saved game, not a position"),
        ("you on 3x1/1, clue Mine; random world\n.1#", "unknown clue"),
        ("4x2x1\nCCCC\nC1CC", "line 2, column 1: unknown symbol 'C'"),
        ("0,1,#,\n0,1,#,", "line 1, column 7: this column is empty"),
        (";0;1\n;0;1", "line 1, column 1: this column is empty"),
        ("# 3 ?\n# # #", "'.' could be a closed cell or an open one"),
        ("1 ! #", "! is a warning"),
        (BOARD.replace("v0.1", "v2.0"), "version 2"),
        (BOARD.replace("rows: 4", "rows: 5"), "5 rows, but the grid has 4"),
        (BOARD.replace("mines: 5", "mines: five"), "mines should be a whole number"),
        (BOARD.replace("mines: 5", "mines: 5\nmines: 6"), "line 6: mines is given twice"),
        (BOARD.replace("112#", "112%"), "line 10, column 4"),
        (BOARD + "[view]\nU", r"\[view\] is given twice"),
        ("[real]\n*1", "a layout, not"),
        (b"\x03\x03\x00\x01\x01\x01", "a layout, not"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "a picture, not"),
    ],
)
def test_a_doubtful_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_position(text, Context(1))


@pytest.mark.parametrize("closed", ["o", "", "two words"])
def test_a_mistaken_closed_symbol_does_not_turn_dots_into_zeros(closed):
    with pytest.raises(BadInput, match="symbol"):
        parse_position("01..", 1, closed)


def test_what_is_assumed_about_the_total_is_said():
    beginner = read_position("\n".join(["#" * 9] * 9), Context())
    assert (beginner.view.rules.mines, "assuming 10 mines" in beginner.notes[0].text) == (10, True)
    overruled = read_position(MINE, Context(4))
    assert (overruled.view.rules.mines, "the file says 5" in overruled.notes[0].text) == (4, True)
    assert read_position(MINE, Context()).notes == read_position(MINE, Context(5)).notes == ()


def test_the_largest_board_is_read_and_no_larger():
    assert parse_position(labelled(["H" * 256] * 256, " "), mines=1).rules.size == "256x256/1"
    for rows in (["H" * 257], ["H"] * 257):
        with pytest.raises(BadInput, match="limit of 256"):
            parse_position(joined(rows, ""), mines=1)
