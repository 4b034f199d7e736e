"""`audit`: which moves of a game were proved, and what each guess cost."""

from typing import Annotated

from typer import Argument, Exit, Option

from proofsweeper.cli.options import GameOptions, Guarded, Json, Seed, WorldName
from proofsweeper.cli.output import show, show_json
from proofsweeper.formats.files import read_text
from proofsweeper.play import audit as auditing
from proofsweeper.play import saved
from proofsweeper.play.match import Match
from proofsweeper.play.wording import word_audit
from proofsweeper.terminal.record import draw_heading

WRONG_CLAIM = 1


def audit(
    game: GameOptions,
    file: Annotated[str | None, Argument(help="A saved game. Without one, an agent plays.")] = None,
    agent: Annotated[str, Option("--agent", "--agents", help="Who plays.")] = "gated",
    guarded: Guarded = False,
    seed: Seed = 0,
    world: WorldName = "random",
    json: Json = False,
) -> None:
    """Grade every move of a game. For a saved game, also check every claim that it makes."""
    from proofsweeper.terminal.tables import audit_table

    if file:
        game.load_plugins()
        record = saved.loads(read_text(file))
    else:
        match = Match(game.setup(seed, world))
        match.finish(match.referee.seat(agent, guarded))
        record = match.record()

    report = auditing.audit(record, verify=bool(file))
    if json:
        show_json(report.to_json())
    else:
        show(draw_heading(record.players, record.setup), audit_table(report), "")
        show(*word_audit(report))
        if file and not report.objections:
            show("Every claim in the file was worked out again, and holds.")
    if any(objection.wrong for _, objection in report.objections):
        raise Exit(WRONG_CLAIM)
