"""The analyser: its requests, and then its screen in a real browser on both hosts."""

import base64
import random
import zlib
from collections import Counter
from pathlib import Path

import drawn_boards
import pytest

from proofsweeper import parse_position
from proofsweeper.play.from_position import play_on

ROWS = ["001###", "001###", "112F##", "######"]
POSITION = "\n".join(ROWS)
PICTURES = Path(__file__).parents[1] / "pictures"
SEND = """([kind, name, type, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], name, { type }));
    const event = kind === "drop"
        ? new DragEvent(kind, { dataTransfer: data, bubbles: true })
        : new ClipboardEvent(kind, { clipboardData: data, bubbles: true });
    document.body.dispatchEvent(event);
}"""


def test_pixels_are_read_where_they_lie(ask):
    image = drawn_boards.draw_board(ROWS, "classic")
    rgb = base64.b64encode(zlib.compress(image.tobytes())).decode()
    report = ask("analyze", pixels={"width": 288, "height": 192, "rgb": rgb}, mines="5")
    assert (report["text"], report["summary"]) == (f"6x4x5\n{POSITION}\n", "6x4/5: 112 layouts fit")
    assert report["box"] == pytest.approx([0, 0, 288, 192], abs=3)
    for wrong in {"width": 289}, {"rgb": "AAAA"}, {"width": 10**6}, {"height": -1}:
        assert (
            "picture"
            in ask("analyze", pixels={"width": 288, "height": 192, "rgb": rgb} | wrong)["error"]
        )


def test_a_clash_is_an_error_except_while_editing(ask):
    rows = [["1", "#"], ["3", "#"]]
    assert "no layout" in ask("analyze", rows=rows)["error"]
    assert ask("analyze", rows=rows, editing=True)["clash"]["cells"] == ["A2"]


@pytest.mark.parametrize("rows", [[], [[]], ["1#"], [["1"], []], [[None]], [["9"]], [["#"] * 257]])
def test_bad_rows_are_refused(ask, rows):
    assert ask("analyze", rows=rows)["error"]


def test_playing_on_draws_each_layout_equally_often():
    view = parse_position("1F#\n###", 1)
    games = [play_on(view, seed) for seed in range(150)]
    assert all(
        (g.scene.view.labels, g.scene.view.flags) == (view.labels, view.flags) for g in games
    )
    drawn = Counter(str(min(game.setup.layout.mines)) for game in games)
    assert drawn.keys() == {"B1", "A2", "B2"}
    assert min(drawn.values()) > 35


def fresh(tab):
    tab.visit("gallery", ".card")
    tab.page.evaluate("sessionStorage.clear()")
    tab.visit("analyze", "textarea")


def text_of(tab):
    tab.settle()
    return tab.page.get_by_label("Position").input_value().split()


def heading(tab):
    return tab.texts(".field h2")[0]


@pytest.mark.full
def test_text_and_files_each_have_their_own_total(tab):
    fresh(tab)
    total = tab.page.get_by_label("Mine total")
    total.fill("5")
    tab.page.get_by_label("Position").fill(POSITION)
    tab.press("Analyse")
    assert (heading(tab), tab.cells("[data-risk=safe]")) == ("6x4/5: 112 layouts fit", ["D3", "C4"])
    assert "Wrong flags, on cells proved safe: D3." in tab.texts(".claim")
    assert tab.texts(".claim .aside") == ["level 2", "level 2"]

    tab.page.get_by_label("Position").press("Control+End")
    tab.page.keyboard.type("\n######")
    assert (tab.page.get_by_text("out of date").is_visible(), total.input_value()) == (True, "5")
    tab.page.get_by_label("Position").fill("1#\n##")
    tab.press("Analyse")
    assert (heading(tab), total.input_value()) == ("2x2, no mine total: proofs only", "")

    total.fill("2")
    file = list("3x2x1\r\n1HH\r\nHHH".encode("utf-16"))
    tab.page.evaluate(SEND, ["drop", "a.mine", "", file])
    assert (heading(tab), text_of(tab)) == ("3x2/1: 3 layouts fit", ["3x2x1", "1HH", "HHH"])
    tab.cell("B2").hover()
    assert tab.message == "B2: risk 1/3 (33.3%)."
    assert "--" not in tab.texts("main")[0]


