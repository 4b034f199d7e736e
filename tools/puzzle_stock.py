"""Writes the page's stock of puzzles. Run it as `python -m tools.puzzle_stock`.

With the names of presets after that, it keeps the puzzles of the others.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

from proofsweeper.errors import BudgetExceeded
from proofsweeper.formats.files import write_atomically
from proofsweeper.game.presets import PRESETS
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.reasoning.prove.levels import LEVELS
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
    path = Path(puzzles.__file__).with_name(puzzles.STOCK)
    stock = json.loads(path.read_text()) if sys.argv[1:] else {}
    for name in sys.argv[1:] or PRESETS:
        if not why_no_puzzle(rules := puzzles.puzzle_rules(PRESETS[name].rules)):
            stock[name] = {level: boards(rules, level) for level in LEVELS}
            print(name, [len(found) for found in stock[name].values()], flush=True)
    kept = (name for name in PRESETS if name in stock)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(stock[name])}" for name in kept)
    write_atomically(path, f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
