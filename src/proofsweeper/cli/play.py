"""`play`: one game, move by move."""

from pathlib import Path
from typing import Annotated

from typer import Option

from proofsweeper.agents.players import find_player
from proofsweeper.cli.options import GameOptions, Guarded, Seed, WorldName
from proofsweeper.cli.output import glyphs, show
from proofsweeper.formats.files import check_writable, read_text, write_atomically
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record
from proofsweeper.play.wording import word_result
from proofsweeper.terminal.board import draw_board
from proofsweeper.terminal.record import draw_entry, draw_heading


def play(
    game: GameOptions,
    agents: Annotated[str, Option("--agents", "--agent", help="Who plays.")] = "gated",
    guarded: Guarded = False,
    seed: Seed = 0,
    world: WorldName = "random",
    record: Annotated[Path | None, Option(help="Save the game here.", metavar="FILE")] = None,
    replay: Annotated[Path | None, Option(help="Show a saved game.", metavar="FILE")] = None,
    explain: Annotated[str | None, Option(help="Describe a player.", metavar="AGENT")] = None,
) -> None:
    """Watch a player, or play yourself, with the proof or the price of every move."""
    if explain:
        player = find_player(explain)
        show(f"{player.name} ({player.regime}): {player.summary}", "", player.details)
        return
    if replay:
        game.load_plugins()
        _show_replay(saved.loads(read_text(replay)))
        return

    if record:
        check_writable(record)
    match = Match(game.setup(seed, world))
    referee = match.referee
    contestant = referee.seat(agents, guarded)
    show(draw_heading(contestant.name, referee.setup))
    try:
        while not referee.view.outcome:
            entry = match.step(contestant)
            show(draw_entry(len(match.entries), entry, referee.setup.world))
    finally:
        if record:
            write_atomically(record, saved.dumps(match.record()))
    _show_ending(match)


def _show_replay(record: Record) -> None:
    match = Match(record.setup)
    show(draw_heading(record.players, record.setup))
    for number, frame in enumerate(match.replay(record), 1):
        show(draw_entry(number, frame.entry, record.setup.world))
    _show_ending(match)


def _show_ending(match: Match) -> None:
    referee = match.referee
    show("", draw_board(referee.view, glyphs(), match.shown_mines), "", word_result(referee.result))
