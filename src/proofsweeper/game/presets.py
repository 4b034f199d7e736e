"""Named rule sets, and building a rule set from loose settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.rules import SETTINGS, Rules, parse_size, usual_mines
from proofsweeper.game.shape import SQUARE, Shape


class Preset(NamedTuple):
    title: str
    idea: str
    rules: Rules
    origin: str = ""
    """How the search found it, if it did."""
    credit: str = ""
    """The game that its rule comes from, if any."""


def _variant(title: str, idea: str, **changes: Any) -> Preset:
    return Preset(title, idea, replace(Rules(16, 16, 40, "opening"), **changes))


def _puzzle(title: str, idea: str, **changes: Any) -> Preset:
    """A rule of another game, on that game's largest board."""
    rules = replace(Rules(8, 8, 26, reveal="single"), **changes)
    return Preset(title, idea, rules, credit="14 Minesweeper Variants")


def _found(title: str, idea: str, entry: int, rules: Rules, seed: int = 0) -> Preset:
    search = "proofsweeper evolve --archive found.db --fitness depth --iterations 1000"
    command = f"{search} --seed {seed}"
    return Preset(title, idea, rules, f"Found by the search, as entry {entry} of: {command}")


PRESETS = {
    "classic": Preset("Classic", "Each number counts the mines around it.", Rules()),
    "ripple": _variant(
        "Ripple Reveal",
        "Openings spread in rings, and stop at the first ring with a number.",
        reveal="ripple",
    ),
    "checkerboard": _variant(
        "Checkerboard",
        "Openings spread only from zeros of the clicked colour.",
        reveal="checkerboard",
    ),
    "telegraphed": _variant(
        "Telegraphed", "Each turn, some mines give themselves away.", mine_behavior="telegraphed"
    ),
    "ranked": _variant(
        "Ranked", "A clue says how its count ranks among its neighbours'.", clue="ranked"
    ),
    "knight": _variant(
        "Knight", "Numbers count the mines a knight's move away.", neighborhood="knight"
    ),
    "drifting": _variant(
        "Drifting", "Mines wander until you pin them with a flag.", mine_behavior="drifting"
    ),
    "flag-hunter": _variant(
        "Flag Hunter", "Win by flagging every mine and nothing else.", win="flag-all-mines"
    ),
    "extra-life": _variant("Extra Life", "The first mine that you hit is forgiven.", health=2),
    "parity": _variant("Parity", "Clues only say even or odd.", clue="parity", health=2),
    "noisy": _variant("Noisy", "One number in five is off by one.", clue="noisy-count", health=3),
    "chain-reaction": _variant(
        "Chain Reaction",
        "A mine that you hit sets off the mines next to it.",
        mine_behavior="chain-reaction",
        health=3,
    ),
    "radius-drift": _variant(
        "Radius Drift",
        "Numbers see two cells out, and the mines wander.",
        neighborhood="radius-2",
        mine_behavior="drifting",
        health=3,
    ),
    "quota-rush": _variant(
        "Quota Rush", "A crowded board, but half of it is enough.", mines=60, win="reveal-quota"
    ),
    "quad": _puzzle("Quad", "Every block of two by two holds a mine.", placement="quad"),
    "no-triples": _puzzle("No Triples", "No three mines lie in a line.", placement="no-triples"),
    "pairs": _puzzle("Pairs", "Mines lie in pairs that keep apart.", placement="pairs", mines=20),
    "balanced": _puzzle(
        "Balanced", "Each row and each column holds three mines.", placement="balanced", mines=24
    ),
    "connected": _puzzle("Connected", "The mines are one group.", placement="connected"),
    "outside": _puzzle(
        "Outside",
        "The safe cells are one group, and every mine reaches the edge.",
        placement="outside",
    ),
    "snake": _puzzle("Snake", "The mines are one winding path.", placement="snake"),
    "liar": _puzzle("Liar", "Every number is off by one, up or down.", clue="liar"),
    "multiple": _puzzle("Multiple", "Mines on dark squares count twice.", clue="multiple"),
    "negation": _puzzle("Negation", "Dark mines and light mines cancel out.", clue="negation"),
    "wall": _puzzle("Wall", "Each digit is the length of a run of mines.", clue="wall"),
    "partition": _puzzle("Partition", "Numbers count the runs of mines.", clue="partition"),
    "eyesight": _puzzle("Eyesight", "Numbers count the safe cells in sight.", clue="eyesight"),
    "cross": _puzzle("Cross", "Numbers see two steps along each line.", neighborhood="cross"),
    "knights-apart": _found(
        "Knights Apart",
        "Numbers see a knight's move away, and left and right. No two mines touch at a corner.",
        612,
        Rules(6, 10, 24, neighborhood="knights-and-row", placement="corners-apart"),
    ),
    "sides-less-corners": _found(
        "Sides Less Corners",
        "Mines at the sides add one, and at the corners take one away. No 2x2 block holds three.",
        532,
        Rules(9, 9, 27, "opening", clue="sides-less-corners", placement="light-blocks"),
    ),
    "odd-blocks": _found(
        "Odd Blocks",
        "Numbers count 2x2 blocks with an odd number of mines. Three in a line hold one at most.",
        227,
        Rules(6, 10, 13, clue="odd-blocks", placement="one-in-three"),
    ),
    "no-half-blocks": _found(
        "No Half Blocks",
        "No block of two by two holds exactly two mines.",
        220,
        Rules(9, 9, 12, "opening", placement="no-half-blocks"),
    ),
    "folded": _found(
        "Folded",
        "Numbers show how far the count is from 1, so a 0 is one mine and a 1 is none or two.",
        343,
        Rules(9, 10, 18, reveal="side-ripple", clue="folded"),
        seed=2,
    ),
    "above-less-below": _found(
        "Above Less Below",
        "Mines above a cell add one, and those below take one away. Every 3x3 block holds a mine.",
        203,
        Rules(9, 9, 12, clue="above-less-below", placement="no-empty-yards"),
        seed=1,
    ),
}


def preset(name: str) -> Rules:
    """The rules of a preset, such as `"ripple"`."""
    if name not in PRESETS:
        raise unknown("rule set", name, PRESETS)
    return PRESETS[name].rules


def adjust(rules: Rules, settings: Mapping[str, Any]) -> Rules:
    """`rules` with some settings changed: any field of `Rules`, or `size`. None changes nothing."""
    changes = {key: value for key, value in settings.items() if value is not None}
    known = ["size", *SETTINGS]
    for key in changes:
        if key not in known:
            raise unknown("setting", key, known)
    if "size" in changes:
        width, height, mines = parse_size(str(changes.pop("size")))
        changes = {"width": width, "height": height, "mines": mines} | changes
    if drawn := Shape(changes.get("shape", SQUARE)).tiles:
        changes.setdefault("mines", usual_mines(len(drawn)))
    adjusted = replace(rules, **changes)
    if any(changes.get(key) not in (None, getattr(adjusted, key)) for key in ("width", "height")):
        raise BadInput(f"this shape fixes the size, at {adjusted.width}x{adjusted.height}")
    return adjusted
