"""The families of mechanics, and the built-in members of each."""

from collections.abc import Mapping
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple

from proofsweeper.errors import PluginError
from proofsweeper.game.mechanics import (
    base,
    mine_behavior,
    neighborhood,
    placement,
    reveal,
    whole_board,
    win,
)
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.clues import counts, groups, miscounts, nearest, runs, sight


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
        "reveal": _family(base.RevealStrategy, "reveal", reveal),
        "clue": _family(
            base.InfoStrategy, "encode", counts, nearest, miscounts, runs, sight, groups
        ),
        "neighborhood": _family(base.Neighborhood, "offsets", neighborhood),
        "mine_behavior": _family(base.MineBehavior, "on_post_action", mine_behavior),
        "win": _family(base.WinCondition, "evaluate", win),
        "placement": _family(base.Placement, "conditions", placement, whole_board),
    }
)
"""Keyed by the field of `Rules` that names a member."""

TEMPLATES = (counts.ByCount, groups.ByGroups, placement.Spacing)
"""Mechanics that are driven by data. Built-ins, the search's recipes and plug-ins all use them."""
BASES: Mapping[str, type[Mechanic]] = MappingProxyType(
    {kind.__name__: kind for kind in (*(family.base for family in FAMILIES.values()), *TEMPLATES)}
)
"""What a plug-in's class may derive from."""


def family_of(kind: type[Mechanic]) -> str:
    """The key of the one family that a class belongs to."""
    keys = [key for key, family in FAMILIES.items() if issubclass(kind, family.base)]
    if len(keys) != 1:
        raise PluginError(f"{kind.__name__} must derive from exactly one family's base class")
    return keys[0]
