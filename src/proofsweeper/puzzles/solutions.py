"""The solutions of a position: one or two of them, a clue to part two, and clues that are idle."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rehearsal import rehearsed
from proofsweeper.game.view import View
from proofsweeper.puzzles.paper import on_paper
from proofsweeper.puzzles.playthrough import PaperPlaythrough
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.forced import some_layout

MOST_TRIED = 24
"""How many cells are tried, in search of the one whose clue leaves the least open."""

Mines = frozenset[Cell]


class NewClue(NamedTuple):
    """One that is true of the first of two solutions, and not of the second."""

    cell: Cell
    label: str
    is_enough: bool
    """Whether the first is then the only solution."""


def a_solution(evidence: Evidence, *also: Constraint) -> Mines | None:
    """None if none was found. `also` speaks of unknown cells only."""
    left, closure = Problem.left_by(evidence, {}), evidence.closure
    unknown = [cell for cell in evidence.view.rules.grid.cells if cell not in closure.known]
    problem = Problem.over((*left.constraints, *also), len(unknown), left.mines)
    if closure.clash or (mines := some_layout(problem)[0]) is None:
        return None
    free = sorted(set(unknown) - problem.frontier)
    rest = 0 if problem.mines is None else problem.mines - len(mines)
    return frozenset((*closure.known_mines, *mines, *free[:rest]))


def two_solutions(evidence: Evidence, first: Mines | None, unsettled: Set[Cell]) -> list[Mines]:
    """Fewer if no more were found. Of those that are tried, the second is nearest the first."""
    if (first := a_solution(evidence) if first is None else first) is None:
        return []
    flips = (Constraint.exactly([cell], cell not in first) for cell in sorted(unsettled))
    others = (a_solution(evidence, flip) for flip in islice(flips, MOST_TRIED))
    near = sorted((each for each in others if each is not None), key=lambda e: len(e ^ first))
    # With no total, the first may have every mine of the second, and so no cell for a clue.
    return sorted([first, *near[:1]], key=lambda mines: mines > near[0]) if near else [first]


def clue_between(view: View, first: Mines, second: Mines, seed: int) -> NewClue | None:
    def rules_out_second(cell: Cell, more: View) -> bool:
        facts = Evidence(more).closure.facts
        return cell in second or not all(fact.constraint.weight(second) for fact in facts)

    differing, neighbors = first ^ second, view.rules.grid.neighbors
    cells = [cell for cell in view.closed if cell not in first]
    cells.sort(key=lambda c: (c not in differing, differing.isdisjoint(neighbors[c])))
    found = []
    for cell in cells[:MOST_TRIED]:
        more = _with_clues_on(view, first, [*view.labels, cell], seed)
        if rules_out_second(cell, more):
            is_enough = PaperPlaythrough(more).has_one_solution()
            found.append(NewClue(cell, more.labels[cell], is_enough))
    # A clue on a cell where they agree gives less away.
    return min(found, key=lambda clue: (not clue.is_enough, clue.cell in second), default=None)


def without_each_clue(view: View, mines: Mines, seed: int) -> Iterator[tuple[str, View]]:
    """Each clue's name, and the position without it."""
    for cell in sorted(view.labels.keys() - view.exploded):
        yield str(cell), _with_clues_on(view, mines, view.labels.keys() - {cell}, seed)
    for clue in view.clues:
        if not clue.at:
            others = tuple(other for other in view.clues if other is not clue)
            yield clue.name, rehearsed(replace(view, clues=others, checked=None))


def _with_clues_on(view: View, mines: Mines, cells: Iterable[Cell], seed: int) -> View:
    """The position with just these cells open. A label that depends on which are open changes."""
    labels = {cell: view.labels.get(cell, "") for cell in sorted(cells)}
    stale = labels.keys() - view.labels.keys()
    # A label that is left to chance does not come out the same again, and so must be kept.
    if not view.rules.mechanics.clue.fixed and _labels(view, mines, view.labels, seed).items() >= {
        (cell, label) for cell, label in view.labels.items() if cell not in view.silent
    }:
        stale = labels.keys() - view.silent
    if stale:
        shown = _labels(view, mines, labels, seed)
        labels |= {cell: shown[cell] for cell in stale & shown.keys()}
    clues = tuple(c for c in view.clues if not c.at or c.at in labels or c.at in view.flags)
    silent = view.silent.intersection(labels)
    changed = replace(view, labels=labels, given=labels, silent=silent, clues=clues, checked=None)
    return rehearsed(changed)


def _labels(view: View, mines: Mines, cells: Iterable[Cell], seed: int) -> dict[Cell, str]:
    rules = replace(on_paper(view.rules), reveal="single")
    game = Game(rules, seed, Layout.of(rules, mines), explains=False)
    for cell in sorted(set(cells) - mines):
        game.apply(Move.reveal(cell))
    return dict(game.view().labels)
