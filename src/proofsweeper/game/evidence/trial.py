"""Trying a plug-in on boards of known layout, before anything that it says is believed.

The real mines of a game show only that a constraint is false there. They cannot show that it gives
wrong risks, as it does if it was worked out from a copy of the plug-in that behaves otherwise.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.constraint import Gap
from proofsweeper.game.evidence.interpreter import Interpreter
from proofsweeper.game.evidence.symbolic_board import Obstacle
from proofsweeper.game.mechanics.base import label_each
from proofsweeper.game.plugins.calling import build, call
from proofsweeper.game.rules import Rules
from proofsweeper.game.visible import Clue, VisibleBoard

SIDE = 6
MINES = (6, 6, 6, 14, 14, 14)
"""A board is tried with each of these totals."""
EXPLAINED = tuple(Cell(row, col) for row, col in ((0, 0), (0, 3), (2, 2), (3, 4)))
"""Few cells, since working out what one's labels mean is most of the cost."""


def tried_interpreter(rules: Rules) -> Interpreter:
    """One that takes nothing from a plug-in that failed its trial."""
    interpreter, kinds = Interpreter(rules), rules.mechanics
    if not (kinds.clue.built_in and kinds.reveal.built_in):
        kept = {key: getattr(rules, key) for key in ("reveal", "clue", "neighborhood", "library")}
        for family, gap in _failures(Rules(SIDE, SIDE, 0, **kept)).items():
            interpreter.discredited[getattr(kinds, family)] = gap
    return interpreter


@lru_cache(maxsize=64)
def _failures(rules: Rules) -> dict[str, Gap]:
    """By family, since a file that is loaded again gives equal rules but new classes."""
    failures, shared = {}, random.getstate()
    for family, fault_of in ("clue", _fault_of_clue), ("reveal", _fault_of_reveal):
        kind = getattr(rules.mechanics, family)
        # It may be made for larger boards. If it crashes in a game too, that game will say so.
        with suppress(ProofsweeperError):
            if not kind.built_in and (fault := fault_of(rules)):
                failures[family] = Gap(f"what {kind.name} says: {fault}")
    random.setstate(shared)
    return failures


def _fault_of_clue(rules: Rules) -> str | None:
    kind = rules.mechanics.clue
    # What a label means may depend on the total.
    interpreters = {total: Interpreter(replace(rules, mines=total)) for total in set(MINES)}
    for board in _boards(rules):
        mines = board.mines()
        opened = [cell for cell in EXPLAINED if cell not in mines]
        safe = [cell for cell in board.cells if cell not in mines]
        for cell in opened:
            board.squares[cell].is_revealed = True
        labels, again = (_labels(rules, board, safe) for _ in range(2))
        if labels != again:
            return Obstacle.RANDOMNESS
        shown = {cell: labels[cell] for cell in opened}
        sight = VisibleBoard(replace(rules, mines=len(mines)), dict.fromkeys(opened, False), shown)
        interpreter = interpreters[len(mines)]
        interpreter.layout = mines
        said = [each for cell in opened for each in interpreter.about_label(Clue(sight, cell))]
        if kind in interpreter.discredited:
            return "it did not fit the real mines of a trial"
        if any(isinstance(each, Gap) and each.what.endswith(Obstacle.STATE) for each in said):
            return Obstacle.STATE
    return None


def _labels(rules: Rules, board: Board, cells: list[Cell]) -> dict[Cell, str]:
    kind = rules.mechanics.clue
    return call(kind, lambda: label_each(build(kind), board, cells))


def _fault_of_reveal(rules: Rules) -> str | None:
    kind = rules.mechanics.reveal

    def spread(board: Board) -> list[bool]:
        click = min(set(board.cells) - board.mines(), key=lambda cell: not board.is_zero(cell))
        call(kind, lambda: build(kind).reveal(board, *click))
        return [square.is_revealed for square in board.squares.values()]

    twins = zip(_boards(rules), _boards(rules), strict=True)
    return Obstacle.RANDOMNESS if any(spread(a) != spread(b) for a, b in twins) else None


def _boards(rules: Rules) -> Iterator[Board]:
    for seed, mines in enumerate(MINES):
        board = Board(rules.grid, mines, rules.health)
        board.counts_are_true = False
        board.mines_count_zero = any(kind.mines_count_zero for kind in rules.mechanics)
        board.lay(Stream(seed, Purpose.BOARD).sample(rules.grid.cells, mines))
        yield board
