"""The page's puzzles: a rule set on a small board, a level and a seed.

Some take seconds to find, so the first few for each preset come from a stock.
`python -m tools.puzzle_stock` writes it.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.presets import Preset
from proofsweeper.game.rules import Rules
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.generate import generate
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.puzzles.no_guess import played_through
from proofsweeper.puzzles.playthrough import to_the_end
from proofsweeper.reasoning.prove.levels import LEVELS, check_level
from proofsweeper.web.api import link

STOCK = "puzzle_stock.json"
SIDE, MINES = 8, 20


def puzzle_rules(rules: Rules) -> Rules:
    """A placement or a shape may allow no other board than its own, so it keeps that."""
    if rules.area <= SIDE * SIDE or rules.conditions or rules.shape.holes or rules.shape.tiles:
        return rules
    return replace(rules, width=SIDE, height=SIDE, mines=MINES, flag_limit=None, move_limit=None)


def offered_levels(name: str, rules: Rules) -> list[int]:
    """Not a level that was looked for in vain when the stock was made."""
    if why_no_puzzle(puzzle_rules(rules)):
        return []
    return [level for level in LEVELS if _stock().get(name, {}).get(str(level)) != {}]


def deal(settings: Mapping[str, str], rule_sets: Mapping[str, Preset]) -> dict[str, str]:
    """The link of a puzzle with these `rules` and this `level`, from this `seed` or a later one."""
    name, level = settings.get("rules", "classic"), link.whole_number("level", settings["level"])
    check_level(level)
    setup = link.read_setup({"rules": name, "seed": settings["seed"]}, rule_sets)
    rules, stocked = puzzle_rules(setup.rules), _stock().get(name, {}).get(str(level), {})
    seed = min((int(seed) for seed in stocked if int(seed) >= setup.seed), default=setup.seed)
    try:
        board = stocked.get(str(seed)) or find_board(rules, seed, level)
    except BudgetExceeded as error:
        raise BadInput(f"no puzzle was found ({error}); try again, or another level") from None
    shape = {"size": f"{rules.width}x{rules.height}", "mines": str(rules.mines)}
    return {"rules": name, "level": str(level), "seed": str(seed), **shape, "board": board}


def find_board(rules: Rules, seed: int, level: int) -> str:
    return link.write_board(generate(rules, seed, puzzle=True, level=level).layout)


def true_level(setup: Setup) -> int:
    """Anyone can edit a link, so its level is worked out again."""
    solved = setup.layout and played_through(to_the_end(setup.rules), setup.layout, setup.seed)
    if not solved:
        raise BadInput("this link holds no puzzle: proof alone does not clear its board")
    return solved.level


@cache
def _stock() -> dict[str, dict[str, dict[str, str]]]:
    """Boards by preset, level and seed."""
    text = files("proofsweeper.web.api").joinpath(STOCK).read_text(encoding="utf-8")
    return dict(json.loads(text))
