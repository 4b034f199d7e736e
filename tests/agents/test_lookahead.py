"""Lookahead as a player and as advice. Its search is tested in tests/kernel."""

import pytest

from proofsweeper.agents.gate import Verdict
from proofsweeper.errors import BadInput, Unavailable
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.lab.batch import Batch, Entrant, play_batch
from proofsweeper.play.record import describe
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning import backend

kernel = pytest.importorskip("proofsweeper._kernel")

TWO_COIN_TOSSES = "6x2x2\nH1001H\nH1001H\n"


@pytest.fixture(autouse=True)
def _kernel_back_end():
    with backend.using("kernel"):
        yield


def guesses(rules, seeds, guarded=False):
    for seed in seeds:
        referee = Referee(Setup(rules, seed))
        for turn in referee.run(referee.seat("lookahead", guarded)):
            if turn.guess:
                yield describe(turn), turn.analysis.best


@pytest.mark.full
def test_it_wins_more_than_solver_on_the_same_boards():
    def wins(agent):
        rows = play_batch(Batch(Entrant(agent, Setup(Rules(10, 10, 24))), range(500)))
        return sum(row.outcome == "won" for row in rows)

    assert wins("lookahead") > wins("solver")


def test_behind_the_gate_it_keeps_its_guess_and_says_why():
    recorded = list(guesses(Rules(8, 8, 14), range(12), guarded=True))
    assert all(entry.verdict is Verdict.DEGRADE and not entry.overridden for entry, _ in recorded)
    bolder = [(entry, safest) for entry, safest in recorded if entry.risk > entry.least_risk]
    assert bolder
    assert all(f"the safest cell, {safest}" in entry.move.note for entry, safest in bolder)


@pytest.mark.parametrize(
    ("rules", "cell"),
    [
        (Rules(30, 16, 99), "A1"),
        (Rules(30, 16, 99, "opening"), "D4"),
        (Rules(5, 2, 1, "opening"), "C1"),
    ],
)
def test_its_first_click(rules, cell):
    referee = Referee(Setup(rules))
    assert referee.step(referee.seat("lookahead")).proposal == Move.reveal(cell)


def test_how_far_reveals_spread_does_not_change_its_guesses():
    def cells(reveal):
        return [entry.move.cell for entry, _ in guesses(Rules(7, 7, 10, reveal=reveal), range(6))]

    assert cells("ripple") == cells("cascade") != []


def test_past_the_engines_reach_it_takes_the_safest_cell_and_says_so(monkeypatch):
    def decline(*_):
        raise kernel.Declined

    monkeypatch.setattr(kernel, "advise", decline)
    entry, safest = next(guesses(Rules(8, 8, 14), range(5)))
    assert entry.move.cell == safest
    assert "beyond the search" in entry.move.note


def test_it_refuses_mines_that_move():
    with pytest.raises(BadInput, match="stay put"):
        Referee(Setup(Rules(mine_behavior="drifting"))).seat("lookahead")


def test_without_the_kernel_it_is_unavailable_but_analyze_works(cli):
    with backend.using("python"):
        with pytest.raises(Unavailable, match="needs the compiled kernel"):
            Referee().seat("lookahead")
        report = cli("analyze", "-", "--json", stdin=TWO_COIN_TOSSES).json()
    assert (report["best"], report["lookahead"]) == ("A1", None)


def test_analyze_gives_the_exact_chance_of_an_endgame(cli):
    advice = cli("analyze", "-", "--json", stdin=TWO_COIN_TOSSES).json()["lookahead"]
    assert advice["win_chance"] == "1/4"
    assert Cell.of(advice["cell"]).col in (0, 5)
    text = " ".join(cli("analyze", "-", stdin=TWO_COIN_TOSSES).out.split())
    assert f"Lookahead's guess: {advice['cell']}, at risk 1/2" in text
    assert "perfect play: 1/4" in text


def test_analyze_claims_no_exact_chance_early_in_a_game(cli):
    position = "9x9x10\n1HHHHHHHH\n" + "HHHHHHHHH\n" * 8
    advice = cli("analyze", "-", "--json", stdin=position).json()["lookahead"]
    assert advice["win_chance"] is None
    assert "estimated" in advice["reason"]
