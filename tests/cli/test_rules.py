import inspect

import pytest

from proofsweeper.catalog.figures import preset_figures
from proofsweeper.game.mechanics.clues.counts import ByCount
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.mechanics.reveal import Ripple, rings
from proofsweeper.game.presets import PRESETS

MECHANICS = [name for family in FAMILIES.values() for name in family.built_ins]
RIGHT = '''
print("loading")
class Right(Neighborhood):
    """The cell to the \\x1b[31mright."""
    def offsets(self):
        return [(0, 1)]
'''


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "right.py").write_text(RIGHT)
    return tmp_path / "right.py"


def test_list_has_every_preset_and_mechanic(cli, plugin):
    words = cli("rules", "list", "--plugin", plugin).out.split()
    assert {*PRESETS, *MECHANICS, "Right"} <= set(words)


@pytest.mark.full
def test_everything_listed_can_be_shown(cli):
    for name in {*PRESETS, *MECHANICS}:
        shown = cli("rules", "show", name, "--json").json()["mechanics"]
        assert all(m["summary"] and "class " in m["source"] for m in shown)
        assert any(m["tips"] for m in shown)
        assert name not in MECHANICS or name in [mechanic["name"] for mechanic in shown]


def test_show_has_the_spread_the_tips_and_the_source_that_runs(cli):
    text = cli("rules", "show", "ripple").out
    assert f"Skill spread {preset_figures()['ripple']['spread']:.3f}" in text
    assert Ripple.tips in text
    assert "model-written" in text
    for code in (Ripple, rings):
        assert all(line in text for line in inspect.getsource(code).splitlines())


def test_show_has_the_template_that_a_mechanic_runs_on(cli, tmp_path):
    (tmp_path / "own.py").write_text("class Half(ByCount):\n def label(self, n): return n // 2")
    for arguments in (["folded"], ["Half", "--plugin", tmp_path / "own.py"]):
        text = cli("rules", "show", *arguments).out
        assert all(line in text for line in inspect.getsource(ByCount).splitlines())


def test_a_rule_file_does_not_borrow_a_presets_figures(cli, tmp_path):
    (tmp_path / "mine.toml").write_text('base = "ripple"\nmines = 50')
    text = cli("rules", "show", tmp_path / "mine.toml").out
    assert "16x16/50" in text
    assert "has not been measured" in text


def test_a_plugins_text_cannot_steer_the_terminal(cli, plugin):
    text = cli("rules", "show", "Right", "--plugin", plugin).out
    assert "return [(0, 1)]" in text
    assert "\x1b" not in text


def test_a_misspelt_name_gets_a_suggestion(cli):
    run = cli("rules", "show", "von-neuman")
    assert run.code == 2
    assert "did you mean 'von-neumann'" in run.err


def test_check_exits_0_if_sound_and_2_if_not(cli, plugin):
    assert cli("rules", "check", plugin, "--json").json()["sound"]
    plugin.write_text(RIGHT.replace("[(0, 1)]", "1 / 0"))
    run = cli("rules", "check", plugin)
    assert run.code == 2
    assert "right.py, line 6" in run.out
    assert "has 1 error" in run.err
