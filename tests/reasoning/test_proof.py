from itertools import combinations, product

import pytest
from oracles import touching

from proofsweeper import Rules, analyze, parse_position
from proofsweeper.game.cells import names
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


@pytest.mark.parametrize(
    ("position", "cell", "basis", "clues", "reason"),
    [
        ("3x1x1 0HH", "B1", "number", "A1", "A1 shows 0"),
        ("3x1x1 1HH", "B1", "number", "A1", "A1 shows 1 and has just one cell where a mine can be"),
        ("5x1x2 1H1HH", "D1", "number", "C1", "C1 shows 1 and its mine is B1"),
        ("5x2x3 11HHH HHHHH", "C2", "numbers", "A1 B1", "A1 (1) and B1 (1) together allow no mine"),
        ("4x1x1 H1HH", "D1", "total", "B1", "B1 (1), with the mine total (1 still to place)"),
        ("3x1x1 1HH", "C1", "total", "", "the mine total (0 still to place) allows no mine"),
    ],
)
def test_a_proof_gives_the_easiest_reason(position, cell, basis, clues, reason, each_backend):
    proof = analyze(parse_position(position.replace(" ", "\n"))).proof(cell)
    assert (proof.basis, names(proof.clues)) == (basis, clues.split())
    assert proof.reason.startswith(reason)


def test_a_long_argument_falls_back_on_the_count():
    analysis = analyze(parse_position("34x1x8\n" + "H1HH" * 8 + "HH"))
    assert analysis.proof("AH1").reason == "none of the 256 layouts that fit has a mine there"
    assert analysis.proof("A1") is analysis.proof("B1") is None


def follows(view, proof, clues):
    """By brute force: whether these numbers and the proof's given cells settle its cell."""
    truth = analyze(view).mines
    placed = truth.intersection(proof.given)
    near = [c for c in view.closed if c not in proof.given and any(touching(c, n) for n in clues)]
    near = list({*near, proof.cell})
    for values in product([False, True], repeat=len(near)):
        mines = placed.union(cell for cell, mine in zip(near, values, strict=True) if mine)
        fits = all(sum(touching(m, n) for m in mines) == int(view.labels[n]) for n in clues)
        if fits and (proof.cell in mines) != proof.mine:
            return False
    return True


def test_named_numbers_are_enough_and_none_is_spare():
    bases = set()
    for seed in range(25):
        referee = Referee(Setup(Rules(7, 7, 9), seed))
        for turn in referee.run(referee.seat("solver")):
            proof, view = turn.analysis.proof(turn.proposal.cell), turn.analysis.view
            if proof and proof.basis in ("number", "numbers") and len(proof.clues) < 4:
                bases.add(proof.basis)
                assert proof.cell not in proof.given
                assert follows(view, proof, proof.clues)
                for fewer in combinations(proof.clues, len(proof.clues) - 1):
                    assert proof.basis == "number" or not follows(view, proof, fewer)
    assert bases == {"number", "numbers"}


def test_given_cells_never_lead_round_in_a_circle():
    referee = Referee(Setup(Rules(16, 16, 40, "opening"), 1))
    for _ in referee.run(referee.seat("solver")):
        analysis = referee.analysis
        waiting = {
            c: set(analysis.proof(c).given) for c in set().union(*analysis.by_single_numbers)
        }
        while ready := [cell for cell, given in waiting.items() if given.isdisjoint(waiting)]:
            waiting = {cell: given for cell, given in waiting.items() if cell not in ready}
        assert not waiting
