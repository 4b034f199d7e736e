"""A game as the query of a URL: the command line's settings, and the turns that were taken."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from proofsweeper.agents.players import PLAYERS
from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.presets import Preset, adjust
from proofsweeper.game.rules import Rules
from proofsweeper.play.record import Entry
from proofsweeper.play.repeating import Course
from proofsweeper.play.session import Scene
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.problem import BUDGET

NUMBERS = ("mines", "health", "damage", "flag-limit", "move-limit", "seed", "budget")
NAMES = ("rules", "size", "shape", "first-click", "start", "world", "estimate", "board", "markings")
MECHANICS = tuple(key.replace("_", "-") for key in FAMILIES)


@dataclass(frozen=True)
class Call:
    """What makes a turn happen again: a person's proposal, or the name of the agent to ask."""

    what: Move | str
    guarded: bool


@dataclass(frozen=True)
class SpelledOut:
    """A turn that depends on no agent's choice, nor on the gate's."""

    player: str
    guarded: bool
    course: Course

    @classmethod
    def of(cls, entry: Entry) -> "SpelledOut":
        return cls(entry.player, _is_guarded(entry), Course(entry.proposal, entry.played))

    @classmethod
    def parse(cls, word: str) -> "SpelledOut":
        player, *words = word.removeprefix("!").split("~")
        if not words:
            raise BadInput(f"{word!r:.40} names no move")
        proposal, *played = map(_move, words)
        return cls(player, word.startswith("!"), Course(proposal, tuple(played) or (proposal,)))

    def __str__(self) -> str:
        """Such as `solver~C5`, or `!you~C5~A1` where the gate played another move."""
        proposal, played = self.course
        moves = played if played == (proposal,) else (proposal, *played)
        return "~".join(["!" * self.guarded + self.player, *map(_word, moves)])


@dataclass(frozen=True)
class TakenBack:
    """A move that was undone. It is only noted, so a link with many opens as fast as any."""

    move: Move
    hit: bool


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
    board, markings = values.pop("board", None), values.pop("markings", None)
    rules = adjust(rule_sets[name].rules, values)
    layout = _read_board(board, rules) if board else None
    if markings:
        if not layout:
            raise BadInput("this link has markings, but no board to put them on")
        layout = layout.marked(markings.split("\n"))
    first = rules.cell(start) if start else None
    return Setup(rules, seed, world, first, layout, budget, True if estimate else None)


def layout_settings(layout: Layout) -> dict[str, str]:
    """What a link holds of a layout, beside the rules that give its size and shape."""
    markings = "\n".join(layout.marking_lines)
    return {"board": write_board(layout)} | ({"markings": markings} if markings else {})


def write_board(layout: Layout) -> str:
    """Two bits a cell, in reading order: 1 for a mine, and 2 for a cell that is given."""
    cells = [Cell(row, col) for row in range(layout.height) for col in range(layout.width)]
    states = [1 if cell in layout.mines else 2 if cell in layout.given else 0 for cell in cells]
    number = sum(state << 2 * place for place, state in enumerate(states))
    data = number.to_bytes((len(cells) + 3) // 4, "little")
    return urlsafe_b64encode(data).decode().rstrip("=")


def _read_board(text: str, rules: Rules) -> Layout:
    try:
        data = urlsafe_b64decode(f"{text}==")
    except ValueError:
        data = b""
    if len(data) != (len(rules.grid.places) + 3) // 4:
        raise BadInput(f"this link's board is not a whole one of {rules.width}x{rules.height}")
    states = {cell: data[n // 4] >> 2 * (n % 4) & 3 for n, cell in enumerate(rules.grid.places)}
    mines, given = (frozenset(c for c in states if states[c] & bit) for bit in (1, 2))
    return Layout.of(rules, mines, given=given)


def rule_settings(rules: Rules) -> dict[str, str]:
    """Every setting of a rule set, as a link writes it."""
    values = {"size": f"{rules.width}x{rules.height}", **rules.settings()}
    del values["width"], values["height"]
    return {key.replace("_", "-"): str(value) for key, value in values.items() if value is not None}


def changed_settings(rules: Rules) -> dict[str, str]:
    """Those that differ from the usual ones, and the mines, which a size would otherwise set."""
    usual = rule_settings(Rules())
    changed = {key: text for key, text in rule_settings(rules).items() if text != usual.get(key)}
    return changed | {"mines": str(rules.mines)}


def write_moves(scene: Scene, skipped: int, spelled_out: Set[int]) -> str:
    """The turns after the first `skipped`, such as `C5,f.D4,-B2,!E6,gated*12`.

    `spelled_out` holds the places of those that asking their player would not give.
    """
    words = []
    for call, run in groupby(_calls(scene, skipped, spelled_out)):
        times = len(list(run))
        if isinstance(call, TakenBack):
            words += [f"-{_word(call.move)}{'!' if call.hit else ''}"] * times
            continue
        if isinstance(call, SpelledOut):
            words += [str(call)] * times
            continue
        gate = "!" if call.guarded else ""
        if isinstance(call.what, str):
            words.append(f"{gate}{call.what}*{times}")
        else:
            words += [gate + _word(call.what)] * times
    return ",".join(words)


def read_moves(moves: str) -> Iterator[Call | SpelledOut | TakenBack]:
    for word in filter(None, moves.split(",")):
        guarded = word.startswith("!")
        name, star, times = word.removeprefix("!").partition("*")
        if star:
            for _ in range(whole_number("a number of turns", times)):
                yield Call(name, guarded)
        elif "~" in word:
            yield SpelledOut.parse(word)
        elif word.startswith("-"):
            yield TakenBack(_move(word[1:].removesuffix("!")), hit=word.endswith("!"))
        else:
            yield Call(_move(name), guarded)


def _calls(
    scene: Scene, skipped: int, spelled_out: Set[int]
) -> Iterator[Call | SpelledOut | TakenBack]:
    for played in range(skipped, len(scene.entries) + 1):
        yield from (TakenBack(m.move, m.hit) for m in scene.undone if m.after == played)
        for entry in scene.entries[played : played + 1]:
            what = entry.player if PLAYERS[entry.player].build else entry.proposal
            in_full = played in spelled_out or (entry.overridden and isinstance(what, Move))
            yield SpelledOut.of(entry) if in_full else Call(what, _is_guarded(entry))


def _is_guarded(entry: Entry) -> bool:
    """Whether a gate was put before a player who has none of their own."""
    return entry.verdict is not None and not PLAYERS[entry.player].guarded


def _word(move: Move) -> str:
    return str(move.cell) if move.action is Action.REVEAL else f"{move.action[0]}.{move.cell}"


def _move(word: str) -> Move:
    return Move.parse(word.replace(".", " "))
