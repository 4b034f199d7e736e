"""Any shape on the page: each cell is where its polygon says, and can be played there."""

from itertools import product

import pytest

from proofsweeper import Rules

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


def test_tips_go_by_the_whole_rule_set(tab):
    tab.visit("play?rules=liar")
    tips = " ".join(tab.texts(".tips p"))
    assert "A 0 means one mine" in tips
    assert "zero is safe" not in tips
