"""Any shape on the page: each cell is where its polygon says, and can be played there."""

from itertools import product

import pytest

from proofsweeper import Rules, parse_position

pytestmark = pytest.mark.full

SHAPES = ["hex", "triangle", "torus", "square without A1 C3 B2 B3", "hex without A1 B2"]
HIT = """([x, y]) => {
    const boxes = [...document.querySelectorAll('[role=grid] .cell')]
        .map((cell) => cell.getBoundingClientRect());
    const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom']
        .map((side, index) => Math[index % 2 ? 'max' : 'min'](...boxes.map((box) => box[side])));
    return document.elementFromPoint(left + x * (right - left), top + y * (bottom - top))
        .dataset.cell;
}"""


def focused(tab):
    return tab.page.evaluate("document.activeElement.dataset.cell")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_finger_near_any_corner_of_a_cell_is_on_that_cell(phone, shape):
    phone.visit(f"play?seed=6&size=5x4&mines=3&shape={shape}")
    polygons = Rules(5, 4, 3, shape=shape).grid.polygons
    assert phone.cells("[role=grid] .cell") == list(map(str, polygons))
    xs, ys = zip(*(corner for each in polygons.values() for corner in each), strict=True)
    for cell, corners in polygons.items():
        middle = [sum(each) / len(corners) for each in zip(*corners, strict=True)]
        for corner in corners:
            x, y = (0.3 * inside + 0.7 * edge for inside, edge in zip(middle, corner, strict=True))
            part = (x - min(xs)) / (max(xs) - min(xs)), (y - min(ys)) / (max(ys) - min(ys))
            assert phone.page.evaluate(HIT, part) == str(cell)
    phone.cell("D3").tap()
    assert phone.moves == ["reveal D3"]


@pytest.mark.parametrize("shape", SHAPES[2:4])
def test_the_arrow_keys_reach_every_cell(tab, shape):
    tab.visit(f"play?seed=6&size=4x4&mines=3&shape={shape}")
    reached = [tab.cells("[role=grid] [tabindex='0']")[0]]
    for name, key in ((name, key) for name in reached for key in ("Left", "Right", "Up", "Down")):
        tab.cell(name).focus()
        tab.page.keyboard.press(f"Arrow{key}")
        reached += {focused(tab)}.difference(reached)
    assert sorted(reached) == sorted(tab.cells("[role=grid] .cell"))


def test_neighbours_are_shown_where_they_are_not_obvious(tab):
    for shape, neighborhood in product(("hex", "triangle", "torus"), ("moore", "von-neumann")):
        tab.visit(f"play?size=5x5&mines=3&shape={shape}&neighborhood={neighborhood}")
        tab.cell("A1").focus()
        around = Rules(5, 5, 3, shape=shape, neighborhood=neighborhood).grid.neighbors[0, 0]
        obvious = (shape, neighborhood) == ("hex", "moore")
        assert tab.cells("[data-reach]") == ([] if obvious else list(map(str, around)))


def choose(tab, button, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files(path)


def test_a_shape_is_chosen_in_the_gallery_and_in_settings(tab):
    tab.visit("gallery", ".card")
    tab.page.get_by_role("link", name="Hexagons").click()
    tab.page.get_by_role("grid", name="hex").wait_for()
    tab.press("Settings")
    tab.page.get_by_label("Shape").select_option("torus")
    tab.press("Start game")
    tab.page.get_by_role("grid", name="torus").wait_for()


def test_the_editor_keeps_a_shape_its_holes_and_its_clues(tab):
    tab.visit("analyze?position=1HH-HHH-HHH&mines=2&shape=hex&markings=row 2 holds 0", ".cell")
    assert tab.cells("[data-risk=mine]") == ["B1"]
    tab.press("A hole")
    tab.cell("C3").click()
    tab.page.wait_for_url("**/*HH%7E*")
    tab.page.reload()
    tab.page.locator("[data-clue='row 2']").hover()
    assert tab.cells(".board [data-state=hole]") == ["C3"]
    assert tab.cells("[data-reach]") == ["A2", "B2", "C2"]
    view = parse_position(tab.page.url)
    assert (view.rules.shape, view.marking_lines) == ("hex without C3", ["row 2 holds 0"])


def test_a_level_s_words_stay_text_and_its_flags_bind(tab, tmp_path):
    rows = ["O+..x+", "..o+..", "x...o."] + [""] * 30
    lines = ["Hexcells level v1", "<b>Two</b>", "<i>Ann", "<img src=x>", ""]
    (path := tmp_path / "two.hexcells").write_text(
        "\n".join([*lines, *(row.ljust(66, ".") for row in rows)])
    )
    tab.visit("analyze", "textarea")
    choose(tab, "Open file", path)
    tab.page.get_by_role("heading", name="<b>Two</b>, by <i>Ann").wait_for()
    tab.press("Play on")
    tab.page.get_by_text("A flag is for good").wait_for()
    assert tab.texts(".caption") == ["<img src=x>"]
    for _ in range(2):
        tab.cell("C1").click(button="right")
    assert tab.texts("[data-state=bound]") == ["1"]
    tab.cell("C3").click(button="right")
    assert tab.texts("[data-cell=C3]") == ["?"]
    tab.press("Review this game")
    tab.page.locator(".review").wait_for()
    tab.page.keyboard.press("ArrowRight")
    tab.page.locator(".review [data-state=bound]", has_text="1").wait_for()


def test_a_real_level_gives_its_hint_in_steps_and_lights_the_line_that_it_uses(tab, public):
    tab.visit("play")
    choose(tab, "Load", public / "levels" / "lock-8x8.puz")
    tab.page.locator("[data-clue]").first.wait_for()
    for step in ("Hint", "Which clues?", "Answer", "Why?"):
        tab.press(step)
    assert tab.texts(".cited") == ["0"]


def test_tips_go_by_the_whole_rule_set(tab):
    tab.visit("play?rules=liar")
    tips = " ".join(tab.texts(".tips p"))
    assert "A 0 means one mine" in tips
    assert "zero is safe" not in tips
