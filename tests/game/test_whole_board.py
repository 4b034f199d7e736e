"""Rules of the whole board, and combined rules, against definitions written out again here."""

import json
import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from oracles import game_on, plug_in, risks_over
from scipy.stats import chisquare

from proofsweeper import (
    BadInput,
    Cell,
    Connected,
    Game,
    Layout,
    Move,
    Rules,
    analyze,
    check_argument,
    generate,
    parse_position,
)
from proofsweeper.errors import PluginError
from proofsweeper.formats.rule_file import format_rules, parse_rules
from proofsweeper.game import laying
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import MARK, Plugin
from proofsweeper.play.worlds import World, consistent_layout
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.checker import BadArgument
from proofsweeper.reasoning.count.estimate import estimate
from proofsweeper.reasoning.formula import formula_of
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.search import search

RULES = ("connected", "outside", "snake")
BOARDS = {
    "square": (4, 3, 5),
    "hex": (4, 3, 5),
    "triangle": (5, 3, 6),
    "torus": (4, 3, 4),
    "square without B2": (4, 3, 8),
}
EVERY = [
    Rules(*BOARDS[shape], reveal="single", placement=rule, shape=shape)
    for rule, shape in product(RULES, BOARDS)
    if (rule, shape) != ("outside", "torus")
] + [
    Rules(4, 3, 4, reveal="single", placement=rules)
    for rules in ("connected+pairs", "connected+no-triples+outside", "outside+snake")
]


def spread(cells, links, start):
    reached = set(start)
    while more := {other for cell in reached for other in links[cell] if other in cells} - reached:
        reached |= more
    return reached


def obeys(rules, mines):
    grid, safe = rules.grid, set(rules.grid.cells) - mines
    sides = {"hex": 6, "triangle": 3}.get(rules.shape, 4)
    rim = [cell for cell in mines if len(grid.sides[cell]) < sides]
    partners = sorted(len(mines.intersection(grid.sides[cell])) for cell in mines)
    tests = {
        "connected": lambda: spread(mines, grid.touching, [min(mines)]) == mines,
        "outside": lambda: (
            spread(safe, grid.sides, [min(safe)]) == safe
            and spread(mines, grid.sides, rim) == mines
        ),
        "snake": lambda: (
            partners == [1, 1] + [2] * (len(mines) - 2)
            and spread(mines, grid.sides, [min(mines)]) == mines
        ),
        "pairs": lambda: set(partners) == {1},
        "no-triples": lambda: not any(mines.issuperset(line) for line in grid.stretches(3)),
    }
    return all(tests[name]() for name in rules.placement.split("+"))


@cache
def allowed_layouts(rules):
    every = map(frozenset, combinations(rules.grid.cells, rules.mines))
    return [mines for mines in every if obeys(rules, mines)]


def bare(rules):
    return Problem.over((fact.constraint for fact in rules.conditions), rules.area, rules.mines)


def positions(rules, seeds):
    """Views of games in which safe cells are opened at random, each with the layouts that fit."""
    for seed in seeds:
        chance, layouts = random.Random(seed), allowed_layouts(rules)
        mines = chance.choice(layouts)
        game = Game(rules, seed, Layout.of(rules, mines))
        for cell in chance.sample(sorted(set(rules.grid.cells) - mines), 2):
            game.apply(Move.reveal(cell))
            around = set(rules.grid.neighbors[cell])
            layouts = [
                m for m in layouts if cell not in m and len(m & around) == len(mines & around)
            ]
            yield game.view(), layouts


@pytest.mark.parametrize(
    ("rule", "layouts"), [("connected", 2658), ("outside", 1826), ("snake", 148)]
)
def test_the_number_of_layouts_is_the_known_one(rule, layouts, each_backend):
    assert backend.count(bare(Rules(4, 4, 6, placement=rule))).layouts == layouts


