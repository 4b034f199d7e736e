"""The boards that games begin with, which the page draws before it has any Python."""

from collections.abc import Mapping

from proofsweeper.game.presets import PRESETS, Preset, adjust
from proofsweeper.game.rules import SIZES
from proofsweeper.game.view import View
from proofsweeper.web.api import board_json, puzzles
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.session import WebSession

FIRST_PUZZLES = {"rules": "classic", "level": "2"}
"""The kind that the Puzzles page opens with."""


def openings(rule_sets: Mapping[str, Preset]) -> Json:
    """By rule set, size, level and a puzzle's number, with a slash between."""
    games = {f"{name}///": preset.rules for name, preset in rule_sets.items()}
    for size in SIZES:
        games[f"classic/{size}//"] = adjust(PRESETS["classic"].rules, {"size": size})
    found = {
        key: _sight(View(rules, {}, health=rules.health))
        for key, rules in games.items()
        if rules.mechanics.all_built_in
    }
    name, level = FIRST_PUZZLES.values()
    for number in puzzles.stocked_numbers(name, level):
        session = WebSession.from_link(FIRST_PUZZLES | {"number": number}, rule_sets).session
        found[f"{name}//{level}/{number}"] = _sight(session.scene.view)
    return found


def _sight(view: View) -> Json:
    return {"shape": board_json.shape(view.rules), "board": board_json.board(view)}
