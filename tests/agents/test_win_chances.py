"""Win chances as the library gives them. The kernel's exact ones are tested in tests/kernel."""

from fractions import Fraction

import pytest

from proofsweeper import BadInput, Game, Rules, analyze, parse_position, win_chances
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning import backend

pytest.importorskip("proofsweeper._kernel")


@pytest.fixture(autouse=True)
def _kernel_back_end():
    with backend.using("kernel"):
        yield


def turns(rules, seeds):
    for seed in seeds:
        referee = Referee(Setup(rules, seed))
        yield from referee.run(referee.seat("lookahead"))


def test_two_coin_tosses_are_won_one_time_in_four():
    chances = win_chances(analyze(parse_position("6x2x2\nH1001H\nH1001H\n")))
    assert chances.position == chances.of("F2") == Fraction(1, 4)
    assert all(guess.exact for guess in chances.best_guesses())
    with pytest.raises(BadInput, match="B1 is already open"):
        chances.of("B1")


def test_lookaheads_guess_leads_the_ranking_and_no_cell_beats_its_own_safety():
    kinds = set()
    for turn in turns(Rules(7, 7, 10), range(12)):
        if not turn.guess:
            continue
        chances = win_chances(turn.analysis, patient=False)
        ranked = chances.best_guesses()
        assert ranked[0] == (turn.proposal.cell, chances.position)
        assert ranked == sorted(ranked, key=lambda guess: -guess.win_chance)
        assert all(0 < win <= 1 - turn.analysis.risk(cell) + 1e-9 for cell, win in ranked)
        kinds.add(ranked[0].exact)
    assert kinds == {True, False}


def closed_board(width, height, mines):
    return analyze(parse_position(f"{width}x{height}x{mines}\n" + f"{'H' * width}\n" * height))


def test_the_closed_four_by_four_is_won_961_times_from_an_edge_that_is_no_corner():
    """The answer to question 34276 of codegolf.stackexchange.com."""
    analysis = closed_board(4, 4, 4)
    chances = win_chances(analysis)
    best = {str(cell) for cell in analysis.view.closed if chances.of(cell) == Fraction(961, 1820)}
    assert best == {"B1", "C1", "A2", "D2", "A3", "D3", "B4", "C4"}
    assert str(chances.cell) in best
    assert not chances.ran_out

    hasty = win_chances(analysis, patient=False)
    assert hasty.ran_out
    assert isinstance(hasty.position, float)


def test_a_position_too_large_to_start_on_has_not_run_out():
    chances = win_chances(closed_board(9, 9, 10))
    assert isinstance(chances.position, float)
    assert not chances.ran_out


def test_beside_a_safe_cell_a_guess_costs_about_its_risk_and_a_mine_costs_all():
    position = "9x9x16\n01HHHHHHH\n01HHHHHHH\n12HHHHHHH\n" + "HHHHHHHHH\n" * 6
    analysis = analyze(parse_position(position))
    chances = win_chances(analysis)
    assert analysis.safe
    assert {chances.of(cell) for cell in analysis.safe} == {chances.position}
    survived = chances.position * (1 - analysis.risk("I9"))
    assert 0.9 * survived < chances.of("I9") < chances.position
    assert not analysis.safe & {guess.cell for guess in chances.best_guesses()}

    mined = analyze(parse_position("9x9x16\n3HHHHHHHH\n" + "HHHHHHHHH\n" * 8))
    assert win_chances(mined).of("B2") == 0


@pytest.mark.parametrize(
    ("first_click", "cell", "win_rate"), [("safe", "A1", 0.41), ("opening", "D4", 0.545)]
)
def test_before_the_first_click_it_is_the_win_rate(first_click, cell, win_rate):
    chances = win_chances(analyze(Game(Rules(30, 16, 99, first_click)).view()))
    assert str(chances.cell) == cell
    assert chances.position == pytest.approx(win_rate, abs=0.03)
    assert chances.best_guesses() == []
    assert chances.of("P1") < chances.position


@pytest.mark.parametrize("clue", ["count-mines", "parity"])
def test_a_board_with_no_mine_is_won_for_certain(clue):
    chance = win_chances(analyze(Game(Rules(4, 4, 0, clue=clue)).view())).position
    assert (chance, type(chance)) == (1, Fraction)


def test_there_are_none_where_lookahead_cannot_play():
    assert win_chances(analyze(Game(Rules(mine_behavior="drifting")).view())) is None
    assert win_chances(analyze(parse_position("2x1x1\n1H\n"))) is None
