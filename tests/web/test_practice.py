"""Practice, as a player uses it."""

import pytest

from proofsweeper import analyze, parse_position
from proofsweeper.review.drills import BOARD, deal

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


def shown(tab):
    """The rows on the page, with the right and the wrong answers. Hosts may deal differently."""
    tab.page.locator(READY).first.wait_for()
    symbols = [text or "#" for text in tab.texts(".cell")]
    rows = ["".join(symbols[start : start + 9]) for start in range(0, 81, 9)]
    analysis = analyze(parse_position("\n".join(rows), mines=BOARD.mines))
    wanted = analysis.safe if "safe" in tab.texts(".practice h2")[0] else analysis.mines
    choices = set(tab.cells("[data-area][data-state=closed]"))
    right = choices.intersection(map(str, wanted))
    return rows, min(right), min(choices - right)


@pytest.mark.full
def test_a_position_that_goes_wrong_comes_back_turned_and_outlasts_a_reload(phone):
    phone.visit("practice?topic=1-1", READY)
    first, _, wrong = shown(phone)
    phone.cell(wrong).tap()
    phone.page.locator(".why .steps li").first.wait_for()
    phone.page.reload()
    for _ in range(3):
        last, right, _ = shown(phone)
        phone.cell(right).tap()
        assert phone.message.startswith("Right")
        phone.press("Next position")
    assert last == ["".join(column) for column in zip(*first, strict=True)][::-1]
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
