"""The players, for a program that plays one game."""

from collections.abc import Callable
from functools import partial

from proofsweeper.agents import own
from proofsweeper.agents.players import Player, find_player
from proofsweeper.errors import BadInput
from proofsweeper.game.cells import CellLike
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World

AgentFunction = Callable[[View], Move]


def player(name: str, seed: int = 0) -> AgentFunction:
    """A built-in player as a function. In `Game(rules, seed)` it moves as `play_game` has it."""
    found = find_player(name)
    if found.sees_layout or not found.build:
        raise BadInput(f"{name!r} does not choose its moves from a view alone")
    return _NamedPlayer(name, seed)


class _NamedPlayer:
    """It starts afresh whenever it is shown another game, so one can play any number."""

    def __init__(self, name: str, seed: int) -> None:
        self.__name__, self._seed = name, seed
        self._agent: AgentFunction | None = None
        self._last: View | None = None

    def __call__(self, view: View) -> Move:
        last, self._last = self._last, view
        goes_on = last and last.rules == view.rules and len(view.history) > len(last.history)
        if not (self._agent and goes_on):
            _, agent, gate = Referee(Setup(view.rules, self._seed)).seat(self.__name__)
            assert agent
            self._agent = gate.guard(agent) if gate else agent
        return self._agent(view)

    def __reduce__(self) -> tuple[object, ...]:
        return player, (self.__name__, self._seed)


def as_player(agent: str | AgentFunction | Player, name: str | None = None) -> Player:
    """The player of this name, or one that asks this function for each move."""
    if isinstance(agent, Player):
        return agent
    if isinstance(agent, str):
        return find_player(agent)
    if not callable(agent):
        raise BadInput(f"an agent is a player's name or a function of a view, not {agent!r:.40}")
    name = name or str(getattr(agent, "__name__", type(agent).__name__))
    return Player(name, "own", "Your own agent.", "", partial(own.own_player, agent))


def play_game(
    agent: str | AgentFunction = "gated",
    rules: Rules | None = None,
    seed: int = 0,
    *,
    guarded: bool = False,
    world: str = "random",
    start: CellLike | None = None,
    layout: Layout | None = None,
) -> Record:
    """Let an agent play one game to its end. The record has the proof or price of every move."""
    rules = rules or Rules()
    first_click = None if start is None else (layout.fit(rules) if layout else rules).cell(start)
    match = Match(Setup(rules, seed, World.parse(world), first_click, layout))
    match.finish(match.referee.seat(as_player(agent), guarded))
    return match.record()
