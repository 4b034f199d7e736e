"""Levels against their definition, worked out by trying every layout of each set of clues."""

from itertools import combinations, product

import pytest
from oracles import wander

from proofsweeper import Game, Rules, analyze, parse_position


def forced(clues, known):
    """Each clue is some cells and the numbers of mines that they may hold."""
    cells = sorted({cell for near, _ in clues for cell in near} - known.keys())
    fitting = [
        values
        for values in product((False, True), repeat=len(cells))
        if (mines := known | dict(zip(cells, values, strict=True)))
        and all(sum(mines[cell] for cell in near) in counts for near, counts in clues)
    ]
    columns = map(set, zip(*fitting, strict=True))
    return {cell: seen.pop() for cell, seen in zip(cells, columns, strict=False) if len(seen) == 1}


def levels_by_definition(view, counts_for):
    clues = [(view.neighbors(cell), counts_for(label)) for cell, label in view.labels.items()]
    clues = [clue for clue in clues if set(clue[0]) - view.labels.keys()]
    total = (view.rules.grid.cells, {view.rules.mines})
    steps = [
        [[total], *([clue] for clue in clues)],
        list(map(list, combinations(clues, 2))),
        [clues],
        [[total, *clues]],
    ]
    known, levels = dict.fromkeys(view.labels, False), {}
    for level in (1, 2, 3, 4):
        size = None
        while size != len(known):
            size = len(known)
            for group in (group for step in steps[:level] for group in step):
                new = forced(group, known)
                known |= new
                levels |= dict.fromkeys(new, level)
    return levels


PARITY = {"": {0}, "O": {1, 3, 5, 7}, "E": {2, 4, 6, 8}}


@pytest.mark.parametrize(
    ("clue", "counts_for"), [("count-mines", lambda label: {int(label)}), ("parity", PARITY.get)]
)
def test_levels_are_as_defined(clue, counts_for):
    seen = set()
    for seed in range(25):
        game = Game(Rules(5, 3, 5, reveal="single", clue=clue), seed)
        for _ in wander(game, seed, flag_chance=0, chord_chance=0):
            if len((view := game.view()).closed) in (8, 10):
                assert analyze(view).levels == levels_by_definition(view, counts_for)
                seen.update(analyze(view).levels.values())
    assert seen == {1, 2, 3, 4}


def test_a_proof_gives_its_level(each_backend):
    analysis = analyze(parse_position("5x2x3\n11HHH\nHHHHH"))
    assert (analysis.proof("C2").level, analysis.level("A2"), analysis.level("A1")) == (
        2,
        None,
        None,
    )
