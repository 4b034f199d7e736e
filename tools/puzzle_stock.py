"""Adds to the page's stock of puzzles. Run it as `python -m tools.puzzle_stock [PRESET...]`.

It makes only what is missing, and saves after each puzzle, so it can be stopped at any time. To
make a preset's puzzles afresh, delete its line first.
"""

import json
import sys
import time
from itertools import product
from pathlib import Path

from proofsweeper.errors import BudgetExceeded
from proofsweeper.formats.files import write_atomically
from proofsweeper.game.presets import PRESETS
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.web.api import puzzles

WANTED = 5
EFFORTS = (6, 3)
PATH = Path(puzzles.__file__).with_name(puzzles.STOCK)


def save(stock):
    lines = (f"{json.dumps(name)}: {json.dumps(stock[name])}" for name in PRESETS if name in stock)
    write_atomically(PATH, "{\n" + ",\n".join(lines) + "\n}\n")


def main():
    stock, start = json.loads(PATH.read_text()), time.process_time()
    for number, name, level in product(range(1, WANTED + 1), sys.argv[1:] or PRESETS, LEVELS):
        rules = puzzles.puzzle_rules(PRESETS[name].rules)
        boards = stock.get(name, {}).get(str(level))
        # An empty list is a level that was looked for in vain.
        if why_no_puzzle(rules) or boards == [] or len(boards or ()) != number - 1:
            continue
        try:
            found = [
                puzzles.find_board(rules, puzzles.seed_of(name, level, number), level, EFFORTS)
            ]
        except BudgetExceeded:
            found = []
        stock.setdefault(name, {})[str(level)] = [*(boards or ()), *found]
        save(stock)
        print(f"{time.process_time() - start:.0f} s:", name, level, number, *found, flush=True)


if __name__ == "__main__":
    main()
