import json
from fractions import Fraction

import pytest
from oracles import game_on

from proofsweeper import Game, Gate, IllegalMove, Layout, Move, Rules, analyze, check_argument
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup

# After A1 and C1, B1 is a proved mine and D1 is proved safe. The last four cells hold one mine.
SAFE_ON_OFFER = (".*...*..", "a1, c1")
# After A1, B1 is a proved mine and nothing is proved safe.
ONLY_A_MINE = (".*...*..", "a1")
# After A1, its three neighbours risk 1/3 each and the other cells 1/4.
NOTHING_PROVED = (".*.. ...*", "a1")


def decide(board, proposal, more="", person=False, **settings):
    rows, moves = board
    game = game_on(*rows.split(), moves=moves + more, **settings)
    decision = Gate(person=person).decide(game.view(), Move.parse(proposal))
    return decision.verdict, ", ".join(map(str, decision.moves))


@pytest.mark.parametrize("person", [False, True])
@pytest.mark.parametrize(
    ("proposal", "more", "expected"),
    [
        ("d1", "", ("act", "reveal D1")),
        ("f b1", "", ("act", "flag B1")),
        ("u h1", ", f h1", ("act", "unflag H1")),
        ("h1", "", ("degrade", "reveal D1")),
        ("b1", "", ("degrade", "reveal D1")),
        ("h1", ", f d1", ("degrade", "unflag D1, reveal D1")),
        ("c c1", ", f b1", ("act", "chord C1")),
        ("c c1", ", f d1", ("degrade", "unflag D1, reveal D1")),
    ],
)
def test_proofs_decide_alike_for_everyone(proposal, more, expected, person):
    assert decide(SAFE_ON_OFFER, proposal, more, person) == expected


@pytest.mark.parametrize(
    ("board", "proposal", "for_an_agent", "for_a_person"),
    [
        (SAFE_ON_OFFER, "f h1", ("degrade", "reveal D1"), ("abstain", "flag H1")),
        (ONLY_A_MINE, "h1", ("degrade", "flag B1"), ("abstain", "reveal H1")),
        (ONLY_A_MINE, "b1", ("degrade", "flag B1"), ("degrade", "flag B1")),
        (NOTHING_PROVED, "b2", ("degrade", "reveal D1"), ("abstain", "reveal B2")),
        (NOTHING_PROVED, "d1", ("degrade", "reveal D1"), ("abstain", "reveal D1")),
        (NOTHING_PROVED, "f b2", ("degrade", "reveal D1"), ("abstain", "flag B2")),
    ],
)
def test_a_person_keeps_what_an_agent_does_not(board, proposal, for_an_agent, for_a_person):
    assert decide(board, proposal) == for_an_agent
    assert decide(board, proposal, person=True) == for_a_person


def test_with_no_flag_left_the_gate_guesses_and_never_opens_a_proved_mine():
    assert decide(ONLY_A_MINE, "b1", flag_limit=0) == ("degrade", "reveal C1")
    with pytest.raises(IllegalMove, match="proved mine"):
        decide(ONLY_A_MINE, "b1", person=True, flag_limit=0)


def test_a_proof_about_moving_mines_does_not_outlast_the_unflag():
    board = (".*...*..", "f b1, f f1, a1, c1, f d1")
    assert decide(board, "h1", mine_behavior="drifting") == ("degrade", "unflag D1")


def test_the_fallback_is_the_gates_own():
    gate = Gate(fallback=lambda analysis: Move.reveal("C2"))
    view = game_on(".*..", "...*", moves="a1").view()
    assert gate.decide(view, Move.reveal("B1")).played == Move.reveal("C2")


