import json
from pathlib import Path

import pytest

from proofsweeper import BadInput
from proofsweeper.catalog.figures import preset_figures
from proofsweeper.game.presets import PRESETS
from proofsweeper.lab.figures import BEGIN, END, with_table, write_figures
from proofsweeper.lab.spread import measure_spreads
from proofsweeper.play.setup import Setup

ROOT = Path(__file__).parents[2]


def test_every_preset_has_figures_for_its_present_rules():
    measured = {name: row["rules"] for name, row in preset_figures().items()}
    assert measured == {name: preset.rules.settings() for name, preset in PRESETS.items()}


def test_the_docs_agree_with_the_data_file():
    page = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    assert with_table(page, preset_figures()) == page


@pytest.mark.full
def test_the_figures_are_what_a_run_gives():
    stored = preset_figures()["classic"]
    seeds = range(stored["first_seed"], stored["first_seed"] + stored["games"])
    (spread,) = measure_spreads([Setup()], seeds)
    assert spread.to_json()["progress"] == pytest.approx(stored["progress"])


def test_writing_changes_only_the_table(tmp_path):
    page, data = tmp_path / "page.md", tmp_path / "data.json"
    page.write_text(f"above\n{BEGIN}stale\n{END}below\n")
    ripple = preset_figures()["ripple"]
    write_figures({"ripple": ripple}, data, page)
    above, _, _, _, row, _, below = page.read_text().splitlines()
    assert (above, below) == ("above", "below")
    assert row.startswith("| `ripple` |")
    assert f"| {ripple['spread']:.2f}±" in row
    assert json.loads(data.read_text())["presets"] == {"ripple": ripple}


def test_a_page_without_markers_is_refused():
    with pytest.raises(BadInput, match="needs the lines"):
        with_table("no table", preset_figures())
