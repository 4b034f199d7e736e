"""Writes the page's stock of puzzles. Run it as `python -m tools.puzzle_stock`."""

import json
from contextlib import suppress
from pathlib import Path

from proofsweeper.errors import BudgetExceeded
from proofsweeper.formats.files import write_atomically
from proofsweeper.game.presets import PRESETS
from proofsweeper.play.puzzles import why_no_puzzle
from proofsweeper.reasoning.levels import LEVELS
from proofsweeper.web.api import puzzles

WANTED = 5
MOST_FAILURES = 2


def boards(rules, level):
    found, seed = {}, 0
    while len(found) < WANTED and seed - len(found) < MOST_FAILURES:
        seed += 1
        with suppress(BudgetExceeded):
            found[seed] = puzzles.find_board(rules, seed, level)
    return found


def main():
    stock = {}
    for name, preset in PRESETS.items():
        if not why_no_puzzle(rules := puzzles.puzzle_rules(preset.rules)):
            stock[name] = {level: boards(rules, level) for level in LEVELS}
            print(name, [len(found) for found in stock[name].values()], flush=True)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in stock.items())
    write_atomically(Path(puzzles.__file__).with_name(puzzles.STOCK), f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
