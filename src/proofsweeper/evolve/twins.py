"""Telling rule sets apart by how they behave, whatever their mechanics are called."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from proofsweeper.agents.context import mark_time
from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.mutate import designed
from proofsweeper.evolve.score import Games
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.game import Game
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.moves import Move
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.lab.spread import DEEP, SHALLOW

GAMES = 12
THINKERS = (DEEP, SHALLOW)


def fingerprint(genome: Genome, games: Games) -> str:
    """Equal for rule sets that are the same to a thinking player, whatever they do for `random`.

    Such a player opens all that it can prove, so it gets stuck in the same places however many
    clicks that takes.
    """
    board = [genome.settings[key] for key in ("width", "height", "mines")]
    ends = [(row.outcome, row.score, row.guesses) for agent in THINKERS for row in games[agent]]
    return hashlib.sha256(json.dumps([board, ends]).encode()).hexdigest()[:16]


def built_in_twin(rules: Rules, family: str, among: Iterable[str] | None = None) -> str | None:
    """The built-in mechanic, if any, that could stand in for this family's with no effect."""
    own = list(_transcript(rules))
    for name in FAMILIES[family].built_ins if among is None else among:
        with suppress(BadInput, BudgetExceeded):  # Not every placement fits every board.
            theirs = _transcript(adjust(rules, {family: name}))
            if all(mine == other for mine, other in zip(own, theirs, strict=False)):
                return name
    return None


@cache
def designed_twin(family: str, composed: Part) -> str | None:
    """The same for what a recipe wrote, among the mechanics that no search found."""
    rules = Genome(Rules().settings()).with_mechanic(family, composed).rules()
    return built_in_twin(rules, family, designed(family))


def _transcript(rules: Rules) -> Iterator[object]:
    """All that a player is shown. Labels are numbered as they appear: A, B, C is just 0, 1, 2."""
    yield rules.size, sorted(rules.offsets)
    numbers: dict[str, int] = {}
    for seed in range(GAMES):
        game, stream = Game(rules, seed, explains=False), Stream(seed, Purpose.AGENT)
        while not game.outcome:
            step = game.apply(_scripted_move(game, stream, careless=seed % 2 == 1))
            shown = sorted(step.labels.items())
            labels = [(cell, numbers.setdefault(text, len(numbers))) for cell, text in shown]
            yield labels, sorted(step.flags), sorted(step.warnings), game.outcome


def _scripted_move(game: Game, stream: Stream, careless: bool) -> Move:
    """It sees the mines, so that games last. A careless one steps on some, to try the health."""
    view = game.view()
    cells = view.revealable
    mines = [cell for cell in cells if game.board.squares[cell].is_mine]
    safe = [cell for cell in cells if not game.board.squares[cell].is_mine]
    if mines and view.flags_left and stream.toss(0.3):
        return Move.flag(stream.choice(mines))
    targets = cells if careless else safe
    return Move.reveal(stream.choice(targets)) if targets else mark_time(view)
