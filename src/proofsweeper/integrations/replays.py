"""Players' replays (`.avf`, `.evf`, `.mvf`, `.rmv`): reading one, and grading its moves."""

import json
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, IllegalMove, missing_extra
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.play.audit import Audit, grade
from proofsweeper.reasoning.analysis import Reasoner

TIMEOUT = 30
"""Seconds that decoding may take. A real replay needs less than one."""


class Mode(NamedTuple):
    name: str
    caveat: str | None = None
    """Why the layouts that fit a position were not equally likely, if they were not."""
    laid_late: bool = True
    """Whether the first click was sure to be safe."""


_NO_GUESS = "its boards are chosen to need no guess"
_FORGIVING = "it moves mines to let guesses survive"
_MODES = {
    0: Mode("standard"),
    1: Mode("upk", "the player may have seen the board before", laid_late=False),
    2: Mode("cheat", "the player may have seen the mines", laid_late=False),
    3: Mode("density"),
    4: Mode("win7"),
    5: Mode("no-guess", _NO_GUESS),
    6: Mode("strict no-guess", _NO_GUESS),
    7: Mode("weak no-guess", _NO_GUESS),
    8: Mode("quasi no-guess", _NO_GUESS),
    9: Mode("strict guessable", _FORGIVING),
    10: Mode("weak guessable", _FORGIVING),
}
"""By ms-toollib's numbers."""
_UNKNOWN_MODE = Mode("unknown", "nothing is known of how it lays mines", laid_late=False)


@dataclass(frozen=True)
class Replay:
    player: str
    mode: Mode
    layout: Layout
    bbbv: int
    """The board's 3BV: the fewest reveals that clear it."""
    moves: tuple[Move, ...]
    """The clicks and chords that changed the board."""

    def new_game(self) -> Game:
        rules = self.layout.fit(Rules(move_limit=len(self.moves) + 1))
        first = next((move.cell for move in self.moves if move.action is Action.REVEAL), None)
        if not self.mode.laid_late or first in self.layout.mines:
            return Game(rules, layout=self.layout)
        game = Game(rules)
        game.lay(self.layout.mines)
        return game

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "mode": self.mode.name,
            "width": self.layout.width,
            "height": self.layout.height,
            "mine_total": len(self.layout.mines),
            "3bv": self.bbbv,
        }


def read_replay(data: bytes) -> Replay:
    """The replay in these bytes, checked to play out here as it does in ms-toollib."""
    kind = _format_of(data)
    fields = _decode(kind, data)
    try:
        layout = Layout.from_rows(fields["layout"])
        if len(layout.mines) != fields["mines"]:
            raise BadInput(f"it has {len(layout.mines)} mines, not the {fields['mines']} it says")
        mode, moves = _MODES.get(fields["mode"], _UNKNOWN_MODE), map(Move.parse, fields["moves"])
        replay = Replay(fields["player"], mode, layout, fields["3bv"], tuple(moves))
        game = replay.new_game()
        for move in replay.moves:
            game.apply(move)
        if len(game.view().labels) != fields["open"]:
            raise BadInput("its moves do not open the cells that they should")
    except (BadInput, IllegalMove) as error:
        raise BadInput(f"this .{kind} replay is damaged: {error}") from error
    return replay


def audit_replay(replay: Replay, reasoner: Reasoner | None = None) -> Audit:
    """Grade every move by what the player could see."""
    game, reasoner, lines = replay.new_game(), reasoner or Reasoner(), []
    for move in replay.moves:
        line = grade(reasoner.analyze(game.view()), move)
        lines.append(line._replace(hit=bool(game.apply(move).exploded)))
    return Audit(tuple(lines), game.outcome, assumption_met=not replay.mode.caveat)


def _format_of(data: bytes) -> str:
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11M"):
        return "mvf"
    # The other two start with a version: up to 4 in .evf, and in .avf some 50, soon before a level.
    if data[:1] <= b"\x04":
        return "evf"
    if b"\x03" <= data[5:6] <= b"\x06":
        return "avf"
    raise BadInput("this is not a saved game, nor a whole replay (.avf, .evf, .mvf or .rmv)")


def _decode(kind: str, data: bytes) -> Any:
    if not find_spec("ms_toollib"):
        raise missing_extra("reading a replay", "replays")
    command = [sys.executable, "-m", f"{__package__}.replay_decoder", kind]
    try:
        # When ms-toollib aborts, it writes a crash.log in the current folder, over any other.
        with TemporaryDirectory() as folder:
            child = subprocess.run(
                command, input=data, cwd=folder, capture_output=True, timeout=TIMEOUT, check=True
            )
    except subprocess.SubprocessError as error:
        raise BadInput(
            f"this .{kind} replay cannot be read: it is cut short, damaged, "
            "or of a version that ms-toollib does not know"
        ) from error
    return json.loads(child.stdout)
