"""Reading an archive of RuleSweeper's (github.com/shresthkapoor7/rulesweeper), to play it here.

Its classes were written by a model, so they are marked as that. Its agents are left out, since
some of them read hidden cells.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from proofsweeper.errors import BadInput
from proofsweeper.evolve.candidate import Candidate, Published
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.recipes import borrowed
from proofsweeper.formats.files import read_text
from proofsweeper.formats.json_fields import Fields
from proofsweeper.game.rules import Rules

_NUMBERS = {
    "cols": "width",
    "rows": "height",
    "mine_count": "mines",
    "starting_health": "health",
    "mine_damage": "damage",
    "flag_limit": "flag_limit",
}
_FAMILIES = {
    "reveal_strategy": "reveal",
    "info_strategy": "clue",
    "neighborhood": "neighborhood",
    "mine_behavior": "mine_behavior",
    "win_condition": "win",
}
_RENAMED = {"radius-2-moore": "radius-2"}
_DEFAULTS = Rules(16, 16, 40, "opening")
"""Theirs. Their older archives leave out the settings that came later."""


def is_theirs(path: Path) -> bool:
    """Whether the file begins as JSON does, and so is no database."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(1024).lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"[", b"{")


def read_archive(path: Path) -> dict[int, Candidate]:
    """Its entries, counted from 1 in the order of the file."""
    try:
        listed = json.loads(read_text(path))
        if not isinstance(listed, list):
            raise ValueError("it is not a list of entries")
        entries = list(map(Fields, listed))
        parts = _parts(entries)
        configs = [entry.required("config_snapshot", dict) for entry in entries]
        return {
            number: _candidate(number, entry, configs, parts)
            for number, entry in enumerate(entries, 1)
        }
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not an archive of RuleSweeper's: {error}") from error


def _parts(entries: list[Fields]) -> dict[str, Part]:
    """The model's classes by their keys. A name that several share has the key added to it."""
    coded = (entry for entry in entries if entry.optional("code_key", str))
    parts = {e.required("code_key", str): Part(e.required("code_source", str)) for e in coded}
    uses = Counter(part.name for part in parts.values())
    fitted = {}
    for key, part in parts.items():
        name, source = part.name, f"{part.source.rstrip()}\n"
        if uses[name] > 1:
            name += "_" + re.sub(r"\W", "", key.removeprefix("gen-"), flags=re.ASCII)
            source = re.sub(rf"\b{part.name}\b", name, source)
        if "adjacent_mines" in source:
            source += f"\n\n{name}.mines_count_zero = True\n"
        fitted[key] = Part(source)
    return fitted


def _candidate(
    number: int, entry: Fields, configs: list[dict[str, Any]], parts: Mapping[str, Part]
) -> Candidate:
    parents = configs[: number - 1]
    inherited = entry.optional("parent_snapshot", dict)
    parent = parents.index(inherited) + 1 if inherited in parents else None
    genome, rejection = Genome(_DEFAULTS.settings()), None
    try:
        genome = _genome(Fields(configs[number - 1]), parts)
    except BadInput as error:
        rejection = str(error)
    change, published = entry.optional("description", str) or "", _published(entry)
    return Candidate(number, parent, change, genome, rejection=rejection, published=published)


def _genome(config: Fields, parts: Mapping[str, Part]) -> Genome:
    numbers = {ours: config.optional(theirs, int) for theirs, ours in _NUMBERS.items()}
    genome = Genome(_DEFAULTS.settings()).with_settings(
        **{key: value for key, value in numbers.items() if value is not None},
        first_click="safe" if config.optional("safe_first_click", bool) is False else "opening",
    )
    for theirs, family in _FAMILIES.items():
        name = config.optional(theirs, str) or genome.settings[family]
        if name in parts:
            genome = genome.with_mechanic(family, parts[name])
        elif name.startswith("gen-"):
            raise BadInput(f"the archive does not hold the code of its {theirs} {name}")
        elif name in borrowed.RECIPES:
            genome = genome.with_mechanic(family, Part.composed(name))
        else:
            genome = genome.with_mechanic(family, _RENAMED.get(name, name))
    genome.rules()
    return genome


def _published(entry: Fields) -> Published | None:
    figures = entry.optional("fitness", dict) or {}
    spread, games = figures.get("skill_spread"), figures.get("n_games")
    if isinstance(spread, int | float) and isinstance(games, int):
        return Published(spread, games)
    return None
