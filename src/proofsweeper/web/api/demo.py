"""The landing page's game and argument, which an exported site shows with no Python."""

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
ARGUED = 7
"""A turn whose argument sets two numbers side by side, and is short."""


@cache
def recorded_game() -> Json:
    game = WebSession(Session(SETUP), {})
    scenes = [game.scene(0, with_risks=False)]
    while not game.session.over:
        game.step("gated", guarded=True)
        scenes.append(game.scene(len(scenes) - 1, with_risks=False))
    return {"shape": board_json.shape(SETUP.rules), "scenes": scenes, "argument": game.why(ARGUED)}
