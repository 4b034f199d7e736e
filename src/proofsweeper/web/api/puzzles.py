"""The page's puzzles: a rule set on a small board, a level and a number.

Good ones take seconds to find, so the first few for each preset come from a stock.
`python -m tools.puzzle_stock` writes it.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple
from zlib import crc32

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.presets import Preset
from proofsweeper.game.rules import Rules
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.generate import GeneratedBoard, generate
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.puzzles.no_guess import played_through
from proofsweeper.puzzles.playthrough import to_the_end
from proofsweeper.reasoning.prove.levels import LEVELS, check_level
from proofsweeper.web.api import link

STOCK = "puzzle_stock.json"
SIDE, MINES = 8, 20
ATTEMPTS = 40


class Stocked(NamedTuple):
    board: str
    effort: int
    hardest: int

    @classmethod
    def of(cls, made: GeneratedBoard) -> "Stocked":
        assert made.grade and made.grade.hardest
        return cls(link.write_board(made.layout), made.grade.effort, made.grade.hardest)


def puzzle_rules(rules: Rules) -> Rules:
    """A placement or a shape may allow no other board than its own, so it keeps that."""
    if rules.area <= SIDE * SIDE or rules.conditions or rules.shape.holes or rules.shape.tiles:
        return rules
    return replace(rules, width=SIDE, height=SIDE, mines=MINES, flag_limit=None, move_limit=None)


def offered_levels(name: str, rules: Rules) -> list[int]:
    """Not a level that was looked for in vain when the stock was made."""
    if why_no_puzzle(puzzle_rules(rules)):
        return []
    return [level for level in LEVELS if _stock().get(name, {}).get(str(level)) != []]


def seed_of(name: str, level: int, number: int) -> int:
    """No two presets, shapes or levels share one, for they would then share solutions."""
    return crc32(f"{name}/{level}/{number}".encode())


def chosen(settings: Mapping[str, str], rule_sets: Mapping[str, Preset]) -> Setup:
    """What a puzzle of these `rules`, this `shape` and this `seed` is made under."""
    own = {key: settings[key] for key in ("rules", "shape", "seed") if key in settings}
    setup = link.read_setup(own, rule_sets)
    return replace(setup, rules=puzzle_rules(setup.rules))


def stocked_numbers(name: str, level: str) -> range:
    return range(1, 1 + len(_stock().get(name, {}).get(level, ())))


def deal(settings: Mapping[str, str], rule_sets: Mapping[str, Preset]) -> dict[str, str]:
    """The link of the puzzle with these `rules`, this `level` and `number`, and any `shape`.

    With no number, it is the one that `generate --puzzle` makes from the `seed`.
    """
    name, level = settings.get("rules", "classic"), link.whole_number("level", settings["level"])
    check_level(level)
    shaped = {"shape": settings["shape"]} if "shape" in settings else {}
    setup = chosen(settings, rule_sets)
    rules, seed = setup.rules, setup.seed
    dealt = {"rules": name, "level": str(level), **shaped}
    is_usual = rules.shape == rule_sets[name].rules.shape
    series = name if is_usual else f"{name} {rules.shape}"
    try:
        if "number" in settings:
            number = link.whole_number("number", settings["number"])
            seed, dealt["number"] = seed_of(series, level, number), str(number)
            board = (_stocked(series, level, number) or find_board(rules, seed, level)).board
        else:
            board = link.write_board(generate(rules, seed, puzzle=True, level=level).layout)
    except BudgetExceeded as error:
        raise BadInput(f"no puzzle was found ({error}); try again, or another level") from None
    size = {"size": f"{rules.width}x{rules.height}", "mines": str(rules.mines)}
    return {**dealt, "seed": str(seed), **size, "board": board}


def find_board(rules: Rules, seed: int, level: int, efforts: Sequence[int] = (2,)) -> Stocked:
    """Of the first of these efforts that is found in good time, or else of any."""
    make = partial(generate, rules, seed, puzzle=True, level=level, attempts=ATTEMPTS)
    for effort in efforts if level > 1 else ():
        with suppress(BudgetExceeded):
            return Stocked.of(make(effort=effort))
    return Stocked.of(make(effort=0, attempts=None))


def grade_of(settings: Mapping[str, str]) -> dict[str, int] | None:
    """Only of a stocked puzzle, since working one out would keep the player waiting."""
    boards = _stock().get(settings.get("rules", ""), {}).get(settings.get("level", ""), ())
    for board, effort, hardest in boards:
        if board == settings.get("board"):
            return {"effort": effort, "hardest": hardest}
    return None


def true_level(setup: Setup) -> int:
    """Anyone can edit a link, so its level is worked out again."""
    solved = setup.layout and played_through(to_the_end(setup.rules), setup.layout, setup.seed)
    if not solved:
        raise BadInput("this link holds no puzzle: proof alone does not clear its board")
    return solved.level


def _stocked(name: str, level: int, number: int) -> Stocked | None:
    boards = _stock().get(name, {}).get(str(level), [])
    return Stocked(*boards[number - 1]) if 1 <= number <= len(boards) else None


@cache
def _stock() -> dict[str, dict[str, list[tuple[str, int, int]]]]:
    """Puzzles by preset and level, from number 1 on."""
    text = files("proofsweeper.web.api").joinpath(STOCK).read_text(encoding="utf-8")
    return dict(json.loads(text))
