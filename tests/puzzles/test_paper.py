"""Paper puzzles, their grades and the setter's check, against every layout of small boards."""

from dataclasses import replace
from itertools import combinations

import pytest
from oracles import consistent_layouts, plug_in

from proofsweeper import (
    BadInput,
    BudgetExceeded,
    Cell,
    Game,
    Layout,
    Rules,
    analyze,
    check_layout,
    check_paper,
    generate,
    make_pack,
    parse_position,
)
from proofsweeper.game.presets import PRESETS
from proofsweeper.puzzles.effort import HardStep, PuzzleGrade

STATIC = [name for name, p in PRESETS.items() if not p.rules.mechanics.mine_behavior.moves_mines]
OFF_BY = {"liar": {1}, "noisy-count": {0, 1}}


def solutions(board, given):
    """Every layout that shows the same on these cells as the board's own does."""
    rules, around = board.rules, board.rules.grid.neighbors

    def shown(mines):
        layout = Layout.of(rules, mines, given=given)
        return Game(rules, board.seed, layout, explains=False).view().labels

    labels = shown(board.layout.mines)
    for mines in map(frozenset, combinations(sorted(around.keys() - given), rules.mines)):
        if all(fact.constraint.weight(mines) for fact in rules.conditions):
            if rules.clue in OFF_BY:
                errors = {abs(int(labels[c]) - len(mines.intersection(around[c]))) for c in given}
                yield from [mines] * (errors <= OFF_BY[rules.clue])
            elif shown(mines) == labels:
                yield mines


def assert_one_solution_and_none_to_spare(board):
    given = board.layout.given
    assert list(solutions(board, given)) == [board.layout.mines]
    for cell in given:
        assert any(mines != board.layout.mines for mines in solutions(board, given - {cell}))
    report = check_layout(board.layout, board.rules, board.seed)
    assert (report.solutions, report.layouts, report.spare) == ("one", (board.layout.mines,), ())
    assert (report.level, report.grade) == (board.level, board.grade)


def small(rules):
    for width, height, mines in (4, 3, 4), (4, 3, 2), (4, 4, 4):
        try:
            return generate(replace(rules, width=width, height=height, mines=mines), 1, paper=True)
        except (BadInput, BudgetExceeded) as error:
            refusal = error
    raise refusal


@pytest.mark.parametrize("name", STATIC)
def test_one_solution_and_none_to_spare_under_every_preset(name):
    assert_one_solution_and_none_to_spare(small(PRESETS[name].rules))


@pytest.mark.parametrize("shape", ["hex", "triangle", "torus", "square without B2"])
def test_the_same_on_any_shape(shape):
    assert_one_solution_and_none_to_spare(generate(Rules(4, 3, 3, shape=shape), paper=True))


def test_a_large_snake_is_not_kept_waiting_for_its_arguments():
    board = generate(PRESETS["snake"].rules, 0, paper=True, attempts=1)
    assert board.grade.hardest is None
    assert analyze(board.view()).mines == board.layout.mines


def test_the_same_under_a_plug_in():
    name = plug_in("""
        class Capped(InfoStrategy):
            def encode(self, board, r, c):
                return min(2, board.grid[r][c].adjacent_mines)
    """)
    assert_one_solution_and_none_to_spare(generate(Rules(3, 3, 3, clue=name), paper=True))


def test_with_no_total_no_other_number_of_mines_fits():
    board = generate(Rules(4, 3, 4), paper=True, total=False)
    views = [replace(board.view(), rules=Rules(4, 3, mines)) for mines in range(10)]
    assert [each for view in views for each in consistent_layouts(view)] == [board.layout.mines]


def test_the_clues_of_the_board_and_silent_cells_are_used_and_needed():
    board = generate(Rules(5, 5, 8), paper=True, extras=["rows", "regions", "silent"])
    view, report = board.view(), check_layout(board.layout)
    assert {clue.kind for clue in view.clues} == {"row", "region"} and view.silent
    assert (analyze(view).layouts, report.solutions, report.spare) == (1, "one", ())
    for clue in view.clues:
        others = tuple(other for other in view.clues if other != clue)
        assert analyze(replace(view, clues=others)).layouts > 1


