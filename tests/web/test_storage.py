"""What a browser has stored opens whole in every later version."""

import json
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "fixtures" / "browser-storage-v1.json"
PRACTICE, PAPER = ".practice:not(.busy) .cell", ".paper .table:not(.busy) .cell"


@pytest.mark.full
@pytest.mark.parametrize("site", ["server"], indirect=True)
def test_practice_marks_and_dealt_puzzles_are_as_they_were_left(new_tab, site):
    items = [{"name": key, "value": text} for key, text in json.loads(STORED.read_text()).items()]
    origin = {"origin": site.rstrip("/"), "localStorage": items}
    tab = new_tab(site, storage_state={"cookies": [], "origins": [origin]})

    tab.visit("practice?topic=1-1", PRACTICE)
    assert tab.texts(".score") == ["1 of 2 right, 1 to repeat"]
    tab.visit("practice?topic=mistakes", PRACTICE)
    assert tab.texts(".score") == ["0 of 1 got right"]
    tab.visit("paper?size=4x4&mines=5&seed=0&board=KiaVSA", PAPER)
    assert tab.tone == "won"
    tab.visit("paper?size=4x4&mines=5&seed=1&board=FGpipA", PAPER)
    assert tab.cells("[data-state=flag]") == ["B1", "C1"]
    tab.visit("puzzles?rules=knight&level=2&number=1")
    tab.press("New puzzle")
    assert tab.texts(".brief .quiet")[0].startswith("Puzzle 3.")
    assert tab.errors == []
