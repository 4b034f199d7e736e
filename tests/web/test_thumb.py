"""The page on a phone, upright and on its side."""

import pytest

pytestmark = pytest.mark.full

UPRIGHT, SIDEWAYS = {"width": 360, "height": 740}, {"width": 780, "height": 360}


@pytest.fixture
def sideways(phone):
    phone.page.set_viewport_size(SIDEWAYS)
    yield phone
    phone.page.set_viewport_size(UPRIGHT)


def test_the_cells_of_intermediate_fit_a_finger(sideways):
    sideways.visit("play?size=intermediate&seed=1")
    for screen in (SIDEWAYS, UPRIGHT):
        sideways.page.set_viewport_size(screen)
        assert sideways.cell("A1").bounding_box()["width"] >= 26
        assert sideways.page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    sideways.cell("P16").tap()
    assert sideways.moves == ["reveal P16"]


@pytest.mark.parametrize("route", ["play?seed=6&moves=E5", "puzzles?rules=liar&level=2&seed=1"])
def test_the_hint_button_stays_under_the_thumb(phone, route):
    phone.visit(route)
    hint = phone.page.locator(".advice > :visible").nth(-2)
    place = hint.bounding_box()
    for _ in range(3):
        hint.tap()
        assert phone.in_sight(".field > .message")
        assert hint.bounding_box() == place


def test_a_puzzle_shows_its_rule_and_its_whole_board_sideways(sideways):
    sideways.visit("puzzles?rules=liar&level=2&seed=1")
    assert sideways.in_sight(".brief > :has-text('off by one')")
    assert sideways.in_sight("[role=grid] [data-cell=H8]")


def test_a_tap_in_the_list_of_a_review_shows_the_move(phone):
    phone.visit("review", ".review-drop")
    phone.press("Example")
    move = phone.page.locator(".move-list > li").nth(5)
    move.evaluate("move => move.scrollIntoView({ block: 'start' })")
    move.tap()
    assert phone.in_sight("[data-lit=cell]") and phone.in_sight("[data-lit=clue] >> nth=0")
