"""How hard a proof is. Levels are defined on constraints, so they hold under any mechanic.

Each level may use the deductions of those below it, and the cells that are proved already. A
cell's level is the least one whose deductions, repeated, prove it.
"""

from proofsweeper.errors import BadInput

LEVELS = {
    1: "one clue, or the mine total alone",
    2: "two clues together",
    3: "any number of clues, without the mine total",
    4: "clues together with the mine total",
}
HARDEST = max(LEVELS)


def check_level(level: object) -> None:
    if level is not None and (type(level) is not int or level not in LEVELS):
        raise BadInput(f"a level is a whole number from 1 to {HARDEST}, not {level!r}")
