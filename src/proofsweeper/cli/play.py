"""`play`: one game, move by move."""

import os
import secrets
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from proofsweeper.agents.players import YOU, find_player
from proofsweeper.cli.line_play import play_on_lines
from proofsweeper.cli.options import (
    WHO_PLAYS,
    GameOptions,
    Guarded,
    Level,
    WorldName,
    at_level,
    split,
)
from proofsweeper.cli.output import glyphs, note, show
from proofsweeper.cli.player_options import PlayerOptions
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import check_writable, read_bytes, write_atomically
from proofsweeper.formats.known import Content, file_or_link, holds, parse_board
from proofsweeper.formats.layout_file import StoredBoard
from proofsweeper.play import saved
from proofsweeper.play.record import Record
from proofsweeper.play.session import Session
from proofsweeper.terminal.board import draw_board
from proofsweeper.terminal.record import draw_heading
from proofsweeper.tui.interrupts import interrupt, on_interrupt

FRESH_SEEDS = 1_000_000


def play(
    game: GameOptions,
    model: PlayerOptions,
    agents: Annotated[
        str | None, Option("--agents", "--agent", help=WHO_PLAYS, show_default="gated")
    ] = None,
    you: Annotated[bool, Option("--you", help="Play yourself: short for --agents you.")] = False,
    guarded: Guarded = False,
    seed: Annotated[
        int | None,
        Option(help="The seed that fixes the game.", show_default="0; for you at a terminal, any"),
    ] = None,
    world: WorldName = "random",
    level: Level = None,
    board: Annotated[
        Path | None, Option(help="Play on this layout, or a replay's.", metavar="FILE")
    ] = None,
    plain: Annotated[bool, Option("--plain", help="Lines of text, not the live view.")] = False,
    record: Annotated[Path | None, Option(help="Save the game here.", metavar="FILE")] = None,
    replay: Annotated[
        Path | None, Option(help="Show a saved game or a replay.", metavar="FILE")
    ] = None,
    explain: Annotated[str | None, Option(help="Describe a player.", metavar="AGENT")] = None,
) -> None:
    """Watch a player, or play yourself, with the proof or the price of every move."""
    if explain is not None:
        player = find_player(explain)
        show(f"{player.name} ({player.regime}): {player.summary}", "", player.details)
        return
    if record:
        check_writable(record)

    if replay:
        game.load_plugins()
        chosen = agents or you or guarded or board or seed is not None or world != "random"
        if chosen or model != PlayerOptions() or game.beyond_code():
            note("a saved game has its own players, board and rules; those options are ignored")
        session = Session.watch(_record_to_show(replay))
    else:
        name = _player_name(agents, you)
        layout, settings, own_seed = _stored(board, game) if board else (None, {}, None)
        if game.rules == GameOptions.rules:
            # The rules that the board was made for hold, but for those that options override.
            game = replace(game, **{k: v for k, v in settings.items() if getattr(game, k) is None})
        if seed is None and (seed := own_seed) is None:
            fresh = name == YOU.name and sys.stdin and sys.stdin.isatty()
            seed = secrets.randbelow(FRESH_SEEDS) if fresh else 0
        setup = game.setup(seed, at_level(world, level), layout)
        session = Session(setup, model.player(name, setup), guarded)

    try:
        with on_interrupt(interrupt):
            _run(session, live=not plain and _on_terminal())
    finally:
        # A game in which nothing has happened is not worth what the file may hold already.
        if record and (session.scene.entries or not record.is_file()):
            write_atomically(record, session.save())
        elif record:
            note(f"no move was played, so {record} is left as it was")
    scene = session.scene
    show("", draw_board(scene.view, glyphs(), scene.mines), "", scene.summary)
    for gap in scene.view.checked.gaps if scene.view.checked else ():
        note(f"proofs and risks left out {gap}")


def _player_name(agents: str | None, you: bool) -> str:
    names = dict.fromkeys([YOU.name] * you + ([] if agents is None else split(agents, "--agents")))
    if len(names) > 1:
        raise BadInput(f"play takes one player, not {' and '.join(names)}; compare takes several")
    return next(iter(names), "gated")


def _record_to_show(path: Path) -> Record:
    """Its proofs and risks are worked out here, and none is taken from the file."""
    from proofsweeper.review.files import read_game
    from proofsweeper.review.verify import verify

    game = read_game(read_bytes(path, exempt=saved.OPENING))
    record, objections = verify(game if isinstance(game, Record) else game.record)
    for remark in objections if isinstance(game, Record) else game.notes:
        note(str(remark))
    return record


def _stored(board: Path, game: GameOptions) -> StoredBoard:
    from proofsweeper.review.replay_files import read_replay

    if game.size or game.mines is not None or game.first_click:
        note("--board fixes the mines, so --size, --mines and --first-click change nothing")
    data = file_or_link(board)
    try:
        if Content.REPLAY in holds(data):
            return StoredBoard(read_replay(data).layout)
        return parse_board(data)
    except BadInput as error:
        raise BadInput(f"{board}: {error}") from error


def _on_terminal() -> bool:
    """Whether the live view can run. It draws on standard error."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"


def _run(session: Session, live: bool) -> None:
    # The heading stays after the live view has gone, so that the seed is not lost.
    show(draw_heading(session.players, session.setup))
    if live:
        from proofsweeper.tui.board import why_not_drawn

        if reason := why_not_drawn(session.setup.rules, session.setup.layout):
            note(f"{reason}, so this is played as lines")
            live = False
    if live:
        from proofsweeper.tui.person import PersonView
        from proofsweeper.tui.watch import WatchView

        (PersonView if session.is_persons_turn else WatchView)(session, glyphs()).show()
    else:
        play_on_lines(session)
