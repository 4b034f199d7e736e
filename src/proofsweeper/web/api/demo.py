"""Games to look at, which an exported site can show before it has any Python."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count
from math import dist

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.cells import Cell
from proofsweeper.game.game import Game
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Outcome, View
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.web.api import pictures
from proofsweeper.web.api.pictures import Json
from proofsweeper.web.api.table import Table

SHOWN = Rules(10, 10, 16, "opening")
START = Cell(4, 4)
WIDTH, HEIGHT = 11, 7
THUMBNAIL_SEED = 5


@cache
def recorded_game() -> Json:
    """The first seed on which `gated` is overridden, has to guess, and wins."""
    setups = (Setup(SHOWN, seed, start=START) for seed in count())
    setup = next(filter(_shows_the_gate, setups))
    table = Table(Match(setup), {}, None)
    scenes = [table.scene(0, with_risks=False)]
    while not table.match.referee.view.outcome:
        table.step("gated", guarded=True)
        scenes.append(table.scene(len(scenes) - 1, with_risks=False))
    return {"shape": pictures.shape(SHOWN), "seed": setup.seed, "scenes": scenes}


def _shows_the_gate(setup: Setup) -> bool:
    match = Match(setup)
    match.finish(match.referee.seat("gated"))
    result = match.referee.result
    early = any(entry.overridden and entry.proof for entry in match.entries[:15])
    return result.outcome is Outcome.WON and result.guesses > 0 and early


def thumbnail(rules: Rules) -> Json:
    """A small board a few moves in, or as far as a plug-in lets it get."""
    mines = min(rules.mines * WIDTH * HEIGHT // rules.area, WIDTH * HEIGHT // 3)
    small = replace(rules, width=WIDTH, height=HEIGHT, mines=mines, flag_limit=None)
    view = View(small)
    with suppress(ProofsweeperError):
        game = Game(small, THUMBNAIL_SEED)
        for move in _first_moves(game):
            game.apply(move)
            view = game.view()
            if view.outcome:
                break
    return {"shape": pictures.shape(small), "board": pictures.board(view)}


def _first_moves(game: Game) -> Iterator[Move]:
    """Open the middle, flag two mines, open a few more cells, and spend a life if one is spare."""
    rules, middle = game.rules, Cell(HEIGHT // 2, WIDTH // 2)

    def nearest(mine: bool) -> list[Cell]:
        cells = (c for c in game.view().revealable if game.board.squares[c].is_mine == mine)
        return sorted(cells, key=lambda cell: dist(cell, middle))[:1]

    yield Move.reveal(middle)
    for _ in range(2):
        yield from map(Move.flag, nearest(mine=True))
        yield from map(Move.reveal, nearest(mine=False))
    if rules.health > rules.damage:
        yield from map(Move.reveal, nearest(mine=True))
