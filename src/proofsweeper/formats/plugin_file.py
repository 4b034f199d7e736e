"""Reading a plug-in from its file."""

from pathlib import Path

from proofsweeper.formats.files import read_text
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.plugins import Plugin, install


def read_plugin(path: Path | str) -> Plugin:
    return Plugin(str(path), read_text(path))


def load_plugin(path: Path | str) -> list[type[Mechanic]]:
    """Run a Python file, and register each mechanic class in it under its class name."""
    return install(read_plugin(path))
