"""A user's plug-ins and rule sets as text, which is how they reach an API in another Python."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from proofsweeper.game.library import install
from proofsweeper.game.mechanics.plugins import Plugin
from proofsweeper.game.presets import Preset
from proofsweeper.game.rules import Rules
from proofsweeper.web.api.entry import Api


def pack(plugins: Iterable[Plugin], rule_sets: Mapping[str, Preset]) -> str:
    """The text may be published, so it does not say in which folder a plug-in lay."""
    return json.dumps(
        {
            "plugins": [p._replace(filename=Path(p.filename).name) for p in plugins],
            "rule_sets": {
                name: (title, idea, rules.settings())
                for name, (title, idea, rules) in rule_sets.items()
            },
        }
    )


def unpack(text: str, trusted: bool = False) -> Api:
    """Run the packed plug-ins, and return an API that offers them and the packed rule sets."""
    extras = json.loads(text)
    for filename, source, vouched_for in extras["plugins"]:
        install(Plugin(filename, source, vouched_for or trusted))
    return Api(
        {
            name: Preset(title, idea, Rules(**settings))
            for name, (title, idea, settings) in extras["rule_sets"].items()
        }
    )
