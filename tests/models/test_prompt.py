"""A reader who has only the prompt can prove all that the grader can."""

import re

import pytest

from proofsweeper import BadInput, Cell, Game, Layout, Move, Rules, View, analyze, player
from proofsweeper.game.moves import Action, Step
from proofsweeper.game.plugins.library import install
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import PRESETS, adjust
from proofsweeper.models.prompt import check_template, prompt


def cells(event, turn):
    found = re.search(rf"(?:: |; ){event} ([^;]*)", turn)
    return tuple(map(Cell.of, found[1].split())) if found else ()


def label(face):
    return {".": "", "X": "*"}.get(face, face)


def read_view(text, rules):
    """What the prompt says, as a view."""
    rows = [line.split()[1:] for line in text.splitlines()[-2 - rules.height : -2]]
    faces = {Cell(r, c): face for r, row in enumerate(rows) for c, face in enumerate(row)}
    labels = {cell: label(face) for cell, face in faces.items() if face not in "#F!"}
    history, flags, exploded = [], frozenset(), frozenset()
    for turn in re.findall(r"^\d+\. (.*)", text, re.MULTILINE):
        move = Move.parse(turn.partition(":")[0])
        spread, blown = cells("opened", turn), cells("exploded", turn)
        opened = tuple(sorted(spread + blown))
        shown = {Cell.of(c): label(face) for c, face in re.findall(r"(\w+)=([^ ;]+)", turn)}
        clicks = (move.cell,) if move.action is Action.REVEAL else ()
        flags, exploded = flags if clicks else flags ^ {move.cell}, exploded.union(blown)
        changed = shown or {cell: labels[cell] for cell in opened}
        warnings = frozenset(cells("warnings on", turn))
        history.append(Step(move, clicks, spread, opened, changed, flags, exploded, warnings))
    marked = (frozenset(c for c, face in faces.items() if face == mark) for mark in "FX!")
    return View(rules, labels, *marked, history=tuple(history), laid_late="first cell" in text)


@pytest.mark.parametrize("name", PRESETS)
def test_the_prompt_proves_all_that_the_game_does(name):
    rules = PRESETS[name].rules
    rules = adjust(rules, {"size": "6x6", "mines": 6 if rules.area > 64 else 12})
    for seed in range(2):
        game, solver = Game(rules, seed), player("solver")
        while not game.outcome and len(game.view().history) < 8:
            real, read = analyze(game.view()), analyze(read_view(prompt(game.view()), rules))
            assert (read.safe, read.mines) == (real.safe, real.mines)
            game.apply(solver(game.view()))


def test_a_warning_that_is_gone_is_still_in_the_prompt():
    game = Game(Rules(mine_behavior="telegraphed"), seed=0)
    game.apply(Move.reveal("C5"))
    warned = game.view().warnings
    game.apply(Move.flag("I1"))
    assert warned - game.view().warnings
    assert f"warnings on {' '.join(map(str, sorted(warned)))}\n2. flag I1" in prompt(game.view())


def test_a_clue_that_goes_by_shade_says_which_cells_are_dark():
    game = Game(Rules(clue="multiple"), layout=Layout.from_rows(["*.", ".."]))
    game.apply(Move.reveal("B2"))
    shade = {"1": "light", "2": "dark"}[game.view().labels[Cell.of("B2")]]
    assert f"A1 is {shade}." in prompt(game.view())


def test_classic_rules_need_no_history():
    game = Game(seed=0)
    game.apply(Move.reveal("C5"))
    assert "turns so far" not in prompt(game.view())


def test_a_plug_in_is_shown_by_its_code_and_its_labels_cannot_pass_for_marks():
    source = "class Letters(InfoStrategy):\n  def encode(self, b, r, c): return ['F', '1 2'][r % 2]"
    install(Plugin("letters.py", source))
    game = Game(Rules(2, 2, 0, clue="Letters"))
    game.apply(Move.reveal("A1"))
    text = prompt(game.view())
    assert source in text
    assert text.splitlines()[-4].split() == ["1", '"F"', '"F"']
    assert '"1 2" "1 2"' in text


def test_a_template_keeps_its_own_braces():
    text = prompt(Game().view(), 'Answer {"move": "A1"}.\n{board}')
    assert text.startswith('Answer {"move": "A1"}.\nThe board is 9x9, with 10 mines.')


@pytest.mark.parametrize(
    ("template", "cause"), [("{rules}", "has no {board}"), ("{borad}", "did you mean 'board'")]
)
def test_a_bad_template_is_named(template, cause):
    with pytest.raises(BadInput, match=cause):
        check_template(template)