def test_each_level_is_what_the_analysis_says_and_has_its_own_solution(each_backend):
    boards = [generate(Rules(5, 5, 8), 3, paper=True, level=level) for level in (1, 2, 3, 4)]
    for level, board in enumerate(boards, 1):
        analysis = analyze(board.view())
        assert analysis.mines == board.layout.mines
        assert max(analysis.levels.values()) == board.level == board.grade.level == level
    assert len({board.layout.mines for board in boards}) == 4


def test_a_grade_counts_the_points_at_which_single_clues_stick():
    one_wall = "3 3\n- - -\n1 2 1\n◌ ◌ ◌"
    two_walls = "3 7\n- - - # - - -\n1 2 1 # 1 2 1\n◌ ◌ ◌ # ◌ ◌ ◌"
    for text, effort in ("2 2\n- -\n3 -", 0), (one_wall, 1), (two_walls, 2):
        grade = check_paper(parse_position(text)).grade
        assert (grade.effort, grade.hardest, grade.level) == (effort, 1, 1 + bool(effort))


@pytest.mark.parametrize("kind", ["paper", "puzzle"])
def test_a_least_effort_is_spread_through_the_puzzle(kind):
    board = generate(Rules(6, 6, 11), level=2, effort=4, **{kind: True})
    assert board.to_json()["effort"] >= 4
    assert {int(3 * step.done) for step in board.grade.steps} == {0, 1, 2}
    assert check_layout(board.layout).grade == board.grade
    with pytest.raises(BudgetExceeded, match="40 hard steps"):
        generate(Rules(6, 6, 11), effort=40, attempts=2, **{kind: True})


def test_hard_steps_that_come_together_or_are_all_but_one_easier_are_not_enough():
    def grade(*steps):
        return PuzzleGrade(tuple(HardStep(level, 1, done) for level, done in steps))

    assert not grade((2, 0.1), (2, 0.2), (2, 0.9)).reaches(3)
    assert not grade(*[(2, 0.1), (2, 0.5)] * 2, (4, 0.9)).reaches(5)
    assert grade(*[(2, 0.1), (4, 0.5)] * 2, (2, 0.9)).reaches(5)


@pytest.mark.parametrize("seed", range(8))
def test_the_check_of_a_puzzle_with_a_clue_too_few_or_too_many(seed):
    board = generate(Rules(4, 4, 4), seed, paper=True)
    rules, mines, given = board.rules, board.layout.mines, board.layout.given

    def view_of(cells, mines=mines):
        return Game(rules, layout=Layout.of(rules, mines, given=cells)).view()

    report = check_paper(view := view_of(fewer := given - {min(given)}))
    (first, second), clue = report.layouts, report.new_clue
    assert report.solutions == "several" and first != second
    assert {first, second} <= set(consistent_layouts(view))
    more = view_of(fewer | {clue.cell}, first)
    left = set(consistent_layouts(more))
    assert more.labels[clue.cell] == clue.label and second not in left
    assert clue.is_enough == (left == {first})

    cells = given | {min(set(rules.grid.cells) - given - mines)}
    idle = [str(c) for c in sorted(cells) if len([*consistent_layouts(view_of(cells - {c}))]) == 1]
    assert list(check_paper(view_of(cells)).spare) == idle != []


def test_the_check_with_and_without_a_total():
    grid = "- 1 -\n- - -"
    assert check_paper(parse_position(f"2 3 2\n{grid}")).solutions == "none"
    corner = "\n3 - -\n- - -"
    told, untold = (check_paper(parse_position(top + corner)) for top in ("2 3 3", "2 3"))
    assert (told.solutions, told.needs_total, untold.solutions) == ("one", True, "several")
    assert untold.unsettled == {Cell.of("C1"), Cell.of("C2")} and untold.new_clue


def test_a_pack_rises_and_shares_no_solution():
    pack = make_pack(Rules(3, 3, 1), count=7)
    assert len({board.layout.mines for board in pack}) == 7
    with pytest.raises(BudgetExceeded, match="new solution"):
        make_pack(Rules(4, 1, 1), count=5)
    pack = make_pack(Rules(6, 6, 11), count=5, levels=[2, 1], effort=2)
    assert [board.level for board in pack] == [1, 1, 1, 2, 2]
    assert 2 <= pack[3].grade.effort <= pack[4].grade.effort
