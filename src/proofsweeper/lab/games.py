"""Playing several entrants on the same seeds, and summing up how each did."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing

from proofsweeper.agents.players import PLAYERS
from proofsweeper.errors import BadInput
from proofsweeper.game.chance import check_seed
from proofsweeper.lab.batch import Batch, Entrant, Row
from proofsweeper.lab.summary import Summary, Totals
from proofsweeper.lab.workers import Runner, in_process
from proofsweeper.play.referee import Referee
from proofsweeper.play.whole_game import AgentFunction, as_player

Agents = str | AgentFunction | Iterable[str | AgentFunction] | Mapping[str, AgentFunction]
"""Players' names and functions of a view. A mapping gives each function a name."""
Games = Generator[tuple[Entrant, Row], None, None]
Tick = Callable[[], object]
MOST_SEEDS = 1 << 62


def named(agents: Agents) -> dict[str, AgentFunction | None]:
    """Each agent by its name, with its function unless it is a player of that name."""
    if isinstance(agents, Mapping):
        pairs = list(agents.items())
    else:
        several = [agents] if isinstance(agents, str) or callable(agents) else agents
        pairs = [(a if isinstance(a, str) else as_player(a).name, a) for a in several]
    found: dict[str, AgentFunction | None] = {}
    for name, agent in pairs:
        function = None if agent == name else agent
        if found.setdefault(name, function) is not function or (function and name in PLAYERS):
            raise BadInput(f"two agents are called {name!r}; name yours in a dictionary")
    return found


def seed_range(seeds: int | range) -> range:
    """A number stands for that many seeds, from 0."""
    seeds = seeds if isinstance(seeds, range) else range(seeds)
    if not seeds:
        raise BadInput("there must be at least one seed")
    check_seed(seeds[0])
    check_seed(seeds[-1])
    if seeds[MOST_SEEDS:]:
        raise BadInput("one run can play at most 2^62 seeds")
    return seeds


def check_entrants(entrants: Sequence[Entrant], seeds: range) -> None:
    """Raise now whatever would stop a game from starting."""
    seed_range(seeds)
    for entrant in entrants:
        if entrant.player.is_person:
            raise BadInput(f"{entrant.agent!r} is a person; only agents can play many games")
        if not entrant.setup.rules.needs_sandbox:
            Referee(entrant.setup).seat(entrant.player, entrant.guarded)


def play_games(
    entrants: Sequence[Entrant], seeds: range, runner: Runner = in_process, skip: int = 0
) -> Games:
    """Every seed of the first entrant, then of the next, and so on, less the first `skip` games."""
    check_entrants(entrants, seeds)
    with closing(runner(_batches(entrants, seeds, skip))) as played:
        for batch, rows in played:
            for row in rows:
                yield batch.entrant, row


def batch_size(seeds: range) -> int:
    return max(1, min(250, len(seeds) // 20))


def _batches(entrants: Sequence[Entrant], seeds: range, skip: int) -> Iterator[Batch]:
    total = len(seeds)
    for place, entrant in enumerate(entrants):
        size = 1 if entrant.model else batch_size(seeds)
        for first in range(max(0, skip - place * total), total, size):
            yield Batch(entrant, seeds[first : first + size])


def summarize(games: Games, on_game: Tick = lambda: None) -> list[Summary]:
    """A summary for each entrant, in order."""
    totals: list[Totals] = []
    with closing(games):
        for entrant, row in games:
            if not totals or totals[-1].entrant is not entrant:
                totals.append(Totals(entrant))
            totals[-1].add(row)
            on_game()
    return [each.summary() for each in totals]
