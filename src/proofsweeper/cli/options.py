"""Options that mean the same in every command, declared once."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from proofsweeper.cli.output import note
from proofsweeper.errors import BadInput, Remedy
from proofsweeper.formats.plugin_file import read_plugin
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.formats.shape_file import load_shape
from proofsweeper.game.cells import Cell
from proofsweeper.game.laying import UNFAIR, is_fair
from proofsweeper.game.layout import Layout
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.library import Library, install
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import SETTINGS, Rules
from proofsweeper.game.tilings import TILINGS
from proofsweeper.models.client import TIMEOUT, Endpoint
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import MODES, World
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.text import listed

if TYPE_CHECKING:
    from proofsweeper.evolve.author import Author
    from proofsweeper.evolve.genome import Genome


def _in(panel: str, text: str, *names: str, **more: Any) -> Any:
    return Option(*names, help=text, rich_help_panel=panel, **more)


def _mechanic(key: str, what: str) -> Any:
    return _in("Mechanics", f"{what}: {', '.join(FAMILIES[key].built_ins)}.", metavar="NAME")


Json = Annotated[bool, _in("Output", "Print JSON instead of text.", "--json")]
Seed = Annotated[int, Option(help="The seed that fixes the game.")]
Seeds = Annotated[int, Option(min=1, help="How many seeds each agent plays.")]
FirstSeed = Annotated[int, _in("Long runs", "The first of the seeds.")]
Guarded = Annotated[bool, Option("--guarded", help="Put the player behind the gate.")]
Plot = Annotated[
    Path | None, _in("Output", "Draw the results: .png, .svg or .pdf.", metavar="FILE")
]
WHO_PLAYS = "Who plays: a player's name, or your own package.module:function."
WORLDS = f"{', '.join(MODES)}. MODE:p mixes one with random."
WorldName = Annotated[str, Option("--world", help=WORLDS, metavar="MODE")]
Level = Annotated[
    int | None, Option(help="For the no_guess world: the board's level, from 1 to 4.", metavar="N")
]
Size = Annotated[
    str | None, _in("Board and rules", "beginner, intermediate, expert or WxH.", metavar="SIZE")
]
Mines = Annotated[int | None, _in("Board and rules", "The number of mines, if not the size's.")]
FirstClick = Annotated[
    str | None,
    _in("Board and rules", "safe, or opening to spare its neighbours too.", metavar="RULE"),
]
Plugins = Annotated[
    list[Path] | None,
    _in("Plug-ins", "Run this Python file and register its mechanics.", metavar="FILE.py"),
]
ArchiveFile = Annotated[
    Path | None, _in("Plug-ins", "An archive, whose entries go by number.", metavar="FILE")
]
TrustGeneratedCode = Annotated[
    bool,
    _in("Plug-ins", "Let model-written code run outside the sandbox.", "--trust-generated-code"),
]
Jobs = Annotated[int | None, _in("Long runs", "Worker processes.", min=1, show_default="all cores")]


@dataclass(frozen=True)
class CountOptions:
    budget: Annotated[int, _in("Counting", "States that one count may visit.", min=1)] = BUDGET
    estimate: Annotated[
        bool, _in("Counting", "Past the budget, estimate, as under variant rules.", "--estimate")
    ] = False


@dataclass(frozen=True)
class GameOptions(CountOptions):
    size: Size = None
    mines: Mines = None
    shape: Annotated[
        str | None,
        _in("Board and rules", f"{', '.join(TILINGS)}, or a shape's .json file.", metavar="NAME"),
    ] = None
    first_click: FirstClick = None
    start: Annotated[str | None, _in("Board and rules", "Fix the first click.", metavar="CELL")] = (
        None
    )
    rules: Annotated[
        str,
        _in(
            "Board and rules", "A preset or a TOML file. Other options override it.", metavar="NAME"
        ),
    ] = "classic"
    reveal: Annotated[str | None, _mechanic("reveal", "What a click opens")] = None
    clue: Annotated[str | None, _mechanic("clue", "What a cell shows")] = None
    neighborhood: Annotated[str | None, _mechanic("neighborhood", "A cell's neighbours")] = None
    mine_behavior: Annotated[str | None, _mechanic("mine_behavior", "What mines do")] = None
    win: Annotated[str | None, _mechanic("win", "How to win")] = None
    placement: Annotated[str | None, _mechanic("placement", "Where mines lie; repeatable")] = None
    health: Annotated[int | None, _in("Mechanics", "Health at the start.")] = None
    damage: Annotated[int | None, _in("Mechanics", "Health lost to each mine.")] = None
    flag_limit: Annotated[int | None, _in("Mechanics", "The most flags at one time.")] = None
    move_limit: Annotated[int | None, _in("Mechanics", "Cut a game off after this many moves.")] = (
        None
    )
    plugin: Plugins = None
    archive: ArchiveFile = None
    trust_generated_code: TrustGeneratedCode = False

    def entries(self) -> "list[Genome]":
        """The archive's rule sets that --rules names."""
        if not self.archive:
            return []
        from proofsweeper.evolve.archive import Archive

        archive, names = Archive(self.archive), split(self.rules, "--rules")
        return [archive.find(name).genome for name in names if name.isdecimal()]

    def check_archive(self) -> None:
        if self.archive and not self.entries():
            raise BadInput("--archive needs --rules ID", Remedy.LIST_ARCHIVE)

    def plugins(self) -> list[Plugin]:
        """Those of the entries, then those of --plugin. None of them is run."""
        found = [plugin for entry in self.entries() for plugin in entry.plugins]
        found += map(read_plugin, self.plugin or ())
        return [plugin._replace(trusted=self.trust_generated_code) for plugin in found]

    def library(self) -> Library:
        return Library().with_plugins(*self.plugins())

    def load_plugins(self) -> None:
        """For the rule set of a saved game, which is not known until its file is read."""
        for plugin in self.plugins():
            install(plugin)
        note_clashes(self.library())

    def named_rules(self) -> Rules:
        """As `rule_set`, but no model-written code is run."""
        if not Path(self.rules).exists():
            if "," in self.rules:
                raise BadInput("--rules takes one rule set here; spread takes several")
            if self.rules.isdecimal() and not self.archive:
                raise BadInput(f"--rules {self.rules} names an entry, so it needs --archive FILE")
        entries = self.entries() if self.rules.isdecimal() else []
        library = self.library()
        base = entries[0].rules(library) if entries else load_rules(self.rules, library)
        for key in FAMILIES:
            if "," in (names := getattr(self, key) or "") and key != "placement":
                option, several = key.replace("_", "-"), listed(names.split(","))
                raise BadInput(f"--{option} takes one name: {several} cannot be combined")
        settings = {key: getattr(self, key, None) for key in ("size", *SETTINGS)}
        return adjust(base, settings | {"shape": self.shape and load_shape(self.shape)})

    def beyond_code(self) -> bool:
        """Whether any option was given but those that say which plug-ins to load."""
        plain = replace(self, plugin=None, archive=None, trust_generated_code=False)
        return plain != GameOptions(rules=self.rules if self.archive else GameOptions.rules)

    def rule_set(self, lays_mines: bool = True) -> Rules:
        note_clashes(self.library())
        rules = self.named_rules()
        if lays_mines and not rules.needs_sandbox and not is_fair(rules):
            note(UNFAIR)
        return rules

    def setup(self, seed: int = 0, world: str = "random", layout: Layout | None = None) -> Setup:
        if "," in world:
            raise BadInput("--world takes one world here; compare takes several")
        rules = self.rule_set(lays_mines=layout is None)
        start = Cell.of(self.start) if self.start is not None else None
        return Setup(
            rules, seed, World.parse(world), start, layout, self.budget, self.estimate or None
        )


