"""A run of seeds for one player: the unit of work that a worker, near or far, is given."""

from dataclasses import replace
from typing import NamedTuple

from proofsweeper.errors import BudgetExceeded, IllegalMove, PluginError
from proofsweeper.game.mechanics.plugins import Plugin, install
from proofsweeper.game.view import Outcome
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


class Entrant(NamedTuple):
    """A player in a setting. Only the seed of `setup` varies from game to game."""

    agent: str
    setup: Setup
    guarded: bool = False


class Row(NamedTuple):
    """How one game went."""

    seed: int
    outcome: Outcome
    moves: int
    guesses: int
    overrides: int
    score: float
    over_budget: bool = False
    """Whether a count that was needed ran out of budget. Such a game is `cut` where it stood."""


class Batch(NamedTuple):
    entrant: Entrant
    seeds: range
    plugins: tuple[Plugin, ...] = ()
    """The plug-ins that the rules need, since a worker does not have them."""


def play_batch(batch: Batch) -> list[Row]:
    for plugin in batch.plugins:
        install(plugin)
    return [play_seed(batch.entrant, seed) for seed in batch.seeds]


def play_seed(entrant: Entrant, seed: int) -> Row:
    """One game, step by step."""
    referee = Referee(replace(entrant.setup, seed=seed))
    over_budget = False
    try:
        for _ in referee.run(referee.seat(entrant.agent, entrant.guarded)):
            pass
    except BudgetExceeded:
        if not referee.game.laid:
            raise  # The world found no board, which is nothing to hold against a player.
        over_budget = True
    except (IllegalMove, PluginError) as error:
        raise type(error)(f"{entrant.agent} on seed {seed}: {error}") from error
    outcome, *figures = referee.result
    return Row._make([seed, outcome or Outcome.CUT, *figures, over_budget])
