"""The page loses no game, gives the game that its settings name, and keeps its words in sight."""

import re

import pytest

pytestmark = pytest.mark.full

OPENED = "play?seed=6&moves=E5"
READY = ".table:not(.busy) .message:not(:empty)"


def go_back(tab):
    tab.page.go_back()
    tab.page.locator(".table:not(.busy) .cell").first.wait_for()


def leave(tab):
    tab.page.get_by_role("link", name="Gallery").click()
    tab.page.locator(".card").first.wait_for()


def title(tab):
    return tab.texts(".game-title")[0]


def test_a_loaded_game_its_clock_and_guard_survive_back_and_reload(tab):
    tab.visit(f"{OPENED},f.B5")
    saved = tab.save()
    tab.visit("play?size=expert")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Load")
    chooser.value.set_files(saved)
    tab.page.get_by_role("gridcell", name="B5, flag").wait_for()
    tab.press("Guard")
    tab.cell("A5").click()
    tab.page.locator(".meter.time", has_text=re.compile("[1-9]")).wait_for()

    leave(tab)
    go_back(tab)
    assert (len(tab.moves), tab.is_on("Guard")) == (3, True)
    tab.page.reload()
    tab.page.locator(READY).wait_for()
    assert (tab.moves, tab.is_on("Guard")) == (["reveal E5", "flag B5", "reveal A5"], True)
    assert tab.texts(".meter.time") != ["0:00"]


def test_back_and_the_play_link_have_the_last_moves_of_a_fast_agent(tab):
    tab.visit("play?size=expert&world=kind&seed=4")
    tab.hand_over("gated")
    tab.page.locator(".claim").nth(12).wait_for(state="attached")
    shown = tab.page.evaluate(
        "location.hash = '#/gallery', document.querySelectorAll('.side > .claims > *').length"
    )
    tab.page.locator(".card").first.wait_for()
    go_back(tab)
    moves = tab.moves
    assert len(moves) >= shown
    leave(tab)
    tab.page.get_by_role("link", name="Play", exact=True).click()
    tab.page.locator(READY).wait_for()
    assert tab.moves == moves


def test_a_size_button_leaves_a_way_back(tab):
    tab.visit(f"{OPENED},!A5")
    tab.press("beginner")
    assert (len(tab.moves), tab.is_on("Guard")) == (2, True)
    tab.press("expert")
    assert (tab.moves, tab.is_on("Guard")) == ([], True)
    tab.press("Back to the last game")
    tab.page.locator(".game-title", has_text="9×9").wait_for()
    assert tab.moves == ["reveal E5", "reveal A5"]


def test_nothing_leaks_from_the_last_game_into_the_next(tab):
    def change(name, value):
        tab.press("Settings")
        field = tab.page.locator(f"dialog [name={name}]")
        (field.fill if name == "size" else field.select_option)(value)
        tab.press("Start game")
        return title(tab)

    tab.visit("play?size=9x9&mines=20&world=kind:0.5&flag-limit=3")
    first = title(tab)
    assert "20 mines · flag limit 3 · kind:0.5 world" in first
    assert change("world", "adversarial").split("seed")[1] != first.split("seed")[1]
    assert "flag limit 3 · adversarial world" in title(tab)
    assert "30×16, 99 mines · adversarial" in change("size", "expert")
    assert "16×16, 60 mines" in change("rules", "quota-rush")


def test_undo_and_the_board_of_an_old_move(tab):
    tab.visit(f"{OPENED},A5,B5")
    tab.page.get_by_label("Agent", exact=True).focus()
    tab.press("Undo")
    assert (tab.cells("[data-state=mine]"), tab.texts(".advice .primary:visible")) == ([], [])
    assert tab.texts(".undone") == ["undonereveal B5it hit a mine"]
    tab.page.get_by_label("Agent", exact=True).focus()
    tab.page.keyboard.press("g")
    assert tab.message.startswith("No:")

    tab.page.locator(".claim", has_text="reveal A5").click()
    assert tab.message.startswith("The board before move 2.")
    assert tab.cell("A5").get_attribute("data-state") == "closed"
    tab.cell("B5").click()
    assert (len(tab.moves), tab.cell("A5").get_attribute("data-state")) == (3, "open")


@pytest.mark.parametrize("size", [(360, 740), (780, 360)])
def test_hints_and_proofs_are_in_sight_on_a_phone(phone, size):
    phone.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    phone.visit("play?size=30x30&first-click=opening&seed=4&moves=AA28,gated*9")
    phone.press("Hint")
    assert phone.in_sight(".field > .message") and phone.in_sight("[data-lit=cell]")
    phone.page.locator(".claim").nth(1).tap()
    assert phone.in_sight(".field > .message") and phone.in_sight("[data-lit=cell]")
    phone.page.set_viewport_size({"width": 360, "height": 740})
