"""What there is to say about each rule set and mechanic, as data that is fit for JSON."""

from pathlib import Path
from typing import Any

from proofsweeper.agents.pafg.adapted import find_adapter
from proofsweeper.catalog.figures import preset_figures
from proofsweeper.errors import unknown
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.calling import summary_of
from proofsweeper.game.plugins.library import Library, loaded
from proofsweeper.game.plugins.members import Member
from proofsweeper.game.presets import PRESETS
from proofsweeper.game.rules import Rules


def catalog(library: Library | None = None) -> dict[str, Any]:
    figures = preset_figures()
    return {
        "presets": [
            {
                "name": name,
                "summary": preset.idea,
                "rules": preset.rules.settings(),
                "depth": figures.get(name, {}).get("depth"),
                "plain": figures.get(name, {}).get("plain"),
                "spread": figures.get(name, {}).get("spread"),
            }
            for name, preset in PRESETS.items()
        ],
        "mechanics": [_brief(member) for member in (library or loaded()).mechanics()],
    }


def look_up(name: str, library: Library | None = None) -> dict[str, Any]:
    """A preset, a mechanic or a rule file. A preset that shares a mechanic's name includes it."""
    mechanics = (library or loaded()).mechanics()
    named = [member for member in mechanics if member.name == name]
    if named and name not in PRESETS:
        return {"name": name, "mechanics": [_in_full(member, Rules()) for member in named]}
    if not (name in PRESETS or Path(name).suffix or Path(name).exists()):
        known = dict.fromkeys([*PRESETS, *(member.name for member in mechanics)])
        raise unknown("rule set or mechanic", name, known)
    return describe(name, load_rules(name, library))


def describe(name: str, rules: Rules) -> dict[str, Any]:
    variants = [
        p for k, m in rules.members.items() for p in m.parts if p.name != FAMILIES[k].default
    ]
    twin = next((key for key, preset in PRESETS.items() if preset.rules == rules), None)
    return {
        "name": name,
        "summary": PRESETS[twin].idea if twin else "",
        "origin": PRESETS[twin].origin if twin else "",
        "rules": rules.settings(),
        "figures": preset_figures().get(twin) if twin else None,
        "adapter": _adapter(rules),
        "mechanics": [_in_full(member, rules) for member in variants or rules.members.values()],
    }


def _brief(member: Member) -> dict[str, Any]:
    return {"name": member.name, "family": member.family, "summary": summary_of(member.load())}


def _in_full(member: Member, rules: Rules) -> dict[str, Any]:
    return {**_brief(member), "tips": rules.tips(member.load()), "source": member.source()}


def _adapter(rules: Rules) -> str | None:
    if not (adapter := find_adapter(rules)):
        return None
    origin = f"from {adapter.plugin.filename}" if adapter.plugin else "model-written"
    return f"{adapter.name} ({origin})"
