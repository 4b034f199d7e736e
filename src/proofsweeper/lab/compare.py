"""Comparing agents on the same seeds."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proofsweeper.agents.players import PLAYERS
from proofsweeper.errors import BadInput, Note
from proofsweeper.formats.files import check_writable
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Entrant
from proofsweeper.lab.games import Agents, Tick, named, play_games, seed_range, summarize
from proofsweeper.lab.games_file import GamesFile
from proofsweeper.lab.summary import Summary
from proofsweeper.lab.workers import runner_for
from proofsweeper.models.client import Endpoint
from proofsweeper.models.run import ModelRun
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.problem import BUDGET

USUAL_AGENTS = ("random", "rules", "solver", "gated")


@dataclass(frozen=True)
class Comparison:
    rules: Rules
    seeds: range
    results: tuple[Summary, ...]
    """Each agent in the first world, then each in the next."""
    notes: tuple[Note, ...] = ()

    def __getitem__(self, agent: str) -> Summary:
        """An agent's result in the first world."""
        return {result.agent: result for result in reversed(self.results)}[agent]

    def to_json(self) -> dict[str, Any]:
        results = [result.to_json() for result in self.results]
        return {"rules": self.rules.settings(), "results": results}


def needs_model(agent: str) -> bool:
    return agent in PLAYERS and PLAYERS[agent].needs_model


def compare(
    agents: Agents = USUAL_AGENTS,
    rules: Rules | None = None,
    seeds: int | range = 200,
    *,
    guarded: bool = False,
    worlds: str | Iterable[str] = "random",
    start: CellLike | None = None,
    budget: int = BUDGET,
    estimate: bool | None = None,
    model: Endpoint | None = None,
    games: Path | str | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    on_game: Tick = lambda: None,
) -> Comparison:
    """Play each agent on the same seeds, in each world. No result depends on `jobs`.

    `games` names a file that gets a line for each game, and from which a stopped run goes on.
    `model` is the one behind the player `llm`. `jobs=None` uses every core.
    """
    rules, seeds = rules or Rules(), seed_range(seeds)
    first_click = None if start is None else Cell.of(start)
    parsed = dict.fromkeys(map(World.parse, [worlds] if isinstance(worlds, str) else worlds))
    setups = [Setup(rules, 0, world, first_click, None, budget, estimate) for world in parsed]
    players = named(agents)
    run = _model_run(model, games, cluster) if model else None
    entrants = [
        Entrant(name, setup, guarded, model=run if needs_model(name) else None, function=function)
        for setup in setups
        for name, function in players.items()
    ]
    if not entrants:
        raise BadInput("a comparison needs at least one agent and one world")
    runner = runner_for(entrants, seeds, jobs, cluster)
    file = GamesFile(Path(games), entrants, seeds) if games else None
    results = summarize(file.play(runner) if file else play_games(entrants, seeds, runner), on_game)
    notes = [*(file.notes if file else ()), *(run.notes if run else ())]
    return Comparison(rules, seeds, tuple(results), tuple(notes))


def _model_run(model: Endpoint, games: Path | str | None, cluster: str | None) -> ModelRun:
    """A games file gets a transcript beside it, so that half a game is not paid for again."""
    if model.transcript and cluster:
        raise BadInput("the workers of a cluster cannot share a transcript")
    if games and not cluster:
        path = Path(games)
        if model.transcript and os.path.realpath(model.transcript) == os.path.realpath(path):
            raise BadInput("the games and the transcript need a file each")
        check_writable(path)
        is_device = path.absolute().is_relative_to("/dev") or (path.exists() and not path.is_file())
        if not (model.transcript or is_device):
            model = replace(model, transcript=path.with_suffix(".transcript.jsonl"))
    return ModelRun(model)
