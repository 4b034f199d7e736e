"""Reading a plug-in from its file."""

from pathlib import Path

from proofsweeper.formats.files import read_text
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.plugins.library import install
from proofsweeper.game.plugins.source import Plugin


def read_plugin(path: Path | str) -> Plugin:
    return Plugin(str(path), read_text(path))


def load_plugin(path: Path | str) -> list[type[Mechanic]]:
    """Run a Python file, so that rule sets made from now on can name its mechanics."""
    return install(read_plugin(path))
