import pytest

from proofsweeper import BadInput, Cell, Move


@pytest.mark.parametrize(
    ("name", "cell"),
    [("A1", (0, 0)), ("C5", (4, 2)), ("Z9", (8, 25)), ("AD16", (15, 29)), ("IV256", (255, 255))],
)
def test_cells_have_spreadsheet_names(name, cell):
    assert Cell.of(name) == Cell.of(name.lower()) == cell
    assert str(Cell(*cell)) == name


@pytest.mark.parametrize("name", ["", "5C", "C", "C0", "C-1", "É5", "C٥", "A1" * 9])
def test_a_bad_name_is_refused(name):
    with pytest.raises(BadInput, match="not a cell"):
        Cell.of(name)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("c5", Move.reveal("C5")),
        (" F  c5 ", Move.flag("C5")),
        ("u c5", Move.unflag("C5")),
        ("chord C5", Move.chord("C5")),
        ("f1", Move.reveal("F1")),
    ],
)
def test_moves_parse_and_print_as_their_call(text, move):
    assert Move.parse(text) == Move.parse(str(move)) == eval(repr(move)) == move
