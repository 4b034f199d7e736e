"""Practice, as a player uses it."""

import pytest

from proofsweeper.review.drills import deal

READY = ".practice:not(.busy) .cell"


def test_a_wrong_answer_gets_its_own_argument_and_then_the_right_one(ask):
    drill, asked = deal("1-2-1", 1), {"topic": "1-2-1", "seed": 1}
    assert ask("drill", **asked)["choices"] == list(map(str, sorted(drill.choices)))
    for cell in drill.choices:
        verdict = ask("drill_answer", **asked, cell=str(cell))
        assert verdict["right"] == (drill.analysis.proved(cell) is drill.proof.mine)
        assert verdict["cards"][0]["cell"] == str(cell)
        assert verdict["cards"][-1]["cell"] in map(str, drill.answers)
    assert "topic" in ask("drill", topic="x", seed=1)["error"]


@pytest.mark.full
def test_a_position_that_goes_wrong_comes_back_turned_and_outlasts_a_reload(phone):
    phone.visit("practice?topic=1-1", READY)
    first = deal("1-1", 1)
    phone.cell(str(min(first.choices - first.answers))).tap()
    phone.page.locator(".why .steps li").first.wait_for()
    phone.page.reload()
    for drill in deal("1-1", 2), deal("1-1", 3), first.turned(3):
        phone.page.locator(READY).first.wait_for()
        phone.cell(str(drill.proof.cell)).tap()
        assert phone.message.startswith("Right")
        phone.press("Next position")
    assert phone.texts(".score") == ["3 of 4 right"]
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.full
def test_a_review_s_mistakes_are_dealt_until_they_are_got_right(tab):
    tab.visit("review", ".review-drop")
    tab.press("Example")
    tab.page.get_by_role("link", name="Practise 1-2-1").wait_for()
    tab.press("Practise the mistakes")
    tab.page.locator(READY).first.wait_for()
    seen = tab.cells("[data-state=closed]")
    tab.press("Show me")
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("n")
    assert tab.cells("[data-state=closed]") != seen
    tab.cell("E15").press("Enter")  # The example's L2, upside down and mirrored.
    assert tab.texts(".score") == ["1 of 1 got right"]
