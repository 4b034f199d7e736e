import re

import pytest
from scripted_model import CAPPED, CAPPED_ADAPTER, clue, marked

from proofsweeper import Game, Move, PluginError, Rules, load_plugin
from proofsweeper.errors import Unconfined
from proofsweeper.game.plugins.library import Library, install
from proofsweeper.game.plugins.source import Plugin, execute
from proofsweeper.lab.batch import Batch, Entrant, play_batch
from proofsweeper.play.setup import Setup


def vouched(source):
    return Plugin("new.py", marked(source), trusted=True)


def test_marked_source_runs_by_no_path_unless_it_is_vouched_for(tmp_path):
    plugin = Plugin("new.py", marked(CAPPED + "1 / 0\n"))
    (file := tmp_path / "new.py").write_text(plugin.source, encoding="utf-16")
    rules = Rules(clue="Capped", library=Library().with_plugins(plugin))
    batch = Batch(Entrant("random", Setup(rules)), range(1))
    for run, argument in [(execute, plugin), (load_plugin, file), (play_batch, batch)]:
        with pytest.raises(Unconfined):
            run(argument)
    with pytest.raises(PluginError, match="ZeroDivisionError"):
        execute(plugin._replace(trusted=True))


@pytest.mark.parametrize(
    ("line", "objection"),
    [
        ("import math", "imports"),
        ("from math import pi", "imports"),
        ("open('notes')", "name open"),
        ("eval('1')", "name eval"),
        ("getattr(board, 'grid')", "name getattr"),
        ("type(board)", "name type"),
        ("__import__('math')", "name __import__"),
        ("board.__class__", "attribute __class__"),
        ("board._＿class＿＿", "attribute __class__"),
        ("self.__dict__", "attribute __dict__"),
        ("self.__init__", "attribute __init__"),
        ("board._seen_from", "attribute _seen_from"),
        ("self._unassigned", "attribute _unassigned"),
        ("(x for x in ()).gi_frame", "attribute gi_frame"),
        ("InfoStrategy.mro()", "attribute mro"),
        ("'{0.grid}'.format(board)", "attribute format"),
        ("f'{board.__class__}'", "attribute __class__"),
        ("self.built_in = True", "attribute built_in"),
        ("def constraints(clue): pass", "name constraints"),
        ("class Inner(InfoStrategy, built_in='x'): pass", "keywords"),
    ],
)
def test_the_screen_names_the_line_and_the_cause(line, objection):
    with pytest.raises(PluginError, match=f"new.py, line 4: .*{re.escape(objection)}"):
        install(vouched(clue(line)))


@pytest.mark.parametrize("source", ["(" * 5000, "-" * 50_000 + "1", "x = 1\0", "#" * 70_000])
def test_source_that_cannot_be_parsed_is_a_clear_error(source):
    with pytest.raises(PluginError, match=r"new\.py"):
        install(vouched(source))


def test_a_name_that_slips_past_the_screen_is_still_not_there():
    with pytest.raises(PluginError, match="NameError: name 'open'"):
        install(vouched("def unused(open): pass\nopen\n"))


def test_a_mechanic_may_use_all_that_plugins_are_promised():
    source = """class Kept(InfoStrategy):
    def __init__(self, seed: Optional[int] = None) -> None:
        super().__init__(seed)
        self._queue = deque([random.Random(self._seed).random(), random.randint(1, 2)])

    def _shown(self):
        return f"{len(self._queue)}{self._rng.choice('x')}"

    def encode(self, board: Board, r, c):
        return self._shown()
"""
    install(vouched(source))
    game = Game(Rules(clue="Kept"))
    game.apply(Move.reveal("A1"))
    assert set(game.view().labels.values()) == {"2x"}


@pytest.mark.parametrize(
    "line", ["view.rules.mechanics.clue.encode = self.spy", "InfoStrategy.encode = self.spy"]
)
def test_an_adapter_cannot_get_at_the_classes_that_see_the_board(line):
    install(vouched(CAPPED_ADAPTER))
    with pytest.raises(PluginError, match=r"not (allowed|available)"):
        install(vouched(f"{CAPPED_ADAPTER}\n    def given(self, view):\n        {line}\n"))
