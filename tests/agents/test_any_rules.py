"""Lookahead and its win chances under variant rules, against games of the real engine."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
from oracles import finished, plug_in, shrunk, winning_seeds

from proofsweeper import Game, Layout, Move, Rules, analyze, parse_position, win_chances
from proofsweeper.agents.lookahead.table import MINE, is_quick, tabulate
from proofsweeper.errors import BadInput
from proofsweeper.game.presets import PRESETS
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.dealing import deal, mines_in
from proofsweeper.review.costs import price

pytest.importorskip("proofsweeper._kernel")

STILL = {
    name: preset.rules
    for name, preset in PRESETS.items()
    if not preset.rules.mechanics.mine_behavior.moves_mines
}
OTHERS = {
    "hex": Rules(shape="hex"),
    "triangle": Rules(shape="triangle"),
    "torus": Rules(shape="torus"),
    "three lives": Rules(health=3, reveal="single"),
    "folded cascade": Rules(clue="folded"),
    "distance": Rules(clue="distance", reveal="single"),
}
EVERY = STILL | OTHERS
NEVER_EXACT = {
    *("telegraphed", "ranked", "flag-hunter", "noisy", "chain-reaction", "quota-rush", "liar")
}
ROW_MINES = """
    class RowMines(InfoStrategy):
        fixed = True

        def encode(self, board, r, c):
            return sum(square.is_mine for square in board.grid[r])
