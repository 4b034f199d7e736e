"""The presets' measured figures. `make figures` writes the file that holds them."""

import json
from importlib.resources import files
from typing import Any

DATA = "figures.json"
VERSION = 1


def preset_figures() -> dict[str, dict[str, Any]]:
    """For each preset, what `spread --json` gave for it, and the `first_seed` of that run."""
    stored = json.loads(files(__package__).joinpath(DATA).read_text(encoding="utf-8"))
    presets: dict[str, dict[str, Any]] = stored["presets"]
    return presets
