"""Finding layouts that proved moves alone can clear."""

from dataclasses import replace
from typing import NamedTuple

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.laying import draw_mines
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.puzzles.playthrough import (
    CountPlaythrough,
    GamePlaythrough,
    Playthrough,
    to_the_end,
)
from proofsweeper.puzzles.repair import repair
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.prove.levels import HARDEST

SEARCH_CELLS = 400_000
"""By default uniform draws end once the layouts that were tried cover this many cells."""
REPAIRED_CELLS = 30_000
"""The same for repairs, of which there may be many if they must come out at one level."""
REPAIR_LEVEL = 2
"""Unless a level is asked for, a repair leaves in place what two clues together can solve."""


class NoGuess(NamedTuple):
    layout: Layout
    solved: Playthrough | None
    """None if the kernel found it."""
    uniform: bool = True
    """False if mines were moved to make it so."""


def find_no_guess(
    rules: Rules, start: Cell, seed: int, attempts: int | None = None, level: int | None = None
) -> NoGuess:
    """The seed's first layout with an opening at `start` that needs no guess from there.

    If the uniform layouts hold none, one is repaired, unless `attempts` says how many to try. A
    repair takes plain counts, and mines that may lie anywhere.
    """
    rules = replace(proving_rules(rules), first_click="opening")
    room = rules.area - len(rules.spared(start))
    if rules.mines > room:
        raise BadInput(
            f"a no-guess board starts with an opening, and one at {start} leaves room for "
            f"{room} mines on {rules.width}x{rules.height}, not {rules.mines}"
        )
    repairable = not attempts and _has_plain_counts(rules) and not rules.conditions
    attempts = attempts or max(4, SEARCH_CELLS // rules.area)
    in_kernel = backend.name() == "kernel" and not rules.beyond_kernel()
    found = _search_in_kernel(rules, start, seed, attempts) if in_kernel else None
    # The kernel knows no levels, but where it finds no board at all there is none of any level.
    if not in_kernel or (found and level):
        found = _search(rules, start, seed, attempts, level)
    if found := found or (_repaired(rules, start, seed, level) if repairable else None):
        return found
    wanted = f"of level {level}" if level else "that needs no guess"
    raise BudgetExceeded(
        f"no {rules.size} board {wanted} was found in {attempts:,} attempts"
        f"{', nor by moving mines' if repairable else ''}; use fewer mines, or make a puzzle"
    )


def proving_rules(rules: Rules) -> Rules:
    """The rules under which a no-guess board is cleared.

    Plain counts play by cascade. The other built-in reveals only take more clicks to open as much.
    """
    rules = replace(to_the_end(rules), health=1, damage=1, flag_limit=None)
    return replace(rules, reveal=Rules.reveal) if _has_plain_counts(rules) else rules


def _has_plain_counts(rules: Rules) -> bool:
    return rules.mechanics.clue.is_count and not rules.mechanics.need_watching


def _search(
    rules: Rules, start: Cell, seed: int, attempts: int, level: int | None = None
) -> NoGuess | None:
    stream, spared = Stream(seed, Purpose.BOARD), rules.spared(start)
    for _ in range(attempts):
        layout = Layout.of(rules, draw_mines(rules, spared, stream), start)
        solved = played_through(rules, layout, seed, level or HARDEST)
        if solved and level in (None, solved.level):
            return NoGuess(layout, solved)
    return None


def _repaired(rules: Rules, start: Cell, seed: int, level: int | None) -> NoGuess | None:
    stream = Stream(seed, Purpose.REPAIR)
    for _ in range(max(3, REPAIRED_CELLS // max(rules.area, 200))):
        drawn = draw_mines(rules, rules.spared(start), stream)
        solved = repair(rules, drawn, start, level or REPAIR_LEVEL, stream)
        if solved and level in (None, solved.level):
            layout = Layout.of(rules, frozenset(solved.mines), start)
            return NoGuess(layout, solved, uniform=False)
    return None


def _search_in_kernel(rules: Rules, start: Cell, seed: int, attempts: int) -> NoGuess | None:
    """The same draws in the same order, so the same board."""
    width, height, index = rules.width, rules.height, start.row * rules.width + start.col
    try:
        found = backend.kernel.find_no_guess(
            width, height, rules.mines, index, seed, min(attempts, 1 << 62)
        )
    except backend.kernel.Declined:
        return _search(rules, start, seed, attempts)
    if found is None:
        return None
    mines = frozenset(rules.grid.cells[index] for index in found[0])
    return NoGuess(Layout(width, height, mines, start), None)


def played_through(
    rules: Rules, layout: Layout, seed: int, most: int = HARDEST
) -> Playthrough | None:
    """The layout cleared from its start, or None if deductions up to the level `most` stick."""
    playthrough: Playthrough
    if _has_plain_counts(rules) and layout.start and not layout.markings:
        playthrough = CountPlaythrough(rules, layout.mines, layout.start, most)
    else:
        playthrough = GamePlaythrough(rules, layout, seed, most)
    return playthrough if playthrough.run() else None


def certificate(rules: Rules, layout: Layout, seed: int = 0) -> list[Cell] | None:
    """Reveals that clear the layout from its start, each proved in its turn. None if it sticks."""
    solved = played_through(proving_rules(rules), layout, seed)
    return list(solved.reveals()) if solved else None
