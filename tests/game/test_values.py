"""Rules, games, views and analyses behave as ordinary Python values do."""

import copy
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from itertools import islice

import pytest
from oracles import game_on, wander

from proofsweeper import (
    BudgetExceeded,
    Cell,
    Game,
    Gate,
    InfoStrategy,
    Layout,
    Move,
    Rules,
    analyze,
    load_plugin,
    load_rules,
)
from proofsweeper.errors import Unconfined
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import MARK, Plugin
from proofsweeper.game.presets import PRESETS

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
WOBBLY = """
class Notes:
    seen = 0
class Wobbly(InfoStrategy):
    def __init__(self, seed=None):
        super().__init__(seed)
        self.notes = Notes()
    def encode(self, board, r, c):
        self.notes.seen += 1
        return board.grid[r][c].adjacent_mines + self._rng.randrange(1 + self.notes.seen % 3)
"""


def cross(offsets, filename="cross.py"):
    return Plugin(filename, f"class Cross(Neighborhood):\n def offsets(self): return {offsets}")


def test_a_rule_set_keeps_the_mechanic_that_it_was_made_with(tmp_path):
    made = []
    for name, offsets in (("a.py", [(0, 1)]), ("b.py", [(1, 0)]), ("c.py", [(0, 1)])):
        (tmp_path / name).write_text(cross(offsets).source)
        load_plugin(tmp_path / name)
        made.append(Rules(neighborhood="Cross"))
    first, second, third = made
    assert first != second
    assert (first, hash(first)) == (third, hash(third))
    assert replace(second, mines=5).offsets == {(1, 0)}
    assert replace(PRESETS["ripple"].rules, neighborhood="Cross").offsets == {(0, 1)}
    assert load_rules("classic") == Rules(**asdict(Rules()))


def test_a_library_says_which_of_two_namesakes_plays():
    library = Library().with_plugins(cross([(0, 1)], "a.py"), cross([(1, 0)], "b.py"))
    ((hidden, plays),) = library.clashes()
    assert (hidden.plugin.filename, plays.plugin.filename) == ("a.py", "b.py")
    assert Rules(neighborhood="Cross", library=library).offsets == {(1, 0)}


def test_a_class_of_ones_own_can_stand_for_its_name():
    class Doubled(InfoStrategy):
        def encode(self, board, r, c):
            return 2 * board.grid[r][c].adjacent_mines

    game = game_on(".*..", moves="a1", clue=Doubled)
    assert (game.rules.clue, game.view().labels) == ("Doubled", {(0, 0): "2"})
    assert Cell.of("B1") in analyze(game.view()).mines


def test_model_written_rules_can_be_handled_but_not_played_until_they_are_trusted():
    plugin = Plugin("new.py", f"{MARK}\n{cross([(0, 1)]).source}")
    rules = Rules(neighborhood="Cross", library=Library().with_plugins(plugin))
    assert pickle.loads(pickle.dumps(rules)).needs_sandbox
    assert plugin.module_name not in sys.modules
    with pytest.raises(Unconfined):
        Game(rules)
    assert Game(rules.trusting()).rules.offsets == {(0, 1)}


def test_the_kernel_is_kept_from_every_setting_that_it_does_not_know():
    assert not Rules(30, 16, 99, "opening", health=2, damage=2).beyond_kernel()
    for name, preset in PRESETS.items():
        assert bool(preset.rules.beyond_kernel()) == (name != "classic")


def rest_of(game):
    return [(move, str(game.view())) for move in wander(game, 1)]


def begun(rules):
    game = Game(replace(rules, width=6, height=6, mines=6, health=3), seed=4)
    for move in ("a1", "f f6", "u f6"):
        game.apply(Move.parse(move))
    return game


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("name", ["classic", "noisy", "drifting", "telegraphed", "plug-in"])
def test_a_copy_goes_on_as_the_original_would(name, copier):
    library = Library().with_plugins(Plugin("wobbly.py", WOBBLY))
    game = begun(Rules(clue="Wobbly", library=library) if name == "plug-in" else load_rules(name))
    analysis = analyze(game.view())
    twin, view, copied = copier(game), copier(game.view()), copier(analysis)
    assert {view, twin.view()} == {game.view()}
    assert rest_of(twin) == rest_of(game) != []
    assert copied.chances == analysis.chances == analyze(view).chances


