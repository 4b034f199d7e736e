"""A game from a file of either kind: a saved game, or a player's replay."""

from dataclasses import replace
from os import PathLike, fspath

from proofsweeper.formats.files import decode, is_text, read_bytes
from proofsweeper.formats.known import Content, holds, refuse_others
from proofsweeper.game.game import Game
from proofsweeper.play import saved
from proofsweeper.play.record import Record
from proofsweeper.play.save_files import record_of
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.review.audit import Audit, audit_record, audit_replay
from proofsweeper.review.replay import Replay
from proofsweeper.review.replay_files import read_replay


def read_game(data: bytes, budget: int = BUDGET, estimate: bool | None = None) -> Record | Replay:
    """The kind is told by the content. A saved game has a `budget` and `estimate` of its own."""
    refuse_others(data, Content.GAME, Content.REPLAY)
    if is_text(data) and Content.REPLAY not in holds(data):
        return saved.loads(decode(data))
    replay = read_replay(data)
    setup = replace(replay.record.setup, budget=budget, estimate=estimate)
    return replace(replay, record=replace(replay.record, setup=setup))


def audit(
    game: str | PathLike[str] | Record | Game, *, budget: int = BUDGET, estimate: bool | None = None
) -> Audit:
    """Judge every move of a game, or of the saved game or replay in a file.

    A saved game's claims are checked too. `budget` and `estimate` are for replays.
    """
    if isinstance(game, Game | Record):
        return audit_record(record_of(game) if isinstance(game, Game) else game)
    found = read_game(read_bytes(fspath(game), exempt=saved.OPENING), budget, estimate)
    if isinstance(found, Replay):
        return audit_replay(found)
    return audit_record(found, check_claims=True)
