"""Statements 2 to 6 of docs/guarantees.md. The first is in tests/reasoning/test_analysis.py."""

from contextlib import suppress
from dataclasses import replace

import pytest
from oracles import finished, winning_seeds

from proofsweeper import Cell, Game, Move, Rules, analyze
from proofsweeper.play.worlds import World

RULES = Rules(7, 7, 8)
SEEDS = range(120)


@pytest.fixture(scope="module")
def solver_wins():
    wins = winning_seeds("solver", SEEDS, RULES)
    assert 0 < len(wins) < len(SEEDS)
    return wins


@pytest.mark.parametrize("strategy", ["rules", "random"])
def test_opening_proved_cells_first_loses_no_game(strategy):
    rules, won = Rules(4, 4, 2), 0
    for seed in range(300):
        original = finished(strategy, rules, seed)
        if original.result.outcome == "won":
            won += 1
            game = Game(rules, seed)
            for step in original.view.history:
                if not game.outcome and step.clicks and game.view().can_reveal(step.move.cell):
                    game.apply(step.move)
                with suppress(ValueError):
                    while not game.outcome:
                        game.apply(Move.reveal(min(analyze(game.view()).safe)))
            assert game.outcome == "won"
    assert won > 10


@pytest.mark.parametrize("reveal", ["cascade", "ripple"])
def test_the_gate_costs_no_win(reveal, solver_wins):
    assert winning_seeds("gated", SEEDS, replace(RULES, reveal=reveal)) == solver_wins


def test_against_an_adversary_gated_wins_just_the_boards_that_need_no_guess():
    start, world = Cell(0, 0), World("adversarial")
    need_none = {seed for seed in SEEDS if not finished("solver", RULES, seed).result.guesses}
    assert 0 < len(need_none) < len(SEEDS)
    assert winning_seeds("gated", SEEDS, RULES, world=world) == need_none
    for rival in ("random", "rules", "solver", "lookahead"):
        assert winning_seeds(rival, SEEDS, RULES, world=world, start=start) <= need_none


@pytest.mark.parametrize("world", ["no_guess", "kind"])
def test_gated_wins_every_game_in_the_gentle_worlds(world):
    assert winning_seeds("gated", SEEDS, RULES, world=World(world)) == set(SEEDS)


@pytest.mark.parametrize("reveal", ["ripple", "checkerboard", "single"])
def test_the_reveal_does_not_change_what_the_solver_wins(reveal, solver_wins):
    assert winning_seeds("solver", SEEDS, replace(RULES, reveal=reveal)) == solver_wins
