"""A rule set: the board, the player's resources, and one mechanic from each family."""

import re
from collections.abc import Collection, Mapping
from dataclasses import InitVar, dataclass, fields, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.cells import MAX_SIDE as MAX_SIDE
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.constraint import Fact
from proofsweeper.game.grid import Grid, make_grid
from proofsweeper.game.mechanics.base import (
    InfoStrategy,
    Mechanic,
    MineBehavior,
    Neighborhood,
    Placement,
    RevealStrategy,
    WinCondition,
)
from proofsweeper.game.mechanics.combined import AND, names_in
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.calling import conditions_of, labels_of, offsets_of
from proofsweeper.game.plugins.library import Library, loaded
from proofsweeper.game.plugins.members import Member
from proofsweeper.game.plugins.source import Plugin, load
from proofsweeper.game.shape import SQUARE, Shape

SIZES = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
KERNEL_SETTINGS = ("width", "height", "mines", "first_click")

FirstClick = Literal["safe", "opening"]


class Mechanics(NamedTuple):
    """The classes that a rule set names."""

    reveal: type[RevealStrategy]
    clue: type[InfoStrategy]
    neighborhood: type[Neighborhood]
    mine_behavior: type[MineBehavior]
    win: type[WinCondition]
    placement: type[Placement]

    @property
    def all_built_in(self) -> bool:
        return all(kind.built_in for kind in self)

    @property
    def need_watching(self) -> bool:
        """Whether some facts come from a plug-in. A neighbourhood only lists its offsets."""
        return not all(kind.built_in for kind in self if kind is not self.neighborhood)

    @property
    def chequered(self) -> bool:
        """Whether a player needs to see which squares are dark."""
        return any(kind.chequered for kind in self)

    @property
    def variants(self) -> list[type[Mechanic]]:
        """Those that are not their family's default."""
        return [kind for key, kind in self._asdict().items() if kind.name != FAMILIES[key].default]


