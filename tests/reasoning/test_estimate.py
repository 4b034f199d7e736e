"""Wide frontiers: exact wherever a sweep can reach, and beyond that estimates with a margin."""

import random
from fractions import Fraction
from statistics import mean, stdev
from types import MappingProxyType

import pytest
from oracles import touching

from proofsweeper import Action, BudgetExceeded, Cell, Game, Move, Rules, View, analyze
from proofsweeper.game.constraint import Constraint
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.presets import PRESETS
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.count.estimate import estimate, exact_or_estimated
from proofsweeper.reasoning.notation import good_to
from proofsweeper.reasoning.problem import BUDGET, Problem
from proofsweeper.web.api.board_json import precision

NO_TRIPLES = "8x8x26\n" + "HHHHHHHH\n" * 3 + "HHH3HHHH\n" + "HHHHHHHH\n" * 4
SMALL_PRESETS = [name for name, preset in PRESETS.items() if preset.rules.area <= 81]


def scattered(seed):
    """A third of the cells open at random, which makes one wide frontier."""
    chance, rules = random.Random(seed), Rules(12, 12, 40)
    mines = set(chance.sample(rules.grid.cells, rules.mines))
    shown = chance.sample(sorted(set(rules.grid.cells) - mines), 45)
    labels = {cell: str(sum(touching(cell, mine) for mine in mines)) for cell in shown}
    return View(rules, MappingProxyType(labels))


def after_one_click(rules, cell=(3, 3)):
    game = Game(rules, seed=1)
    game.apply(Move(Action.REVEAL, cell))
    return game.view()


def left_by(view):
    return Problem.left_by(Evidence(view), {})


def test_no_triples_is_exact_from_one_number(cli, tmp_path):
    (path := tmp_path / "board.mine").write_text(NO_TRIPLES)
    with backend.using("kernel"):
        report = cli("analyze", path, "--rules", "no-triples", "--json").json()
    risks = {Cell.of(cell): Fraction(risk) for cell, risk in report["risk"].items()}
    assert (report["exact"], report["margin"]) == (True, 0)
    assert [round(100 * float(risks[Cell.of(cell)]), 2) for cell in ("F5", "B1")] == [25.25, 54.82]
    assert all(risk == risks[Cell(cell.col, cell.row)] for cell, risk in risks.items())
    assert sum(risks.values()) == 26


@pytest.mark.parametrize("name", SMALL_PRESETS)
def test_a_small_preset_is_exact_from_its_first_move(name):
    with backend.using("kernel"):
        problem = left_by(after_one_click(PRESETS[name].rules))
        assert exact_or_estimated(problem, BUDGET).margin == 0


def test_a_count_too_big_to_hold_whole_keeps_its_symmetry_and_its_total():
    problem = left_by(after_one_click(Rules(14, 14, 85, reveal="single", placement="quad")))
    with backend.using("kernel"):
        risks = backend.price(problem, 4 * BUDGET).risks
    assert risks == pytest.approx({Cell(cell.col, cell.row): risks[cell] for cell in risks})
    assert sum(risks.values()) == pytest.approx(problem.mines)


def test_classic_rules_estimate_only_on_request(each_backend):
    view = scattered(1)
    exact = analyze(view)
    with pytest.raises(BudgetExceeded):
        analyze(view, budget=10)
    rough = analyze(view, budget=10, estimate=True)
    assert (rough.exact, rough.layouts, exact.margin) == (False, None, 0)
    assert (rough.safe, rough.mines) == (exact.safe, exact.mines)
    for cell in set(view.closed) - rough.safe - rough.mines:
        assert isinstance(rough.risk(cell), float)
        assert 0 < rough.risk(cell) < 1
        assert abs(rough.risk(cell) - exact.risk(cell)) <= rough.margin


WIDE = {
    "no-triples": Rules(6, 6, 14, reveal="single", placement="no-triples"),
    "balanced": Rules(6, 6, 18, reveal="single", placement="balanced"),
    "weighted": Rules(6, 6, 14, reveal="single", placement="no-triples", clue="noisy-count"),
}


@pytest.mark.parametrize("name", WIDE)
def test_the_narrowest_sweeps_are_right_on_average(each_backend, name):
    """Keeping the likeliest states, or keeping them by chance with no boost, fails this."""
    problem = left_by(after_one_click(WIDE[name]))
    exact, samples = backend.price(problem).risks, {"kernel": 40, "python": 8}[each_backend]
    runs = backend.run(problem, 1, 5 * samples, seed=3)
    scores = []
    for cell, risk in exact.items():
        misses = [m - risk * w for m, w in zip(runs.mined[cell], runs.weights[cell], strict=True)]
        assert stdev(misses) > 1e-9
        scores.append(abs(mean(misses)) / stdev(misses) * len(misses) ** 0.5)
    assert max(scores) < 4
    assert mean(scores) < 1.3


def test_an_estimate_is_within_its_margin_whatever_the_order_of_the_clues(each_backend):
    problem = left_by(after_one_click(WIDE["weighted"]))
    budget, most = {"kernel": (5000, 0.1), "python": (100_000, 0.3)}[each_backend]
    exact, rough = backend.price(problem), estimate(problem, budget)
    assert 0.001 < rough.margin < most
    misses = [abs(rough.risks[cell] - risk) for cell, risk in exact.risks.items()]
    assert mean(miss <= rough.margin for miss in misses) >= 0.95
    assert estimate(problem._replace(constraints=problem.constraints[::-1]), budget) == rough


def test_narrow_parts_and_free_cells_join_an_estimate(each_backend):
    wide = left_by(after_one_click(WIDE["no-triples"]))
    narrow = Constraint.one_of([Cell(20, col) for col in range(3)], [0, 2])
    problem = Problem((*wide.constraints, narrow), 10, 17)
    exact, rough = backend.price(problem), estimate(problem, 100_000)
    assert rough.free_risk == pytest.approx(exact.free_risk, abs=0.03)
    assert rough.risks[Cell(20, 0)] == pytest.approx(exact.risks[Cell(20, 0)], abs=0.03)


def test_sweeps_that_find_no_layout_claim_no_margin(each_backend):
    cells = [Cell(0, col) for col in range(3)]
    odd_ring = [Constraint.exactly([cells[at], cells[at - 1]], 1) for at in range(3)]
    rough = estimate(Problem(tuple(odd_ring)), 1000)
    assert rough.margin is None
    assert all(0 < rough.risks[cell] < 1 for cell in cells)


def test_the_margin_is_told_in_words_in_json_and_on_the_page(cli, tmp_path):
    (path := tmp_path / "board.mine").write_text("6x6x14\nHHHHHH\nHH3HHH\n" + "HHHHHH\n" * 4)
    words = "analyze", path, "--rules", "no-triples", "--budget", 500
    margin = cli(*words, "--json").json()["margin"]
    assert 0 < margin < 1
    assert f"the risks are estimates{good_to(margin)}, because" in cli(*words).out
    rough = analyze(after_one_click(WIDE["no-triples"]), budget=500)
    assert f"in per cent{good_to(rough.margin)}, because" in precision(rough)
    assert good_to(0.01201) == ", good to 1.3 points"


def test_evidence_that_is_left_out_leaves_no_margin():
    rough = analyze(after_one_click(PRESETS["drifting"].rules))
    assert (rough.exact, rough.margin) == (False, None)
