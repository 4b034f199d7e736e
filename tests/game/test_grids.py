"""Boards that are no plain rectangle of squares."""

import json
import pickle
from fractions import Fraction
from itertools import combinations
from math import dist

import pytest

from proofsweeper import BadInput, Cell, Game, InfoStrategy, Layout, Move, Rules, analyze
from proofsweeper.game.cells import names
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.laying import draw_mines
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.presets import adjust
from proofsweeper.game.shape import Shape


def box(x, y, side=1):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]


RING = [f"{column}{row}" for row in (1, 3) for column in "ABCDE"]
LOPSIDED = Shape.drawn(
    {
        name: {"polygon": box(n, 0), "neighbors": [RING[(n + step) % 10] for step in (-1, 1, 3)]}
        for n, name in enumerate(RING)
    },
    [RING[:5], RING[5:]],
)
SHAPES = {
    "hex": "hex without B2",
    "triangle": "triangle",
    "torus": "torus",
    "holes": "square without A1 C2",
    "drawn": LOPSIDED,
}


@pytest.mark.parametrize(
    ("shape", "cell", "around", "sides"),
    [
        ("hex", "B2", "B1 C1 A2 C2 B3 C3", "B1 C1 A2 C2 B3 C3"),
        ("hex", "B3", "A2 B2 A3 C3 A4 B4", "A2 B2 A3 C3 A4 B4"),
        ("hex without B1", "A1", "A2", "A2"),
        ("triangle", "C3", "B2 C2 D2 A3 B3 D3 E3 A4 B4 C4 D4 E4", "B3 D3 C4"),
        ("torus", "A1", "B1 E1 A2 B2 E2 A4 B4 E4", "B1 E1 A2 A4"),
    ],
)
def test_who_neighbours_whom(shape, cell, around, sides):
    for neighborhood, expected in (("moore", around), ("von-neumann", sides)):
        grid = Rules(5, 4, 1, shape=shape, neighborhood=neighborhood).grid
        assert " ".join(names(grid.neighbors[Cell.of(cell)])) == expected
        assert " ".join(names(grid.sides[Cell.of(cell)])) == sides


@pytest.mark.parametrize("shape", ["square", "hex", "triangle"])
def test_polygons_are_regular_and_lines_are_straight(shape):
    grid = Rules(7, 6, 1, shape=shape).grid
    edges = {round(dist(p[n - 1], p[n]), 6) for p in grid.polygons.values() for n in range(len(p))}
    assert len(edges) == 1
    centres = {c: complex(*map(sum, zip(*p, strict=True))) for c, p in grid.polygons.items()}
    for lines in grid.lines.values():
        assert sorted(cell for line in lines for cell in line) == list(grid.cells)
        steps = (
            centres[b] - centres[a] for line in lines for a, b in zip(line, line[2:], strict=False)
        )
        assert len({(round(step.real, 6), round(step.imag, 6)) for step in steps}) == 1


def test_lines_wrap_on_a_torus_and_a_hole_breaks_a_stretch():
    assert len(set(Rules(5, 4, 1, shape="torus").grid.stretches(3))) == 4 * 20
    grid = Rules(6, 1, 1, shape="square without C1").grid
    assert [names(run) for run in grid.stretches(3)] == [["D1", "E1", "F1"]]
    assert len(grid.lines["row"][0]) == 5


def test_a_shape_is_a_value_however_it_is_spelt():
    spellings = [" HEX without c2, A1", '{"tiling": "hex", "holes": ["C2", "A1"]}']
    assert {*map(Shape, spellings), Shape("hex").without(["A1", (1, 2)])} == {"hex without A1 C2"}
    for shape in SHAPES.values():
        rules = Rules(4, 3, 2, shape=shape)
        again = Rules(**json.loads(json.dumps(rules.settings())))
        assert rules == again == pickle.loads(pickle.dumps(rules)) != Rules(4, 3, 2)
        assert rules.beyond_kernel() == ["shape"]
    assert "shape" not in Rules(shape="square").settings()