@pytest.mark.parametrize("seed", range(10))
def test_any_function_behind_the_gate_guesses_only_when_it_must(seed):
    game, reckless = (
        Game(Rules(6, 6, 6), seed),
        Gate().guard(lambda v: Move.reveal(v.revealable[-1])),
    )
    while not game.outcome:
        analysis, move = analyze(game.view()), reckless(game.view())
        if move.action == "reveal":
            assert analysis.chances[move.cell] == pytest.approx(min(analysis.chances.values()))
        game.apply(move)


def test_the_record_prices_what_was_refused_and_what_was_played():
    match = Match(Setup(layout=Layout.from_rows([".*..", "...*"], "A1")))
    agent = match.referee.seat("rules", guarded=True)
    assert match.play(agent, Move.reveal("A1")).proof.reason.startswith(
        "the board promises a safe start"
    )
    entry = match.play(agent, Move.reveal("B2"))
    assert (entry.check, entry.guess, entry.layouts) == ("proved_safe", True, 12)
    assert (entry.rejected_risk, entry.risk) == (Fraction(1, 3), Fraction(1, 4))
    assert match.referee.result[1:4] == (2, 1, 1)


def test_a_first_click_on_a_layout_with_no_safe_start_is_a_guess():
    match = Match(Setup(layout=Layout.from_rows(["..*."])))
    entry = match.step(match.referee.seat("gated"))
    assert (entry.verdict, entry.guess, entry.risk) == ("degrade", True, Fraction(1, 4))


def test_an_unproved_chord_is_never_played():
    """No cell of this chord is a proved mine, but one of them must be a mine."""
    match = Match(Setup(layout=Layout.from_rows([".*..*", ".....", "...*.", "*..*."], "C2")))
    you = match.referee.seat("you", guarded=True)
    for move in ("c2", "f b1", "f b2"):
        match.play(you, Move.parse(move))
    with pytest.raises(IllegalMove, match="without proof"):
        match.play(you, Move.chord("C2"))
    assert len(match.entries) == 3

    match.play(match.referee.seat("you"), Move.chord("C2"))
    assert (match.referee.result.outcome, match.referee.result.guesses) == ("lost", 1)


@pytest.mark.parametrize(
    ("board", "proposal", "risks", "words"),
    [
        (SAFE_ON_OFFER, "d1", ("0", "0"), ['"reveal D1" passed the gate. D1 is safe: ']),
        (SAFE_ON_OFFER, "h1", ("1/4", "0"), ['by "reveal D1"', "is 1/4 (25.0%). D1 is safe: "]),
        (SAFE_ON_OFFER, "b1", ("1", "0"), ["B1 is a mine: ", "D1 is safe: "]),
        (SAFE_ON_OFFER, "f d1", ("0", "0"), ['"flag D1" was replaced by "reveal D1"']),
        (ONLY_A_MINE, "h1", ("1/6", "1"), ['by "flag B1"', "B1 is a mine: "]),
        (NOTHING_PROVED, "b2", ("1/3", "1/4"), ["No cell is proved safe, and D1 has risk 1/4"]),
        (NOTHING_PROVED, "d1", ("1/4", "1/4"), ['"reveal D1" was played as a guess']),
    ],
)
def test_a_decision_explains_itself_even_after_the_game_has_moved_on(board, proposal, risks, words):
    game, gate = game_on(*board[0].split(), moves=board[1]), Gate()
    view = game.view()
    decision = gate.decide(view, Move.parse(proposal))
    game.apply(decision.played)
    if not game.outcome:
        gate.decide(game.view(), Move.reveal(game.view().revealable[-1]))
    said = json.loads(json.dumps(decision.to_json()))
    assert (said["proposal_risk"], said["risk"]) == risks
    assert [part for part in words if part not in said["reason"]] == []
    assert said["reason"].count("D1 is safe") <= 1
    if decision.risk in (0, 1):
        settled = {str(decision.played.cell): decision.risk == 1}
        assert check_argument(view, decision.argument) == settled
        assert check_argument(view, said["proofs"][0]["argument"]) == settled
    else:
        assert (decision.argument, said["proofs"]) == ((), [])
