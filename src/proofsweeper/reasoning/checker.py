"""Checks an argument, step by step. It takes no word of the prover's or the counter's.

An argument is a proof's own, or its JSON. Cells are only names here, and no text is read.
A plain number is read straight from the board. For anything else, the rules say what was seen.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Constraint, Fact, Origin, Source
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.view import View

MOST_STATES = 200_000


class BadArgument(BadInput):
    """An argument with a step that does not hold."""


class Sum(NamedTuple):
    """Each mine adds its cell's worth. Bit `n` of `allowed` is set if they may add up to `n`."""

    worth: Mapping[str, int]
    allowed: int

    def given(self, known: Mapping[str, bool]) -> "Sum":
        found = sum(worth for cell, worth in self.worth.items() if known.get(cell))
        return Sum({c: w for c, w in self.worth.items() if c not in known}, self.allowed >> found)


class Group(NamedTuple):
    """The `members`, and those of the `cells` that are of its kind, are joined by `links`."""

    cells: set[str]
    members: set[str]
    links: Mapping[str, set[str]]
    mine: bool
    rings: bool

    def fails(self, known: Mapping[str, bool]) -> bool:
        members = self.members | {cell for cell in self.cells if known.get(cell) is self.mine}
        parts = self._parts(members | self.cells - known.keys())
        links = sum(len(self.links[cell] & members) for cell in members) // 2
        has_ring = not self.rings and links > len(members) - len(self._parts(members))
        return has_ring or sum(bool(part & members) for part in parts) > 1

    def _parts(self, cells: set[str]) -> list[set[str]]:
        left, parts = set(cells), []
        while left:
            part = [left.pop()]
            for cell in part:
                part += self.links[cell] & left
                left -= self.links[cell]
            parts.append(set(part))
        return parts


class Checked(NamedTuple):
    sums: list[Sum]
    groups: list[Group]
    settled: dict[str, bool]
    supposing: frozenset[int]


def check_argument(
    view: View, argument: Sequence[Any], facts: Iterable[Fact] | None = None
) -> dict[str, bool]:
    """The cells that the argument settles, true for a mine. Raises `BadArgument` if it is unsound.

    `facts` saves asking the rules again what the game has shown.
    """
    checker = Checker(view, facts)
    for step in argument:
        checker.add(step.to_json() if hasattr(step, "to_json") else step)
    if not (done := checker.done) or done[-1].supposing or not done[-1].settled:
        raise BadArgument("the argument does not end by settling a cell outright")
    return done[-1].settled


class Checker:
    """Takes an argument one step at a time, and keeps the steps that hold."""

    def __init__(self, view: View, facts: Iterable[Fact] | None = None) -> None:
        self.done: list[Checked] = []
        self._steps: list[Any] = []
        self._board = _Board(view, facts)

    def add(self, step: Any) -> int:
        """Returns the index by which to cite it, or raises `BadArgument`."""
        index = len(self.done)
        try:
            self.done.append(_check(step, self._steps, self.done, self._board))
        except (KeyError, IndexError, TypeError, AttributeError) as error:
            raise BadArgument(f"step {index} is not in the form of a step") from error
        except (ValueError, BadInput) as error:
            raise BadArgument(f"step {index} does not hold: {error}") from error
        self._steps.append(step)
        return index


def _check(step: Any, argument: Sequence[Any], done: list[Checked], board: "_Board") -> Checked:
    kind, cells, mines, indexes = step["kind"], step["cells"], step["mines"], step.get("from", [])
    _require(
        all(type(i) is int and 0 <= i < len(done) for i in indexes), "it cites no earlier step"
    )
    _require(all(type(n) is int and 0 <= n <= len(cells) for n in mines), "a count is out of range")
    _require(
        len(set(cells)) == len(cells) and all(type(c) is str for c in cells),
        "its cells are not distinct names",
    )
    said = Sum(dict.fromkeys(cells, 1), sum(1 << count for count in set(mines)))
    sources = [done[index] for index in indexes]
    supposing = frozenset[int]().union(*(source.supposing for source in sources))
    known = {cell: mine for source in sources for cell, mine in source.settled.items()}
    sums, groups = [said], list[Group]()
    settles = said.allowed in (1, 1 << len(cells))

    if kind == "suppose":
        supposing |= {len(done)}
    elif kind == "refute":
        _require(len(indexes) == 2, "it must cite a supposition and its clash")
        supposition, clash = (argument[index] for index in indexes)
        _require(
            supposition["kind"] == "suppose" and not clash["mines"],
            "it must cite a supposition and its clash",
        )
        _require(
            set(supposition["cells"]) == set(cells), "it is not about the cells that were supposed"
        )
        _require(
            {*mines, *supposition["mines"]} == {*range(len(cells) + 1)}, "it is not the opposite"
        )
        supposing -= {indexes[0]}
    elif kind == "derive":
        used_cells = [
            {c for s in source.sums for c in s.worth} - known.keys()
            for source in sources
            if not source.settled
        ]
        _require(len(used_cells) <= 2 or _are_parts(used_cells), "it combines too much at once")
        agreed = all(known[cell] == mine for s in sources for cell, mine in s.settled.items())
        used = [each.given(known) for s in sources if not s.settled for each in s.sums]
        denials = [{cell: said.allowed == 1} for cell in cells] if cells and settles else [{}]
        breaks = any(
            all(group.fails(known | denial) for denial in denials)
            for source in sources
            for group in source.groups
        )
        _require(not agreed or breaks or _follows(said.given(known), used), "it does not follow")
    else:
        sums, groups = board.says(step, known)
        _require(bool(sums or groups) and _follows(said, sums), "the board does not say so")
        _require(not board.view.unlaid or not done, "there is only one first click")
    settled = dict.fromkeys(cells, said.allowed > 1) if settles else {}
    return Checked(sums, groups, settled, supposing)


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def _are_parts(groups: list[set[str]]) -> bool:
    """Whether one group holds all the others, and they share no cell."""
    *parts, whole = sorted(groups, key=len)
    return sum(map(len, parts)) == len(whole & set().union(*parts))


