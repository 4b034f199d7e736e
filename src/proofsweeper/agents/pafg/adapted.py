"""The `pafg-llm` player: PAFG with the adapter for the mechanics in play."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from proofsweeper.agents.pafg import adapters
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.agents.pafg.player import Pafg
from proofsweeper.agents.seat import Agent, Seat
from proofsweeper.errors import BadInput, PluginError, describe_crash
from proofsweeper.game.mechanics.plugins import COMPANIONS, Plugin
from proofsweeper.game.mechanics.registry import FAMILIES
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.text import listed

BUILT_IN = [
    kind
    for kind in vars(adapters).values()
    if isinstance(kind, type) and issubclass(kind, Adapter) and kind is not Adapter
]
_ONLY: ContextVar[Collection[Plugin] | None] = ContextVar("adapter plug-ins", default=None)


def variant_mechanics(rules: Rules) -> dict[str, str]:
    """What an adapter for these rules has as its `mechanics`."""
    return {key: name for key, name in rules.changes().items() if key in FAMILIES}


def _fits(kind: type[Adapter], rules: Rules) -> bool:
    return all(kind.mechanics.get(k, getattr(Rules, k)) == getattr(rules, k) for k in FAMILIES)


def find_adapter(rules: Rules) -> type[Adapter] | None:
    """The adapter for these mechanics, at any size or health. The latest plug-in's comes first."""
    only = _ONLY.get()
    loaded = [kind for kind, origin in list(COMPANIONS.items()) if only is None or origin in only]
    return next((kind for kind in (*reversed(loaded), *BUILT_IN) if _fits(kind, rules)), None)


def adapter_plugin(rules: Rules) -> Plugin | None:
    """The plug-in that holds that adapter, unless it is built in."""
    kind = find_adapter(rules)
    return COMPANIONS.get(kind) if kind else None


@contextmanager
def adapters_from(plugins: Collection[Plugin]) -> Iterator[None]:
    """Pass over other plug-ins' adapters: a cluster's worker may have some from an earlier run."""
    token = _ONLY.set(plugins)
    try:
        yield
    finally:
        _ONLY.reset(token)


def no_adapter(rules: Rules) -> str:
    named = (f"{key.replace('_', ' ')} {name}" for key, name in variant_mechanics(rules).items())
    return (
        f"pafg-llm has no adapter for {listed(named)}; "
        "write one with `proofsweeper adapt`, and load it with --plugin"
    )


def adapted_player(seat: Seat) -> Agent:
    kind = find_adapter(seat.rules)
    if not kind:
        raise BadInput(no_adapter(seat.rules))
    agent, plugin = Pafg(kind), COMPANIONS.get(kind)
    if not plugin:
        return agent

    def watched(view: View) -> Move:
        try:
            return agent(view)
        except (Exception, SystemExit) as error:
            crash = describe_crash(error, [plugin.filename])
            raise PluginError(f"the adapter {kind.__name__} failed: {crash}") from error

    return watched
