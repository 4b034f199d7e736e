"""A rule set as text and plain data, so that it can be changed and stored without running it."""

import ast
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from proofsweeper.evolve.recipes import RECIPES
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import MARK, Plugin
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import SQUARE, Shape
from proofsweeper.text import listed

_FILLERS = {"And", "No", "With", "Info", "Clue", "Reveal", "Neighborhood", "Win", "Mines"}


@dataclass(frozen=True)
class Part:
    """The source of one class: a mechanic or an adapter."""

    source: str
    recipe: tuple[Any, ...] = ()
    """A recipe's name and arguments, if one wrote it."""

    @classmethod
    def composed(cls, recipe: str, *numbers: int) -> "Part":
        return cls(RECIPES[recipe].write(*numbers), (recipe, *numbers))

    @classmethod
    def stored(cls, source: str, recipe: Sequence[Any]) -> "Part":
        """From an archive. What a recipe wrote is written afresh, since its text may be old."""
        return cls._rewritten(recipe) or cls(source, tuple(recipe))

    @classmethod
    def _rewritten(cls, recipe: Sequence[Any]) -> "Part | None":
        with suppress(ValueError, LookupError, TypeError):
            name, *numbers = recipe
            if all(type(number) is int for number in numbers):
                return cls.composed(name, *numbers)
        return None

    @property
    def name(self) -> str:
        found = re.search(r"^class\s+(\w+)", self.source, re.MULTILINE)
        return found[1] if found else "Unnamed"

    @property
    def summary(self) -> str:
        """Its docstring, which is read and not run."""
        with suppress(SyntaxError, ValueError, RecursionError):
            for node in ast.parse(self.source).body:
                if isinstance(node, ast.ClassDef) and (text := ast.get_docstring(node)):
                    return text
        return ""

    @property
    def screenable(self) -> str:
        """The source as a model may write it. A recipe's `constraints` only save deriving them."""
        return self.source.partition("\n    def constraints(")[0]

    @cached_property
    def model_written(self) -> bool:
        """An archive's word is not taken: only what a recipe writes again counts as composed."""
        return self != self._rewritten(self.recipe)

    @property
    def plugin(self) -> Plugin:
        """The mark goes last, so that errors have the line numbers that the model knows."""
        return Plugin(
            f"{self.name}.py", self.source + (f"\n{MARK}\n" if self.model_written else "")
        )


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

    @property
    def shape(self) -> Shape:
        return Shape(self.settings.get("shape", SQUARE))

    def rules(self, library: Library | None = None) -> Rules:
        """Its parts come first, and then the library's. None that is model-written is run."""
        own = Library().with_plugins(*self.plugins)
        return Rules(**self.settings, library=own.with_members(library.added if library else ()))

    @property
    def plugins(self) -> list[Plugin]:
        return [part.plugin for part in (*self.parts.values(), self.adapter) if part]

    @property
    def model_written(self) -> bool:
        return any(plugin.model_written for plugin in self.plugins)

    @property
    def name(self) -> str:
        """Its mechanics' names in words, as `Mined Rows with Pairs`."""
        first, *others = [" ".join(_words(name)) for name in self.mechanics.values()] or ["Plain"]
        return f"{first} with {listed(others)}" if others else first

    @property
    def ideas(self) -> list[tuple[str, str]]:
        """Each telling word of a mechanic's name, with its family. Kin share one."""
        words = ((key, word) for key, name in self.mechanics.items() for word in _words(name))
        return [(key, word) for key, word in words if word.isalpha() and word not in _FILLERS]

    @property
    def sentence(self) -> str:
        """All that a person who knows Minesweeper must be told, to play it."""
        said = [self.shape.sentence, *map(self._summary, self.mechanics)]
        health, damage = self.settings["health"], self.settings["damage"]
        if damage and health > damage:
            said.append(f"You have {-(-health // damage)} lives.")
        return " ".join(" ".join(said).split()) or "The rules are the usual ones."

    def _summary(self, family: str) -> str:
        if family in self.parts:
            return self.parts[family].summary
        kind = FAMILIES[family].built_ins.get(self.settings[family])
        return (kind.__doc__ or "") if kind else ""

    def simpler(self) -> dict[str, "Genome"]:
        """For each mechanic that is not the default, and for extra lives: itself without that."""
        without = {key: self.with_mechanic(key, FAMILIES[key].default) for key in self.mechanics}
        if self.settings["health"] > 1:
            without["health"] = self.with_settings(health=1)
        return without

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
        titled = {
            **self.settings,
            **({"shape": self.shape.brief} if "shape" in self.settings else {}),
        }
        unusual = (item for item in titled.items() if item not in usual.items())
        words = [
            value if isinstance(value, str) else f"{key.replace('_', ' ')} {value}"
            for key, value in unusual
            if key not in ("width", "height", "mines")
        ]
        return ", ".join(["{width}x{height}/{mines}".format_map(self.settings), *words])


def _words(name: str) -> list[str]:
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|[-_]", " ", name).title().split()