@pytest.mark.full
def test_the_editor_follows_mouse_and_keys_and_loses_nothing(tab):
    page = tab.page
    tab.visit("analyze?position=HHH-HHH&mines=1")
    tab.cell("A1").click()
    page.keyboard.press("1")
    assert heading(tab) == "3x2/1: 3 layouts fit"
    page.keyboard.press("4")
    assert tab.cells(".clash") == ["A1"]
    page.keyboard.press("Control+z")

    page.get_by_label("Width").fill("6")
    page.get_by_label("Width").press("Tab")
    tab.settle()
    page.get_by_role("button", name="0", exact=True).click()
    tab.cell("D1").drag_to(tab.cell("F1"))
    tab.cell("B2").click(button="right")
    assert text_of(tab) == ["6x2x1", "1##000", "#F####"]
    tab.press("Undo")
    tab.press("Undo")
    assert text_of(tab) == ["6x2x1", "1#####", "######"]
    tab.press("Redo")
    page.wait_for_url("**position=1HH000-HHHHHH&mines=1")
    assert parse_position(page.url).rules.size == "6x2/1"

    page.get_by_role("button", name="Play on").click()
    page.locator(".game-title b").wait_for()
    assert tab.cells(".board [data-state=open]") == ["A1", "D1", "E1", "F1"]
    page.go_back()
    page.get_by_label("Position").press("Control+End")
    page.keyboard.type("half typed")
    page.reload()
    assert text_of(tab) == ["6x2x1", "1##000", "######", "half", "typed"]


@pytest.mark.full
def test_a_finger_paints_only_with_a_brush(phone):
    phone.visit("analyze?position=HHH-HHH&mines=1")
    phone.cell("A1").tap()
    assert phone.message == "A1: risk 1/6 (16.7%)."
    phone.page.get_by_role("button", name="1", exact=True).tap()
    centres = [phone.cell(name).bounding_box() for name in ("A1", "C1")]
    points = [[{"x": box["x"] + 20, "y": box["y"] + 20}] for box in centres]
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, at in zip(("Start", "Move", "End"), (*points, []), strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})
    assert (text_of(phone), phone.cells("[data-risk=mine]")) == (["3x2x1", "111", "###"], ["B2"])


@pytest.mark.full
def test_a_screenshot_lands_in_the_editor(tab, tmp_path):
    fresh(tab)
    picture = PICTURES / "gnome-mines.webp"
    tab.page.evaluate(SEND, ["paste", "image.webp", "image/webp", list(picture.read_bytes())])
    assert text_of(tab) == picture.with_suffix(".txt").read_text().split()
    assert tab.page.get_by_alt_text("The board in your picture").is_visible()

    drawn_boards.desktop(random.Random(0), (300, 200)).save(path := tmp_path / "none.png")
    tab.page.evaluate(SEND, ["drop", "none.png", "image/png", list(path.read_bytes())])
    assert ("no board in this picture" in tab.texts("form .error")[0], len(text_of(tab))) == (1, 16)

    drawn_boards.draw_board(["001###", "004###", "112###", "######"], "classic").save(path)
    tab.page.evaluate(SEND, ["drop", "clash.png", "image/png", list(path.read_bytes())])
    assert tab.cells(".cell.unsure") == tab.cells(".cell.clash") != []
    tab.cell("C2").click()
    tab.page.keyboard.press("1")
    assert ("C2" in tab.cells(".cell.unsure"), tab.cells(".cell.clash")) == (False, [])


@pytest.mark.full
def test_the_best_guess_on_a_large_board_is_in_sight(tab):
    rows = ["H" * 60] * 34 + ["H" * 59 + "1"]
    tab.page.mouse.move(0, 0)
    tab.visit(f"analyze?position={'-'.join(rows)}&mines=1000")
    [best] = tab.cells("[data-lit=cell]")
    tab.page.wait_for_function(
        """name => {
            const { x, y } = document.querySelector(`[data-cell=${name}]`).getBoundingClientRect();
            return document.elementFromPoint(x + 8, y + 8)?.dataset.cell === name;
        }""",
        arg=best,
        timeout=5000,
    )
    assert best in ("BG34", "BH34", "BG35")
