"""The families of mechanics, and the built-in members of each."""

from collections.abc import Mapping
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple

from proofsweeper.errors import PluginError
from proofsweeper.game.mechanics import (
    base,
    clue,
    found,
    mine_behavior,
    neighborhood,
    placement,
    puzzle_clues,
    reveal,
    win,
)
from proofsweeper.game.mechanics.base import Mechanic


class Family(NamedTuple):
    base: type[Mechanic]
    method: str
    """The one method that a mechanic of the family must have."""
    built_ins: Mapping[str, type[Any]]

    @property
    def default(self) -> str:
        return next(iter(self.built_ins))


def _family(parent: type[Mechanic], method: str, *modules: ModuleType) -> Family:
    classes = (
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, parent) and kind.built_in
    )
    return Family(parent, method, MappingProxyType({kind.name: kind for kind in classes}))


FAMILIES = MappingProxyType(
    {
        "reveal": _family(base.RevealStrategy, "reveal", reveal, found),
        "clue": _family(base.InfoStrategy, "encode", clue, puzzle_clues, found),
        "neighborhood": _family(base.Neighborhood, "offsets", neighborhood, found),
        "mine_behavior": _family(base.MineBehavior, "on_post_action", mine_behavior),
        "win": _family(base.WinCondition, "evaluate", win),
        "placement": _family(base.Placement, "conditions", placement, found),
    }
)
"""Keyed by the field of `Rules` that names a member."""


def family_of(kind: type[Mechanic]) -> str:
    """The key of the one family that a class belongs to."""
    keys = [key for key, family in FAMILIES.items() if issubclass(kind, family.base)]
    if len(keys) != 1:
        raise PluginError(f"{kind.__name__} must derive from exactly one family's base class")
    return keys[0]
