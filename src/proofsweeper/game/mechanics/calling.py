"""Calling a mechanic's code, so that a plug-in's crash becomes an error that names its line."""

import inspect
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from proofsweeper.errors import PluginError, describe_crash
from proofsweeper.game.mechanics.base import Mechanic, Neighborhood, RevealStrategy

MOST_OFFSETS = 120

T = TypeVar("T")
M = TypeVar("M", bound=Mechanic)


def call(kind: type[Mechanic], code: Callable[[], T], failure: str = "failed") -> T:
    """The result of `code`, which belongs to the mechanic `kind`."""
    if kind.built_in:
        return code()
    try:
        return code()
    except (Exception, SystemExit) as error:
        files = (f.__code__.co_filename for f in vars(kind).values() if inspect.isfunction(f))
        raise PluginError(f"{kind.name} {failure}: {describe_crash(error, files)}") from error


def build(kind: type[M], seed: int = 0) -> M:
    if not issubclass(kind, RevealStrategy | Neighborhood):
        return call(kind, lambda: kind(seed=seed))
    # These take no arguments, but their `_rng` should repeat for a seed too.
    mechanic: M = call(kind, kind)
    vars(mechanic)["_seed"] = seed
    return mechanic


def summary_of(kind: type[Mechanic]) -> str:
    """What a mechanic says that it does."""
    mechanic = build(kind)
    return call(kind, lambda: _in_words(mechanic.summary(), kind))


def _in_words(summary: object, kind: type[Mechanic]) -> str:
    if not isinstance(summary, dict):
        return str(summary or "")
    parameters = ", ".join(f"{name}: {value}" for name, value in summary.items())
    words = inspect.cleandoc(kind.__doc__ or "")
    return f"{words} ({parameters})".strip() if parameters else words


def _offsets(kind: type[Neighborhood]) -> frozenset[tuple[int, int]]:
    """A neighbourhood's offsets, without repeats and without the cell itself."""
    steps = call(
        kind,
        lambda: {(operator.index(r), operator.index(c)) for r, c in kind().offsets()},
        "gave no list of (row, column) steps",
    )
    steps.discard((0, 0))
    if len(steps) > MOST_OFFSETS:
        raise PluginError(f"{kind.name} has {len(steps)} offsets; the limit is {MOST_OFFSETS}")
    return frozenset(steps)


offsets_of: Callable[[Any], frozenset[tuple[int, int]]] = cache(_offsets)
