"""The search's score: thought with short arguments, beyond what plain rules give on that board."""

from statistics import fmean

import pytest
from oracles import plug_in

from proofsweeper import Cell, Rules, analyze, generate, parse_position, spread
from proofsweeper.evolve import trial
from proofsweeper.evolve.score import Fitness, Score
from proofsweeper.evolve.thinker import SHORT, shortly_safe
from proofsweeper.game.presets import preset


def games_of(rules, seeds=6):
    return trial.play(rules, False, Fitness.GAIN.agents, range(seeds))


def test_more_mines_gain_nothing():
    score = Score.of(games_of(Rules(7, 7, 9, "opening")))
    assert score.thought == score.plain_thought > 0
    assert (score.gain, score.gain_interval) == (0, (0, 0))


def test_a_variant_is_set_against_plain_rules_on_its_own_board():
    games = games_of(Rules(7, 7, 9, "opening", neighborhood="knight"))
    score, plain = Score.of(games), Score.of(games_of(Rules(7, 7, 9, "opening")))
    thinker, rules = (fmean(row.score for row in games[name]) for name in ("thinker", "rules"))
    assert (score.thought, score.plain_thought) == pytest.approx((thinker - rules, plain.thought))
    assert score.gain == pytest.approx(score.thought - plain.thought) != 0


@pytest.mark.full
def test_only_a_short_argument_counts():
    assert shortly_safe(analyze(parse_position("3 3\n- - -\n1 2 1\n◌ ◌ ◌"))) == Cell.of("B1")
    views = (generate(preset("liar"), seed, paper=True, level=3).view() for seed in range(40))
    analysis = next(
        a for a in map(analyze, views) if not (a.by_single_numbers[0] or shortly_safe(a))
    )
    assert min(analysis.proof(cell).length or 99 for cell in analysis.safe) > SHORT


def test_a_win_counts_in_full():
    name = plug_in("""
        class Early(WinCondition):
            def evaluate(self, board, game, action):
                return "won"
    """)
    found = spread(Rules(5, 5, 8, win=name), 4, agents=["solver"])
    assert found.progress == {"random": 1, "solver": 1}