@dataclass(frozen=True, repr=False, eq=False)
class Rules:
    """The defaults are classic Minesweeper on a beginner board.

    The mechanics' names are looked up once, when the rule set is made, and it keeps what it found.
    """

    width: int = 9
    height: int = 9
    mines: int = 10
    first_click: FirstClick = "safe"
    reveal: str = "cascade"
    clue: str = "count-mines"
    neighborhood: str = "moore"
    mine_behavior: str = "static"
    win: str = "standard"
    health: int = 1
    damage: int = 1
    flag_limit: int | None = None
    move_limit: int | None = None
    """None lets the limit grow with the board: see `max_moves`."""
    placement: str = "uniform"
    """One name, or several as in `connected+quad`. A list of them will do."""
    shape: Shape = SQUARE
    """Its text will do. One whose cells are drawn brings its own width and height."""
    if TYPE_CHECKING:
        library: Library = Library()
    else:
        # No field, since it is no setting, and yet `replace` passes it on.
        library: InitVar[Library] = Library()

    def __post_init__(self, library: Library) -> None:  # type: ignore[override]
        _check_range("the width", self.width, 1, MAX_SIDE)
        _check_range("the height", self.height, 1, MAX_SIDE)
        if self.shape is not SQUARE:
            shape = Shape(self.shape)
            width, height = shape.size(self.width, self.height)
            vars(self).update(shape=shape, width=width, height=height)
        _check_range("the number of mines", self.mines, 0)
        if self.mines > self.area:
            raise BadInput(f"too many mines: {self.mines} on a board of {self.area} cells")
        _check_range("health", self.health, 1)
        _check_range("damage", self.damage, 0)
        if self.flag_limit is not None:
            _check_range("the flag limit", self.flag_limit, 0)
        if self.move_limit is not None:
            _check_range("the move limit", self.move_limit, 1)
        if self.first_click not in get_args(FirstClick):
            raise unknown("first-click rule", self.first_click, get_args(FirstClick))

        def name_of(kind: Any) -> Any:
            nonlocal library
            if not (isinstance(kind, type) and issubclass(kind, Mechanic)):
                return kind
            library = library if kind.built_in else library.with_classes(kind)
            return kind.name

        vars(self).update({key: name_of(getattr(self, key)) for key in FAMILIES})
        if (placement := vars(self)["placement"]) != Rules.placement:
            several = placement if isinstance(placement, list | tuple) else [placement]
            names = {name for each in several for name in names_in(str(name_of(each)))}
            vars(self)["placement"] = AND.join(sorted(names - {Rules.placement}) or names)
        if not (library.added and all(library.get(key, getattr(self, key)) for key in FAMILIES)):
            library = loaded().with_members(library.added)
        object.__setattr__(self, "library", library)
        _ = self.members
        if not (self.shape.is_plain or self.needs_sandbox):
            _ = self.mechanics

    @cached_property
    def members(self) -> Mapping[str, Member]:
        """Each family's mechanic, with its source. Unlike `mechanics`, this runs no code."""
        return MappingProxyType(
            {key: self.library.find(key, getattr(self, key)) for key in FAMILIES}
        )

    @cached_property
    def mechanics(self) -> Mechanics:
        """The classes. Raises `Unconfined` if one of them needs the sandbox."""
        kinds = Mechanics._make(self.members[key].load() for key in Mechanics._fields)
        for family, kind in kinds._asdict().items():
            if lacking := kind.lacks(self.shape):
                raise BadInput(
                    f"the {family.replace('_', ' ')} {kind.name} needs {lacking}, "
                    f"so it cannot be played on the shape {self.shape.brief}"
                )
        return kinds

    @property
    def adapter(self) -> Member | None:
        """The adapter that the library has for just these mechanics, if it has one."""
        return self.library.adapter_for(self.settings())

    @property
    def plugins(self) -> list[Plugin]:
        """The plug-ins behind the mechanics, and then the one behind the adapter."""
        used = filter(None, (*self.members.values(), self.adapter))
        return list(dict.fromkeys(p.plugin for member in used for p in member.parts if p.plugin))

    @property
    def needs_sandbox(self) -> bool:
        """Whether some of its code is model-written, and nobody has vouched for that."""
        return any(plugin.needs_sandbox for plugin in self.plugins)

    def trusting(self) -> "Rules":
        """The same rules, whose model-written code may run."""
        return replace(self, library=self.library.trusting())

    @cached_property
    def grid(self) -> Grid:
        return make_grid(self.width, self.height, self.shape, self.offsets)

    @property
    def offsets(self) -> frozenset[tuple[int, int]]:
        return offsets_of(self.members["neighborhood"].load())

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """All that an open safe cell can show, in order. Empty if a plug-in does not say."""
        return labels_of(self.mechanics.clue, self)

    def tips(self, kind: type[Mechanic]) -> str:
        """A mechanic's tips, unless the other rules take away something that they assume."""
        return str(kind.tips) if self.changes().keys().isdisjoint(kind.assumes) else ""

    @property
    def conditions(self) -> tuple[Fact, ...]:
        """Each instance of the placement rule. Raises `BadInput` if it plainly cannot be obeyed."""
        return () if self.placement == Rules.placement else _conditions(self)

    @cached_property
    def area(self) -> int:
        """The number of cells."""
        return self.shape.area(self.width, self.height)

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def max_moves(self) -> int:
        return self.move_limit or 4 * self.area + 64

    @cached_property
    def is_classic(self) -> bool:
        """Whether every mechanic is its family's default, on plain squares of any size."""
        usual = (getattr(self, key) == family.default for key, family in FAMILIES.items())
        return self.shape.is_plain and all(usual)

    def beyond_kernel(self, harmless: Collection[str] = ()) -> list[str]:
        """The settings that keep the kernel's classic engine from playing these rules.

        It knows only those in `KERNEL_SETTINGS`, so a new setting is never played as classic.
        """
        one_life = self.health <= self.damage
        known = {*KERNEL_SETTINGS, *harmless, *(("health", "damage") if one_life else ())}
        return [key for key in self.changes() if key not in known]

    def cell(self, name: CellLike) -> Cell:
        """The cell with this name, which must be on the board."""
        cell = Cell.of(name)
        if cell not in self.grid.neighbors:
            raise BadInput(self.outside(cell))
        return cell

    def outside(self, cell: Cell) -> str:
        name = str(cell) if min(cell) >= 0 else str(tuple(cell))
        if 0 <= cell.row < self.height and 0 <= cell.col < self.width:
            return f"{name} is a hole in this board"
        return f"{name} is outside this {self.width}x{self.height} board"

    def spared(self, click: Cell) -> set[Cell]:
        """The cells that a first click keeps free of mines."""
        return {click, *self.grid.neighbors[click]} if self.first_click == "opening" else {click}

    def check_room(self) -> None:
        """Raise `BadInput` unless the mines fit wherever the first click falls."""
        opening = self.first_click == "opening"
        room = self.area - 1 - (self.grid.most_neighbors if opening else 0)
        if self.mines > room:
            raise BadInput(
                f"too many mines: a {self.width}x{self.height} board has room for {room} beside "
                f"{'an opening' if opening else 'a safe first click'}, not {self.mines}"
            )
        if not self.needs_sandbox:
            _ = self.conditions

    def settings(self) -> dict[str, Any]:
        """The fields by name, fit for JSON and for `Rules(**settings)`.

        The usual shape is left out, so what is stored of a plain board has one form for good.
        """
        settings = {key: getattr(self, key) for key in SETTINGS if key != "shape"}
        return settings if self.shape.is_plain else settings | {"shape": str(self.shape)}

    def changes(self) -> dict[str, Any]:
        """The settings that are not the default."""
        return {
            key: value for key, value in self.settings().items() if value != getattr(Rules, key)
        }

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return (*self.settings().values(), *(member.identity for member in self.members.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __deepcopy__(self, memo: object) -> "Rules":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.settings() | {"library": self.library}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"library": loaded()} | state, shape=Shape(state.get("shape", SQUARE)))
        # What follows in the same pickle may be made of the plug-ins' classes.
        for plugin in self.plugins:
            if not plugin.needs_sandbox:
                load(plugin)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self.changes().items())})"

    def __str__(self) -> str:
        rest = {k: v for k, v in self.changes().items() if k not in ("width", "height", "mines")}
        if "shape" in rest:
            rest["shape"] = self.shape.brief
        return ", ".join([self.size, *(f"{k.replace('_', ' ')} {v}" for k, v in rest.items())])


