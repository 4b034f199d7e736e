"""The page in Chromium, each test once on the server and once on Pyodide.

Most play seed 6. After E5, the 1 on C5 has one closed neighbour, B5, and B6 then clears A5.
"""

import json
import re

import pytest

from proofsweeper.game.presets import PRESETS

pytestmark = pytest.mark.full

OPENED = "play?seed=6&moves=E5"
MARKUP = "<img src=x>"
POSITION = "001###\n001###\n112F##\n######"
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_the_mouse_reveals_flags_and_chords(tab):
    tab.visit("play?seed=6")
    tab.cell("E5").click()
    for cell in ["B5", "A1", "A1"]:
        tab.cell(cell).click(button="right")
    tab.cell("C6").click()
    tab.cell("B6").click()
    assert tab.moves == ["reveal E5", "flag B5", "flag A1", "unflag A1", "chord B6"]
    assert tab.cell("A5").get_attribute("data-state") == "open"
    assert tab.texts(".meter.mines, .meter.health") == ["9", "1"]
    tab.cell("B5").click()
    assert tab.message == "B5 is flagged; unflag it first."
    tab.page.locator(".meter.time", has_text=re.compile("[1-9]")).wait_for()


@pytest.mark.parametrize("buttons", [["middle"], ["left", "right"], ["right", "left"]])
def test_the_middle_button_or_both_chord_once(tab, buttons):
    tab.visit(f"{OPENED},f.B5")
    tab.cell("B6").hover()
    for act in (tab.page.mouse.down, tab.page.mouse.up):
        for button in buttons:
            act(button=button)
    assert tab.moves[2:] == ["chord B6"]


def test_the_keyboard_plays_and_cells_are_named(tab):
    tab.visit("play?seed=6")
    tab.page.get_by_role("button", name="Why?").focus()
    keys = ["Tab", *["ArrowDown", "ArrowRight"] * 4, "Enter", "Home", "ArrowLeft", "ArrowRight"]
    for key in [*keys, "f", "ArrowDown", "c", "g"]:
        tab.page.keyboard.press(key)
    assert tab.moves == ["reveal E5", "flag B5", "chord B6"]
    assert tab.message.startswith("No: at least one")
    assert tab.page.locator(":focus").get_attribute("aria-label") == "B6, 1"
    for name in ["B5, flag", "A1, closed"]:
        assert tab.page.get_by_role("gridcell", name=name, exact=True).count() == 1


@pytest.mark.parametrize("then", [[], ["contextmenu"], ["contextmenu", "click"]])
def test_a_long_press_flags_once_and_never_reveals(phone, then):
    phone.visit("play?seed=6")
    phone.cell("E5").tap()
    phone.hold("B5")
    for event in then:  # Real phones send these, and the emulator does not.
        phone.cell("B5").dispatch_event(event)
    assert phone.message.startswith("You flagged B5: ")
    phone.cell("B6").tap()
    assert phone.moves == ["reveal E5", "flag B5", "chord B6"]


def test_the_switch_makes_a_tap_flag(phone):
    phone.visit(OPENED)
    phone.press("Flags")
    assert phone.message.startswith("Flags is on: tap to flag")
    phone.cell("B5").tap()
    phone.cell("B6").tap()
    phone.hold("A1")
    assert phone.moves[1:] == ["flag B5", "chord B6", "flag A1"]


def test_advice_and_the_guard(tab):
    tab.visit(OPENED)
    tab.press("Must I guess?")
    assert (tab.message, tab.cells("[data-lit]")) == ("No: at least one cell is proved safe.", [])
    tab.press("Hint")
    [cell], clues = tab.cells("[data-lit=cell]"), tab.cells("[data-lit=clue]")
    assert re.match(f"{cell} is (safe|a mine): (the . on )?{clues[0]}", tab.message)
    tab.press("Risks")
    assert tab.cell("B5").get_attribute("aria-label") == "B5, closed, proved mine"
    assert tab.texts(".cell[data-risk=guess]")[0].isdigit()

    tab.press("Guard")
    tab.cell("B5").click()
    assert tab.message.startswith("The gate refused to reveal B5, a certain mine. It revealed")
    assert (tab.cells("[data-lit=refused]"), tab.tone) == (["B5"], "override")
    assert "The gate checks each move" in tab.texts(".legend")[0]
    tab.press("Guard")
    tab.cell("B5").click()
    assert "set off a mine on B5. Lost after 3 moves" in tab.message
    assert tab.cells("[data-lit=cell]") == ["B5"]
    assert len(tab.cells("[data-state=mine], [data-state=exploded]")) == 10


