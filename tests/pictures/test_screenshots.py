import random
from pathlib import Path

import drawn_boards
import pytest
from drawn_boards import framed, saved
from PIL import Image, ImageDraw, ImageFont

from proofsweeper import BadInput, Cell, analyze, read_screenshot
from proofsweeper.game.cells import names
from proofsweeper.game.view import Side

PICTURES = Path(__file__).parents[1] / "pictures"
STUCK = ["001###", "001###", "112F##", "######"]


@pytest.mark.full
@pytest.mark.parametrize("path", sorted(PICTURES.glob("*.webp")), ids=lambda path: path.stem)
def test_real_programs(path):
    position = read_screenshot(path)
    assert (position.text() + "\n", position.unsure) == (
        path.with_suffix(".txt").read_text(),
        set(),
    )


@pytest.mark.full
@pytest.mark.parametrize("look", drawn_boards.LOOKS)
@pytest.mark.parametrize(("seed", "kind"), [(0, "PNG"), (1, "JPEG"), (2, "WEBP")])
def test_any_look_anywhere_at_any_scale(look, seed, kind):
    image, rows = drawn_boards.screenshot(look, seed, lost=seed == 0)
    shot = read_screenshot(saved(image, kind, quality=85))
    guesses = {question.cells[0]: question.symbol for question in shot.questions}
    assert (shot.answered(guesses).text().split(), len(shot.unsure) <= 1) == (rows, True)


def test_doubtful_digits_in_an_ink_of_their_own_are_one_look():
    image, rows = drawn_boards.screenshot("classic", 0, (1920, 1080), (30, 16))
    shot = read_screenshot(saved(image.crop((200, 620, 1020, 1065))))
    assert (shot.text().split(), shot.unsure) == (rows, set())


def test_the_command_shows_what_it_read(cli, tmp_path):
    framed(drawn_boards.draw_board(STUCK, "classic")).save(path := tmp_path / "shot.png")
    report = cli("analyze", path, "--mines", 5, "--json").json()
    assert (report["board"], report["unsure"], report["layouts"]) == (STUCK, [], "112")
    assert cli("analyze", path, "--json").json()["mine_total"] is None
    assert cli("analyze", path).out.startswith("Read from the picture:\n\n  A B C D E F\n1 ")


def test_a_covered_number_proves_nothing():
    image = drawn_boards.draw_board(STUCK, "classic")
    ImageDraw.Draw(image).rectangle((100, 100, 143, 143), "#c0c0c0")
    ImageDraw.Draw(image).line([(106, 106), (136, 136), (121, 121), (136, 106), (106, 136)], 0, 5)
    position = read_screenshot(saved(framed(image)), 5)
    assert Cell.of("C3") not in position.view.labels
    assert position.answered({"C3": "2"}).text().split() == STUCK


def test_a_cell_under_something_plain_is_doubted():
    image = drawn_boards.draw_board(STUCK, "classic")
    ImageDraw.Draw(image).rectangle((194, 98, 237, 141), "black")
    assert names(read_screenshot(saved(framed(image))).unsure) == ["E3"]


def test_a_board_that_no_layout_fits_is_shown_with_its_suspects(cli, tmp_path):
    rows = ["001###", "004###", "112###", "######"]
    framed(drawn_boards.draw_board(rows, "classic")).save(path := tmp_path / "shot.png")
    assert "C2" in names(read_screenshot(path).unsure)
    run = cli("analyze", path, "--look", "C2=4")
    assert (run.code, "Read from the picture" in run.out, "may be misread" in run.err) == (2, 1, 1)


def test_a_standard_size_gives_its_total_only_if_that_fits():
    rows = ["1########", *["#" * 9] * 8]
    assert read_screenshot(saved(drawn_boards.draw_board(rows, "classic"))).view.rules.mines == 10
    rows[1] = rows[4] = rows[7] = "#4##4##4#"
    position = read_screenshot(saved(drawn_boards.draw_board(rows, "classic")))
    assert (position.text().split(), position.view.total_known) == (rows, False)


def test_a_picture_that_cuts_through_cells_is_cropped_there():
    rows = ["0001##", "0001##", "1112##", "######", "######"]
    image = framed(drawn_boards.draw_board(rows, "classic"))
    position = read_screenshot(saved(image.crop((0, 0, 30 + 4 * 48 + 25, 30 + 3 * 48 + 25))))
    assert position.text().split() == ["0001", "0001", "1112"]
    assert position.view.cropped == {Side.RIGHT, Side.BOTTOM}
    assert analyze(position.view).safe == set()


def test_a_picture_that_ends_with_its_grid_says_that_the_board_may_go_on():
    data = saved(drawn_boards.draw_board(STUCK, "classic"))
    assert any("may go on" in note.text for note in read_screenshot(data).notes)
    assert read_screenshot(data, cropped=True).view.cropped == set(Side)


def test_numbers_that_need_cells_beyond_the_grid_make_it_a_part():
    position = read_screenshot(
        saved(framed(drawn_boards.draw_board(["0012", "001#", "0011", "0000"], "classic")))
    )
    assert (position.view.cropped, bool(position.unsure)) == (set(Side), True)


def table(text_at):
    image = Image.new("RGB", (400, 400), "white")
    draw = ImageDraw.Draw(image)
    for row in range(8):
        for col in range(8):
            x, y = 40 + 40 * col, 40 + 40 * row
            draw.rectangle((x, y, x + 40, y + 40), None, "black")
            draw.text(
                (x + 20, y + 20), text_at(row, col), "black", ImageFont.load_default(20), "mm"
            )
    return image


@pytest.mark.parametrize(
    "picture",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (3000, 2), "red"),
        lambda: Image.effect_noise((300, 300), 80),
        lambda: drawn_boards.desktop(random.Random(1), (800, 600)),
        lambda: table(lambda row, col: ""),
        lambda: table(lambda row, col: str(10 + 8 * row + col)),
    ],
)
def test_a_picture_with_no_board_is_refused(picture):
    with pytest.raises(BadInput, match="no board in this picture"):
        read_screenshot(saved(picture()))


@pytest.mark.full
def test_any_part_of_a_picture_is_read_or_refused():
    chance = random.Random(0)
    image, _ = drawn_boards.screenshot("classic", 0, (400, 340), (12, 10))
    read = 0
    for _ in range(40):
        x, y = chance.randrange(300), chance.randrange(250)
        part = image.crop((x, y, x + chance.randint(1, 180), y + chance.randint(1, 180)))
        try:
            read += bool(read_screenshot(saved(part)).view.labels)
        except BadInput as error:
            assert "no board" in str(error)
    assert read
