import json
import subprocess
import sys
from pathlib import Path

import pytest

from proofsweeper.evolve.archive import Archive
from proofsweeper.game.presets import PRESETS
from proofsweeper.web.api.openings import openings
from proofsweeper.web.export import PYODIDE_VERSION

ROOT = Path(__file__).parents[2]
FROM_THE_ARCHIVE = """
import json, sys
sys.path.insert(0, "proofsweeper.zip")
from proofsweeper.web.api.extras import unpack
api = unpack(json.load(open("runtime.json"))["extras"])
print(api('{"op": "new", "settings": {"rules": "my rules", "start": "A1", "mines": "0"}}'))
"""


@pytest.mark.full
def test_a_site_carries_the_package_and_the_users_rules(cli, extras, tmp_path):
    """With no site-packages, as in Pyodide."""
    assert cli("web", "--export", tmp_path, *extras).code == 0
    bare = [sys.executable, "-I", "-S", "-c", FROM_THE_ARCHIVE]
    game = json.loads(subprocess.check_output(bare, cwd=tmp_path))
    assert (game["shape"]["health"], game["scene"]["board"]["labels"][0]) == (2, "<img src=0>")
    for path in tmp_path.glob("*.json"):
        assert str(extras[1].parent) not in path.read_text()


@pytest.mark.full
def test_a_site_replaces_an_earlier_one_but_no_other_files(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files" in cli("web", "--export", tmp_path).err
    assert "cannot export" in cli("web", "--export", tmp_path / "index.html").err
    assert (tmp_path / "index.html").read_text() == "mine"

    site = tmp_path / "site"
    assert cli("web", "--export", site).code == 0
    (site / "CNAME").write_text("kept")
    assert cli("web", "--export", site).code == 0
    assert (site / "CNAME").read_text() == "kept"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--export", "site", "--pyodide", "."], "has no pyodide.mjs"),
        (["--pyodide", "."], "--pyodide is for --export"),
        (["--export", "site", "--port", "1"], "takes no --port"),
        (["--export", "site", "--rules", "ripple.toml"], "already a rule set called 'ripple'"),
        (["--export", "site", "--rules", "full.toml"], "full.toml: too many mines"),
        (["--export", "site", "--rules", "absent.toml"], "cannot read absent.toml"),
    ],
)
def test_bad_options_write_nothing(cli, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    Path("ripple.toml").write_text("health = 2")
    Path("full.toml").write_text("mines = 81")
    run = cli("web", *options)
    assert (run.code, cause in run.err, Path("site").exists()) == (2, True, False)


@pytest.mark.full
def test_entries_come_best_first_with_their_spread_and_replace_no_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.toml").write_text('size = "6x6"')
    search = ["--rules", "small.toml", "--iterations", 5, "--seeds", 6, "--jobs", 1]
    assert cli("evolve", "--archive", "a.db", "--fitness", "spread", *search).code == 0
    candidates = Archive(Path("a.db")).candidates.values()
    admitted = {c.id: c.score.spread for c in candidates if c.score}
    named = ["--archive", "a.db", "--rules", ",".join(map(str, admitted))]
    assert cli("web", "--export", "site", *named).code == 0
    offered = json.loads(Path("site/catalog.json").read_text())["rule_sets"][-len(admitted) :]
    spreads = [each["figures"]["spread"] for each in offered]
    assert len(spreads) > 1 and spreads == sorted(admitted.values(), reverse=True)

    Path("entry-1.toml").write_text("health = 2")
    run = cli("web", "--export", "site", *named, "--rules", "entry-1.toml")
    assert "already a rule set called 'entry-1'" in run.err


def test_the_cdn_gives_the_pyodide_that_is_tested():
    pins = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    assert pins["pyodide"] == PYODIDE_VERSION


def test_a_board_that_is_drawn_before_python_is_the_one_that_the_game_begins_with(ask):
    """Or else the taps that were made on it would be dropped."""
    for key, sight in openings(PRESETS).items():
        settings = dict(zip(("rules", "size", "level", "number"), key.split("/"), strict=True))
        game = ask("new", settings=settings | {"seed": "1"})
        assert json.dumps(sight) == json.dumps(
            {"shape": game["shape"], "board": game["scene"]["board"]}
        ), key
