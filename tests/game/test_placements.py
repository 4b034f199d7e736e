"""Placements and the puzzle clues, against definitions that are written out again here."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from oracles import game_on, plug_in, risks_over, wander
from scipy.stats import chisquare

from proofsweeper import BadInput, Cell, Game, Layout, Move, Rules, analyze
from proofsweeper.game import laying
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.mechanics.clues.nearest import Direction, Distance
from proofsweeper.reasoning.count.counter import count
from proofsweeper.reasoning.problem import Problem

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
OBEYS = {
    "quad": lambda m, w, h: all(
        m & {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)}
        for r in range(h - 1)
        for c in range(w - 1)
    ),
    "no-triples": lambda m, w, h: (
        not any(
            {(r + y, c + x), (r - y, c - x)} <= m
            for r, c in m
            for y, x in [(0, 1), (1, 0), (1, 1), (1, -1)]
        )
    ),
    "pairs": lambda m, w, h: all(sum((r + y, c + x) in m for y, x in SIDES) == 1 for r, c in m),
    "balanced": lambda m, w, h: (
        len({sum(r == row for r, _ in m) for row in range(h)})
        == len({sum(c == col for _, c in m) for col in range(w)})
        == 1
    ),
}


def allowed_layouts(rules):
    every = map(frozenset, combinations(rules.grid.cells, rules.mines))
    return [mines for mines in every if OBEYS[rules.placement](mines, rules.width, rules.height)]


@pytest.mark.parametrize(
    ("placement", "mines", "layouts"),
    [
        ("uniform", 6, 8008),
        ("quad", 6, 2630),
        ("no-triples", 6, 3074),
        ("pairs", 6, 148),
        ("balanced", 8, 90),
    ],
)
def test_the_number_of_layouts_is_the_known_one(placement, mines, layouts):
    conditions = Rules(4, 4, mines, placement=placement).conditions
    assert count(Problem.over((f.constraint for f in conditions), 16, mines)).layouts == layouts


@pytest.mark.parametrize(
    "rules",
    [
        Rules(5, 3, 3, placement="quad"),
        Rules(4, 3, 7, placement="no-triples"),
        Rules(4, 3, 4, placement="pairs"),
        Rules(4, 4, 8, placement="balanced"),
    ],
    ids=str,
)
def test_each_allowed_layout_is_drawn_as_often(rules, monkeypatch):
    monkeypatch.setattr(laying, "TILE_SIDE", 2)
    wanted = [mines for mines in allowed_layouts(rules) if (0, 0) not in mines]
    stream = Stream(0, Purpose.BOARD)
    drawn = Counter(laying.draw_mines(rules, {Cell(0, 0)}, stream) for _ in range(25 * len(wanted)))
    assert drawn.keys() == set(wanted)
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("placement", OBEYS)
def test_risks_use_the_placement(placement, each_backend):
    rules = Rules(4, 4, 4 if placement == "balanced" else 6, reveal="single", placement=placement)
    layouts = allowed_layouts(rules)
    for seed in range(2):
        game = Game(rules, seed)
        for _ in wander(game, seed, flag_chance=0, chord_chance=0):
            view = game.view()
            fitting = [
                (mines, 1)
                for mines in layouts
                if mines.isdisjoint(view.labels)
                and all(int(n) == len(mines & {*view.neighbors(c)}) for c, n in view.labels.items())
            ]
            analysis = analyze(view)
            assert {c: analysis.risk(c) for c in view.closed} == risks_over(fitting, view.closed)


def test_a_proof_names_the_instance_of_the_rule():
    game = Game(
        Rules(placement="quad", clue="count-flags", reveal="single"),
        layout=Layout.from_rows(["..*.", ".*..", "...*"], given=["A1", "B1", "A2"]),
    )
    proof = analyze(game.view()).proof("B2")
    assert (proof.level, proof.reason) == (
        1,
        "by the rules, the block A1, B1, A2, B2 holds at least one mine. "
        "That leaves one mine to place, with room only on B2",
    )


def test_a_plug_in_states_a_placement_in_a_few_lines():
    name = plug_in("""
        class OnePerRow(Placement):
            def conditions(self, rules):
                for r in range(rules.height):
                    yield Constraint.exactly([(r, c) for c in range(rules.width)], 1)
    """)
    game = Game(Rules(9, 6, 6, placement=name, reveal="single"))
    game.apply(Move.reveal("A1"))
    assert sorted(row for row, _ in game.board.mines()) == list(range(6))
    assert str(analyze(game.view()).risk("E5")) == "1/9"
    with pytest.raises(BadInput, match="no 9x6/7 layout that spares A1 obeys the OnePerRow rule"):
        Game(replace(game.rules, mines=7)).apply(Move.reveal("A1"))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"placement": "quad"}, "needs 16 mines or more"),
        ({"placement": "pairs", "mines": 9}, "must be even"),
        ({"placement": "balanced"}, "divide evenly"),
        ({"placement": "quad", "mines": 30, "first_click": "opening"}, "spares A1, B1, A2 and B2"),
    ],
)
def test_rules_that_no_layout_obeys_say_why(settings, cause):
    with pytest.raises(BadInput, match=cause):
        Game(Rules(**settings)).apply(Move.reveal("A1"))


def test_a_given_layout_must_obey_the_placement():
    with pytest.raises(BadInput, match=r"breaks the no-triples rule \(A1, B1, C1"):
        game_on("***.", placement="no-triples")


@pytest.mark.parametrize(
    ("settings", "label"),
    [
        ({"clue": "multiple"}, "8"),
        ({"clue": "negation"}, "1"),
        ({"clue": "wall"}, "14"),
        ({"clue": "partition"}, "2"),
        ({"clue": "eyesight"}, "2"),
        ({"neighborhood": "cross"}, "4"),
    ],
    ids=str,
)
def test_each_clue_shows_what_its_definition_gives(settings, label):
    rows = (".....", ".**..", ".*.*.", ".*...", "..*..")
    assert game_on(*rows, moves="c3", **settings).view().labels[2, 2] == label


def test_a_liar_is_always_one_off_and_each_way_as_often():
    game = Game(Rules(30, 16, 150, clue="liar", reveal="single"))
    game.apply(Move.reveal("A1"))
    mines = game.board.mines()
    for cell in set(game.view().closed) - mines:
        game.apply(Move.reveal(cell))
    view = game.view()
    errors = Counter(int(n) - len(mines & {*view.neighbors(c)}) for c, n in view.labels.items())
    assert errors.keys() == {-1, 1}
    assert 0.4 < errors[-1] / errors.total() < 0.55


@pytest.mark.parametrize("kind", [Direction, Distance])
@pytest.mark.parametrize("mines", [1, 3, 12])
def test_labelling_a_whole_opening_at_once_changes_no_label(kind, mines):
    for seed in range(5):
        game = Game(Rules(14, 11, mines, "opening", clue=kind.name), seed)
        game.apply(Move.reveal("G6"))
        labels = game.view().labels
        assert labels == {cell: str(kind().encode(game.board, *cell)) for cell in labels}
