"""Rule sets as TOML. A rule file only names mechanics; it never holds or loads code."""

import json
import tomllib
from pathlib import Path

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text
from proofsweeper.game.presets import PRESETS, adjust, preset
from proofsweeper.game.rules import Rules

VERSION = 1


def load_rules(name: str | Path) -> Rules:
    """The preset of this name, or else the rule set in this file."""
    path = Path(name)
    if name in PRESETS or not (path.suffix or path.exists()):
        return preset(str(name))
    try:
        return parse_rules(read_text(path))
    except BadInput as error:
        raise BadInput(str(error) if str(path) in str(error) else f"{path}: {error}") from error


def parse_rules(text: str) -> Rules:
    """Settings named as on the command line, over the preset `base` or else over classic rules."""
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not valid TOML: {error}") from error
    settings = {key.lower().replace("-", "_"): value for key, value in table.items()}
    if len(settings) < len(table):
        raise BadInput("a setting is given twice, in two spellings")
    if not settings:
        raise BadInput("the file has no settings")
    if (version := settings.pop("version", VERSION)) != VERSION:
        raise BadInput(f"this rule file has version {version!r}; only {VERSION} is known")
    return adjust(preset(str(settings.pop("base", "classic"))), settings)


def format_rules(rules: Rules) -> str:
    settings = {"version": VERSION, **rules.settings()}
    return "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items() if v is not None)