@dataclass(frozen=True)
class RunOptions:
    """For commands that play many games."""

    seeds: Seeds = 200
    first_seed: FirstSeed = 0
    jobs: Jobs = None
    cluster: Annotated[
        str | None, _in("Long runs", "Play on this dask scheduler instead.", metavar="ADDRESS")
    ] = None

    @property
    def seed_range(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    @property
    def seed_words(self) -> str:
        return f"seeds {self.seed_range[0]} to {self.seed_range[-1]}"

    def __post_init__(self) -> None:
        if self.cluster and self.jobs:
            note("the cluster has its own workers, so --jobs changes nothing")


@dataclass(frozen=True)
class ModelOptions:
    llm_url: Annotated[
        str | None,
        _in("Model", "An OpenAI-compatible server. Any key is in OPENAI_API_KEY.", metavar="URL"),
    ] = None
    model: Annotated[str | None, _in("Model", "The model to ask there.", metavar="NAME")] = None
    llm_timeout: Annotated[
        float, _in("Model", "How long to wait for a reply.", metavar="SECONDS")
    ] = TIMEOUT
    temperature: Annotated[
        float | None, _in("Model", "How freely it samples.", show_default="the server's")
    ] = None
    llm_seed: Annotated[int | None, _in("Model", "A seed for its sampling.")] = None
    max_tokens: Annotated[
        int | None, _in("Model", "The most tokens in a reply.", show_default="the server's")
    ] = None

    def endpoint(self) -> Endpoint | None:
        if self.llm_url is None and self.model is None:
            if self != type(self)():
                note("no model is named, so the options for one change nothing")
            return None
        if not (self.llm_url and self.model):
            raise BadInput("--llm-url and --model go together: name both")
        sampling = self.temperature, self.llm_seed, self.max_tokens
        return Endpoint(self.llm_url, self.model, self.llm_timeout, *sampling)


@dataclass(frozen=True)
class AuthorOptions(ModelOptions):
    """For commands in which a model writes code."""

    max_calls: Annotated[int, _in("Model", "The most requests, retries too.", min=1)] = 200
    repairs: Annotated[int, _in("Model", "How often an error is sent back.", min=0)] = 2

    def author(self, trusted: bool) -> "Author | None":
        """Raises before any call is made, if what the model writes could not be run."""
        from proofsweeper.evolve.author import Author
        from proofsweeper.models.client import Client
        from proofsweeper.process import sandbox

        if not (endpoint := self.endpoint()):
            return None
        if not trusted:
            sandbox.require()
        return Author(Client(endpoint, self.max_calls), self.repairs)


def at_level(worlds: str, level: int | None) -> str:
    """These worlds, as `--world` lists them, with --level applied to the one that takes it."""
    if level is None:
        return worlds
    parsed = [World.parse(name) for name in split(worlds, "--world")]
    if not any(world.takes_level for world in parsed):
        raise BadInput("--level is for --world no_guess")
    return ",".join(str(replace(w, level=level) if w.takes_level else w) for w in parsed)


def note_clashes(library: Library) -> None:
    for hidden, plays in library.clashes():
        first, second = (m.plugin.filename if m.plugin else "your program" for m in (hidden, plays))
        note(f"{first} and {second} both define {plays.name}; the one in {second} plays")


def split(text: str, option: str) -> list[str]:
    """The distinct names in `a,b,c`."""
    names = list(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))
    if not names:
        raise BadInput(f"{option} needs at least one name")
    return names


