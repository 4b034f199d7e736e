"""A plug-in's source, and running it.

A plug-in is ordinary Python, with all the powers of the user who loads it. One that carries
the mark of model-written code is screened, and runs only if its loader vouches for it.
"""

import __future__

import hashlib
import random
import sys
from collections import deque
from collections.abc import Mapping
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from proofsweeper.errors import PluginError, Remedy, Unconfined, describe_crash
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Constraint, Gap
from proofsweeper.game.mechanics.base import AdapterBase
from proofsweeper.game.mechanics.families import BASES
from proofsweeper.game.plugins.screen import few_names, screen

MARK = "# proofsweeper: model-written"


class Plugin(NamedTuple):
    """A plug-in as text, which is how a rule set carries it."""

    filename: str
    source: str
    trusted: bool = False
    """Whether it may run even if it is marked: this is the sandbox, or the user has said so."""

    @property
    def model_written(self) -> bool:
        return MARK in self.source

    @property
    def needs_sandbox(self) -> bool:
        return self.model_written and not self.trusted

    @property
    def module_name(self) -> str:
        text = f"{self.filename}\n{self.source}".encode(errors="replace")
        return f"proofsweeper_plugin_{hashlib.sha256(text).hexdigest()[:20]}"

    def check_may_run(self) -> None:
        if self.needs_sandbox:
            raise Unconfined(
                f"{self.filename} is marked as model-written, so it runs only in a sandbox",
                Remedy.TRUST_CODE,
            )


def load(plugin: Plugin) -> ModuleType:
    """The plug-in as a module, run once in a process. Python can then pickle what it defines."""
    plugin.check_may_run()
    if (name := plugin.module_name) not in sys.modules:
        sys.modules[name] = execute(plugin)
    return sys.modules[name]


def execute(plugin: Plugin, scope: Mapping[str, Any] | None = None) -> ModuleType:
    """Run the source afresh. `scope` adds to the names that it is given."""
    plugin.check_may_run()
    module = ModuleType(plugin.module_name)
    vars(module).update(names_for(plugin), **scope or {})
    lazy_annotations = __future__.annotations.compiler_flag
    try:
        exec(compile(plugin.source, plugin.filename, "exec", lazy_annotations), vars(module))
    except SyntaxError as error:
        raise PluginError(f"{plugin.filename}, line {error.lineno}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        raise PluginError(describe_crash(error, [plugin.filename])) from error
    return module


def adapter_bases() -> dict[str, type[AdapterBase]]:
    return {base.__name__: base for base in AdapterBase.__subclasses__()}


def names_for(plugin: Plugin) -> dict[str, Any]:
    """What a plug-in finds in scope. Raises `PluginError` if it is marked and fails the screen."""
    adapters = adapter_bases()
    if not plugin.model_written:
        declaring = {"Constraint": Constraint, "Connected": Connected, "Gap": Gap}
        return {**BASES, **adapters, **declaring, "deque": deque, "random": random}
    # Never both: an adapter that could patch the mechanics' base classes would be handed the board.
    adapts = any(f"({name})" in plugin.source for name in adapters)
    mechanics = {**BASES, "Constraint": _makers(Constraint), "Connected": _makers(Connected)}
    names = {**(adapters if adapts else mechanics), "deque": deque, **few_names()}
    screen(plugin.filename, plugin.source, names.keys())
    return names


def _makers(kind: type) -> SimpleNamespace:
    """A placement needs the ways to make a condition, but must not be able to change the class."""
    made = (name for name, value in vars(kind).items() if type(value) is classmethod)
    return SimpleNamespace(**{name: getattr(kind, name) for name in made})
