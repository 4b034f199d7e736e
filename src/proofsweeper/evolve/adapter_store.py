"""The adapters that `adapt` has kept: a marked plug-in file for each set of mechanics."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_data_path

from proofsweeper.agents.pafg.adapted import variant_mechanics
from proofsweeper.game.rules import Rules


def _folders() -> list[Path]:
    """The platform's own, and then the one that the first release used on every platform."""
    usual = os.path.expanduser("~/.local/share")  # noqa: PTH111  (Path's raises with no home.)
    first_release = Path(os.environ.get("XDG_DATA_HOME") or usual, "proofsweeper")
    folders = user_data_path("proofsweeper", appauthor=False), first_release
    return [folder.absolute() / "adapters" for folder in folders]


def path_for(rules: Rules) -> Path:
    """It depends on a plug-in's source too, so an adapter does not outlive what it was made for."""
    # The usual placement is left out, so that adapters kept before there were others are found.
    members = [m for m in rules.members.values() if m.name != Rules.placement]
    mechanics = [member.source() if member.plugin else member.name for member in members]
    digest = hashlib.sha256(repr(mechanics).encode()).hexdigest()[:12]
    names = "+".join(variant_mechanics(rules).values())[:60] or "classic"
    paths = [folder / f"{names}-{digest}.py" for folder in _folders()]
    return next(filter(os.path.isfile, paths), paths[0])


def stored_for(rule_sets: Iterable[Rules]) -> list[Path]:
    return list(filter(os.path.isfile, dict.fromkeys(map(path_for, rule_sets))))
