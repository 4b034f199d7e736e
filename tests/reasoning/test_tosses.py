from random import Random

import pytest
from oracles import consistent_layouts

from proofsweeper import Game, Move, Rules, analyze, parse_position
from proofsweeper.game.cells import names
from proofsweeper.reasoning import tosses as module
from proofsweeper.reasoning.tosses import dead_cells, toss_of, tosses

BOX = "4x4x6\nF22F\n2HH2\n2HH2\nF22F"
CORNER = "8x8x10\n0001HHHH\n11012321\nH1000000\n11001121\n01111H4H\n01H112HH\n0111013H\n0000001H"


def test_known_answers():
    box, corner = analyze(parse_position(BOX)), analyze(parse_position(CORNER))
    assert list(map(names, tosses(box))) == [names(dead_cells(box))] == [["B2", "C2", "B3", "C3"]]
    assert list(map(names, tosses(corner))) == [["H7", "H8"]]


def by_brute_force(view):
    layouts = set(map(frozenset, consistent_layouts(view)))
    always = frozenset.intersection(*layouts)
    unproved = frozenset.union(*layouts) - always

    def number(cell, mines):
        return len(mines.intersection(view.neighbors(cell)))

    dead = [c for c in unproved if len({number(c, m) for m in layouts if c not in m}) == 1]
    found = set()
    for cell in unproved:
        group = frozenset(
            c for c in unproved if len({(c in m) ^ (cell in m) for m in layouts}) == 1
        )
        witnesses = set(view.closed) - group - always
        if all(
            m ^ group in layouts and all(number(w, m) == number(w, m ^ group) for w in witnesses)
            for m in layouts
        ):
            found.add(group)
    return found, sorted(dead)


@pytest.mark.parametrize("endgame", [module.ENDGAME, 0])
def test_tosses_and_dead_cells_equal_brute_force(endgame, monkeypatch):
    """Away from the endgame some may be missed, but none may be wrong."""
    monkeypatch.setattr(module, "ENDGAME", endgame)
    seen = [0, 0]
    for seed in range(150):
        game, chance = Game(Rules(5, 4, 5), seed), Random(seed)
        game.apply(Move.reveal("A1"))
        while len(game.view().closed) > 10:
            game.apply(
                Move.reveal(chance.choice(sorted({*game.view().closed} - game.board.mines())))
            )
        if game.outcome:
            continue
        analysis, (groups, dead) = analyze(game.view()), by_brute_force(game.view())
        found = set(tosses(analysis)), dead_cells(analysis)
        assert found == (groups, dead) if endgame else found[0] <= groups and {*found[1]} <= {*dead}
        assert all(toss_of(analysis, max(group)) == group for group in found[0])
        seen = [seen[0] + len(found[0]), seen[1] + len(found[1])]
    assert min(seen) >= 10