def test_a_pickled_game_brings_its_plug_in_to_another_process():
    game = begun(Rules(clue="Wobbly", library=Library().with_plugins(Plugin("w.py", WOBBLY))))
    script = (
        "import pickle, sys; from proofsweeper import Move; game = pickle.load(sys.stdin.buffer);"
        "game.apply(Move.flag('F6')); print(game.view())"
    )
    there = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(game))
    game.apply(Move.flag("F6"))
    assert there.decode().splitlines() == str(game.view()).splitlines()


@pytest.mark.parametrize("behavior", ["static", "chain-reaction", "telegraphed"])
def test_views_list_their_closed_cells_in_whatever_order_they_are_asked(behavior):
    game = Game(Rules(6, 6, 6, mine_behavior=behavior, health=9), seed=1)
    views = [game.view() for _ in islice(wander(game, 1), 4)]
    for seed, branch in enumerate([copy.deepcopy(game), game]):
        views += [branch.view() for _ in wander(branch, seed, hit_chance=0.3)]
    for view in random.Random(0).choices(views, k=200):
        assert view.closed == [cell for cell in game.rules.grid.cells if cell not in view.labels]
        assert view.revealable == list(filter(view.can_reveal, game.rules.grid.cells))


def test_a_view_prints_as_its_board():
    view = game_on("..*.", "..*.", moves="a1, f c2").view()
    assert str(view).splitlines() == ["  A B C D", "1 0 2 # #", "2 0 2 F #"]


def test_names_do_for_cells():
    view = game_on(".*..", "....", moves="a1").view()
    assert view.neighbors("A1") == view.neighbors((0, 0)) == ((0, 1), (1, 0), (1, 1))
    assert (view.can_reveal("A1"), view.can_reveal("B1")) == (False, True)
    assert (analyze(view).proved("D1"), analyze(view).risk_of_any(["B1", "A2", "B2"])) == (False, 1)
    assert Layout(2, 1, {"B1"}, "A1") == Layout.from_rows([".*"], "A1")
    assert Move("flag", "B1") == Move.flag((0, 1))


def answers(analysis):
    return analysis.best, analysis.safe, [analysis.proof(cell) for cell in sorted(analysis.safe)]


@pytest.mark.parametrize("name", ["classic", "ranked"])
def test_an_answer_does_not_depend_on_what_was_asked_before(name):
    game = Game(replace(load_rules(name), width=9, height=9, mines=14), seed=2)
    kept, gate = [], Gate()
    for _ in wander(game, 0, flag_chance=0):
        view = game.view()
        analysis = analyze(view)
        for cell in view.closed:
            analysis.proved(cell)
        alone = answers(analyze(pickle.loads(pickle.dumps(view))))
        assert answers(analysis) == alone
        kept.append((analyze(view), alone))
        if not game.outcome:
            moves = [Move.reveal(cell) for cell in view.revealable]
            assert [gate.decide(view, m) for m in moves] == [gate.decide(view, m) for m in moves]
    with ThreadPoolExecutor(1) as elsewhere:
        for analysis, alone in kept[::4]:
            assert elsewhere.submit(answers, analysis).result() == alone


def test_analyze_itself_raises_for_a_game_that_is_over_budget():
    game = Game(Rules(16, 16, 60), seed=0)
    game.apply(Move.reveal("H8"))
    for cell in game.view().closed[::5]:
        if cell not in game.board.mines() and game.view().can_reveal(cell):
            game.apply(Move.reveal(cell))
    with pytest.raises(BudgetExceeded):
        analyze(game.view(), budget=5)
