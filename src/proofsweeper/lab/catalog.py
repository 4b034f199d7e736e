"""What there is to say about each rule set and mechanic, as data that is fit for JSON."""

from pathlib import Path
from typing import Any

from proofsweeper.agents.pafg.adapted import find_adapter
from proofsweeper.errors import unknown
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.integrity import summary_of
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.plugins import COMPANIONS, source_of
from proofsweeper.game.mechanics.registry import family_of, registered
from proofsweeper.game.presets import PRESETS
from proofsweeper.game.rules import Rules
from proofsweeper.play.figures import preset_figures


def catalog() -> dict[str, Any]:
    figures = preset_figures()
    return {
        "presets": [
            {
                "name": name,
                "summary": preset.idea,
                "rules": preset.rules.settings(),
                "spread": figures[name]["spread"],
            }
            for name, preset in PRESETS.items()
        ],
        "mechanics": [_brief(kind) for kind in registered()],
    }


def look_up(name: str) -> dict[str, Any]:
    """A preset, a mechanic or a rule file. A preset that shares a mechanic's name includes it."""
    kinds = [kind for kind in registered() if kind.name == name]
    if kinds and name not in PRESETS:
        return {"name": name, "mechanics": list(map(_in_full, kinds))}
    if not (name in PRESETS or Path(name).suffix or Path(name).exists()):
        known = dict.fromkeys([*PRESETS, *(kind.name for kind in registered())])
        raise unknown("rule set or mechanic", name, known)
    return describe(name, load_rules(name))


def describe(name: str, rules: Rules) -> dict[str, Any]:
    twin = next((key for key, preset in PRESETS.items() if preset.rules == rules), None)
    return {
        "name": name,
        "summary": PRESETS[twin].idea if twin else "",
        "rules": rules.settings(),
        "figures": preset_figures()[twin] if twin else None,
        "adapter": _adapter(rules),
        "mechanics": list(map(_in_full, rules.mechanics.variants or rules.mechanics)),
    }


def _brief(kind: type[Mechanic]) -> dict[str, Any]:
    return {"name": kind.name, "family": family_of(kind), "summary": summary_of(kind)}


def _in_full(kind: type[Mechanic]) -> dict[str, Any]:
    return {**_brief(kind), "tips": str(kind.tips), "source": source_of(kind)}


def _adapter(rules: Rules) -> str | None:
    if not (kind := find_adapter(rules)):
        return None
    origin = f"from {COMPANIONS[kind].filename}" if kind in COMPANIONS else "model-written"
    return f"{kind.__name__} ({origin})"
