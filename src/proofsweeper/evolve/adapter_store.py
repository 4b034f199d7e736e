"""The adapters that `adapt` has kept: a marked plug-in file for each set of mechanics."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from proofsweeper.agents.pafg.adapted import variant_mechanics
from proofsweeper.game.mechanics.plugins import source_of
from proofsweeper.game.rules import Rules

DATA_VARIABLE = "XDG_DATA_HOME"


def data_folder() -> Path:
    usual = os.path.expanduser("~/.local/share")  # noqa: PTH111  (Path's raises with no home.)
    return Path(os.environ.get(DATA_VARIABLE) or usual).absolute()


def path_for(rules: Rules) -> Path:
    """It depends on a plug-in's source too, so an adapter does not outlive what it was made for."""
    mechanics = [kind.name if kind.built_in else source_of(kind) for kind in rules.mechanics]
    digest = hashlib.sha256(repr(mechanics).encode()).hexdigest()[:12]
    names = "+".join(variant_mechanics(rules).values())[:60] or "classic"
    return data_folder() / "proofsweeper" / "adapters" / f"{names}-{digest}.py"


def stored_for(rule_sets: Iterable[Rules]) -> list[Path]:
    return list(filter(os.path.isfile, dict.fromkeys(map(path_for, rule_sets))))
