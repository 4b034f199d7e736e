"""A small board, a few moves into a game, that shows what a rule set looks like."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import dist
from zlib import crc32

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.cells import Cell
from proofsweeper.game.game import Game
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.web.api import board_json
from proofsweeper.web.api.board_json import Json

WIDTH, HEIGHT = 11, 7
AREA = WIDTH * HEIGHT
TRIES = 6


def thumbnail(rules: Rules) -> Json:
    """Of a few seeds, which differ from one rule set to the next, the one nearest to half open."""
    small = replace(rules, flag_limit=None)
    if rules.area > AREA or rules.width > WIDTH:
        mines = min(rules.mines * AREA // rules.area, AREA // 3)
        with suppress(ProofsweeperError):  # A placement may allow no board of this shape.
            small = replace(small, width=WIDTH, height=HEIGHT, mines=mines)
    first = crc32(str(rules).encode())
    views = (_opening(small, seed) for seed in range(first, first + TRIES))
    view = min(views, key=lambda view: abs(2 * len(view.labels) - small.area))
    return {"shape": board_json.shape(small), "board": board_json.board(view)}


def _opening(rules: Rules, seed: int) -> View:
    """As far as it gets: the game may end, or a plug-in may fail on so small a board."""
    view = View(rules)
    with suppress(ProofsweeperError):
        game = Game(rules, seed)
        for move in _first_moves(game):
            game.apply(move)
            view = game.view()
    return view


def _first_moves(game: Game) -> Iterator[Move]:
    """Open the middle, flag two mines, open two more cells, and spend a life if one is spare.

    Where a click opens little, go on until a third of the board is open.
    """
    middle = game.rules.grid.centre

    def nearest(mine: bool) -> list[Cell]:
        cells = (c for c in game.view().revealable if game.board.squares[c].is_mine == mine)
        return sorted(cells, key=lambda cell: dist(cell, middle))[:1]

    yield Move.reveal(middle)
    for _ in range(2):
        yield from map(Move.flag, nearest(mine=True))
        yield from map(Move.reveal, nearest(mine=False))
    for _ in range(min(AREA, game.rules.area) // 3):
        if 3 * len(game.view().labels) < game.rules.area:
            yield from map(Move.reveal, nearest(mine=False))
    if game.rules.health > game.rules.damage:
        yield from map(Move.reveal, nearest(mine=True))