@pytest.mark.parametrize("rules", EVERY, ids=str)
def test_counts_and_searches_agree_with_brute_force(rules, each_backend):
    assert backend.count(bare(rules)).layouts == len(allowed_layouts(rules))
    for view, layouts in positions(rules, range(2)):
        analysis, risks = analyze(view), risks_over(((m, 1) for m in layouts), view.closed)
        assert {cell: analysis.risk(cell) for cell in view.closed} == risks
        cells, formula = formula_of(Problem.left_by(analysis.knowledge.evidence, {}))
        chosen = backend.search if backend.name() == "kernel" else search
        _, forced, complete = chosen(formula, list(range(len(cells))), 10**6)
        assert complete and {cells[n] for n in forced} == {c for c in cells if risks[c] in (0, 1)}


@pytest.mark.parametrize("rules", EVERY, ids=str)
def test_each_argument_checks_and_has_the_level_of_its_cell(rules):
    for view, _ in positions(rules, [2]):
        analysis = analyze(view)
        for proof in map(analysis.proof, analysis.levels):
            assert proof.level == analysis.level(proof.cell)
            steps = json.loads(json.dumps(proof.to_json()))["argument"]
            assert check_argument(view, steps) == {str(proof.cell): proof.mine}
            steps[-1]["mines"] = [int(not proof.mine)]
            with pytest.raises(BadArgument):
                check_argument(view, steps)


@pytest.mark.parametrize("edge", [None, ["A1", "D3"]])
def test_one_group_forces_just_what_brute_force_finds(edge):
    grid, chance = Rules(4, 3, 0).grid, random.Random(0)
    for _ in range(60):
        whole = chance.choice([Connected.mines, Connected.safe])(grid.sides, edge)
        known = {cell: chance.random() < 0.5 for cell in chance.sample(grid.cells, 6)}
        rest, found = whole.given(known), {cell for cell in known if known[cell]}
        ways = (set(some) for size in range(7) for some in combinations(rest.cells, size))
        fits = [(way, 1) for way in ways if whole.weight(found | way)]
        risks = risks_over(fits, rest.cells) if fits else None
        assert rest.forced == (risks and {c: bool(r) for c, r in risks.items() if r in (0, 1)})


@pytest.mark.parametrize("rule", RULES)
def test_both_back_ends_take_the_same_steps(rule):
    if not backend.HAS_KERNEL:
        pytest.skip("there is no kernel")
    game = Game(Rules(6, 6, 14, reveal="single", placement=rule), 1)
    game.apply(Move.reveal("C3"))
    _, formula = formula_of(Problem.left_by(analyze(game.view()).knowledge.evidence, {}))
    asked = list(range(formula.cells))
    for budget in (2_000, 20_000):
        assert search(formula, asked, budget) == backend.search(formula, asked, budget)


@pytest.mark.parametrize("rule", RULES)
def test_an_estimate_is_near_the_exact_risks(rule, each_backend):
    problem = bare(Rules(5, 5, 9, placement=rule))
    exact, rough = backend.price(problem), estimate(problem, 500)
    error = max(abs(rough.risks[cell] - risk) for cell, risk in exact.risks.items())
    assert error < 2 * rough.margin


@pytest.mark.parametrize(
    "rules", [rules for rules in EVERY if len(rules.placement) > 9 or rules.shape.holes], ids=str
)
def test_each_allowed_layout_is_drawn_as_often(rules):
    wanted = [mines for mines in allowed_layouts(rules) if (0, 3) not in mines]
    stream = Stream(0, Purpose.BOARD)
    drawn = Counter(laying.draw_mines(rules, {Cell(0, 3)}, stream) for _ in range(15 * len(wanted)))
    assert laying.is_fair(rules) and drawn.keys() == set(wanted)
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("rule", [*RULES, "connected+pairs"])
def test_a_shuffled_layout_obeys_the_rule(rule, monkeypatch):
    monkeypatch.setattr(laying, "is_fair", lambda rules: False)
    rules = Rules(9, 9, 16, "opening", placement=rule)
    spared = rules.spared(Cell(4, 4))
    mines = laying.draw_mines(rules, spared, Stream(0, Purpose.BOARD))
    assert len(mines) == 16 and obeys(rules, mines) and mines.isdisjoint(spared)


