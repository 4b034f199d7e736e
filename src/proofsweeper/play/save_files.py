"""Saving a game to a file, and loading it again."""

from pathlib import Path

from proofsweeper.errors import BadInput, IllegalMove
from proofsweeper.formats.files import decode, read_bytes, write_atomically
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.markings import UNMARKED
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record
from proofsweeper.play.setup import Setup


def save_game(game: Game | Record, path: Path | str) -> None:
    """Write a saved game, finished or not. The file is replaced whole, or else left as it was."""
    record = game if isinstance(game, Record) else record_of(game)
    write_atomically(Path(path), saved.dumps(record))


def load_record(path: Path | str) -> Record:
    """A saved game's turns, with who played each and why. They are checked to play out."""
    return saved.loads(decode(read_bytes(path, exempt=saved.OPENING)))


def load_game(path: Path | str) -> Game:
    """A saved game as its last move left it, ready to be played on."""
    return Match.resume(load_record(path)).referee.game


def record_of(game: Game) -> Record:
    """The record of a game that a program played, found by playing its moves again."""
    view, rules = game.view(), game.rules
    markings = game.layout.markings if game.layout else UNMARKED
    layout = Layout.of(rules, game.board.mines(), view.safe_start, view.given, markings)
    match = Match(Setup(rules, game.seed, layout=None if view.laid_late else layout))
    person = match.referee.seat("you")
    try:
        for step in view.history:
            match.play(person, step.move)
        repeats = match.referee.game.board.mines() == layout.mines
    except IllegalMove:
        repeats = False
    if not (repeats and match.referee.view.labels == view.labels):
        raise BadInput(
            "this game cannot be saved, because its seed and its moves do not lead to its "
            "position; if it was played in another world, save its record instead"
        )
    return match.record()
