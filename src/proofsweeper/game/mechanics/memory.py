"""Noticing when a plug-in stores something from one call to the next.

A label that depends on such a thing cannot be worked out from the board alone.
"""

import inspect
import random
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from proofsweeper.game.mechanics.base import Mechanic

PLUGIN_MODULE = "proofsweeper_plugin"

_AS_LOADED: WeakKeyDictionary[type[Mechanic], str] = WeakKeyDictionary()


class Inert:
    """A stand-in that holds nothing, and that must not be looked into."""


def note_loaded(kind: type[Mechanic]) -> None:
    _AS_LOADED[kind] = _shared(kind)


class Memory:
    """What a mechanic held when it was built, and what its file held when it was loaded."""

    def __init__(self, mechanic: Mechanic) -> None:
        self._mechanic, kind = mechanic, type(mechanic)
        self._fresh = _describe(vars(mechanic)), _AS_LOADED.get(kind) or _shared(kind)

    def has_changed(self) -> bool:
        return self._fresh != (_describe(vars(self._mechanic)), _shared(type(self._mechanic)))


def _shared(kind: type[Mechanic]) -> str:
    """What is kept in a class, or anywhere else in its plug-in."""
    own = (parent for parent in kind.__mro__ if parent.__module__ == kind.__module__)
    spaces: list[Mapping[str, Any]] = list(map(vars, own))
    if kind.__module__ == PLUGIN_MODULE:
        methods = (v for space in spaces for v in space.values() if inspect.isfunction(v))
        spaces += [method.__globals__ for method in methods][:1]
    return "".join(map(_describe, spaces))


def _describe(space: Mapping[str, Any]) -> str:
    return repr([_contents(value) for name, value in space.items() if not name.startswith("__")])


def _contents(value: Any) -> object:
    if issubclass(type(value), Inert) or inspect.ismodule(value):
        return None
    if inspect.isclass(value):
        own = vars(value).items() if value.__module__ == PLUGIN_MODULE else ()
        return _describe({name: member for name, member in own if not inspect.isclass(member)})
    if inspect.isfunction(value):
        closed_over = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__defaults__, vars(value), closed_over
    if isinstance(value, random.Random):
        return hash(value.getstate())
    return value, getattr(value, "__dict__", None)
