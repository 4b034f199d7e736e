"""What there is to play: rule sets, mechanics, worlds and agents, each with its description."""

from collections.abc import Mapping

import proofsweeper
from proofsweeper.catalog.figures import preset_figures
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.library import loaded
from proofsweeper.game.plugins.members import Member
from proofsweeper.game.presets import PRESETS, Preset
from proofsweeper.game.rules import SIZES, Rules
from proofsweeper.game.shape import Shape
from proofsweeper.play.worlds import MODES
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.review.drills import TOPICS
from proofsweeper.web.api import link
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.highlight import highlight
from proofsweeper.web.api.openings import openings
from proofsweeper.web.api.puzzles import offered_levels
from proofsweeper.web.api.rule_words import explain_rules, summary, tips
from proofsweeper.web.api.session import offered_agents
from proofsweeper.web.api.thumbnail import thumbnail

FEATURED = "ripple"
YOURS, FOUND, USUAL = "Added to this site", "Found by the search", "The usual mechanics"
FAMILY_GROUPS = {
    "clue": "What a clue says",
    "placement": "Where mines can lie",
    "neighborhood": "Which cells are neighbours",
    "mine_behavior": "What the mines do",
    "reveal": "What a click opens",
    "win": "How to win",
}
"""A rule set that changes several families goes under the first."""
SHAPES = {
    "square": ("Squares", "The usual board, where a cell touches eight others."),
    "hex": ("Hexagons", "A cell touches six others."),
    "triangle": ("Triangles", "A cell touches twelve others, by its sides and its corners."),
    "torus": ("Torus", "Opposite edges join, so there is no corner to get stuck in."),
}
"""The title and the idea of each tiling."""


def catalog(
    rule_sets: Mapping[str, Preset], own_figures: Mapping[str, Json], packs: Mapping[str, str]
) -> Json:
    figures = {**preset_figures(), **own_figures}
    groups = {name: _group(name, preset) for name, preset in rule_sets.items()}
    in_order = dict.fromkeys((YOURS, groups[FEATURED], *FAMILY_GROUPS.values(), FOUND, USUAL))
    return {
        "groups": [group for group in in_order if group in groups.values()],
        "version": proofsweeper.__version__,
        "rule_sets": [
            {
                "name": name,
                "title": preset.title,
                "idea": preset.idea,
                "origin": preset.origin,
                "credit": preset.credit,
                "group": groups[name],
                "puzzle_levels": offered_levels(name, preset.rules),
                "shapes": _shapes_for(preset.rules),
                "explained": explain_rules(preset.rules),
                "tips": tips(preset.rules),
                "own_mechanics": _own_mechanics(preset.rules),
                "rules": link.rule_settings(preset.rules),
                "figures": figures.get(name),
                "thumbnail": thumbnail(preset.rules),
            }
            for name, preset in sorted(rule_sets.items(), key=lambda item: item[0] != FEATURED)
        ],
        "mechanics": {
            key.replace("_", "-"): list(map(_mechanic, loaded().mechanics(key))) for key in FAMILIES
        },
        "shapes": [
            {
                "name": name,
                "title": title,
                "idea": idea,
                "thumbnail": thumbnail(Rules(shape=Shape(name))),
            }
            for name, (title, idea) in SHAPES.items()
        ],
        "openings": openings(rule_sets),
        "sizes": {name: f"{w}x{h}/{mines}" for name, (w, h, mines) in SIZES.items()},
        "levels": LEVELS,
        "topics": [
            {"name": name, "lesson": topic.lesson, "pattern": topic.pattern is not None}
            for name, topic in TOPICS.items()
        ],
        "packs": packs,
        "worlds": MODES,
        "agents": {name: player.summary for name, player in offered_agents().items()},
    }


def _shapes_for(rules: Rules) -> list[str]:
    """The tilings that its mechanics allow. One with a shape of its own keeps to that."""
    if not rules.shape.is_plain:
        return []
    return [name for name in SHAPES if not any(kind.lacks(Shape(name)) for kind in rules.mechanics)]


def _group(name: str, preset: Preset) -> str:
    if name not in PRESETS:
        return YOURS
    if preset.origin:
        return FOUND
    mechanics = preset.rules.mechanics
    changed = [family for family, kind in mechanics._asdict().items() if kind in mechanics.variants]
    return next((group for family, group in FAMILY_GROUPS.items() if family in changed), USUAL)


def _own_mechanics(rules: Rules) -> Json:
    """Those whose name stands for another mechanic in the catalog."""
    return {
        key.replace("_", "-"): _mechanic(member)
        for key, member in rules.members.items()
        if member.identity != loaded().find(key, member.name).identity
    }


def _mechanic(member: Member) -> Json:
    kind = member.load()
    return {
        "name": kind.name,
        "summary": summary(kind),
        "source": highlight(member.source()),
    }