SETTINGS = tuple(field.name for field in fields(Rules))


@lru_cache(maxsize=16)
def _conditions(rules: Rules) -> tuple[Fact, ...]:
    parts = rules.members["placement"].parts
    return tuple(fact for part in parts for fact in conditions_of(part.load(), rules))


def _check_range(what: str, value: object, least: int, most: int | None = None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        wanted = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise BadInput(f"{what} must be a whole number {wanted}, not {value!r}")


def standard_mines(width: int, height: int) -> int | None:
    """The usual number of mines, if this is one of the three standard sizes."""
    return next((m for w, h, m in SIZES.values() if (w, h) == (width, height)), None)


def usual_mines(cells: int) -> int:
    """One in 6.4 cells, as on an intermediate board."""
    return (5 * cells + 16) // 32


def parse_size(text: str) -> tuple[int, int, int]:
    """Width, height and mines for `expert` or `WxH`."""
    name = text.strip().lower()
    if name in SIZES:
        return SIZES[name]
    match = re.fullmatch(r"([0-9]{1,9}) *[x×] *([0-9]{1,9})", name)
    if not match:
        raise unknown("size", text, [*SIZES, "WIDTHxHEIGHT"])
    width, height = int(match[1]), int(match[2])
    return width, height, standard_mines(width, height) or usual_mines(width * height)
