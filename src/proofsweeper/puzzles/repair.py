"""Mending a layout that needs a guess, for boards so dense or large that random ones all do.

Proof goes as far as it can. Where it sticks, one cell gains or loses a mine, and proof goes on.
Changes lean towards the right total, which leaves the mines spread as evenly as they were.
A change can undo an earlier deduction, so the board is played again until a pass needs none.
"""

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.rules import Rules
from proofsweeper.puzzles.playthrough import CountPlaythrough
from proofsweeper.reasoning.count.plan import components
from proofsweeper.reasoning.problem import Problem

MOST_PASSES = 60
CELLS_PER_CHANGE = 16
"""A long stuck frontier is changed in several places at once: one for so many of its cells."""
PULL = 0.15
"""How much likelier each mine too many makes a removal. Strict turns could stay stuck for good."""


def repair(
    rules: Rules, drawn: frozenset[Cell], start: Cell, most: int, stream: Stream
) -> CountPlaythrough | None:
    """The playthrough of a layout near the one drawn, by deductions up to the level `most`."""
    mines = set(drawn)
    for _ in range(MOST_PASSES):
        playthrough = CountPlaythrough(rules, mines, start, most)
        if playthrough.run():
            return _with_right_total(playthrough, rules, start, most, stream)
        for _ in range(rules.area):
            _unstick(playthrough, rules, mines, stream)
            if playthrough.run():
                break
    return None


def _with_right_total(
    playthrough: CountPlaythrough, rules: Rules, start: Cell, most: int, stream: Stream
) -> CountPlaythrough | None:
    """Add or take away the last few mines, each where that leaves the board free of guesses."""
    spared = rules.spared(start)
    for _ in range(MOST_PASSES):
        mines = playthrough.mines
        if not (surplus := len(mines) - rules.mines):
            return playthrough
        pool = [c for c in rules.grid.cells if c not in spared and (c in mines) == (surplus > 0)]
        changed = CountPlaythrough(rules, mines ^ {stream.choice(pool)}, start, most)
        playthrough = changed if changed.run() else playthrough
    return None


def _unstick(playthrough: CountPlaythrough, rules: Rules, mines: set[Cell], stream: Stream) -> None:
    """Change some cells where the playthrough is stuck."""
    closure, around = playthrough.closure, rules.grid.neighbors
    open_ends = closure.open_ends
    places = [sorted(Problem(part).frontier) for part in components(list(open_ends.values()))]
    if not places:
        # All that is left lies behind a wall of mines, so the wall must give.
        unknown = [cell for cell in around if cell not in closure.known]
        places = [sorted({other for c in unknown for other in around[c] if other in closure.known})]
        places = [places[0] or unknown]

    changed: list[Cell] = []
    for cells in places:
        for _ in range(1 + len(cells) // CELLS_PER_CHANGE):
            removing = stream.toss(0.5 + PULL * (len(mines) - rules.mines))
            cell = stream.choice([cell for cell in cells if (cell in mines) == removing] or cells)
            mines.symmetric_difference_update([cell])
            cells.remove(cell)
            changed.append(cell)

    unsettled = {closure.facts[index].origin.cell for index in open_ends}
    unsettled.update(*(rules.grid.seen_from[cell] for cell in changed))
    playthrough.reread(closure.known_mines.difference(changed), set(playthrough.opened) - unsettled)
