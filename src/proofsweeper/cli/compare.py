"""`compare`: several agents on the same seeds."""

from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from proofsweeper.cli.options import (
    WORLDS,
    GameOptions,
    Guarded,
    Json,
    Level,
    Plot,
    RunOptions,
    at_level,
    split,
)
from proofsweeper.cli.output import note, progress, show, show_json
from proofsweeper.cli.player_options import ComparedPlayerOptions
from proofsweeper.cli.positions import compare_on
from proofsweeper.errors import BadInput
from proofsweeper.reasoning import backend


def compare(
    game: GameOptions,
    run: RunOptions,
    model: ComparedPlayerOptions,
    agents: Annotated[
        str, Option("--agents", "--agent", help="Who plays.", metavar="A,B")
    ] = "random,rules,solver,gated",
    guarded: Guarded = False,
    world: Annotated[str, Option(help=WORLDS, metavar="V,W")] = "random",
    level: Level = None,
    games: Annotated[
        Path | None,
        Option(
            help="Write a line of JSON for each game, or resume from them.",
            metavar="FILE",
            rich_help_panel="Long runs",
        ),
    ] = None,
    positions: Annotated[
        Path | None,
        Option(help="Instead of games, put each of these positions to them.", metavar="FILE"),
    ] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play agents on the same seeds, and report their win rates with exact intervals."""
    from proofsweeper.lab import compare as lab
    from proofsweeper.lab.plots import check_plot, plot_comparison
    from proofsweeper.terminal.tables import compare_table, replies_table, reply_remarks

    names, worlds = split(agents, "--agents"), split(at_level(world, level), "--world")
    endpoint = model.concurrent_endpoint(names, run.jobs)
    if positions:
        if guarded or games or plot or run.cluster:
            raise BadInput("--positions does not go with --guarded, --games, --plot or --cluster")
        if game.beyond_code() or worlds != ["random"] or run.seed_range != RunOptions().seed_range:
            note("positions have their own boards and rules; those options are ignored")
        game.load_plugins()
        compare_on(positions, names, endpoint, json)
        return
    if plot:
        check_plot(plot)
    if not backend.HAS_KERNEL:
        note("the kernel was not built, so this runs in Python, more slowly")
    with progress(len(names) * len(worlds) * run.seeds) as tick:
        comparison = lab.compare(
            names,
            game.rule_set(),
            run.seed_range,
            guarded=guarded,
            worlds=worlds,
            start=game.start,
            budget=game.budget,
            estimate=game.estimate or None,
            model=endpoint,
            games=games,
            jobs=run.jobs,
            cluster=run.cluster,
            on_game=tick,
        )

    for remark in comparison.notes:
        note(remark)
    if json:
        show_json(comparison.to_json())
    else:
        results = comparison.results
        show(Text(f"{comparison.rules}; {run.seed_words}", "bold"), compare_table(results))
        if any(result.replies for result in results):
            show("", replies_table(results))
        for result in results:
            world = f"{result.world}: " if len(worlds) > 1 else ""
            remarks = reply_remarks(result.replies, "game") if result.replies else ()
            show(*(world + remark for remark in remarks))
    if plot:
        plot_comparison(plot, comparison)
