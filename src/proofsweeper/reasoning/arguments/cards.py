"""An argument as it is shown: one card for each step that its reader has to follow."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.arguments.argument import (
    PREMISES,
    Argument,
    Kind,
    Statement,
    suppositions,
    thinking,
)
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.arguments.words import MOST_NAMED, capital, settled_as

MOST_ROUTINE = 3
"""More routine steps than this are folded into one card."""


class Group(NamedTuple):
    cells: tuple[Cell, ...]
    mines: tuple[int, ...]
    """The numbers of mines that they may hold. None is a clash."""

    @property
    def tag(self) -> str:
        """`2`, `≤1`, `≥2`, `1/3`, `2-5`, or nothing if any number will do."""
        if len(self.mines) < 2:
            return str(self.mines[0]) if self.mines else "×"
        fewest, most, size = self.mines[0], self.mines[-1], len(self.cells)
        if len(self.mines) <= most - fewest:
            return "/".join(map(str, self.mines))
        if most == size:
            return f"≥{fewest}" if fewest else ""
        return f"{fewest}-{most}" if fewest else f"≤{most}"


class Card(NamedTuple):
    text: str
    kind: Kind = Kind.DERIVE
    clues: tuple[Cell, ...] = ()
    groups: tuple[Group, ...] = ()
    """The unsettled cells of each statement that the step starts from."""
    result: Group | None = None
    settled: Mapping[Cell, bool] = {}
    """What is settled outright by now, of the cells that the cards speak of. True for a mine."""
    supposed: Mapping[Cell, bool] = {}
    """The same for what holds only under the suppositions that are open."""
    depth: int = 0
    """How many suppositions are open."""
    beats: tuple["Card", ...] = ()
    """The same step, a group at a time, for a screen that draws. Empty if it has but one."""
    named: tuple[str, ...] = ()
    """The clues of the board's own that it uses, such as `row 3`."""


def cards(proof: Proof, flags: Set[Cell] = frozenset()) -> list[Card]:
    """Steps that only lead to mines with `flags` on them are left out."""
    if not (argument := proof.argument):
        return [Card(f"{proof}.", result=Group((proof.cell,), (int(proof.mine),)))]
    needed, thought = _needed(argument, flags), set(thinking(argument))
    shown = sorted(needed if len(needed - thought) <= MOST_ROUTINE else needed & thought)
    settled: dict[Cell, bool] = {}
    for source in {source for index in shown for source in argument[index].sources} - {*shown}:
        settled |= {} if argument[source].kind in PREMISES else argument[source].settled
    first = []
    if unseen := {cell: mine for cell, mine in settled.items() if not (mine and cell in flags)}:
        text = f"Single clues settle some cells first: {settled_as(unseen)}."
        first = [Card(capital(text), settled=dict(settled))]
    return first + list(_one_by_one(argument, shown, settled))


def _needed(argument: Argument, flags: Set[Cell]) -> set[int]:
    supposing, needed = suppositions(argument), {len(argument) - 1}
    for index in reversed(range(len(argument))):
        for source in argument[index].sources if index in needed else ():
            step = argument[source]
            flagged = step.mines == (len(step.cells),) and flags >= set(step.cells)
            if supposing[source] or step.kind in PREMISES or not flagged:
                needed.add(source)
    return {i for i in needed if argument[i].kind not in PREMISES or i == len(argument) - 1}


def _one_by_one(argument: Argument, shown: list[int], settled: dict[Cell, bool]) -> Iterator[Card]:
    layers = [settled]
    for index in shown:
        step = argument[index]
        if step.kind is Kind.SUPPOSE:
            layers.append({})
        elif step.kind is Kind.REFUTE:
            layers.pop()
        before = _state(layers)
        layers[-1].update(step.settled)
        sources = [] if step.kind is Kind.REFUTE else [argument[i] for i in step.sources]
        known = {c: m for s in sources if s.kind not in PREMISES for c, m in s.settled.items()}
        card = _telling_of(sources, known, _state(layers))._replace(
            text=step.text, kind=step.kind, result=Group(step.cells, step.mines)
        )
        yield card._replace(beats=tuple(_beats(argument, step, known, before, card)))


def _state(layers: list[dict[Cell, bool]]) -> Card:
    supposed = {cell: mine for layer in layers[1:] for cell, mine in layer.items()}
    return Card("", settled=dict(layers[0]), supposed=supposed, depth=len(layers) - 1)


def _telling_of(sources: list[Statement], known: Mapping[Cell, bool], card: Card) -> Card:
    groups = (_less(s, known) for s in sources if s.kind in PREMISES or not s.settles)
    return card._replace(
        clues=tuple(sorted({source.at for source in sources if source.at})),
        named=tuple(s.label for s in sources if s.kind is Kind.RULE and s.label),
        groups=tuple(group for group in groups if group.cells and not _is_whole_board(group)),
    )


def _beats(
    argument: Argument, step: Statement, known: Mapping[Cell, bool], before: Card, whole: Card
) -> Iterator[Card]:
    """What an earlier step has shown is only recalled, along with the next piece."""
    if len(step.beats) < 2:
        return
    told: list[Statement] = []
    words = []
    for source, text in step.beats[:-1]:
        told += [] if source is None else [argument[source]]
        words.append(text)
        if source is None or argument[source].kind in PREMISES:
            yield _telling_of(told, known, before)._replace(text=" ".join(words))
            words = []
    yield _telling_of(told, known, whole)._replace(text=" ".join([*words, step.beats[-1][1]]))


def _is_whole_board(group: Group) -> bool:
    """Such a rule counts nothing, and to light up all its cells would show nothing."""
    return len(group.cells) > MOST_NAMED and not group.tag


def _less(step: Statement, known: Mapping[Cell, bool]) -> Group:
    cells = tuple(cell for cell in step.cells if cell not in known)
    found = sum(known.get(cell, False) for cell in step.cells)
    return Group(cells, tuple(n - found for n in step.mines if 0 <= n - found <= len(cells)))
