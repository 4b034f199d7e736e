"""`audit`: which moves of a game were proved, what was better, and what each guess cost."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from proofsweeper.cli.advice import ADVICE
from proofsweeper.cli.options import (
    WHO_PLAYS,
    CountOptions,
    GameOptions,
    Guarded,
    Json,
    Level,
    Plot,
    Seed,
    WorldName,
    at_level,
)
from proofsweeper.cli.output import glyphs, note, progress, show, show_json
from proofsweeper.cli.player_options import PlayerOptions
from proofsweeper.errors import BadInput, with_advice
from proofsweeper.play.match import Match

if TYPE_CHECKING:
    from proofsweeper.review.audit import Audit

WRONG_CLAIM, BAD_FILE = 1, 2
A_SCREENFUL = 20


def audit(
    game: GameOptions,
    model: PlayerOptions,
    files: Annotated[
        list[str] | None,
        Argument(help="Saved games, players' replays, or folders. With none, an agent plays."),
    ] = None,
    mistakes: Annotated[
        bool, Option("--mistakes", help="List only the moves that cost something.")
    ] = False,
    at: Annotated[
        int | None, Option(help="Draw the board before this move, with its risks.", metavar="N")
    ] = None,
    plot: Plot = None,
    agent: Annotated[str, Option("--agent", "--agents", help=WHO_PLAYS)] = "gated",
    guarded: Guarded = False,
    seed: Seed = 0,
    world: WorldName = "random",
    level: Level = None,
    json: Json = False,
) -> None:
    """Review a game: luck or a mistake, what was better, and what each guess cost."""
    from proofsweeper.lab.audits import Audits, plot_audits
    from proofsweeper.lab.plots import check_plot
    from proofsweeper.review.files import audit as audit_game

    if plot:
        check_plot(plot)
    if not files:
        match = Match(setup := game.setup(seed, at_level(world, level)))
        match.finish(match.referee.seat(model.player(agent, setup), guarded))
        report = audit_game(match.record())
    else:
        game.load_plugins()
        chosen = (
            agent != "gated" or guarded or seed or world != "random" or model != PlayerOptions()
        )
        if chosen or replace(game, **vars(CountOptions())).beyond_code():
            note("a file has its own player, board and rules; those options are ignored")
        if len(files) > 1 or (files[0] and Path(files[0]).is_dir()):
            if at is not None:
                raise BadInput("--at takes one game, not several")
            raise Exit(_audit_many(files, game, mistakes, plot, json))
        report = audit_game(files[0], budget=game.budget, estimate=game.estimate or None)
        if not report.replay and (game.estimate or game.budget != CountOptions.budget):
            note("a saved game has its own budget; --budget and --estimate are ignored")

    for remark in report.replay.notes if report.replay else ():
        note(remark)
    if at is not None:
        _show_move(report, at, json)
    elif json:
        show_json(report.to_json())
    else:
        _show_game(report, mistakes, checked=bool(files) and not report.replay)
    if plot:
        plot_audits(plot, Audits({"": report}, {}))
    if any(objection.wrong for objection in report.objections):
        raise Exit(WRONG_CLAIM)


def _show_game(report: "Audit", only_mistakes: bool, checked: bool) -> None:
    from proofsweeper.terminal.audit import draw_move, draw_summary, draw_verdict, moves_table

    show(*draw_summary(report))
    for move in report.guesses:
        costly = move.is_mistake or (only_mistakes and move.cost)
        if costly or move is report.losing_move:
            show("", draw_move(move))
    if not only_mistakes:
        show("", moves_table(report))
        if any(isinstance(move.cost, float) for move in report.guesses):
            show("A cost is the win chance given up against the best move. ~ marks an estimate.")
        if len(report.moves) > A_SCREENFUL:
            show("", draw_verdict(report))
    if report.objections:
        show("", *map(str, report.objections))
    elif checked:
        holds = "Every claim in the file was worked out again, and holds."
        show("", f"{holds} The wording of its reasons was not checked.")


def _show_move(report: "Audit", number: int, json: bool) -> None:
    from proofsweeper.agents.gate import targets
    from proofsweeper.review.audit import position_before
    from proofsweeper.review.position_report import position_to_json, word_count
    from proofsweeper.terminal.audit import draw_move
    from proofsweeper.terminal.board import draw_risk_map

    analysis, move = position_before(report.record, number), report.moves[number - 1]
    if json:
        show_json(report.to_json() | {"position": position_to_json(analysis)})
        return
    show(
        word_count(analysis), "", draw_risk_map(analysis, glyphs(), move.best or move.move.cell), ""
    )
    show(draw_move(move))
    for proof in filter(None, map(analysis.proof, targets(analysis.view, move.move))):
        show(f"  {proof}.")
    show(*map(str, report.objections))


def _audit_many(
    paths: list[str], counting: CountOptions, mistakes: bool, plot: Path | None, json: bool
) -> int:
    """Returns the exit code."""
    from proofsweeper.lab.audits import audit_all, find_games, plot_audits
    from proofsweeper.terminal.audit import draw_move, draw_totals, games_table

    files, estimate = find_games(paths), counting.estimate or None
    with progress(len(files)) as advance:
        audits = audit_all(files, budget=counting.budget, estimate=estimate, progress=advance)
    for name, error in audits.failures.items():
        note(f"skipped {name}: {with_advice(error, ADVICE)}")
    objections = [(name, each) for name, game in audits.games.items() for each in game.objections]
    if json:
        show_json(audits.to_json())
    elif audits.games:
        show(*draw_totals(audits), "", games_table(audits))
        for name, game in audits.games.items():
            if mistakes and game.mistakes:
                show("", name, *map(draw_move, game.mistakes))
        show(*(f"{name}: {objection}" for name, objection in objections))
    if plot and audits.games:
        plot_audits(plot, audits)
    if any(objection.wrong for _, objection in objections):
        return WRONG_CLAIM
    return BAD_FILE if audits.failures else 0
