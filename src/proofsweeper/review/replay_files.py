"""Reading a player's replay (`.avf`, `.evf`, `.mvf`, `.rmv`) as the game that the player saw."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import combinations
from tempfile import TemporaryDirectory
from typing import Any

from proofsweeper.errors import BadInput, Unavailable, missing_extra
from proofsweeper.formats.replays import decoder
from proofsweeper.formats.replays.headers import format_of, has_question_marks, without_shift
from proofsweeper.game.bbbv import bbbv
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action
from proofsweeper.game.rules import SIZES, Rules
from proofsweeper.game.view import Outcome
from proofsweeper.play.match import Match
from proofsweeper.process import (
    Child,
    ChildCrashed,
    ChildFailed,
    ChildHung,
    ChildKilled,
    Limits,
)
from proofsweeper.review.replay import MODES, UNKNOWN_MODE, Mode, Replay
from proofsweeper.review.replay_clicks import (
    Click,
    MouseEvent,
    Played,
    play_clicks,
    read_clicks,
)

MEGABYTES = 4096
TIMEOUT = 30
"""Seconds that decoding may take. A real replay needs less than one."""
STANDARD_TOTALS = {(8, 8): 10} | {(width, height): mines for width, height, mines in SIZES.values()}
LARGEST_FOR_ZINI = 10_000
"""Cells. ZiNi takes time in proportion to their square."""


def read_replay(data: bytes) -> Replay:
    """The replay in these bytes, checked to end as the file says."""
    kind = format_of(data)
    plain, shifted = without_shift(kind, data)
    fields = _decode(kind, plain)
    player, mode = fields["player"], MODES.get(fields["mode"], UNKNOWN_MODE)
    stored = _layout(kind, fields)
    events = [MouseEvent(time, name, Cell(row, col)) for time, name, row, col in fields["events"]]
    for number in shifted:
        events[number] = events[number]._replace(name="sc")
    clicks, marks = read_clicks(events), has_question_marks(kind, data)

    def play(layout: Layout) -> Played:
        played = play_clicks(clicks, layout, player or "someone", mode.laid_late, bool(marks))
        if marks is None and fields["won"] and played.record.outcome is not Outcome.WON:
            return play_clicks(clicks, layout, player or "someone", mode.laid_late, marks=True)
        return played

    added = _added_mines(stored, clicks, play) if mode.punishes and not fields["won"] else ()
    layout = replace(stored, mines=stored.mines.difference(added))
    played = play(layout)
    _check_ending(kind, mode, played.record.outcome, fields["won"], bool(shifted))
    return Replay(
        player,
        mode,
        played.record.setup.layout or layout,
        played.record,
        played.times,
        fields["seconds"],
        played.clicks,
        bbbv(layout),
        bbbv(layout, played.view.labels),
        _zini(layout),
        added,
        tuple(_notes(mode, layout, added)),
    )


def _layout(kind: str, fields: Any) -> Layout:
    try:
        layout = Layout.from_rows(fields["layout"])
        if len(layout.mines) != fields["mines"]:
            raise BadInput(f"it has {len(layout.mines)} mines, not the {fields['mines']} it says")
    except BadInput as error:
        raise BadInput(f"this .{kind} replay is damaged: {error}") from error
    return layout


def _added_mines(
    stored: Layout, clicks: Sequence[Click], play: Callable[[Layout], Played]
) -> tuple[Cell, ...]:
    """The mines that the program put under the last click. The file does not mark them.

    At a standard size the mine total tells how many there are. At any other, they are taken to
    be added if the click was a guess without them.
    """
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
            record = play(replace(stored, mines=stored.mines.difference(added))).record
            if not record.entries or record.entries[-1].move.cell != last.cell:
                continue
            *_, (entry, before, _) = Match(record.setup).replay(record)
            was_guess = all(before.proved(cell) is None for cell in added)
            if set(added) <= set(before.view.clicks(entry.move)) and (is_standard or was_guess):
                return added
    return ()


def _check_ending(kind: str, mode: Mode, outcome: Outcome | None, won: bool, shift: bool) -> None:
    if shift and not outcome:
        cause = "it has a shift-click, and read as a chord that leaves the game unfinished"
    elif not won or outcome is Outcome.WON:
        return
    elif mode.recursive:
        cause = f"in {mode.name} mode the program opens cells by itself, and the file omits them"
    else:
        cause = "it says that the game was won, but its clicks do not win it"
    raise BadInput(f"this .{kind} replay cannot be followed: {cause}")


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


def _zini(layout: Layout) -> int | None:
    import ms_toollib  # noqa: PLC0415

    if layout.width * layout.height > LARGEST_FOR_ZINI:
        return None
    mines = [[-(symbol == "*") for symbol in row] for row in layout.rows()]
    numbers = ms_toollib.cal_board_numbers(mines)
    return int(ms_toollib.cal_zini(numbers))  # type: ignore[call-arg]  # Its stub is wrong.


def _decode(kind: str, data: bytes) -> Any:
    if not find_spec("ms_toollib"):
        raise missing_extra("reading a replay", "replays")
    try:
        with TemporaryDirectory() as scratch, Child(Limits(TIMEOUT, MEGABYTES)) as child:
            fields = child.call(decoder.decode, kind, data, scratch, timeout=TIMEOUT)
    except ChildCrashed:
        fields = None
    except ChildHung:
        raise BadInput(f"this .{kind} replay was not decoded within {TIMEOUT} seconds") from None
    except (ChildFailed, ChildKilled) as error:
        raise Unavailable(
            f"the replay decoder failed, which says nothing of the file: {error}"
        ) from error
    if fields is None:
        raise BadInput(
            f"ms-toollib gave up on this .{kind} replay: it may be cut short or damaged, "
            "or use something that ms-toollib does not know"
        )
    return fields
