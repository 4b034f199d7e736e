"""A library: the mechanics and adapters among which a rule set's names are looked up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from proofsweeper.errors import BadInput, Remedy, unknown
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.combined import AND
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.members import ADAPTER, Member, members_of
from proofsweeper.game.plugins.source import Plugin

_BUILT_IN = {
    (key, name): Member(key, name, kind)
    for key, family in FAMILIES.items()
    for name, kind in family.built_ins.items()
}


@dataclass(frozen=True)
class Library:
    """The built-in mechanics, and those added to them. Of two with one name, the later plays."""

    added: tuple[Member, ...] = ()

    def with_plugins(self, *plugins: Plugin) -> "Library":
        return self.with_members(member for plugin in plugins for member in members_of(plugin))

    def with_classes(self, *classes: type[Any]) -> "Library":
        """Add mechanics or adapters that are defined in your own program."""
        return self.with_members(map(Member.of, classes))

    def with_members(self, members: Iterable[Member]) -> "Library":
        new = tuple(members)
        return Library((*(member for member in self.added if member not in new), *new))

    def trusting(self) -> "Library":
        """The same library, in which model-written code may run."""
        return Library(tuple(member.trusting() for member in self.added))

    @property
    def plugins(self) -> list[Plugin]:
        return list(dict.fromkeys(member.plugin for member in self.added if member.plugin))

    def mechanics(self, family: str | None = None) -> list[Member]:
        """The mechanics that can be named, family by family."""
        latest = _BUILT_IN | {(member.family, member.name): member for member in self.added}
        keys = [family] if family else FAMILIES
        return [member for key in keys for member in latest.values() if member.family == key]

    def get(self, family: str, name: object) -> Member | None:
        if family == "placement" and isinstance(name, str) and AND in name:
            parts = [self.get(family, part) for part in name.split(AND)]
            return Member(family, name, list(filter(None, parts))) if all(parts) else None
        for member in reversed(self.added):
            if (member.family, member.name) == (family, name):
                return member
        return _BUILT_IN.get((family, name)) if isinstance(name, str) else None

    def find(self, family: str, name: object) -> Member:
        if member := self.get(family, name):
            return member
        if family == "placement" and isinstance(name, str):
            name = next(part for part in name.split(AND) if not self.get(family, part))
        error = unknown(family.replace("_", " "), name, (m.name for m in self.mechanics(family)))
        if str(name)[:1].isupper():
            raise BadInput(str(error), Remedy.LOAD_PLUGIN)
        raise error

    def adapter_for(self, names: Mapping[str, str]) -> Member | None:
        """The latest adapter that was added for the mechanics with these names, by family."""
        return next((member for member in reversed(self.added) if member.fits(names)), None)

    def clashes(self) -> list[tuple[Member, Member]]:
        """Each mechanic that cannot be named, with the different one that has taken its name."""
        mechanics = (member for member in self.added if member.family != ADAPTER)
        pairs = ((member, self.find(member.family, member.name)) for member in mechanics)
        return [(hidden, plays) for hidden, plays in pairs if hidden.identity != plays.identity]


_loaded = Library()


def loaded() -> Library:
    """The library for rule sets that are given none: all that `install` has added so far."""
    return _loaded


def install(plugin: Plugin) -> list[type[Mechanic]]:
    """Run a plug-in, and let rule sets that are made from now on name its mechanics."""
    global _loaded
    plugin.check_may_run()
    members = members_of(plugin)
    _loaded = _loaded.with_members(members)
    return [member.load() for member in members if member.family != ADAPTER]
