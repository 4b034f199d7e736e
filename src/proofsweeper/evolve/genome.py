"""A rule set as text and plain data, so that it can be changed and stored without running it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from proofsweeper.evolve.compose import RECIPES
from proofsweeper.game.library import Library
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.mechanics.plugins import MARK, Plugin
from proofsweeper.game.rules import Rules


@dataclass(frozen=True)
class Part:
    """The source of one class: a mechanic or an adapter."""

    source: str
    recipe: tuple[Any, ...] = ()
    """A recipe's name and arguments, if one wrote it."""

    @classmethod
    def composed(cls, recipe: str, *numbers: int) -> "Part":
        return cls(RECIPES[recipe].write(*numbers), (recipe, *numbers))

    @property
    def name(self) -> str:
        found = re.search(r"^class\s+(\w+)", self.source, re.MULTILINE)
        return found[1] if found else "Unnamed"

    @property
    def screenable(self) -> str:
        """The source as a model may write it. A recipe's `constraints` only save deriving them."""
        return self.source.partition("\n    def constraints(")[0]

    @cached_property
    def model_written(self) -> bool:
        """An archive's word is not taken: only what a recipe writes again counts as composed."""
        try:
            recipe, *numbers = self.recipe
            whole = all(type(number) is int for number in numbers)
            return not (whole and self == Part.composed(recipe, *numbers))
        except (ValueError, LookupError, TypeError):
            return True

    @property
    def plugin(self) -> Plugin:
        """The mark goes last, so that errors have the line numbers that the model knows."""
        return Plugin(f"{self.name}.py", self.source + f"\n{MARK}\n" * self.model_written)


@dataclass(frozen=True)
class Genome:
    settings: Mapping[str, Any]
    """As `Rules.settings` gives them."""
    parts: Mapping[str, Part] = field(default_factory=dict)
    """By family, the mechanics that are not built in."""
    adapter: Part | None = None

    @property
    def mechanics(self) -> dict[str, str]:
        """Those that are not their family's default."""
        return {k: self.settings[k] for k in FAMILIES if self.settings[k] != getattr(Rules, k)}

    def rules(self, library: Library | None = None) -> Rules:
        """Unless a library is given, its own parts make one. None that is model-written is run."""
        return Rules(**self.settings, library=library or Library().with_plugins(*self.plugins))

    @property
    def plugins(self) -> list[Plugin]:
        return [part.plugin for part in (*self.parts.values(), self.adapter) if part]

    @property
    def model_written(self) -> bool:
        return any(plugin.model_written for plugin in self.plugins)

    def with_settings(self, **changes: Any) -> "Genome":
        return replace(self, settings={**self.settings, **changes})

    def with_mechanic(self, family: str, mechanic: Part | str) -> "Genome":
        """The adapter is dropped, for it was written for other mechanics."""
        parts = {key: part for key, part in self.parts.items() if key != family}
        if isinstance(mechanic, str):
            return Genome({**self.settings, family: mechanic}, parts)
        return Genome({**self.settings, family: mechanic.name}, {**parts, family: mechanic})

    def __str__(self) -> str:
        """Short enough for a table: `9x9/10, ripple, parity, health 2`."""
        usual = Rules().settings()
        unusual = (item for item in self.settings.items() if item not in usual.items())
        words = [
            value if isinstance(value, str) else f"{key.replace('_', ' ')} {value}"
            for key, value in unusual
            if key not in ("width", "height", "mines")
        ]
        return ", ".join(["{width}x{height}/{mines}".format_map(self.settings), *words])
