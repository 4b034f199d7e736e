from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from oracles import game_on

from proofsweeper import Move, Outcome, Rules, analyze, parse_position
from proofsweeper.play import saved
from proofsweeper.play.hint import hint, must_guess
from proofsweeper.play.match import Match
from proofsweeper.play.referee import Result
from proofsweeper.play.setup import Setup
from proofsweeper.play.wording import word_entry, word_result
from proofsweeper.review.verify import verify

FIXTURES = Path(__file__).parents[1] / "fixtures"


def played(moves, **settings):
    match = Match(Setup(Rules(**settings)))
    for move in moves.split(","):
        match.play(match.referee.seat("you"), Move.parse(move))
    return match.record()


def test_a_chord_proves_every_cell_that_it_opens():
    record = played("e5, f g5, f c6, f g6, f d9, c d8, c c9", first_click="opening")
    chord = record.entries[-1]
    assert [str(proof.cell) for proof in chord.proofs] == ["B8", "B9"]
    assert saved.loads(saved.dumps(record)) == record
    text = word_entry(chord, record.setup.world).fields["proof"]
    assert all(proof.reason in text for proof in chord.proofs)

    forged = replace(chord, proofs=(chord.proofs[0], replace(chord.proofs[1], clues=())))
    (objection,) = verify(replace(record, entries=(*record.entries[:-1], forged))).objections
    assert (objection.move, "B9" in objection.claim) == (7, True)


def test_a_flag_before_the_first_click_is_priced_at_the_density():
    assert played("f a1, e5").entries[0].risk == Fraction(10, 81)
    assert isinstance(played("f a1", placement="no-triples").entries[0].risk, float)
    old = saved.loads((FIXTURES / "game-v1-early-flag.json").read_text())
    assert verify(old).record.entries[0].risk == Fraction(10, 81)


def test_a_verified_record_shows_nothing_that_was_edited():
    record = played("e5, f g5, f c6, a1", first_click="opening")
    first, *middle, last = record.entries
    edited = (
        replace(first, proofs=(replace(first.proof, reason="trust me"),)),
        *middle,
        replace(last, risk=Fraction(1, 1000)),
    )
    verified = verify(replace(record, entries=edited))
    assert verified.record == record
    assert [objection.move for objection in verified.objections] == [4]


def test_with_only_mines_left_the_advice_is_to_flag():
    analysis = analyze(game_on("..*", moves="a1", win="flag-all-mines").view())
    assert must_guess(analysis).startswith("No")
    assert hint(analysis).text.endswith("Flag C1.")


@pytest.mark.parametrize(("progress", "text"), [(380 / 381, "99%"), (1, "100%"), (1 / 381, "1%")])
def test_progress_is_never_rounded_to_all_or_nothing(progress, text):
    assert f" {text} of the safe" in word_result(Result(Outcome.LOST, 9, 1, 0, progress))


def test_hints_and_records_give_the_level():
    assert "Level 2: two clues" in hint(analyze(parse_position("5x2x3\n11HHH\nHHHHH"))).text
    record = played("e5, f g5", first_click="opening")
    assert word_entry(record.entries[1], record.setup.world).fields["level"] == "1"
