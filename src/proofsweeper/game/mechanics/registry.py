"""Mechanics by family and name: the built-in ones, and any that plug-ins add."""

import inspect
import operator
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from proofsweeper.errors import BadInput, PluginError, describe_crash, unknown
from proofsweeper.game.mechanics import base, clue, mine_behavior, neighborhood, reveal, win
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.memory import note_loaded

MOST_OFFSETS = 120

M = TypeVar("M", bound=Mechanic)


class Family(NamedTuple):
    base: type[Mechanic]
    method: str
    """The one method that a mechanic of the family must have."""
    members: dict[str, type[Any]]

    @property
    def built_in_names(self) -> list[str]:
        return [name for name, kind in self.members.items() if kind.built_in]


def _family(parent: type[Mechanic], method: str, module: ModuleType) -> Family:
    classes = (kind for kind in parent.__subclasses__() if kind.__module__ == module.__name__)
    return Family(parent, method, {kind.name: kind for kind in classes})


FAMILIES = {
    "reveal": _family(base.RevealStrategy, "reveal", reveal),
    "clue": _family(base.InfoStrategy, "encode", clue),
    "neighborhood": _family(base.Neighborhood, "offsets", neighborhood),
    "mine_behavior": _family(base.MineBehavior, "on_post_action", mine_behavior),
    "win": _family(base.WinCondition, "evaluate", win),
}
"""Keyed by the field of `Rules` that names a member. The first member is the default."""


def registered() -> list[type[Mechanic]]:
    return [kind for family in FAMILIES.values() for kind in family.members.values()]


def find(key: str, name: object) -> type[Any]:
    members = FAMILIES[key].members
    if not isinstance(name, str) or name not in members:
        error = unknown(key.replace("_", " "), name, members)
        if str(name)[:1].isupper():
            raise BadInput(f"{error} (a plug-in's mechanic needs --plugin FILE.py)")
        raise error
    return members[name]


def family_of(kind: type[Mechanic]) -> str:
    """The key of the one family that a class belongs to."""
    keys = [key for key, family in FAMILIES.items() if issubclass(kind, family.base)]
    if len(keys) != 1:
        raise PluginError(f"{kind.__name__} must derive from exactly one family's base class")
    return keys[0]


def register(kind: type[M]) -> type[M]:
    """Make a mechanic class usable in `Rules` under its class name. Works as a decorator."""
    members = FAMILIES[family_of(kind)].members
    if kind.name in members and members[kind.name].built_in:
        raise PluginError(f"{kind.name!r} is the name of a built-in mechanic")
    members[kind.name] = kind
    note_loaded(kind)
    return kind


def filename(kind: type[Mechanic]) -> str:
    """The file that holds a mechanic's code."""
    codes = (member.__code__ for member in vars(kind).values() if inspect.isfunction(member))
    return next((code.co_filename for code in codes), "")


def _offsets(kind: type[base.Neighborhood]) -> frozenset[tuple[int, int]]:
    """A neighbourhood's offsets, without repeats and without the cell itself."""
    try:
        steps = {(operator.index(r), operator.index(c)) for r, c in kind().offsets()}
    except (Exception, SystemExit) as error:
        crash = describe_crash(error, [filename(kind)])
        raise PluginError(f"{kind.name} gave no list of (row, column) steps: {crash}") from error
    steps.discard((0, 0))
    if len(steps) > MOST_OFFSETS:
        raise PluginError(f"{kind.name} has {len(steps)} offsets; the limit is {MOST_OFFSETS}")
    return frozenset(steps)


offsets_of: Callable[[Any], frozenset[tuple[int, int]]] = cache(_offsets)
