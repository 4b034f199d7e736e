"""What a child does with a candidate: check it, or play it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from proofsweeper.errors import PluginError
from proofsweeper.evolve.check.examine import examine
from proofsweeper.evolve.check.exploring import Level
from proofsweeper.evolve.score import PLAIN
from proofsweeper.evolve.thinker import THINKER
from proofsweeper.evolve.twins import built_in_twin
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.laying import draw_mines
from proofsweeper.game.plugins.source import Plugin, execute
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Entrant, Row, play_seed
from proofsweeper.lab.spread import DEEP, LUCK, SHALLOW, plain_twin
from proofsweeper.play.setup import Setup

BUDGET = 50_000
MOVES_PER_CELL = 2
DRAW_EFFORT = 100_000
"""These three cap a game's work. They count work, not time, so that a seeded search repeats."""


def check(rules: Rules, family: str) -> None:
    rules = _ready(rules)
    if plugin := rules.members[family].plugin:
        for remark in examine(plugin):
            if remark.level is Level.ERROR:
                raise PluginError(remark.text)
    if twin := built_in_twin(rules, family):
        raise PluginError(f"{getattr(rules, family)} behaves just like the built-in {twin}")


def play(rules: Rules, composed: bool, agents: Sequence[str], seeds: range) -> dict[str, list[Row]]:
    setup = Setup(
        _unwatched(_ready(rules)) if composed else _ready(rules), budget=BUDGET, estimate=True
    )
    _check_is_quick_to_draw(setup.rules)
    return {agent: [_play(agent, setup, seed) for seed in seeds] for agent in agents}


def _play(agent: str, setup: Setup, seed: int) -> Row:
    if agent.startswith(PLAIN):
        agent, setup = agent.removeprefix(PLAIN), plain_twin(setup)
    if agent == THINKER.name:
        return play_seed(Entrant(agent, setup, graded=False, function=THINKER), seed)
    # Levels take a third of a game's time, and a sample of them is enough to place a niche.
    levelled = agent == DEEP and (seed < 8 or seed % 3 == 0)
    return play_seed(
        Entrant(agent, setup, graded=agent not in (LUCK, SHALLOW), levelled=levelled), seed
    )


def _check_is_quick_to_draw(rules: Rules) -> None:
    """Under some placements a layout takes far longer to draw than to play."""
    for seed in range(3):
        draw_mines(
            rules, rules.spared(rules.grid.cells[0]), Stream(seed, Purpose.BOARD), DRAW_EFFORT
        )


def _unwatched(rules: Rules) -> Rules:
    """The same game, played several times faster.

    The engine checks the whole board after each call of a plug-in. A recipe's clue or placement
    is this package's own code, and needs that no more than a built-in one does.
    """
    members = (rules.members["clue"], rules.members["placement"])
    kinds = (_as_built_in(member.plugin, member.name) for member in members if member.plugin)
    return replace(rules, library=rules.library.with_classes(*kinds))


@lru_cache(maxsize=256)
def _as_built_in(plugin: Plugin, name: str) -> type[Any]:
    kind: type[Any] = getattr(execute(plugin), name)
    kind.built_in = kind.fixed = True
    return kind


def _ready(rules: Rules) -> Rules:
    return replace(rules.trusting(), move_limit=min(rules.max_moves, MOVES_PER_CELL * rules.area))
