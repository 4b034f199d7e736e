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
    ModelOptions,
    Plot,
    RunOptions,
    split,
)
from proofsweeper.cli.output import note, progress, show, show_json
from proofsweeper.reasoning import backend


def compare(
    game: GameOptions,
    run: RunOptions,
    model: ModelOptions,
    agents: Annotated[
        str, Option("--agents", "--agent", help="Who plays.", metavar="A,B")
    ] = "random,rules,solver,gated",
    guarded: Guarded = False,
    world: Annotated[str, Option(help=WORLDS, metavar="V,W")] = "random",
    games: Annotated[
        Path | None,
        Option(help="Write a line of JSON for each game, or resume from them.", metavar="FILE"),
    ] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play agents on the same seeds, and report their win rates with exact intervals."""
    from proofsweeper.lab.batch import Entrant
    from proofsweeper.lab.compare import play_games, summarize
    from proofsweeper.lab.games_file import play_into
    from proofsweeper.lab.plots import check_plot, plot_comparison
    from proofsweeper.terminal.tables import compare_table, replies_table

    setups = dict.fromkeys(game.setup(world=name) for name in split(world, "--world"))
    names = split(agents, "--agents")
    models = {"llm": model.endpoint_for(names)}
    entrants = [Entrant(a, setup, guarded, model=models.get(a)) for setup in setups for a in names]
    if plot:
        check_plot(plot)
    if not backend.HAS_KERNEL:
        note("the kernel was not built, so this runs in Python, more slowly")
    arguments = (entrants, run.seed_range, run.runner())
    with progress(len(entrants) * run.seeds) as tick:
        summaries = summarize(
            play_into(games, *arguments) if games else play_games(*arguments), tick
        )

    rules = entrants[0].setup.rules
    if json:
        show_json({"rules": rules.settings(), "results": [s.to_json() for s in summaries]})
    else:
        show(Text(f"{rules}; {run.seed_words}", "bold"), compare_table(summaries))
        if models["llm"]:
            show("", replies_table(summaries))
    if plot:
        plot_comparison(plot, summaries)