def test_drawn_cells_touch_where_their_corners_meet():
    hexagons = Rules(4, 3, 1, shape="hex").grid
    shape = Shape.drawn({str(cell): {"polygon": p} for cell, p in hexagons.polygons.items()})
    assert Rules(mines=1, shape=shape).grid.neighbors == hexagons.neighbors


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"shape": "hexx"}, "hex"),
        ({"shape": 3}, "a shape is a name"),
        ({"shape": "hex without K1"}, "K1 is outside"),
        ({"shape": "torus", "size": "2x9"}, "3 cells or more"),
        ({"shape": "square without A1", "size": "1x1"}, "no cell"),
        ({"shape": '{"cells": '}, "not valid JSON"),
        ({"shape": '{"cell": {}}'}, "not 'cell'"),
        ({"shape": '{"cells": {"A1": {"polygon": [[0, 0], [1, NaN], [1, 1]]}}}'}, "corners"),
        ({"shape": json.dumps({"cells": {"A1": {"polygon": box(0, 0), "sides": ["B1"]}}})}, "B1"),
        ({"shape": LOPSIDED, "size": "9x9", "mines": 2}, "fixes the size"),
        ({"shape": "hex", "neighborhood": "knight"}, "knight needs square cells"),
        ({"shape": "torus", "clue": "distance"}, "distance needs a whole rectangle"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(settings, cause):
    with pytest.raises(BadInput, match=cause):
        adjust(Rules(), settings)


def test_a_layout_keeps_off_the_holes_and_takes_its_tiling_from_the_rules():
    layout = Layout.from_rows(["*~.", "..."])
    assert (layout.rows(), layout.fit(Rules(shape="hex")).shape) == (
        ["*~.", "..."],
        "hex without B1",
    )
    with pytest.raises(BadInput, match="A1 is a hole"):
        Game(Rules(shape="hex without A1"), layout=layout)


def seen(rules, mines, moves):
    """All that these moves show, played on these mines. None if a move is not legal there."""
    game, shown = Game(rules, layout=Layout.of(rules, mines, moves[0].cell)), []
    for move in moves:
        if game.outcome or not game.view().can_reveal(move.cell):
            return None
        step = game.apply(move)
        shown.append((step.opened, dict(step.labels), step.exploded, game.outcome))
    return shown


BY_CHANCE = {
    "noisy-count": "clue",
    "liar": "clue",
    "drifting": "mine_behavior",
    "telegraphed": "mine_behavior",
}


def rule_sets_on(shape):
    for key, family in FAMILIES.items():
        for name, kind in family.built_ins.items():
            usual = name == family.default and key != "clue"
            if not (usual or name in BY_CHANCE or kind.lacks(Shape(shape))):
                # Under counts, how a reveal spread says nothing more.
                clue = {"clue": "parity"} if key == "reveal" else {}
                yield Rules(4, 3, 2, shape=shape, health=2, **{**clue, key: name})


@pytest.mark.usefixtures("each_backend")
@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_risks_and_proofs_match_brute_force_under_each_mechanic(shape):
    checked = 0
    for seed, rules in enumerate(rule_sets_on(shape)):
        try:
            conditions = [fact.constraint for fact in rules.conditions]
        except BadInput:
            continue
        every = map(frozenset, combinations(rules.grid.cells, rules.mines))
        if not (layouts := [m for m in every if all(c.weight(m) for c in conditions)]):
            continue
        stream = Stream(seed, Purpose.AGENT)
        mines = stream.choice(layouts)
        start = stream.choice([cell for cell in rules.grid.cells if cell not in mines])
        game = Game(rules, layout=Layout.of(rules, mines, start))
        game.apply(Move.reveal(start))
        if not game.outcome:
            game.apply(Move.reveal(stream.choice(game.view().closed)))
        if game.outcome:
            continue
        moves = [step.move for step in game.view().history]
        real = seen(rules, mines, moves)
        fitting = [m for m in layouts if start not in m and seen(rules, m, moves) == real]
        analysis, checked = analyze(game.view()), checked + 1
        for cell in game.view().closed:
            risk = Fraction(sum(cell in m for m in fitting), len(fitting))
            assert analysis.risk(cell) == pytest.approx(risk), (rules, cell)
            assert (cell in analysis.safe, cell in analysis.mines) == (risk == 0, risk == 1)
    assert checked >= 8


class Capped(InfoStrategy):
    needs = "cells"

    def encode(self, board, r, c):
        return min(2, sum(board.grid[y][x].is_mine for y, x in board.neighbors(r, c)))


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_proofs_hold_under_chance_and_under_a_plug_in(shape):
    proved = 0
    for mechanic, family in [*BY_CHANCE.items(), (Capped, "clue")]:
        game = Game(Rules(4, 3, 2, shape=shape, **{family: mechanic}))
        while not game.outcome:
            mines, analysis = game.board.mines(), analyze(game.view())
            if game.laid:
                assert analysis.mines <= mines
                assert mines.isdisjoint(analysis.safe)
                proved += len(analysis.mines | analysis.safe)
            game.apply(Move.reveal(max(set(game.view().revealable) - mines)))
    assert proved


def test_a_plug_in_that_does_not_say_gets_only_plain_rectangles():
    silent = type("Silent", (InfoStrategy,), {"encode": Capped.encode})
    with pytest.raises(BadInput, match="Silent needs a whole rectangle"):
        Rules(clue=silent, shape="hex")


@pytest.mark.parametrize(
    ("shape", "placement", "size", "layouts"),
    [
        ("hex", "pairs", (3, 2, 2), 9),
        ("torus", "pairs", (4, 3, 2), 24),
        ("hex", "no-triples", (3, 3, 3), 84 - 7),
        ("torus", "no-triples", (3, 3, 3), 84 - 12),
        ("square without A1", "balanced", (3, 3, 3), 4),
    ],
)
def test_placements_follow_the_shape_and_every_layout_is_drawn(shape, placement, size, layouts):
    rules = Rules(*size, shape=shape, placement=placement)
    every = map(frozenset, combinations(rules.grid.cells, rules.mines))
    allowed = {m for m in every if all(fact.constraint.weight(m) for fact in rules.conditions)}
    stream = Stream(0, Purpose.BOARD)
    assert len(allowed) == layouts
    assert {draw_mines(rules, (), stream) for _ in range(8 * layouts)} == allowed
