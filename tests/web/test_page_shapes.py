"""The page says that it cannot draw a shape, and does not show it as squares."""

import pytest

pytestmark = pytest.mark.full


def test_a_game_on_hexagons_is_not_drawn_as_squares(tab):
    tab.visit("play?seed=6&shape=hex")
    tab.page.get_by_text("cannot draw the shape “hex”").wait_for()
    assert not tab.page.locator(".cell").count()


def test_tips_go_by_the_whole_rule_set(tab):
    tab.visit("play?rules=liar")
    tips = " ".join(tab.texts(".tips p"))
    assert "A 0 means one mine" in tips
    assert "zero is safe" not in tips