def _follows(said: Sum, sums: list[Sum]) -> bool:
    """Whether no way to fill the cells meets all the sums and breaks `said`.

    The cells are filled in one at a time. A state holds what each sum may still add.
    """
    every = [Sum(said.worth, ~said.allowed), *sums]
    worths: dict[str, list[int]] = defaultdict(lambda: [0] * len(every))
    for place, each in sorted(enumerate(every), key=lambda item: (not item[0], len(item[1].worth))):
        for cell in sorted(each.worth, key=each.worth.__getitem__, reverse=True):
            worths[cell][place] = each.worth[cell]
    reach = [[1] * len(every)]
    for adds in reversed(worths.values()):
        reach.append([bits | bits << add for bits, add in zip(reach[-1], adds, strict=True)])
    states = {tuple(each.allowed & bits for each, bits in zip(every, reach.pop(), strict=True))}
    for adds in worths.values():
        later = reach.pop()
        states = {
            tuple(
                may >> add * mine & bits for may, add, bits in zip(state, adds, later, strict=True)
            )
            for state in filter(all, states)
            for mine in (0, 1)
        }
        _require(len(states) <= MOST_STATES, "it is too large to check")
    return not any(map(all, states))


class _Board:
    def __init__(self, view: View, facts: Iterable[Fact] | None) -> None:
        self.view, self._facts = view, facts

    def says(self, step: Any, known: Mapping[str, bool]) -> tuple[list[Sum], list[Group]]:
        """What the board says of just the step's cells, given those that it cites as settled."""
        view, kind, cells = self.view, step["kind"], set(step["cells"])
        if view.unlaid:
            is_click = kind == "rule" and len(cells) == 1
            return [Sum(dict.fromkeys(cells, 1), 1)] if is_click else [], []
        at = Cell.of(step["at"]) if "at" in step else None
        said = []
        if kind == "total" and view.total is not None:
            said = [Fact(Constraint(view.rules.grid.cells, 1 << view.total), Origin(Source.TOTAL))]
        elif kind == "clue" and view.counts_mines and view.rules.mechanics.all_built_in:
            if at and at in view.labels and at not in view.exploded and at not in view.silent:
                around = (*view.neighbors(at), *(view.unseen_neighbors(at) if view.cropped else ()))
                said = [Fact(Constraint(around, 1 << int(view.labels[at])), Origin(Source.LABEL))]
        elif kind in ("clue", "rule"):
            self._facts = Evidence(view).closure.facts if self._facts is None else self._facts
            said = [
                f
                for f in self._facts
                if f.origin.cell == at and (f.origin.source is Source.LABEL) == (kind == "clue")
            ]
            said = [
                f
                for f in said
                if kind == "rule" or f.origin.what == step.get("label", f.origin.what)
            ]
        sums, groups = [], []
        for constraint, _, leans in said:
            seen = {cell: cell in view.exploded for cell in constraint.cells if cell in view.labels}
            if len(constraint.cells) - len(seen) == len(cells) and all(
                c in view.labels or known.get(str(c)) is mine for c, mine in leans
            ):
                rest = constraint.given(seen)
                if set(map(str, rest.cells)) != cells:
                    continue
                if isinstance(rest, Connected):
                    links = {str(cell): set(map(str, to)) for cell, to in rest.links.items()}
                    members = set(map(str, rest.anchors))
                    groups.append(Group(cells, members, links, rest.mine, rest.rings))
                else:
                    sums.append(Sum({str(c): worth for c, worth in rest.terms}, rest.allowed))
        return sums, groups
