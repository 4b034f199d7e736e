"""`regimes`: what hidden mines, the gate and an adversary each cost."""

from rich.text import Text

from proofsweeper.cli.options import GameOptions, Json, RunOptions
from proofsweeper.cli.output import progress, show, show_json


def regimes(game: GameOptions, run: RunOptions, json: Json = False) -> None:
    """Measure what hidden mines cost, what the gate costs, and what an adversary costs."""
    from proofsweeper.lab import regimes as lab
    from proofsweeper.terminal.tables import cost_table, regime_table

    setup = game.setup()
    with progress(len(lab.LINE_UP) * run.seeds) as tick:
        summaries, costs = lab.regimes(setup, run.seed_range, run.jobs, run.cluster, tick)
    if json:
        results = [summary.to_json() for summary in summaries]
        differences = [cost._asdict() for cost in costs]
        show_json({"rules": setup.rules.settings(), "results": results, "costs": differences})
    else:
        heading = Text(f"{setup.rules}; {run.seed_words}", "bold")
        show(heading, regime_table(summaries), "", cost_table(costs))
