"""`audit`: which moves of a game were proved, and what each guess cost."""

from dataclasses import replace
from typing import Annotated

from rich.text import Text
from typer import Argument, Exit, Option

from proofsweeper.cli.options import (
    WHO_PLAYS,
    CountOptions,
    GameOptions,
    Guarded,
    Json,
    ModelOptions,
    Seed,
    WorldName,
)
from proofsweeper.cli.output import note, show, show_json
from proofsweeper.formats.files import decode, is_text, read_bytes
from proofsweeper.game.rules import Rules
from proofsweeper.play import audit as auditing
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.wording import word_audit
from proofsweeper.terminal.record import draw_heading
from proofsweeper.text import printable

WRONG_CLAIM = 1


def audit(
    game: GameOptions,
    model: ModelOptions,
    file: Annotated[
        str | None, Argument(help="A saved game or a player's replay. Without one, an agent plays.")
    ] = None,
    agent: Annotated[str, Option("--agent", "--agents", help=WHO_PLAYS)] = "gated",
    guarded: Guarded = False,
    seed: Seed = 0,
    world: WorldName = "random",
    json: Json = False,
) -> None:
    """Grade every move of a game. For a saved game, also check every claim that it makes."""
    if file is not None:
        game.load_plugins()  # First, for starting again in the sandbox needs stdin unread.
        data = read_bytes(file, exempt=saved.OPENING)
        is_replay = not is_text(data)
        # A saved game has its own budget too, which a player's replay has not.
        unused = replace(game, **vars(CountOptions())) if is_replay else game
        chosen = agent != "gated" or guarded or seed or world != "random"
        if chosen or model != ModelOptions() or unused.beyond_code():
            note("the file has its own player, board and rules; those options are ignored")
        if is_replay:
            _audit_replay(data, game, json)
            return
        record = saved.loads(decode(data))
    else:
        match = Match(game.setup(seed, world))
        match.finish(match.referee.seat(model.player(agent), guarded))
        record = match.record()

    report = auditing.audit(record, verify=bool(file))
    if json:
        show_json(report.to_json())
    else:
        _show_report(draw_heading(record.players, record.setup), report)
        if file and not report.objections:
            show(
                "Every claim in the file was worked out again, and holds. "
                "The wording of its reasons was not checked."
            )
    if any(objection.wrong for objection in report.objections):
        raise Exit(WRONG_CLAIM)


def _audit_replay(data: bytes, counting: CountOptions, json: bool) -> None:
    from proofsweeper.integrations.replays import read_replay

    replay = read_replay(data)
    mode = replay.mode
    for remark in replay.notes:
        note(remark)
    setup = replace(replay.record.setup, budget=counting.budget, estimate=counting.estimate)
    report = auditing.audit_replay(replace(replay, record=replace(replay.record, setup=setup)))
    if json:
        show_json({"replay": replay.to_json()} | report.to_json())
        return
    player, rules = printable(replay.player) or "someone", replay.layout.fit(Rules())
    _show_report(Text(f"{player} on {rules}; {mode.name} mode, 3BV {replay.bbbv}", "bold"), report)


def _show_report(heading: Text, report: auditing.Audit) -> None:
    from proofsweeper.terminal.tables import audit_table

    show(heading, audit_table(report), "", *word_audit(report))