LISTS = frozenset({"agent", "agents", "world", "rules", *FAMILIES})
"""To repeat one of these is to list its values, so a command that takes only one can object."""


def _for_typer(parameter: inspect.Parameter) -> inspect.Parameter:
    parameter = parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
    if parameter.name not in LISTS:
        return parameter
    several = Annotated[list[str] | None, *parameter.annotation.__metadata__]
    option = parameter.annotation.__metadata__[0]
    option.metavar = option.metavar or "NAME"
    default = None if parameter.default is None else [parameter.default]
    return parameter.replace(annotation=several, default=default)


def expand(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each parameter that is a dataclass as that class's fields."""
    own, shared, groups = [], list[inspect.Parameter](), {}
    for parameter in inspect.signature(command).parameters.values():
        if isinstance(kind := parameter.annotation, type) and dataclasses.is_dataclass(kind):
            groups[parameter.name] = kind
            shared += inspect.signature(kind).parameters.values()
        else:
            own.append(parameter)
    parameters = [_for_typer(parameter) for parameter in (*own, *shared)]

    @functools.wraps(command)
    def expanded(**values: Any) -> None:
        for name in LISTS & values.keys():
            values[name] = ",".join(dict.fromkeys(values[name])) if values[name] else None
        for name, group in groups.items():
            fields = {field.name: values.pop(field.name) for field in dataclasses.fields(group)}
            values[name] = group(**fields)
        command(**values)

    expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded
