"""The landing page's game, which an exported site can show before it has any Python."""

from functools import cache

from proofsweeper.game.cells import Cell
from proofsweeper.game.rules import Rules
from proofsweeper.play.session import Session
from proofsweeper.play.setup import Setup
from proofsweeper.web.api import board_json
from proofsweeper.web.api.board_json import Json
from proofsweeper.web.api.session import WebSession

SETUP = Setup(Rules(10, 10, 16, "opening"), seed=368, start=Cell(4, 4))
"""Picked because `gated` is soon overridden here, later has to guess, and wins."""


@cache
def recorded_game() -> Json:
    game = WebSession(Session(SETUP), {})
    scenes = [game.scene(0, with_risks=False)]
    while not game.session.over:
        game.step("gated", guarded=True)
        scenes.append(game.scene(len(scenes) - 1, with_risks=False))
    return {"shape": board_json.shape(SETUP.rules), "seed": SETUP.seed, "scenes": scenes}
