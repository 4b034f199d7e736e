"""A mechanic or an adapter as a value: its name and its source. Only `load` runs any code."""

import ast
import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from proofsweeper.errors import PluginError
from proofsweeper.game.mechanics.base import AdapterBase, Mechanic
from proofsweeper.game.mechanics.combined import all_of
from proofsweeper.game.mechanics.families import BASES, FAMILIES, TEMPLATES, family_of
from proofsweeper.game.plugins.screen import parse
from proofsweeper.game.plugins.source import Plugin, adapter_bases, load

ADAPTER = "adapter"
"""Stands in for the family of an adapter."""


@dataclass(frozen=True)
class Member:
    family: str
    name: str
    origin: "Plugin | type[Any] | list[Member]" = field(hash=False)
    """The plug-in that defines it, or the class itself, or the placements that it combines."""
    adapts: tuple[tuple[str, str], ...] = ()
    """For an adapter: the mechanics that it is for, as pairs of family and name."""

    @classmethod
    def of(cls, kind: type[Any], plugin: Plugin | None = None) -> "Member":
        if issubclass(kind, AdapterBase):
            return cls(ADAPTER, kind.__name__, plugin or kind, tuple(kind.mechanics.items()))
        family = family_of(kind)
        if FAMILIES[family].built_ins.get(kind.name, kind) is not kind:
            raise PluginError(f"{kind.name!r} is the name of a built-in mechanic")
        return cls(family, kind.name, plugin or kind)

    @property
    def plugin(self) -> Plugin | None:
        return self.origin if isinstance(self.origin, Plugin) else None

    @property
    def parts(self) -> "list[Member]":
        return self.origin if isinstance(self.origin, list) else [self]

    @property
    def identity(self) -> object:
        """What decides how it plays, and whether it may. The name of its file does not."""
        if isinstance(self.origin, list):
            return tuple(part.identity for part in self.origin)
        return (self.plugin.source, self.plugin.needs_sandbox) if self.plugin else self.origin

    def trusting(self) -> "Member":
        return replace(self, origin=self.plugin._replace(trusted=True)) if self.plugin else self

    def fits(self, names: Mapping[str, str]) -> bool:
        """Whether this is an adapter for just the mechanics that have these names, by family."""
        wanted = dict(self.adapts)
        return self.family == ADAPTER and all(
            wanted.get(key, family.default) == names[key] for key, family in FAMILIES.items()
        )

    def load(self) -> type[Any]:
        """The class. Raises `Unconfined` if it is model-written and nobody has vouched for it."""
        if isinstance(self.origin, list):
            return all_of(*(part.load() for part in self.origin))
        if not isinstance(self.origin, Plugin):
            return self.origin
        for kind in _classes_run(self.origin):
            if Member.of(kind, self.origin) == self:
                return kind
        raise PluginError(f"{self.origin.filename} defines no working class {self.name}")

    def source(self) -> str:
        """The source of the class that really runs, with its file's helpers and its template."""
        if isinstance(self.origin, list):
            return "\n\n".join(part.source() for part in self.origin)
        if isinstance(self.origin, Plugin):
            return _source(self.origin.source, self.name)
        return _source_of_class(self.origin)


def _source_of_class(kind: type[Any]) -> str:
    return _source(inspect.getsource(inspect.getmodule(kind) or kind), kind.__name__)


def _source(text: str, name: str) -> str:
    tree = ast.parse(text)
    classes = [n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and n.name == name]
    if not classes:
        return text
    defined = (node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    helpers = {node.name: node for node in defined if node.name != name}
    elsewhere = [kind for kind in TEMPLATES if kind.__name__ not in (name, *helpers)]
    shown: list[ast.stmt] = [classes[-1]]
    used = list[str]()
    for definition in shown:
        used += (node.id for node in ast.walk(definition) if isinstance(node, ast.Name))
        shown += [helpers.pop(each) for each in used if each in helpers]
    own = "\n\n\n".join(ast.get_source_segment(text, node) or "" for node in shown) + "\n"
    return "\n\n".join([own, *(_source_of_class(k) for k in elsewhere if k.__name__ in used)])


def members_of(plugin: Plugin) -> list[Member]:
    """What a plug-in defines. One that needs the sandbox is only read, and not run."""
    if plugin.needs_sandbox:
        found = list(members_read(plugin))
    else:
        found = [Member.of(kind, plugin) for kind in _classes_run(plugin)]
    if not found:
        bases = ", ".join(family.base.__name__ for family in FAMILIES.values())
        raise PluginError(f"{plugin.filename} has no class that derives from one of {bases}")
    return found


def _classes_run(plugin: Plugin) -> list[type[Any]]:
    """The plug-in's own adapters, and those of its mechanics that have their family's method."""
    module, found = load(plugin), list[type[Any]]()
    for kind in vars(module).values():
        if not inspect.isclass(kind) or kind.__module__ != module.__name__ or kind in found:
            continue
        if issubclass(kind, AdapterBase):
            found.append(kind)
        elif issubclass(kind, Mechanic):
            kind.built_in = False
            # A model's word is not taken for what its labels say, even through a template.
            kind.declares &= not plugin.model_written
            base, method, _ = FAMILIES[family_of(kind)]
            if getattr(kind, method) is not getattr(base, method):
                found.append(kind)
    return found


def members_read(plugin: Plugin) -> Iterator[Member]:
    families = {name: family_of(base) for name, base in BASES.items()}
    families |= dict.fromkeys(adapter_bases(), ADAPTER)
    for node in parse(plugin.filename, plugin.source).body:
        if isinstance(node, ast.ClassDef):
            for base in node.bases:
                if isinstance(base, ast.Name) and base.id in families:
                    family = families[node.name] = families[base.id]
                    adapts = _adapts(node) if family == ADAPTER else ()
                    yield Member(family, node.name, plugin, adapts)


def _adapts(adapter: ast.ClassDef) -> tuple[tuple[str, str], ...]:
    for statement in adapter.body:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id="mechanics")], value=value)
                | ast.AnnAssign(target=ast.Name(id="mechanics"), value=ast.Dict() as value)
            ):
                with suppress(ValueError, TypeError):
                    pairs = dict(ast.literal_eval(value)).items()
                    return tuple((str(family), str(name)) for family, name in pairs)
    return ()
