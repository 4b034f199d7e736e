"""A user's plug-ins and rule sets as text, which is how they reach an API in another Python."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.library import install, loaded
from proofsweeper.game.plugins.members import members_of
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import PRESETS, Preset, adjust
from proofsweeper.game.rules import Rules
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.entry import Api
from proofsweeper.web.api.rule_words import summary


def pack(
    plugins: Iterable[Plugin],
    rule_sets: Mapping[str, Preset],
    figures: Mapping[str, Json] | None = None,
    packs: Mapping[str, str] | None = None,
) -> str:
    """The text may be published, so it does not say in which folder a plug-in lay."""
    packed = list(plugins)
    sources = [plugin.source for plugin in packed]
    return json.dumps(
        {
            "plugins": [p._replace(filename=Path(p.filename).name) for p in packed],
            "rule_sets": {
                name: {
                    "title": preset.title,
                    "idea": preset.idea,
                    "settings": preset.rules.settings(),
                    "plugins": [sources.index(plugin.source) for plugin in preset.rules.plugins],
                }
                for name, preset in rule_sets.items()
            },
            "figures": figures or {},
            "packs": packs or {},
        }
    )


def unpack(text: str, trusted: bool = False) -> Api:
    """Run the packed plug-ins, and return an API that offers them and the packed rule sets."""
    extras = json.loads(text)
    plugins = [Plugin(name, source, ok or trusted) for name, source, ok in extras["plugins"]]
    for plugin in plugins:
        install(plugin)

    def preset(packed: Json) -> Preset:
        # Two rule sets may mean different mechanics by one name.
        library = loaded().with_plugins(*(plugins[number] for number in packed["plugins"]))
        return Preset(packed["title"], packed["idea"], Rules(**packed["settings"], library=library))

    rule_sets = {name: preset(each) for name, each in extras["rule_sets"].items()}
    return Api(
        rule_sets | _unused_mechanics(plugins, rule_sets), extras["figures"], extras["packs"]
    )


def _unused_mechanics(plugins: list[Plugin], rule_sets: Mapping[str, Preset]) -> dict[str, Preset]:
    """A rule set for each mechanic that has none: the classic game, with that one change."""
    used = {member.identity for p in rule_sets.values() for member in p.rules.members.values()}
    found: dict[str, Preset] = {}
    for member in (member for plugin in plugins for member in members_of(plugin)):
        if member.family not in FAMILIES or member.identity in used:
            continue
        name = member.name
        while name in PRESETS | found or name in rule_sets:
            name += "+"
        idea = summary(member.load()).partition("\n\n")[0] or "A mechanic from your plug-in."
        # One that the classic board does not suit can still be chosen in Settings.
        with suppress(ProofsweeperError):
            rules = adjust(
                Rules(library=loaded().with_members([member])), {member.family: member.name}
            )
            found[name] = Preset(member.name, idea, rules)
            used.add(member.identity)
    return found
