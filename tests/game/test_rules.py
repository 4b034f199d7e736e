import pickle

import pytest

from proofsweeper import BadInput, Game, Rules
from proofsweeper.game.presets import PRESETS, adjust, preset


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("expert", "30x16/99"),
        ("16X16", "16x16/40"),
        ("9x9", "9x9/10"),
        ("16x30", "16x30/75"),
        ("8x8", "8x8/10"),
        ("4x4", "4x4/3"),  # 2.5 rounds up
        ("1x1", "1x1/0"),
    ],
)
def test_a_size_brings_its_number_of_mines(size, expected):
    assert adjust(Rules(), {"size": size}).size == expected


def test_settings_override_a_preset():
    rules = adjust(preset("parity"), {"size": "expert", "mines": 5, "health": None})
    assert rules == Rules(30, 16, 5, "opening", clue="parity", health=2)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"size": "0x5"}, "width must be a whole number from 1 to 256, not 0"),
        ({"size": "5x257"}, "height"),
        ({"size": "expret"}, "did you mean 'expert'"),
        ({"mines": 81}, "room for 80"),
        ({"mines": 73, "first_click": "opening"}, "room for 72"),
        ({"mines": -1}, "0 or more"),
        ({"health": True}, "health"),
        ({"reveal": "riple"}, "did you mean 'ripple'"),
        ({"clue": "Mine"}, "unknown clue"),
        ({"helth": 2}, "did you mean 'health'"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(BadInput, match=cause):
        Game(adjust(Rules(), settings))


@pytest.mark.parametrize("name", PRESETS)
def test_rules_print_as_their_call_and_survive_pickling(name):
    rules = preset(name)
    assert eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules
