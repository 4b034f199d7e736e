import random
from itertools import combinations, product

import pytest

from proofsweeper import Cell, Constraint, Game, Gate, Move, Rules, analyze, generate, load_rules
from proofsweeper.game.presets import PRESETS
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.formula import formula_of
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.forced import forced_cells
from proofsweeper.reasoning.prove.prover import Prover
from proofsweeper.reasoning.prove.search import search

CELLS = [Cell(0, col) for col in range(9)]


def any_problem(chance):
    """Most have a layout, but not all."""
    mines, constraints = frozenset(chance.sample(CELLS, chance.randrange(10))), []
    for _ in range(chance.randrange(1, 8)):
        near = tuple(chance.sample(CELLS, chance.randrange(6)))
        steps = tuple(chance.randrange(1, 9) for _ in near) if chance.random() < 0.4 else ()
        true = sum(n for cell, n in Constraint(near, 0, (), steps).terms if cell in mines)
        allowed = (chance.random() < 0.95) << true | 1 << chance.randrange(8)
        constraints.append(Constraint(near, allowed, (), steps))
    return Problem.over(constraints, len(CELLS), chance.choice([None, len(mines)]))


def test_the_search_proves_what_brute_force_does(each_backend):
    chance, proved, impossible = random.Random(0), 0, 0
    every = [frozenset(mines) for size in range(10) for mines in combinations(CELLS, size)]
    for _ in range(200):
        problem = any_problem(chance)
        layouts = [
            mines
            for mines in every
            if problem.mines in (None, len(mines))
            and all(constraint.weight(mines) for constraint in problem.constraints)
        ]
        cells, formula = formula_of(problem)
        cells += sorted(set(CELLS) - set(cells))[:1]
        chosen = search if each_backend == "python" else backend.search
        layout, forced, complete = chosen(formula, list(range(len(cells))), 10**6)
        assert complete and (layout is not None) == bool(layouts)
        if layouts:
            same = {c: c in layouts[0] for c in cells if len({c in m for m in layouts}) == 1}
            assert {cells[number]: layout[number] for number in forced} == same
            proved += len(same)
        impossible += not layouts
    assert proved > 200 and impossible > 10


def crossword(side, seed):
    """Counts on each row and column, and on some neighbourhoods: far too wide to count."""
    chance, grid = random.Random(seed), Rules(side, side, 1).grid
    mines = frozenset(cell for cell in grid.cells if chance.random() < 0.35)
    groups = [[c for c in grid.cells if c[axis] == n] for axis, n in product((0, 1), range(side))]
    groups += [grid.neighbors[cell] for cell in grid.cells if chance.random() < 0.33]
    counts = [Constraint.exactly(group, len(mines.intersection(group))) for group in groups]
    return Problem.over(counts, side * side, len(mines)), mines


@pytest.mark.parametrize(("seed", "budget"), [(0, 3_000), (1, 30_000), (2, 700_000)])
def test_both_back_ends_take_the_same_steps_even_when_work_runs_out(seed, budget):
    pytest.importorskip("proofsweeper._kernel")
    _, formula = formula_of(crossword(12, seed)[0])
    asked = list(range(formula.cells))
    assert search(formula, asked, budget) == backend.search(formula, asked, budget)


def test_it_finishes_where_no_count_could():
    problem, mines = crossword(9, 3)
    forced = forced_cells(problem)
    assert forced.complete and forced.settled
    assert all(mine == (cell in mines) for cell, mine in forced.settled.items())


@pytest.mark.parametrize("name", PRESETS)
def test_analysis_and_levels_prove_the_same_cells_on_both_back_ends_at_any_budget(name):
    game = Game(load_rules(name), 4)
    game.apply(Move.reveal("D4"))
    for _ in range(3):
        safe = [cell for cell in game.view().revealable if cell not in game.board.mines()]
        if safe and not game.outcome:
            game.apply(Move.reveal(safe[len(safe) // 2]))
    analysis = analyze(game.view())
    prover = Prover.beyond(analysis.knowledge.evidence)
    while prover.step():
        pass
    safe, mines = analysis.by_single_numbers
    assert (safe | prover.closure.safe, mines | prover.closure.mines) == (
        analysis.safe,
        analysis.mines,
    )
    with backend.using("python"):
        uncounted = analyze(game.view(), budget=1, estimate=True)
        assert (uncounted.safe, uncounted.mines) == (analysis.safe, analysis.mines)


def test_a_puzzle_that_is_too_wide_to_count_has_its_first_step(each_backend):
    view = generate(load_rules("balanced"), 0, puzzle=True, level=3).game().view()
    assert Cell.of("E1") in analyze(view).safe


@pytest.mark.parametrize("seed", range(15, 20))
def test_the_gate_before_a_person_goes_by_the_view_alone(seed):
    referee, chance = Referee(Setup(Rules(16, 16, 40), seed=seed)), random.Random(seed)
    person, solver = referee.seat("you", guarded=True), referee.seat("solver")
    while not (view := referee.view).outcome:
        if chance.random() < 0.3:
            referee.step(solver)
        else:
            mines = [cell for cell in view.revealable if cell in referee.analysis.mines]
            move = Move.reveal(chance.choice(mines or view.revealable))
            assert referee.play(person, move).decision == Gate(person=True).decide(view, move)
