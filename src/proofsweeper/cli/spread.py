"""`spread`: how much a rule set rewards skill."""

from dataclasses import replace
from typing import Annotated

from rich.text import Text
from typer import Option

from proofsweeper.cli.options import (
    GameOptions,
    Json,
    Level,
    Plot,
    RunOptions,
    WorldName,
    at_level,
    split,
)
from proofsweeper.cli.output import note, progress, show, show_json
from proofsweeper.errors import Note
from proofsweeper.text import printable


def spread(
    game: GameOptions,
    run: RunOptions,
    agents: Annotated[
        str | None,
        Option(
            "--agents",
            "--agent",
            help="Who plays, beside random.",
            metavar="A,B",
            show_default="pafg,pafg-llm,solver",
        ),
    ] = None,
    world: WorldName = "random",
    level: Level = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Measure how much a rule set rewards skill and thought. --rules takes several, as A,B."""
    from proofsweeper.agents.pafg.adapted import no_adapter
    from proofsweeper.lab.plots import check_plot, plot_spreads
    from proofsweeper.lab.spread import ADAPTED, games_for_each_seed, measure_spreads, usual_agents
    from proofsweeper.terminal.spread import spread_lines

    names = split(game.rules, "--rules")
    setups = [replace(game, rules=name).setup(world=at_level(world, level)) for name in names]
    chosen = None if agents is None else split(agents, "--agents")
    if plot:
        check_plot(plot)
    for name, setup in zip(names, setups, strict=True):
        if not chosen and ADAPTED not in usual_agents(setup.rules):
            lack = no_adapter(setup.rules)
            note(Note(f"{name} is played without {ADAPTED}: {lack}", lack.remedy))
    with progress(games_for_each_seed(setups, chosen) * run.seeds) as tick:
        measured = measure_spreads(setups, run.seed_range, chosen, run.jobs, run.cluster, tick)
    spreads = dict(zip(names, measured, strict=True))

    if json:
        results = [{"name": name, **each.to_json()} for name, each in spreads.items()]
        show_json({**(results[0] if len(results) == 1 else {}), "results": results})
    else:
        for place, (name, each) in enumerate(spreads.items()):
            title = Text(printable(f"{name}: {each.rules}; {run.seed_words}"), "bold")
            if place:
                show("")
            show(title, *spread_lines(each))
    if plot:
        plot_spreads(plot, spreads)
