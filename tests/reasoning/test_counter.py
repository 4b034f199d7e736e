"""Both counters against brute force, on constraints of every kind."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import risks_over
from scipy.stats import chisquare

from proofsweeper import BudgetExceeded, Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.constraint import Constraint
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.count import counter
from proofsweeper.reasoning.problem import ODDS, Problem

CELLS = [Cell(0, col) for col in range(9)]


@st.composite
def constraints(draw):
    cells = draw(st.lists(st.sampled_from(CELLS), max_size=5, unique=True))
    match draw(st.sampled_from(["exactly", "weighted", "patterns"])):
        case "exactly":
            return Constraint.exactly(cells, draw(st.integers(0, len(cells))))
        case "weighted" if cells:
            weights = st.lists(st.integers(0, 9), min_size=len(cells) + 1, max_size=len(cells) + 1)
            return Constraint.weighted(cells, draw(weights))
    allowed = draw(st.integers(0, 2**2 ** len(cells) - 1))
    return Constraint(tuple(cells), allowed, (), tuple(2**i for i in range(len(cells))))


def weighted_layouts(problem):
    for size in range(len(CELLS) + 1) if problem.mines is None else [problem.mines]:
        prior = ODDS ** (len(CELLS) - size) if problem.mines is None else 1
        for mines in map(frozenset, combinations(CELLS, size)):
            if weight := prod(constraint.weight(mines) for constraint in problem.constraints):
                yield mines, weight * prior


@settings(max_examples=400)
@given(st.lists(constraints(), max_size=5), st.none() | st.integers(0, 10))
def test_both_counters_equal_brute_force(constraints, mines):
    problem = Problem.over(constraints, len(CELLS), mines)
    layouts, count = list(weighted_layouts(problem)), counter.count(problem)
    with backend.using("kernel"):
        prices, whole = backend.price(problem), backend.count(problem)
    if not layouts:
        assert count is whole is prices is None
        return
    assert mines is None or count.layouts == whole.layouts == sum(weight for _, weight in layouts)
    for cell, risk in risks_over(layouts, CELLS).items():
        touched = cell in problem.frontier
        settled = prices.settled.get(cell) if touched else prices.free_settled
        assert count.risk(cell) == whole.risk(cell) == risk
        assert prices.risks.get(cell, prices.free_risk) == pytest.approx(risk, rel=1e-9)
        assert settled == {0: False, 1: True}.get(risk)


@given(st.lists(constraints(), max_size=4))
def test_the_totals_that_fit(constraints):
    problem = Problem.over(constraints, len(CELLS), None)
    sizes = {len(mines) for mines, _ in weighted_layouts(problem)}
    assert counter.fitting_totals(problem) == sorted(sizes)


def test_samples_follow_the_weights():
    a, b, c, d, e, f, g, *free = CELLS
    rules = [
        Constraint.exactly([a, b, c], 1),
        Constraint.weighted([c, d, e], [1, 3, 2]),
        Constraint.one_of([f, g], [0, 2]),
    ]
    problem, stream = Problem.over(rules, len(CELLS), 4), Stream(1, Purpose.WORLD)
    weights = dict(weighted_layouts(problem))
    seen = Counter(frozenset(counter.sample(problem, free, stream)) for _ in range(3000))
    expected = [3000 * weight / sum(weights.values()) for weight in weights.values()]
    assert seen.keys() == weights.keys()
    assert chisquare([seen[layout] for layout in weights], expected).pvalue > 0.001


def test_a_chance_too_small_for_floating_point_is_not_a_proof(each_backend):
    rules = [Constraint.weighted(CELLS[:1], [2**500, 1])] * 4
    prices = backend.price(Problem.over(rules, len(CELLS), 3))
    assert prices.risks[CELLS[0]] == 0
    assert not prices.settled


def test_counts_too_large_for_floating_point(each_backend):
    cells = [Cell(row, col) for row in range(500) for col in range(8)]
    rules = [Constraint.exactly(cells[at : at + 8], 4) for at in range(0, len(cells), 8)]
    problem = Problem.over(rules, 10_000, 3000)
    prices = backend.price(problem)
    assert backend.count(problem).layouts == 70**500 * comb(6000, 1000)
    assert list(prices.risks.values()) == pytest.approx([0.5] * len(cells), rel=1e-9)
    assert prices.free_risk == pytest.approx(Fraction(1, 6), rel=1e-9)


@pytest.mark.parametrize("weight", [7, 2**52 + 1, 2**53 + 1])
def test_the_kernel_counts_in_whole_numbers_of_any_size(weight):
    """Each cell stands alone, so the layouts are a sum of binomials."""
    cells = [Cell(0, col) for col in range(40)]
    problem = Problem.over([Constraint.weighted([cell], [3, weight]) for cell in cells], 5000, 900)
    ways = [comb(40, k) * weight**k * 3 ** (40 - k) * comb(4960, 900 - k) for k in range(41)]
    with backend.using("kernel"):
        count = backend.count(problem)
    assert count.layouts == sum(ways)
    assert count.risk(cells[7]) == Fraction(sum(k * w for k, w in enumerate(ways)), 40 * sum(ways))


def test_a_wide_sweep_finds_the_known_number_of_balanced_boards(each_backend):
    """The 0-1 matrices with three ones in each row and column: sequence A001501 in the OEIS."""
    side, known = {"kernel": (8, 24_046_189_440), "python": (6, 297_200)}[each_backend]
    rows = [[Cell(row, col) for col in range(side)] for row in range(side)]
    lines = tuple(Constraint.exactly(line, 3) for line in (*rows, *zip(*rows, strict=True)))
    count = backend.count(Problem(lines, 0, 3 * side))
    assert (count.layouts, count.risk(rows[2][4])) == (known, Fraction(3, side))


def test_the_budget_is_an_error_and_not_an_answer(each_backend):
    chain = [Constraint.exactly(CELLS[at : at + 3], 1) for at in range(7)]
    assert backend.price(Problem(tuple(chain)), budget=100)
    with pytest.raises(BudgetExceeded, match="budget of 5 states"):
        backend.price(Problem(tuple(chain)), budget=5)
