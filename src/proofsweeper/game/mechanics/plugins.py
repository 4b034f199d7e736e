"""Running a plug-in's source and registering the mechanics in it.

A plug-in is ordinary Python, with all the powers of the user who loads it. One that carries
the mark of model-written code is screened, and runs only if its loader vouches for it.
"""

import __future__

import ast
import inspect
import random
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from proofsweeper.errors import PluginError, Unconfined, describe_crash
from proofsweeper.game.constraint import Constraint, Gap
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.memory import PLUGIN_MODULE
from proofsweeper.game.mechanics.registry import FAMILIES, family_of, register, registered
from proofsweeper.game.mechanics.screen import few_names, screen

MARK = "# proofsweeper: model-written"


class Plugin(NamedTuple):
    """A plug-in as text, which is how it travels to a worker process."""

    filename: str
    source: str
    trusted: bool = False
    """Whether it may run even if it is marked: this is the sandbox, or the user has said so."""

    @property
    def model_written(self) -> bool:
        return MARK in self.source

    def check_may_run(self) -> None:
        if self.model_written and not self.trusted:
            raise Unconfined(
                f"{self.filename} is marked as model-written, so it runs only in the sandbox "
                "that the command line sets up, or with --trust-generated-code"
            )


ORIGINS: dict[type[Mechanic], Plugin] = {}

COMPANION_BASES: list[type] = []
"""What else a plug-in may derive from. A higher layer adds to it, as PAFG does its `Adapter`."""
COMPANIONS: dict[type[Any], Plugin] = {}
"""The classes that derive from those, with the latest to be installed last."""


def execute(plugin: Plugin, scope: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Run the source afresh and return its globals. `scope` adds to the names that it is given."""
    plugin.check_may_run()
    namespace = {"__name__": PLUGIN_MODULE, **names_for(plugin), **(scope or {})}
    lazy_annotations = __future__.annotations.compiler_flag
    try:
        exec(compile(plugin.source, plugin.filename, "exec", lazy_annotations), namespace)
    except SyntaxError as error:
        raise PluginError(f"{plugin.filename}, line {error.lineno}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        raise PluginError(describe_crash(error, [plugin.filename])) from error
    return namespace


def names_for(plugin: Plugin) -> dict[str, Any]:
    """What a plug-in finds in scope. Raises `PluginError` if it is marked and fails the screen."""
    bases = {family.base.__name__: family.base for family in FAMILIES.values()}
    companions = {base.__name__: base for base in COMPANION_BASES}
    if not plugin.model_written:
        declaring = {"Constraint": Constraint, "Gap": Gap}
        return {**bases, **companions, **declaring, "deque": deque, "random": random}
    # Never both: an adapter that could patch the mechanics' base classes would be handed the board.
    adapts = any(f"({name})" in plugin.source for name in companions)
    names = {**(companions if adapts else bases), "deque": deque, **few_names()}
    screen(plugin.filename, plugin.source, names.keys())
    return names


def install(plugin: Plugin) -> list[type[Mechanic]]:
    """Register each mechanic class of a plug-in, unless that was done already. Returns them."""
    known = [kind for kind, origin in ORIGINS.items() if origin == plugin]
    companions = [kind for kind, origin in list(COMPANIONS.items()) if origin == plugin]
    for kind in companions:
        COMPANIONS[kind] = COMPANIONS.pop(kind, plugin)
    if (known or companions) and set(known).issubset(registered()):
        return known
    defined = execute(plugin).values()
    found = list(dict.fromkeys(filter(_is_mechanic, defined)))
    COMPANIONS.update(dict.fromkeys(filter(_is_companion, defined), plugin))
    if not (found or plugin in COMPANIONS.values()):
        bases = ", ".join(family.base.__name__ for family in FAMILIES.values())
        raise PluginError(f"{plugin.filename} has no class that derives from one of {bases}")
    for kind in known:
        del ORIGINS[kind]
    for kind in found:
        kind.built_in = False
        ORIGINS[register(kind)] = plugin
    return found


def _is_companion(value: Any) -> bool:
    bases = tuple(COMPANION_BASES)
    return inspect.isclass(value) and issubclass(value, bases) and value.__module__ == PLUGIN_MODULE


def _is_mechanic(value: Any) -> bool:
    """Whether this is a class of the plug-in's own that has its family's method."""
    if not (
        inspect.isclass(value) and issubclass(value, Mechanic) and value.__module__ == PLUGIN_MODULE
    ):
        return False
    family = FAMILIES[family_of(value)]
    return getattr(value, family.method) is not getattr(family.base, family.method)


def source_of(kind: type[Mechanic]) -> str:
    """The source of the class that really runs, with the helper functions that it calls."""
    plugin = ORIGINS.get(kind)
    text = plugin.source if plugin else inspect.getsource(inspect.getmodule(kind) or kind)
    tree = ast.parse(text)
    classes = [n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and n.name == kind.__name__]
    if not classes:
        return text
    helpers = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    shown: list[ast.stmt] = [classes[-1]]
    for definition in shown:
        used = (node.id for node in ast.walk(definition) if isinstance(node, ast.Name))
        shown += [helpers.pop(name) for name in used if name in helpers]
    return "\n\n\n".join(ast.get_source_segment(text, node) or "" for node in shown) + "\n"