"""


@pytest.fixture(autouse=True)
def _kernel_back_end():
    with backend.using("kernel"):
        yield


def fitting_layouts(view, start):
    """Those on which the same clicks show the same."""
    for mines in map(frozenset, combinations(view.closed, view.rules.mines)):
        if all(fact.constraint.weight(mines) for fact in view.rules.conditions):
            game = Game(view.rules, layout=Layout.of(view.rules, mines, given=start))
            if game.view().labels == view.labels:
                yield mines


def perfect_play(view):
    """The layouts, and for each cell how many are won by opening it. The engine plays each line."""
    rules, start = view.rules, frozenset(view.labels)

    @cache
    def after(mines, clicks):
        game = Game(rules, layout=Layout.of(rules, mines, given=start))
        for cell in clicks:
            game.apply(Move.reveal(cell))
        return game.view()

    known = {}

    def wins_by(layouts, clicks, cell, must_tell=True):
        parts, clicks = defaultdict(list), (*clicks, cell)
        for mines in layouts:
            seen = after(mines, clicks)
            parts[frozenset(seen.labels.items()), seen.outcome].append(mines)
        won = 0
        for (labels, outcome), part in parts.items():
            if outcome or len(part) == 1:
                won += len(part) * (outcome != "lost")
            elif len(parts) > 1 or not must_tell:
                if (key := (labels, frozenset(part))) not in known:
                    closed = after(part[0], clicks).closed
                    known[key] = max(wins_by(part, clicks, each) for each in closed)
                won += known[key]
        return won

    layouts = list(fitting_layouts(view, start))
    return layouts, {cell: wins_by(layouts, (), cell, must_tell=False) for cell in view.closed}


def endgames(rules, wanted):
    """Small positions with a few layouts each."""
    chance = random.Random(1)
    rules = replace(rules, width=4, height=4, mines=4, first_click="safe")
    for mines in (4, 8):
        try:
            Game(rules := replace(rules, mines=mines)).deal(rules.grid.cells[0])
            break
        except BadInput:
            continue
    found = []
    for seed in range(40):
        mines = Game(rules, seed).deal(rules.grid.cells[0])
        safe = [cell for cell in rules.grid.cells if cell not in mines]
        given = safe[: chance.randrange(1, len(safe) - 1)]
        analysis = analyze(Game(rules, seed, Layout.of(rules, mines, given=given)).view())
        if 3 <= len(set(deal(analysis, drawn=99, listed=12).layouts)) <= 12:
            found.append(analysis)
    return sorted(found, key=lambda analysis: len(analysis.view.closed))[:wanted]


def check_endgames(rules, wanted):
    """How many were exact."""
    exact = 0
    for analysis in endgames(rules, wanted):
        chances = win_chances(analysis, plays_out=False)
        if chances and isinstance(chances.position, Fraction):
            layouts, wins = perfect_play(analysis.view)
            assert chances.position * len(layouts) == max(wins.values()) == wins[chances.cell]
            for cell in set(wins) - analysis.mines:
                assert chances.of(cell) == Fraction(wins[cell], len(layouts))
            for cell in set(wins) - analysis.mines - analysis.safe:
                lost = Fraction(max(wins.values()) - wins[cell], len(layouts))
                assert price(analysis, (cell,), analysis.risk(cell)).cost == lost
            exact += 1
    return exact


@pytest.mark.parametrize("name", EVERY)
def test_what_it_calls_exact_is_perfect_play(name):
    assert bool(check_endgames(EVERY[name], 2)) == (name not in NEVER_EXACT)


def test_a_plug_in_is_exact_only_if_it_says_that_its_labels_stay_and_they_do():
    rules = Rules(clue=plug_in(ROW_MINES), reveal="single")
    assert check_endgames(rules, 2) == 2
    unsure = ROW_MINES.replace("fixed = True", "").replace("RowMines", "Unsure")
    assert check_endgames(replace(rules, clue=plug_in(unsure)), 2) == 0
    heeds_flags = ROW_MINES.replace("square.is_mine", "square.is_mine and not square.is_flagged")
    assert check_endgames(replace(rules, clue=plug_in(heeds_flags.replace("Row", "Loose"))), 2) == 0


@pytest.mark.parametrize("name", EVERY)
def test_a_deal_lists_just_the_layouts_that_fit(name):
    rules = EVERY[name]
    (analysis,) = endgames(rules, 1)
    view, dealt = analysis.view, deal(analysis, drawn=20, listed=100)
    found = [frozenset(mines_in(layout, view.rules.grid)) for layout in dealt.layouts]
    if rules.mechanics.clue.by_chance:
        assert all(analysis.mines <= mines and mines.isdisjoint(view.labels) for mines in found)
    else:
        assert dealt.complete
        assert Counter(found) == Counter(fitting_layouts(view, view.labels))


@pytest.mark.parametrize("name", ["classic", "noisy", "no-triples", "connected"])
def test_drawn_layouts_have_the_exact_risks(name):
    game = Game(shrunk(STILL[name], 9, 9, 20), seed=3)
    game.apply(Move.reveal("B2"))
    analysis, grid = analyze(game.view()), game.rules.grid
    layouts = deal(analysis, drawn=20_000).layouts
    mined = Counter(cell for layout in layouts for cell in mines_in(layout, grid))
    assert {layout.bit_count() for layout in layouts} == {game.rules.mines}
    for cell, risk in analysis.chances.items():
        assert mined[cell] / len(layouts) == pytest.approx(risk, abs=0.015)


@pytest.mark.parametrize("name", [name for name in EVERY if is_quick(EVERY[name])])
def test_labels_that_are_looked_up_are_those_of_a_game(name):
    rules = shrunk(EVERY[name], 6, 6, 12)
    view = replace(Game(rules).view(), laid_late=False)
    cells, layouts = rules.grid.cells, deal(analyze(view), drawn=12).layouts
    table = tabulate(view, cells, layouts)
    for row, layout in enumerate(layouts):
        mines = mines_in(layout, rules.grid)
        safe = [cell for cell in cells if cell not in mines]
        shown = Game(rules, layout=Layout.of(rules, mines, given=safe[1:])).view().labels
        entries = dict(zip(cells, table.entries[row :: len(layouts)], strict=True))
        assert [cell for cell in cells if entries[cell] == MINE] == mines
        assert {cell: table.sights[entries[cell] - 1][0] for cell in shown} == shown


@pytest.mark.parametrize("name", EVERY)
def test_it_plays_a_whole_game_and_guesses_only_when_it_must(name):
    rules = shrunk(EVERY[name], 5, 5, 6)
    referee = finished("lookahead", rules, seed=2, guarded=True)
    assert referee.result.outcome in ("won", "lost")
    assert referee.result.overrides == 0


@pytest.mark.full
def test_it_wins_more_than_solver_on_the_same_boards():
    rules, seeds = Rules(5, 5, 9, reveal="single", clue="multiple"), range(100)
    ours, theirs = (len(winning_seeds(agent, seeds, rules)) for agent in ("lookahead", "solver"))
    assert ours > theirs


def test_where_flags_win_it_tries_them_rather_than_guess():
    rules = Rules(2, 3, 1, win="flag-all-mines")
    assert winning_seeds("lookahead", range(12), rules) == set(range(12))
    assert winning_seeds("solver", range(12), rules) != set(range(12))


@pytest.mark.full
@pytest.mark.parametrize(
    "rules",
    [
        Rules(5, 5, 6, clue="parity", health=2),
        Rules(5, 5, 5, clue="liar", reveal="single"),
        Rules(5, 5, 9, win="reveal-quota"),
    ],
    ids=str,
)
def test_an_estimate_is_near_the_rate_at_which_solver_wins(rules):
    rate = len(winning_seeds("solver", range(400), rules)) / 400
    estimate = win_chances(analyze(Game(rules).view())).position
    assert isinstance(estimate, float)
    assert estimate == pytest.approx(rate, abs=0.12)


def test_a_typed_position_counts_the_lives_that_are_left():
    """Two coin tosses, of which a spare life pays for either one."""
    rules = Rules(health=2)

    def chance(text):
        return win_chances(analyze(parse_position(text, rules=rules))).position

    assert chance("6x2x2\nH1001H\nH1001H") == Fraction(3, 4)
    assert chance("8x2x3\nH1001H2💥\nH1001H21") == Fraction(1, 4)


def test_a_win_that_needs_a_spare_life_is_not_said_to_need_no_guess(cli):
    def report(health):
        return cli("analyze", "-", "--health", health, stdin="6x2x1\nH100HH\nH100HH").out

    assert "perfect play: 1." in report(2)
    assert "No guess is needed." not in report(2)
    assert "A guess will be needed later" in report(1)


def test_a_plug_in_that_fails_on_another_layout_leaves_the_safest_cell():
    name = plug_in("""
        class Fussy(InfoStrategy):
            def encode(self, board, r, c):
                if board.config.rows == 3 and board.grid[2][0].is_mine:
                    raise ValueError("not there")
                return board.grid[r][c].adjacent_mines
    """)
    rules = Rules(4, 3, 2, clue=name, reveal="single")
    layout = Layout.from_rows([".*..", "....", "...*"], start="A1")
    assert finished("lookahead", rules, layout=layout).result.outcome in ("won", "lost")
