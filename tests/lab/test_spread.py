from statistics import fmean

import pytest
from scipy import stats

from proofsweeper import BadInput, Rules, spread
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.lab.spread import measure_spreads
from proofsweeper.play.setup import Setup

SEEDS = range(5, 50)


def scores(agent):
    return [play_seed(Entrant(agent, Setup()), seed).score for seed in SEEDS]


def measure(agents, seeds=SEEDS, setup=None, **more):
    return measure_spreads([setup or Setup()], seeds, agents, **more)[0]


def test_one_agents_spread_is_a_paired_t_interval():
    spread, paired = measure(["pafg"]), stats.ttest_rel(scores("pafg"), scores("random"))
    assert spread.spread == pytest.approx(fmean(scores("pafg")) - fmean(scores("random")))
    assert spread.interval == pytest.approx(tuple(paired.confidence_interval()))
    assert spread.lift is None


def test_the_best_of_several_pays_for_being_chosen():
    alone, among = measure(["solver"]), measure(["rules", "solver"])
    assert (among.best, among.spread) == ("solver", alone.spread)
    assert among.interval.low < alone.interval.low


def test_the_lift_is_paired_too():
    spread = measure(["pafg", "pafg-llm"])
    assert spread.lift == pytest.approx(fmean(scores("pafg-llm")) - fmean(scores("pafg")))
    paired = stats.ttest_rel(scores("pafg-llm"), scores("pafg"))
    assert spread.lift_interval == pytest.approx(tuple(paired.confidence_interval()))


def test_clairvoyant_never_counts():
    spread = measure(["clairvoyant", "rules"], range(10))
    assert spread.progress["clairvoyant"] == 1
    assert spread.best == "rules"
    with pytest.raises(BadInput, match="needs a skilled agent"):
        measure(["random", "clairvoyant"])


def test_one_seed_says_nothing():
    assert measure(["pafg"], range(1)).interval == (-1, 1)


def test_workers_give_the_same_figures():
    assert measure(None, range(6), jobs=2).to_json() == measure(None, range(6)).to_json()


def test_games_over_budget_are_reported_and_kept():
    figures = measure(["solver"], range(5), Setup(Rules(mines=20), budget=1)).to_json()
    assert figures["games"] == 5
    assert figures["over_budget"]["solver"] > figures["over_budget"]["random"] == 0


def test_depth_is_paired_and_is_set_against_plain_rules_on_the_same_board():
    rules = Rules(7, 7, 8, "opening", clue="parity", health=2)
    found = spread(rules, range(3, 15), agents="pafg", start="D4")
    assert list(found.results) == ["random", "pafg"]
    for each, played in ((found, rules), (found.plain, Rules(7, 7, 8, "opening"))):
        setup = Setup(played, start=played.cell("D4"))
        deep, shallow = (
            [play_seed(Entrant(agent, setup), seed).score for seed in range(3, 15)]
            for agent in ("solver", "rules")
        )
        assert each.depth == pytest.approx(fmean(deep) - fmean(shallow))
        paired = stats.ttest_rel(deep, shallow).confidence_interval()
        assert each.depth_interval == pytest.approx(tuple(paired))


def test_the_shares_of_the_levels_follow_from_the_boards():
    """In one row a clue has two neighbours, so with an opening one clue or the total does all."""
    row = spread(Rules(12, 1, 1, "opening"), 10, agents="rules", start="F1")
    assert row.levels[2] == row.levels[3] == 0
    usual = spread(Rules(mines=14), 20, agents="rules").levels
    assert sum(usual.values()) == pytest.approx(1)
    assert usual[1] > 0.7 > usual[2] > usual[4] + usual[3]
