"""Naming a plug-in's mechanics without running it, to read rules outside the sandbox."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.plugins import ORIGINS, Plugin, install
from proofsweeper.game.mechanics.registry import FAMILIES, register
from proofsweeper.game.mechanics.screen import parse


def classes_in(plugin: Plugin) -> dict[str, str]:
    """The name of each mechanic class in the source, with its family."""
    known = {family.base.__name__: key for key, family in FAMILIES.items()}
    found: dict[str, str] = {}
    for node in parse(plugin.filename, plugin.source).body:
        if isinstance(node, ast.ClassDef):
            for base in node.bases:
                if isinstance(base, ast.Name) and base.id in known:
                    found[node.name] = known[node.name] = known[base.id]
    return found


@contextmanager
def standing_in(plugins: Iterable[Plugin]) -> Iterator[None]:
    """Install these plug-ins, but for a model-written one register empty classes for a while.

    `Rules` can then be built, and `source_of` asked, though no game can be played.
    """
    empty = []
    try:
        for plugin in plugins:
            if not plugin.model_written:
                install(plugin)
                continue
            for name, key in classes_in(plugin).items():
                kind: type[Mechanic] = register(type(name, (FAMILIES[key].base,), {}))
                ORIGINS[kind] = plugin
                empty.append((FAMILIES[key].members, kind))
        yield
    finally:
        for members, kind in empty:
            members.pop(kind.name, None)
            del ORIGINS[kind]