def test_a_layout_that_is_no_fair_draw_says_so(cli):
    assert not generate(Rules(9, 9, 10, placement="connected")).uniform
    assert all(laying.is_fair(Rules(8, 8, 26, placement=rule)) for rule in RULES)
    options = "--placement", "connected", "--size", "9x9", "--mines", "10"
    assert "too rare on this board to draw fairly" in cli("play", "--agent", "solver", *options).err


@pytest.mark.parametrize("rules", EVERY[::4], ids=str)
def test_a_world_draws_again_only_layouts_that_fit(rules):
    stream = Stream(0, Purpose.WORLD)
    for view, layouts in positions(rules, [3]):
        assert all(consistent_layout(analyze(view), {}, stream) in layouts for _ in range(3))


def test_what_cannot_be_done_is_refused():
    with pytest.raises(BadInput, match="outside needs an edge"):
        Rules(placement="outside", shape="torus")
    with pytest.raises(BadInput, match="only on a board up to 8 across"):
        World("kind").check(Rules(16, 16, 40, placement="snake+no-triples"))
    with pytest.raises(BadInput, match=r"breaks the snake rule \(the mines are one group with no"):
        game_on("***", "*.*", "***", placement="snake")
    with pytest.raises(BadInput, match="unknown placement 'qaud'"):
        Rules(placement="connected+qaud")


@pytest.mark.parametrize(
    ("rule", "clue", "cell", "words"),
    [
        ("outside", "count-flags", "D1", "A mine on D1 would cut C1 off from E1"),
        ("snake", "count-mines", "A1", "one or two"),
    ],
)
def test_an_argument_speaks_in_the_terms_of_the_rule(rule, clue, cell, words):
    layout = Layout.from_rows(["**....."], given=["C1", "E1"])
    game = Game(Rules(reveal="single", clue=clue, placement=rule), layout=layout)
    assert words in analyze(game.view()).proof(cell).reason


def test_the_position_from_a_real_game(public, each_backend):
    text = (public / "pictures" / "14mv-7x7.mine").read_text(encoding="utf-8")
    analysis = analyze(parse_position(text, rules=Rules(reveal="single", placement="outside")))
    assert sorted(map(str, analysis.safe)) == ["A7", "B7", "C7"]
    assert sorted(map(str, analysis.mines)) == ["A3", "B3", "D5"]
    assert analysis.complete


ISLAND = """
class Island(Placement):
    def conditions(self, rules):
        yield Connected.mines(rules.grid.touching)
"""


def test_a_plug_in_states_such_a_rule_in_a_few_lines():
    rules = Rules(4, 4, 6, reveal="single", placement=plug_in(ISLAND))
    game, twin = Game(rules, 1), Game(Rules(4, 4, 6, reveal="single", placement="connected"), 1)
    for each in game, twin:
        each.apply(Move.reveal("A1"))
    assert analyze(game.view()).exact
    assert analyze(game.view()).chances == analyze(twin.view()).chances


def test_on_groups_refuses_a_whole_board_and_names_the_way():
    name = plug_in("""
        class Slow(Placement):
            def conditions(self, rules):
                yield Constraint.on_groups([[cell] for cell in rules.grid.cells], any)
    """)
    with pytest.raises(PluginError, match=r"over 65,536.*Connected\.mines"):
        Rules(5, 5, 6, placement=name).check_room()


def test_combined_rules_have_one_name_however_they_are_given(cli):
    rules = Rules(6, 6, 12, placement="connected+quad")
    for given in ["quad", "connected"], "quad connected", "uniform,quad+connected+quad":
        assert Rules(6, 6, 12, placement=given) == rules
    assert parse_rules('size = "6x6"\nmines = 12\nplacement = ["Quad", "connected"]') == rules
    assert parse_rules(format_rules(rules)) == rules
    options = "--size 6x6 --mines 12 --placement quad --placement connected"
    assert "placement connected+quad" in cli("play", "--agent", "solver", *options.split()).out


def test_model_written_code_needs_the_sandbox_in_a_combination_too():
    library = Library().with_plugins(Plugin("island.py", f"{MARK}\n{ISLAND}"))
    rules = Rules(4, 4, 6, placement="Island+quad", library=library)
    assert rules.needs_sandbox
    assert len(rules.trusting().conditions) == 1 + 9
