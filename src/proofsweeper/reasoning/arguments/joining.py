"""The sentence that joins a step's groups: what follows once they are set side by side."""

from collections.abc import Sequence
from functools import reduce

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Condition, Constraint
from proofsweeper.reasoning.arguments.bounds import any_count, counts_on, each_of, minus, plus
from proofsweeper.reasoning.arguments.words import MOST_NAMED, amount, mines, named, number


def of_two(first: Condition, second: Condition, said: Condition) -> str:
    shared = [cell for cell in first.cells if cell in second.cells]
    if not shared:
        return "these two groups share no cell"
    if not said.allowed:
        return "they cannot both be true"
    both = counts_on(first, shared) & counts_on(second, shared)
    is_plain = _only_counts(first) and _only_counts(second)
    if set(said.cells) <= set(shared) and is_plain:
        return f"both are true only with {amount(both, len(shared))} among {named(shared)}"
    for whole in (first, second):
        own = [cell for cell in whole.cells if cell not in shared]
        if set(said.cells) <= set(own) and _only_counts(whole):
            return _taken_from(whole, shared, both, own, said)
    if counts_on(first, shared) != counts_on(second, shared) and both:
        return f"only a way with {amount(both, len(shared))} {_in(shared)} fits both"
    return "nothing else fits both"


def of_parts(whole: Condition, parts: Sequence[Condition], said: Condition) -> tuple[str, str]:
    """What groups that share no cell hold in all, and what that leaves of one round them."""
    inside = {cell for part in parts for cell in part.cells}
    between = reduce(plus, (counts_on(part, part.cells) for part in parts))
    in_all = f"these {number(len(parts))} groups share no cell, and hold"
    in_all = f"{in_all} {amount(between, len(inside))} in all" if len(parts) > 1 else ""
    others = [cell for cell in whole.cells if cell not in inside]
    if not _only_counts(whole) or not inside <= set(whole.cells):
        return in_all, "nothing else fits" if said.allowed else "that cannot all be true"
    outside = named(others) if len(others) <= MOST_NAMED else f"the other {len(others)} cells"
    groups = "the groups" if len(parts) > 1 else "the group"
    if left := minus(whole.allowed, between, len(others)):
        if not others or not inside.isdisjoint(said.cells):
            fitting = minus(whole.allowed, any_count(len(others)), len(inside)) & between
            return in_all, f"that is met only with {amount(fitting, len(inside))} in {groups}"
        return in_all, f"outside {groups}, that leaves {amount(left, len(others))} for {outside}"
    if over := minus(whole.allowed, between, len(whole.cells)):
        room = f"room for only {number(len(others))}" if others else "no room"
        return in_all, f"that leaves at least {mines(_fewest(over))} outside {groups}, with {room}"
    return in_all, f"that is too few for {groups}"


def _taken_from(
    whole: Condition, shared: list[Cell], both: int, own: list[Cell], said: Condition
) -> str:
    """A conclusion that speaks of all the other cells says itself what is left for them."""
    left = minus(whole.allowed, both, len(own))
    if whole.allowed.bit_count() > 1:
        there = f"{named(shared)} can account for {amount(both, len(shared))}"
    elif left == 1 and whole.allowed > 1:
        which = "that mine" if whole.allowed == 2 else "those mines"
        return f"{which} must lie {_in(shared)}"
    elif left == 1 << len(own) and both > 1:
        there = f"only {number(both.bit_length() - 1)} of those can lie {_in(shared)}"
    else:
        share = amount(both, len(shared)).replace(" mines", "").replace(" mine", "")
        verb = "lies" if both.bit_length() <= 2 else "lie"
        there = f"{'none' if both == 1 else share} of those {verb} {_in(shared)}"
    if len(said.cells) == len(own):
        return there
    return f"{there}, which leaves {amount(left, len(own))} for {named(own)}"


def _only_counts(said: Condition) -> bool:
    return isinstance(said, Constraint) and not said.coefficients


def _in(cells: list[Cell]) -> str:
    return f"{'among' if len(cells) > 1 else 'on'} {named(cells)}"


def _fewest(counts: int) -> int:
    return each_of(counts)[0]