def test_an_agent_takes_over_and_gives_the_game_back(tab):
    tab.visit("play?size=expert&first-click=opening&seed=4&moves=H8")
    tab.press("Step")
    assert len(tab.moves) == 2
    tab.hand_over("solver", speed=2)
    tab.page.locator(".claim").nth(6).wait_for()
    tab.press("Pause")
    so_far = tab.moves
    tab.cell("AD1").click(button="right")
    assert tab.moves == [*so_far, "flag AD1"]

    proof = tab.page.locator(".claim").nth(1)
    proof.hover()
    clues = tab.cells("[data-lit=clue]")
    named = re.findall(r"[Tt]he \d on ([A-Z]+\d+)|([A-Z]+\d+) shows", proof.text_content())
    assert set(clues) == set(map("".join, named)) != set()


@pytest.mark.parametrize(
    ("agent", "options"),
    [
        ("gated", {"seed": 368, "size": "10x10", "first-click": "opening"}),
        ("random", {"seed": 2, "world": "kind:0.9", "size": "6x6"}),
        ("solver", {"seed": 3, "world": "no_guess"}),
        ("gated", {"seed": 4, "rules": "radius-drift", "size": "beginner"}),
        ("pafg-llm", {"seed": 5, "rules": "noisy", "size": "beginner"}),
    ],
)
def test_a_seed_gives_the_record_that_the_command_line_gives(tab, cli, tmp_path, agent, options):
    flags = [word for key, value in options.items() for word in (f"--{key}", value)]
    assert cli("play", "--agents", agent, "--record", tmp_path / "game", *flags).code == 0
    tab.visit(f"play?{'&'.join(f'{key}={value}' for key, value in options.items())}")
    tab.hand_over(agent)
    tab.page.get_by_role("button", name="Review this game").wait_for()
    assert tab.save().read_text() == (tmp_path / "game").read_text()


def test_settings_go_into_a_url_that_makes_the_game_again(tab):
    tab.visit(OPENED)
    tab.press("Settings")
    for label, value in {"Mines": "96", "With chance p": "0.5"}.items():
        tab.page.get_by_role("textbox", name=label).fill(value)
    tab.page.get_by_role("combobox", name="Size").fill("12x8")
    tab.page.locator("[name=world]").select_option("kind")
    tab.page.locator("[name=reveal]").select_option("ripple")
    tab.press("Start game")
    assert tab.texts("dialog .error")[0].startswith("Too many mines")
    assert tab.moves == ["reveal E5"]
    tab.page.locator("[name=mines]").fill("14")
    tab.press("Start game")
    tab.cell("L8").click()
    tab.press("Step")
    query = "rules=classic&reveal=ripple&size=12x8&mines=14&seed=6&world=kind:0.5&moves=L8,gated*1"
    tab.page.wait_for_url(lambda url: url == f"{tab.site}#/play?{query}")

    board, moves = tab.texts(".cell"), tab.moves
    tab.visit(f"play?{query}")
    assert (tab.texts(".cell"), tab.moves, len(board)) == (board, moves, 96)


def test_placements_combine_in_a_link_and_in_the_settings(tab):
    tab.visit("play?rules=classic&size=6x6&mines=12&placement=quad&placement=connected&seed=1")
    assert {"connected", "quad"} <= set(tab.texts(".mechanic h2"))
    tab.press("Settings")
    tab.page.locator("[name=also]").select_option("no-triples")
    tab.press("Start game")
    tab.page.wait_for_url(lambda url: "no-triples" in url)
    tab.page.reload()
    tab.page.locator(".mechanic h2", has_text="no-triples").wait_for()
    assert {"no-triples", "quad"} <= set(tab.texts(".mechanic h2"))
    assert "connected" not in tab.texts(".mechanic h2")


def test_a_saved_game_loads_and_a_bad_file_changes_nothing(tab):
    tab.visit(f"{OPENED},f.B5")
    saved = tab.save()
    tab.press("expert")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Load")
    chooser.value.set_files(saved)
    tab.page.get_by_role("gridcell", name="B5, flag").wait_for()
    tab.page.evaluate(DROP, ["cut.json", list(saved.read_bytes()[:200])])
    assert "cut short" in tab.message
    tab.cell("B6").click()
    assert tab.moves == ["reveal E5", "flag B5", "chord B6"]


def test_other_peoples_text_stays_text(tab):
    def shows(text):
        return text in tab.texts("main")[0] and tab.page.locator("main img").count() == 0

    tab.visit("rules/my rules?seed=6&moves=E5")
    assert tab.cell("E5").text_content() == "<img src=0>"
    assert shows("Shows <b>markup</b>.")
    tab.visit(f"play?clue={MARKUP}")
    assert shows(MARKUP)
    tab.visit(f"rules/{MARKUP}", ".error")
    assert shows(MARKUP)
    tab.visit("analyze", "textarea")
    tab.page.get_by_label("Position").fill(POSITION)
    tab.page.get_by_label("Mine total").fill(MARKUP)
    tab.press("Analyse")
    assert shows(MARKUP)

    tab.visit(OPENED)
    game = json.loads(tab.save().read_text())
    game["turns"][0]["player"] = MARKUP
    tab.page.evaluate(DROP, ["game.json", list(json.dumps(game).encode())])
    assert shows(MARKUP)


def test_each_rule_set_has_a_page_that_plays(tab):
    tab.visit("gallery", ".card")
    titles = tab.texts(".card h3:has([href^='#/rules/'])")
    assert (titles[0], len(titles)) == ("my rules", len(PRESETS) + 1)
    assert "Knight" in tab.texts(".family:has(h2:text('are neighbours')) h3")
    for name, preset in PRESETS.items():
        tab.visit(f"rules/{name}?seed=1")
        tab.cell("E5").click()
        assert (tab.texts("h1"), tab.moves) == ([preset.title], ["reveal E5"])
        assert re.search(
            r"Skill spread.* to .*95% intervals, [\d,]+ games", tab.texts(".spread")[0]
        )
        if preset.rules.health > 1:
            assert f"you start with {preset.rules.health} health" in tab.texts(".rules")[0]
        assert tab.texts(".mechanic:has(pre) h2") == (
            [kind.name for kind in preset.rules.mechanics.variants]
            or ([] if preset.rules.health > 1 else ["count-mines"])
        )
    assert (tab.texts("pre .keyword")[0], bool(tab.texts(".tips p")[0])) == ("class", True)
    tab.page.get_by_role("link", name="Change or save this game").click()
    tab.page.locator(".game-title b").wait_for()
    assert tab.moves == ["reveal E5"]


def test_a_puzzle_is_chosen_hinted_in_steps_and_shared(tab):
    tab.visit("rules/multiple")
    tab.page.get_by_role("link", name="Solve a puzzle with this rule").click()
    tab.page.locator(".brief .quiet").wait_for()
    tab.press("Level 3")
    given = tab.cells("[data-state=open]")
    assert given and "any number of clues" in tab.texts(".brief")[0]
    assert (len(tab.cells(".dark")), tab.cells(".dark")[0]) == (32, "B1")

    tab.press("Hint")
    area = tab.cells("[data-area]")
    assert tab.cells("[data-lit]") == []
    tab.press("Which clues?")
    assert tab.cells("[data-lit=clue]") and not tab.cells("[data-lit=cell]")
    tab.press("Answer")
    [cell] = tab.cells("[data-lit=cell]")
    assert cell in area
    tab.cell(cell).click(button="left" if "is safe" in tab.message else "right")
    assert tab.texts(".claim .verdict") == ["PROVED"]

    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.press("Share")
    tab.visit(tab.page.evaluate("navigator.clipboard.readText()").partition("#/")[2])
    assert (tab.cells("[data-state=open]"), tab.moves) == (given, [])
    tab.press("New puzzle")
    assert tab.cells("[data-state=open]") != given


def test_a_broken_link_says_why_and_offers_a_new_game(tab):
    tab.visit("rules/ripple?moves=Z99")
    assert "Z99 is outside this 16x16 board" in tab.message
    tab.press("New game")
    assert len(tab.cells(".cell")) == 16 * 16


@pytest.mark.parametrize(("motion", "rings"), [("reduce", 0), ("no-preference", 5)])
def test_a_ripple_animates_ring_by_ring_unless_motion_is_reduced(tab, motion, rings):
    tab.page.emulate_media(reduced_motion=motion)
    tab.visit("play?reveal=ripple&mines=0")
    tab.cell("E5").click()
    tab.settle()
    diagonal = [tab.cell(name) for name in ["E5", "D4", "C3", "B2", "A1"]]
    delays = [cell.evaluate("cell => cell.style.getPropertyValue('--delay')") for cell in diagonal]
    times = [float(delay.removesuffix("ms")) for delay in delays if delay]
    assert (len(times), times) == (rings, sorted(set(times)))


def test_expert_fits_a_laptop_in_either_theme(tab):
    tab.visit("play?size=expert&first-click=opening&seed=4&moves=H8,gated*40")
    tab.press("Risks")
    assert tab.page.locator("html").evaluate("e => e.scrollHeight == e.clientHeight")
    assert tab.page.locator(".board-frame").evaluate("e => e.scrollWidth == e.clientWidth")
    paper = "getComputedStyle(document.body).backgroundColor"
    light = tab.page.evaluate(paper)
    tab.press("Switch between light and dark")
    assert tab.page.evaluate(paper) != light


def test_no_page_is_wider_than_a_phone(phone):
    for route in ["", "puzzles", "gallery", "rules/ripple", "play?size=expert", "analyze"]:
        phone.visit(route, ".cell, textarea")
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, route


def test_chording_is_taught_only_where_a_click_can_chord(tab):
    for rules, chords in [("knight", True), ("liar", False), ("noisy", False), ("multiple", False)]:
        tab.visit(f"play?rules={rules}&seed=1")
        assert ("whose mines are flagged" in tab.message) == chords, rules
