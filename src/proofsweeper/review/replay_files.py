"""Reading a player's replay as the game that the player saw."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from itertools import combinations
from tempfile import TemporaryDirectory
from typing import Any

from proofsweeper.errors import BadInput, Unavailable, missing_extra
from proofsweeper.formats.replays import decoder
from proofsweeper.formats.replays.headers import format_of
from proofsweeper.formats.replays.rawvf import read_rawvf
from proofsweeper.formats.replays.recording import Recording
from proofsweeper.game.bbbv import bbbv
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action
from proofsweeper.game.rules import SIZES, Rules
from proofsweeper.game.view import Outcome
from proofsweeper.play.match import Match
from proofsweeper.review.replay import MODES, UNKNOWN_MODE, Mode, Replay
from proofsweeper.review.replay_clicks import Played, play_clicks

MEGABYTES = 4096
TIMEOUT = 30
"""Seconds that decoding may take. A real replay needs less than one."""
STANDARD_TOTALS = {(8, 8): 10} | {(width, height): mines for width, height, mines in SIZES.values()}


def read_replay(data: bytes) -> Replay:
    """The replay in these bytes, checked to end as the file says."""
    kind = format_of(data)
    is_text = kind == "rawvf"
    recording = read_rawvf(data) if is_text else decoder.read_binary(kind, data, _decode)
    mode = UNKNOWN_MODE if recording.mode is None else MODES.get(recording.mode, UNKNOWN_MODE)
    added = _added_mines(recording, mode) if mode.punishes and not recording.won else ()
    played = _play(recording, mode, without=added)
    _check_ending(recording, mode, played.record.outcome)
    layout = played.layout
    return Replay(
        recording.player,
        mode,
        layout,
        played.record,
        played.times,
        max(played.times, default=0.0) if recording.seconds is None else recording.seconds,
        played.clicks,
        bbbv(layout),
        bbbv(layout, played.view.labels),
        decoder.zini(layout),
        added,
        tuple(_notes(mode, layout, added)),
    )


def _play(recording: Recording, mode: Mode, without: tuple[Cell, ...]) -> Played:
    layout = replace(recording.layout, mines=recording.layout.mines.difference(without))
    played = play_clicks(replace(recording, layout=layout), mode.laid_late)
    if recording.marks is None and recording.won and played.record.outcome is not Outcome.WON:
        return play_clicks(replace(recording, layout=layout, marks=True), mode.laid_late)
    return played


def _added_mines(recording: Recording, mode: Mode) -> tuple[Cell, ...]:
    """The mines that the program put under the last click. The file does not mark them.

    At a standard size the mine total tells how many there are. At any other, they are taken to
    be added if the click was a guess without them.
    """
    stored, clicks = recording.layout, recording.clicks
    rules = stored.fit(Rules())
    last = next((click for click in reversed(clicks) if click.action is not Action.FLAG), None)
    if not last or last.cell not in rules.grid.neighbors:
        return ()
    clicked = [last.cell] if last.action is Action.REVEAL else rules.grid.neighbors[last.cell]
    suspects = sorted(stored.mines.intersection(clicked))
    extra = rules.mines - STANDARD_TOTALS.get((rules.width, rules.height), -rules.area)
    is_standard = 0 <= extra <= len(suspects)
    for size in [extra] if is_standard else range(len(suspects), 0, -1):
        for added in combinations(suspects, size):
            record = _play(recording, mode, without=added).record
            if not record.entries or record.entries[-1].move.cell != last.cell:
                continue
            *_, (entry, before, _) = Match(record.setup).replay(record)
            was_guess = all(before.proved(cell) is None for cell in added)
            if set(added) <= set(before.view.clicks(entry.move)) and (is_standard or was_guess):
                return added
    return ()


def _check_ending(recording: Recording, mode: Mode, outcome: Outcome | None) -> None:
    if recording.has_shift_click and not outcome:
        cause = "it has a shift-click, and read as a chord that leaves the game unfinished"
    elif not recording.won or outcome is Outcome.WON:
        return
    elif mode.recursive:
        cause = f"in {mode.name} mode the program opens cells by itself, and the file omits them"
    else:
        cause = "it says that the game was won, but its clicks do not win it"
    raise BadInput(f"this .{recording.kind} replay cannot be followed: {cause}")


def _notes(mode: Mode, layout: Layout, added: tuple[Cell, ...]) -> Iterator[str]:
    if mode.caveat:
        yield f"the risks assume too much: the game's mode is {mode.name}, and {mode.caveat}"
    if mode.recursive:
        yield f"in {mode.name} mode the program may have opened cells that are closed here"
    if added:
        is_sure = STANDARD_TOTALS.get((layout.width, layout.height)) == len(layout.mines)
        yield (
            f"the program {'punished' if is_sure else 'seems to have punished'} the last move by "
            f"mining {in_words(added)}; the board is shown as the player saw it"
        )


def _decode(kind: str, data: bytes) -> Any:
    if sys.platform == "emscripten":
        raise Unavailable(
            f"a static site reads replays only as .rawvf; for this .{kind}, install Proofsweeper "
            "with its replays extra, and open the file in the page that “proofsweeper web” serves"
        )
    if not find_spec("ms_toollib"):
        raise missing_extra(f"reading a .{kind} replay", "replays")
    from proofsweeper import process  # noqa: PLC0415

    limits = process.Limits(TIMEOUT, MEGABYTES)
    try:
        with TemporaryDirectory() as scratch, process.Child(limits) as child:
            return child.call(decoder.decode, kind, data, scratch, timeout=TIMEOUT)
    except process.ChildCrashed:
        return None
    except process.ChildHung:
        raise BadInput(f"this .{kind} replay was not decoded within {TIMEOUT} seconds") from None
    except (process.ChildFailed, process.ChildKilled) as error:
        raise Unavailable(
            f"the replay decoder failed, which says nothing of the file: {error}"
        ) from error
