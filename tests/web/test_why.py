"""The page steps through arguments, wherever it says that a cell is proved."""

import base64
import re

import pytest

from proofsweeper.game.presets import PRESETS
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.web.api import review

PUZZLE = (
    "puzzles?rules=classic&level=3&seed=1&size=8x8&mines=20&board=UQBIUAQAFIQRFAChAJFQQA"
    "&moves=G3,H3,G4,f.G2,f.H2,f.G7"
)
SUPPOSING = (
    "puzzles?rules=liar&level=4&seed=1&size=8x8&mines=26&board=WSRZUKQAFIQRlIChYBVaaQ&moves=f.A1,"
    "f.C1,f.A2,f.C2,G3,H3,A7,B7,f.C8,A6,B6,C6,f.D7,f.D8,E2,E3,E4,D5,f.C5,B5,f.A5,f.B3,A3,f.B4,A4,"
    "f.C4,D4,E5,f.D2,f.E6,f.E7"
)


def verdict(cards):
    last = cards[-1]
    assert not last["supposed"] and last["cell"] in last["found"]
    return last["settled"][last["cell"]]


@pytest.mark.parametrize("rules", PRESETS)
def test_a_move_is_argued_on_the_board_of_its_time(ask, rules):
    new = ask("new", settings={"rules": rules, "seed": "3", "moves": "solver*1"})
    game, boards, turns = new["game"], [new["scene"]["board"]], []
    while len(turns) < 2 and not boards[-1]["outcome"]:
        scene = ask("step", game=game, agent="solver", seen=len(boards))
        boards.append(scene["board"])
        turns += scene["turns"]
    for turn, board in zip(turns, boards, strict=False):
        argument = ask("why", game=game, turn=turn["number"])
        assert argument["board"] == board
        if turn["label"] == "PROVED":
            assert verdict(argument["cards"]) == ("mine" if "flag" in turn["move"] else "safe")
        else:
            assert "no proof" in argument["cards"][0]["text"]


def test_a_review_argues_for_the_cell_that_a_guess_missed(ask):
    file = base64.b64encode(review.example()["text"].encode()).decode()
    game = ask("review", base64=file)
    move = game["moves"][game["turning_point"] - 1]
    first, *cards = ask("review_why", base64=file, move=move["number"])["cards"]
    assert first["text"].startswith(f"{move['cell']} had no proof")
    assert (cards[-1]["cell"], verdict(cards)) == (move["better"], "safe")
    other = ask("review_at", base64=file, move=move["number"])["missed"][-1]
    assert (
        verdict(ask("review_why", base64=file, move=move["number"], cell=other)["cards"]) == "safe"
    )


def test_the_analyser_finds_an_argument_only_when_asked(ask, monkeypatch):
    asked, proof = [], Analysis.proof
    monkeypatch.setattr(Analysis, "proof", lambda *given: asked.append(given[1]) or proof(*given))
    text = "5x2x2\nHHHHH\n11211"
    proved = ask("analyze", text=text)["proofs"]
    assert len(proved) == 5 and not asked
    for each in proved:
        cards = ask("explain", text=text, cell=each["cell"])["cards"]
        assert verdict(cards) == ("mine" if each["mine"] else "safe")


def steps(tab):
    """Goes to each step by the keyboard, and gives its sentence."""
    tab.page.locator(".why").wait_for()
    for _ in range(int(tab.texts(".why .head span")[0].split()[-1])):
        yield tab.texts(".why [aria-current]")[0]
        tab.page.keyboard.press("ArrowRight")


@pytest.mark.full
def test_a_hint_is_stepped_through_by_keyboard(tab):
    tab.visit(PUZZLE)
    tab.cell("A1").focus()
    for key in "hhhw":
        tab.page.keyboard.press(key)
        tab.settle()
    tags = [tab.texts(".overlay .tag") for _ in steps(tab)]
    assert any("≥2" in shown for shown in tags)
    assert tab.page.locator(".overlay .mark.found.safe").get_attribute("data-at") == "F6"
    tab.page.keyboard.press("Escape")
    assert tab.page.locator(".overlay, .why").count() == 0
    assert tab.cells(":focus") == ["A1"]


@pytest.mark.full
def test_an_old_move_is_argued_after_undo_and_a_reload(tab):
    tab.visit(f"{PUZZLE},F6,F2")
    tab.press("Undo")
    tab.page.reload()
    tab.press("Why? reveal H3")
    assert "so H3 is safe" in list(steps(tab))[-1]
    assert tab.cell("H3").get_attribute("data-state") == "closed"
    moves = tab.moves
    tab.cell("A8").click()
    assert tab.moves == moves and tab.cell("H3").get_attribute("data-state") == "open"


@pytest.mark.full
@pytest.mark.parametrize("screen", [(360, 740), (780, 360)])
def test_a_phone_shows_a_supposition_with_its_sentence(phone, screen):
    phone.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    phone.visit(SUPPOSING)
    for name in ("Hint", "Which clues?", "Answer", "Why?"):
        phone.press(name)
    dashed = "cell => getComputedStyle(cell).strokeDasharray != 'none'"
    seen = []
    for sentence in steps(phone):
        assert phone.in_sight(".why [aria-current]") and phone.in_sight(".why .primary")
        for cell in re.findall(r"\b[A-H][1-8]\b", sentence):
            assert phone.in_sight(f"[role=grid] [data-cell={cell}]")
        supposed = phone.page.locator(".overlay .mark.supposed > .tile").all()
        assert all(mark.evaluate(dashed) for mark in supposed)
        seen.append((bool(supposed), phone.page.locator(".overlay .clash").count() > 0))
    assert (seen[0], seen[-2], seen[-1]) == ((True, False), (True, True), (False, False))
    phone.page.set_viewport_size({"width": 360, "height": 740})


@pytest.mark.full
def test_a_review_and_the_analyser_argue_for_any_proved_cell(tab):
    tab.visit("review", ".review-drop")
    tab.press("Example")
    for screen in ("review", "analyze"):
        if screen == "analyze":
            tab.visit("analyze", "textarea")
            tab.press("Example")
        mine = tab.page.locator(".board [data-risk=mine]").last
        name = mine.get_attribute("data-cell")
        mine.click()
        if screen == "analyze":
            tab.press(f"Why is {name} a mine?")
        assert re.search(f"so {name} is a mine", list(steps(tab))[-1])
        assert tab.cells(".board [data-risk=mine]") == []
        tab.press("Done")
        assert name in tab.cells(".board [data-risk=mine]")
