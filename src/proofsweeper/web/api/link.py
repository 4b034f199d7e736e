"""A game as the query of a URL: the command line's settings, and the turns that were taken."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.mechanics.registry import FAMILIES
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.presets import Preset, adjust
from proofsweeper.game.rules import Rules
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.problem import BUDGET

NUMBERS = ("mines", "health", "damage", "flag-limit", "move-limit", "seed", "budget")
NAMES = ("rules", "size", "first-click", "start", "world", "estimate")
MECHANICS = tuple(key.replace("_", "-") for key in FAMILIES)


class Call(NamedTuple):
    """What makes a turn happen again: a person's proposal, or the name of the agent to ask."""

    what: Move | str
    guarded: bool


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text.strip()):
        raise BadInput(f"{name} must be a whole number, not {text!r:.40}")
    return int(text)


def read_setup(settings: Mapping[str, str], rule_sets: Mapping[str, Preset]) -> Setup:
    values: dict[str, Any] = {}
    for key, text in settings.items():
        if key not in (known := (*NAMES, *NUMBERS, *MECHANICS)):
            raise unknown("setting", key, known)
        values[key.replace("-", "_")] = whole_number(key, text) if key in NUMBERS else text
    if (name := values.pop("rules", "classic")) not in rule_sets:
        raise unknown("rule set", name, rule_sets)
    if (estimate := values.pop("estimate", None)) not in (None, "yes"):
        raise BadInput(f"estimate must be 'yes' or left out, not {estimate!r:.40}")
    seed, budget = values.pop("seed", 0), values.pop("budget", BUDGET)
    world, start = World.parse(values.pop("world", "random")), values.pop("start", None)
    rules = adjust(rule_sets[name].rules, values)
    first = rules.cell(start) if start else None
    return Setup(rules, seed, world, first, None, budget, True if estimate else None)


def rule_settings(rules: Rules) -> dict[str, str]:
    """Every setting of a rule set, as a link writes it."""
    values = {"size": f"{rules.width}x{rules.height}", **rules.settings()}
    del values["width"], values["height"]
    return {key.replace("_", "-"): str(value) for key, value in values.items() if value is not None}


def write_link(settings: Mapping[str, str], calls: Iterable[Call]) -> str:
    """Turns read `moves=C5,f.D4,!E6,gated*12`. A `!` puts one behind the gate."""
    words = []
    for (what, guarded), run in groupby(calls):
        gate, times = "!" * guarded, len(list(run))
        if isinstance(what, str):
            words.append(f"{gate}{what}*{times}")
        else:
            verb = "" if what.action is Action.REVEAL else f"{what.action[0]}."
            words += [f"{gate}{verb}{what.cell}"] * times
    return urlencode({**settings, "moves": ",".join(words)} if words else settings, safe=",:!*")


def read_calls(moves: str) -> Iterator[Call]:
    for word in filter(None, moves.split(",")):
        guarded = word.startswith("!")
        name, star, times = word.removeprefix("!").partition("*")
        if star:
            for _ in range(whole_number("a number of turns", times)):
                yield Call(name, guarded)
        else:
            yield Call(Move.parse(name.replace(".", " ")), guarded)
