import json
import re
from importlib.resources import files
from urllib.parse import parse_qsl

import pytest

from proofsweeper import Cell, generate
from proofsweeper.game.presets import PRESETS
from proofsweeper.web.api import link, puzzles

STOCK = json.loads(files("proofsweeper.web.api").joinpath(puzzles.STOCK).read_text())


@pytest.mark.parametrize("rules", ["classic", "quad", "liar", "negation", "flag-hunter"])
def test_following_the_hints_solves_a_puzzle_with_no_guess(ask, rules):
    game = ask("new", settings={"rules": rules, "level": "2", "seed": "1"})["game"]
    scene = ask("look", game=game)
    while not scene["result"]:
        where, clues, answer = ask("hint_steps", game=game)["steps"]
        cell = answer["spot"]["cell"]
        assert {cell, *clues["spot"]["clues"]} <= set(where["spot"]["area"])
        assert where["spot"]["clues"] == [] and cell not in where["text"] + clues["text"]
        assert set(answer["spot"]["given"]) <= set(scene["board"]["flags"])
        gesture = "open" if answer["text"].startswith(f"{cell} is safe") else "mark"
        scene = ask("move", game=game, gesture=gesture, cell=cell, seen=999)
    assert scene["result"].startswith("Won") and "0 guesses" in scene["result"]


@pytest.mark.parametrize("rules", ["classic", "liar", "quad", "flag-hunter"])
def test_a_right_flag_and_a_wrong_one_get_the_same_answer(ask, rules):
    new = ask("new", settings={"rules": rules, "level": "1", "seed": "1"})
    settings = {key: value for key, value in new["settings"].items() if key != "level"}
    layout, game = link.read_setup(settings, PRESETS).layout, new["game"]
    risks = ask("look", game=game, risks=True)["heat"]["risks"]
    kinds = {(risk["proved"], Cell.of(c) in layout.mines): c for c, risk in risks.items()}
    answers = set()
    for cell in kinds.values():
        scene = ask("move", game=game, gesture="mark", cell=cell, guarded=True)
        assert "does not say" in ask("why", game=game, turn=1)["error"]
        said = {key: scene[key] for key in ("turns", "remark", "legend", "result", "board")}
        answers.add(json.dumps(said).replace(cell, "the cell"))
        ask("undo", game=game)
    assert len(kinds) >= 3 and len(answers) == 1


def test_neither_a_reveal_nor_a_slip_tells_of_other_cells(ask):
    new = ask("new", settings={"level": "3", "seed": "1"})
    game, risks = new["game"], ask("look", game=new["game"], risks=True)["heat"]["risks"]
    outcomes = set()
    for cell in list(risks)[::3]:
        scene = ask("move", game=game, gesture="open", cell=cell)
        said = json.dumps([scene["turns"], scene["remark"]])
        assert set(re.findall(r"\b[A-H][1-8]\b", said)) == {cell}
        assert "risk" not in said and scene["board"]["mines"] == []
        outcomes.add(bool(scene["result"]))
        ask("undo", game=game)
    assert outcomes == {True, False}


def test_past_the_stock_a_puzzle_is_the_one_that_generate_gives(ask):
    new = ask("new", settings={"rules": "liar", "level": "2", "seed": "77"})
    expected = generate(PRESETS["liar"].rules, 77, puzzle=True, level=2)
    settings = dict(parse_qsl(new["scene"]["link"]))
    assert settings.pop("level") == "2"
    assert link.read_setup(settings, PRESETS).layout == expected.layout
    labels = expected.game().view().labels
    assert new["scene"]["board"]["labels"] == list(map(labels.get, expected.rules.grid.cells))


def test_a_link_cannot_lie_about_its_puzzle(ask):
    settings = ask("new", settings={"level": "1", "seed": "1"})["settings"]
    assert ask("new", settings=settings | {"level": "4"})["settings"]["level"] == "1"
    assert "holds no puzzle" in ask("new", settings=settings | {"board": "E" * 21 + "A"})["error"]
    assert "not a whole one" in ask("new", settings=settings | {"board": "EEé"})["error"]
    assert "mines move" in ask("new", settings={"rules": "drifting", "level": "1"})["error"]


def test_no_two_numbers_levels_or_presets_share_a_solution(ask):
    def mines(name, board):
        rules = link.rule_settings(puzzles.puzzle_rules(PRESETS[name].rules))
        return link.read_setup(rules | {"board": board}, PRESETS).layout.mines

    stocked = [
        (name, each[0]) for name in STOCK for level in STOCK[name].values() for each in level
    ]
    beyond = ask("new", settings={"level": "2", "number": "99"})["settings"]["board"]
    assert len({mines(*each) for each in [*stocked, ("classic", beyond)]}) == len(stocked) + 1


def test_a_shape_has_puzzles_of_its_own(ask):
    first = {"level": "2", "number": "1"}
    usual, square, hexes = (
        ask("new", settings=first | shape) for shape in ({}, {"shape": "square"}, {"shape": "hex"})
    )
    assert usual["settings"]["board"] == square["settings"]["board"] != hexes["settings"]["board"]
    assert ask("new", settings=hexes["settings"])["shape"]["tiling"]["name"] == "hex"


def test_a_link_to_the_first_stock_keeps_its_board(ask):
    old = {"rules": "classic", "level": "2", "seed": "1"}
    assert ask("new", settings=old)["settings"]["board"] == "UQBIUAQAFAQRlAChAJFQQA"


@pytest.mark.parametrize(
    "rules", [pytest.param(name, marks=[pytest.mark.full] * (name != "classic")) for name in STOCK]
)
def test_each_stocked_puzzle_has_its_level(ask, rules):
    for level, boards in STOCK[rules].items():
        for number, (board, effort, _) in enumerate(boards, 1):
            game = ask("new", settings={"rules": rules, "level": level, "number": number})
            assert (game["settings"]["board"], game["settings"]["level"]) == (board, level)
            assert game["grade"]["effort"] == effort


@pytest.mark.full
def test_a_puzzle_that_was_dealt_or_shared_is_not_dealt_again(tab):
    def number():
        return tab.texts(".brief .quiet")[0].partition(".")[0]

    tab.visit("puzzles?rules=knight&level=2&number=2")
    met = [number()]
    for _ in range(2):
        tab.press("New puzzle")
        met.append(number())
    tab.page.reload()
    tab.settle()
    met.append(number())
    tab.press("New puzzle")
    assert [*met, number()] == [f"Puzzle {n}" for n in (2, 1, 3, 3, 4)]
