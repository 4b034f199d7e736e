"""Rule sets as TOML. A rule file only names mechanics; it never holds or loads code."""

import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text
from proofsweeper.formats.shape_file import load_shape
from proofsweeper.game.mechanics.combined import names_in
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.library import Library, loaded
from proofsweeper.game.presets import PRESETS, adjust, preset
from proofsweeper.game.rules import Rules

VERSION = 1
MOST_CHARACTERS = 10_000
"""Far more than any rule set needs. Some TOML takes time that grows with its length squared."""
_SHAPE = re.compile(r'^shape = "(?:[^"\\\n]|\\.)*+"$', re.MULTILINE)
"""A shape that is written out may be long, and is quick to read, so it does not count."""


def is_rule_file(text: str) -> bool:
    """Whether every line is a comment or gives a setting a value."""
    if len(_SHAPE.sub("", text, count=1)) > MOST_CHARACTERS:
        return False
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]
    return bool(lines) and all(re.match(r"[A-Za-z_-]{3,} *= *\S", line) for line in lines)


def load_rules(name: str | Path, library: Library | None = None) -> Rules:
    """The preset of this name, or else the rule set in this file."""
    library = library or loaded()
    path = Path(name)
    if name in PRESETS or not (path.suffix or path.exists()):
        return replace(preset(str(name)), library=library)
    try:
        return parse_rules(read_text(path), library, path.parent)
    except BadInput as error:
        raise BadInput(str(error) if str(path) in str(error) else f"{path}: {error}") from error


def parse_rules(text: str, library: Library | None = None, folder: Path | None = None) -> Rules:
    """Settings named as on the command line, over the preset `base` or else over classic rules.

    Only with a `folder` may the shape be a file's name.
    """
    library = library or loaded()
    if len(_SHAPE.sub("", text, count=1)) > MOST_CHARACTERS:
        raise BadInput(f"this is longer than a rule file's limit of {MOST_CHARACTERS:,} characters")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not valid TOML: {error}") from error
    settings = {key.lower().replace("-", "_"): value for key, value in table.items()}
    settings = {key: _values(key, value, library) for key, value in settings.items()}
    if len(settings) < len(table):
        raise BadInput("a setting is given twice, in two spellings")
    if not settings:
        raise BadInput("the file has no settings")
    if (version := settings.pop("version", VERSION)) != VERSION:
        raise BadInput(f"this rule file has version {version!r}; only {VERSION} is known")
    base = replace(preset(str(settings.pop("base", "classic"))), library=library)
    if folder and isinstance(settings.get("shape"), str):
        settings["shape"] = load_shape(str(settings["shape"]), folder)
    return adjust(base, settings)


def _values(key: str, value: object, library: Library) -> object:
    """Only placements may be listed."""
    if key != "placement" or not isinstance(value, str | list):
        return _value(key, value, library)
    listed = names_in(value) if isinstance(value, str) else value
    return [_value(key, each, library) for each in listed]


def _value(key: str, value: object, library: Library) -> object:
    """A number, or a name. Letter case matters only to tell a plug-in from a built-in mechanic."""
    if isinstance(value, int) and abs(value) < 2**63:
        return value
    if not isinstance(value, str):
        raise BadInput(f"{key} should be a name in quotes, or a whole number below 2^63")
    names = [member.name for member in library.mechanics(key)] if key in FAMILIES else []
    if value in names or key == "shape":
        return value
    alike = (name for name in names if name.lower() == value.lower())
    return next(alike, value if names else value.lower())


def format_rules(rules: Rules) -> str:
    settings = {"version": VERSION, **rules.settings()}
    return "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items() if v is not None)
