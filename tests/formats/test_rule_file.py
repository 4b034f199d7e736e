from pathlib import Path

import pytest
from oracles import plug_in

from proofsweeper import BadInput, Rules, load_rules
from proofsweeper.formats.rule_file import format_rules, parse_rules
from proofsweeper.game.presets import PRESETS

TEXT = 'base = "ripple"\nsize = "8x8"\nmines = 9\nclue = "parity"\nfirst-click = "safe"\n'


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.upper().encode(),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("utf-16"),
        f"# Règles\n{TEXT}".encode("cp1252"),
    ],
)
def test_a_rule_file_as_people_save_it(tmp_path, data):
    (path := tmp_path / "mine.toml").write_bytes(data)
    assert load_rules(path) == Rules(8, 8, 9, reveal="ripple", clue="parity")


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_survives_being_written(name):
    assert parse_rules(format_rules(PRESETS[name].rules)) == PRESETS[name].rules


def test_the_stored_version_still_opens():
    rules = load_rules(Path(__file__).parents[1] / "fixtures" / "rules-v1.toml")
    assert rules == load_rules("radius-drift")


def test_letter_case_tells_a_plug_in_from_a_built_in_mechanic():
    plug_in("""
        class Knight(Neighborhood):
            def offsets(self):
                return [(0, 1), (0, -1)]
    """)
    assert len(parse_rules('neighborhood = "Knight"').offsets) == 2
    assert len(parse_rules('neighborhood = "knight"').offsets) == 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no settings"),
        ("mines = ", "not valid TOML"),
        ("mine = 3", "did you mean 'mines'"),
        ("mines = 3\nMINES = 4", "twice"),
        ("mines = 3.5", "whole number"),
        ("mines = 82", "too many mines"),
        ("width = 257", "1 to 256"),
        ("clue = []", "clue"),
        ("version = 2", "version 2"),
        pytest.param("a." * 5000 + "a = 1", "limit of 10,000", id="long"),
    ],
)
def test_a_bad_rule_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_rules(text)
