"""Calling a mechanic's code, so that a plug-in's crash becomes an error that names its line."""

import inspect
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from proofsweeper.errors import BadInput, PluginError, describe_crash
from proofsweeper.game.cells import MOST_NEIGHBORS, Cell
from proofsweeper.game.connected import EDGE, Connected
from proofsweeper.game.constraint import Condition, Constraint, Fact, Finding, Gap, Origin, Source
from proofsweeper.game.grid import Grid
from proofsweeper.game.mechanics.base import (
    InfoStrategy,
    Mechanic,
    Neighborhood,
    Placement,
    RevealStrategy,
    as_label,
)
from proofsweeper.game.visible import BoardRules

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
    if not issubclass(kind, RevealStrategy | Neighborhood | Placement):
        return call(kind, lambda: kind(seed=seed))
    # These take no arguments, but their `_rng` should repeat for a seed too.
    mechanic: M = call(kind, kind)
    vars(mechanic)["_seed"] = seed
    return mechanic


def summary_of(kind: type[Mechanic]) -> str:
    """What a mechanic says that it does."""
    mechanic = build(kind)
    return call(kind, lambda: _in_words(mechanic.summary(), kind))


def labels_of(kind: type[InfoStrategy], rules: BoardRules) -> tuple[str, ...]:
    """The labels that a clue says it can show, in order."""
    clue = build(kind)
    return call(kind, lambda: tuple(map(as_label, clue.labels(rules))))


def _in_words(summary: object, kind: type[Mechanic]) -> str:
    if not isinstance(summary, dict):
        return str(summary or "")
    parameters = ", ".join(f"{name}: {value}" for name, value in summary.items())
    words = inspect.cleandoc(kind.__doc__ or "")
    return f"{words} ({parameters})".strip() if parameters else words


def plain_finding(said: object, method: str, grid: Grid) -> Finding:
    """What a plug-in's method gave, made of plain values that mean the same to every reader."""
    if isinstance(said, Gap):
        return Gap(str(said.what))
    if isinstance(said, Constraint):
        with suppress(TypeError, ValueError):
            cells = tuple(map(Cell.of, said.cells))
            plain = Constraint(cells, said.allowed, (*said.weights,), (*said.coefficients,))
            if _well_formed(plain, grid):
                return plain
    raise PluginError(
        f"{method} must give Constraints on distinct cells of the board, not {said!r:.80}"
    )


def _well_formed(constraint: Constraint, grid: Grid) -> bool:
    cells, allowed, weights, coefficients = constraint
    return (
        len(grid.neighbors.keys() & cells) == len(cells)
        and all(type(n) is int and n >= 0 for n in (allowed, *weights, *coefficients))
        and not (weights and allowed >> len(weights))
        and len(coefficients) in (0, len(cells))
        and all(coefficients)
    )


def conditions_of(kind: type[Placement], rules: BoardRules) -> tuple[Fact, ...]:
    """Each instance of a placement rule, as a fact that every player starts with."""
    placement, facts = build(kind), []
    if obstacle := call(kind, lambda: placement.obstacle(rules)):
        size = f"{rules.width}x{rules.height}/{rules.mines}"
        raise BadInput(f"no {size} layout obeys the {kind.name} rule: {obstacle}")
    for said in call(kind, lambda: list(placement.conditions(rules))):
        condition = _plain_condition(said, f"{kind.name}.conditions", rules.grid)
        facts.append(Fact(condition, Origin(Source.RULE, what=kind.name)))
    return tuple(facts)


def _plain_condition(said: object, method: str, grid: Grid) -> Condition:
    if isinstance(said, Connected):
        with suppress(TypeError, ValueError, KeyError):
            links, edge = {cell: said.links[cell] for cell in said.cells}, said.links.get(EDGE)
            plain = Connected.of(bool(said.mine), links, edge, bool(said.rings))
            if plain == said and all(map(grid.has, plain.cells)):
                return plain
        raise PluginError(f"{method} must link cells of the board, by Connected.mines or .safe")
    condition = plain_finding(said, method, grid)
    if isinstance(condition, Gap) or condition.weights:
        raise PluginError(f"{method} may give no Gap and no weights")
    return condition


def _offsets(kind: type[Neighborhood]) -> frozenset[tuple[int, int]]:
    """A neighbourhood's offsets, without repeats and without the cell itself."""
    steps = call(
        kind,
        lambda: {(operator.index(r), operator.index(c)) for r, c in kind().offsets()},
        "gave no list of (row, column) steps",
    )
    steps.discard((0, 0))
    if len(steps) > MOST_NEIGHBORS:
        raise PluginError(f"{kind.name} has {len(steps)} offsets; the limit is {MOST_NEIGHBORS}")
    return frozenset(steps)


offsets_of: Callable[[Any], frozenset[tuple[int, int]]] = cache(_offsets)
