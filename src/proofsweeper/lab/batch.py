"""A run of seeds for one player: the unit of work that a worker, near or far, is given."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from proofsweeper.agents.players import Player
from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.moves import Action
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.view import Outcome
from proofsweeper.models.client import Refused
from proofsweeper.models.player import ModelPlayer
from proofsweeper.models.replies import Replies
from proofsweeper.models.run import ModelRun
from proofsweeper.play.referee import Referee, Turn
from proofsweeper.play.setup import Setup
from proofsweeper.play.whole_game import AgentFunction, as_player
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.prove.levels import LEVELS


class Entrant(NamedTuple):
    """A player in a setting. Only the seed of `setup` varies from game to game."""

    agent: str
    setup: Setup
    guarded: bool = False
    graded: bool = True
    """Whether its guesses must be tallied, which can cost more than playing."""
    model: ModelRun | None = None
    """The model behind the player `llm`."""
    function: AgentFunction | Player | None = None
    """What plays, if `agent` is only a name for it."""
    levelled: bool = False
    """Whether the levels of its proofs must be tallied."""

    @property
    def player(self) -> Player:
        if self.model:
            return ModelPlayer(self.model, self.setup).player
        return as_player(self.function or self.agent, self.agent)

    @property
    def plugins(self) -> list[Plugin]:
        """The plug-in behind each mechanic that has one, and then behind the player's adapter."""
        rules = self.setup.rules
        used = [*rules.members.values(), rules.adapter if self.player.needs_adapter else None]
        return [
            part.plugin for member in filter(None, used) for part in member.parts if part.plugin
        ]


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
    replies: Replies | None = None
    """Only if a model played. If a request was `refused`, the game stopped and is not scored."""
    levels: tuple[int, ...] = ()
    """How many of its proofs were of each level, if that was asked for."""

    @property
    def progress(self) -> float:
        """Its score, but a win counts in full, though it may leave safe cells closed."""
        return 1.0 if self.outcome == Outcome.WON else self.score

    @classmethod
    def from_json(cls, values: Sequence[Any]) -> "Row":
        """A row as a child process sends it."""
        seed, outcome, moves, guesses, overrides, score, over_budget, replies, levels = values
        counts = int(moves), int(guesses), int(overrides)
        replies = Replies._make(n if n is None else int(n) for n in replies) if replies else None
        figures = *counts, float(score), bool(over_budget), replies, tuple(map(int, levels))
        return cls(int(seed), Outcome(outcome), *figures)


class Batch(NamedTuple):
    entrant: Entrant
    seeds: range


def play_batch(batch: Batch) -> list[Row]:
    entrant, seeds = batch
    if not (seeds.step == 1 and suits_kernel(entrant)):
        return [play_seed(entrant, seed) for seed in seeds]
    rows = _play_in_kernel(entrant, seeds)
    return [row or play_seed(entrant, seed) for seed, row in zip(seeds, rows, strict=True)]


def suits_kernel(entrant: Entrant) -> bool:
    """Whether the kernel can play these games whole. Guarding its players changes no move."""
    setup, rules = entrant.setup, entrant.setup.rules
    return (
        backend.name() == "kernel"
        and not rules.beyond_kernel()
        and entrant.player.in_kernel
        and not entrant.levelled
        and setup.world.is_random
        and setup.layout is None
        and setup.budget == BUDGET
    )


def _play_in_kernel(entrant: Entrant, seeds: range) -> list[Row | None]:
    """The rows that `play_seed` would give, but None for a game too hard for the classic engine."""
    rules, start = entrant.setup.rules, entrant.setup.start
    board = rules.width, rules.height, rules.mines, rules.first_click == "opening"
    index = start.row * rules.width + start.col if start else -1
    games = backend.kernel.play_batch(entrant.player.name, *board, index, seeds.start, len(seeds))
    safe_cells = rules.area - rules.mines
    return [
        Row(seed, Outcome(game[0]), *game[1:4], game[4] / safe_cells) if game else None
        for seed, game in zip(seeds, games, strict=True)
    ]


def play_seed(entrant: Entrant, seed: int) -> Row:
    """One game, step by step."""
    # A game holds thousands of objects and frees them all when it ends, so looking among them for
    # cycles is wasted time. Other people's code may well make some.
    is_all_ours = not (entrant.model or entrant.player.regime == "own" or entrant.plugins)
    with collector_paused(is_all_ours):
        return _play_seed(entrant, seed)


@contextmanager
def collector_paused(wanted: bool) -> Iterator[None]:
    if not (wanted and gc.isenabled()):
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _play_seed(entrant: Entrant, seed: int) -> Row:
    setup = replace(entrant.setup, seed=seed)
    model = ModelPlayer(entrant.model, setup) if entrant.model else None
    player = model.player if model else entrant.player
    explains = entrant.graded or entrant.guarded or player.reasons
    referee = Referee(setup, entrant.graded, explains)
    over_budget, levels = False, Counter[int | None]()
    try:
        for turn in referee.run(referee.seat(player, entrant.guarded)):
            if entrant.levelled:
                with suppress(BudgetExceeded):  # The player did not ask, so is not stopped.
                    levels[_level_needed(turn)] += 1
            if model:
                model.grade(turn)
    except BudgetExceeded:
        if not referee.game.laid:
            raise  # The world found no board, which is nothing to hold against a player.
        over_budget = True
    except Refused:
        if not model:
            raise
        model.replies = model.replies._replace(refused=1)
    outcome, *figures = referee.result
    replies = model.replies if model else None
    tally = tuple(levels[level] for level in LEVELS) if entrant.levelled else ()
    return Row._make([seed, outcome or Outcome.CUT, *figures, over_budget, replies, tally])


def _level_needed(turn: Turn) -> int | None:
    """If the turn was a proved reveal: the level of the easiest one that was on offer."""
    analysis, move = turn.analysis, turn.proposal
    if move.action is not Action.REVEAL or not analysis.view.labels:
        return None
    if analysis.proved(move.cell) is not False:
        return None
    if (level := analysis.level(move.cell)) == 1:
        return level
    return min(filter(None, map(analysis.level, analysis.safe)), default=level)
