"""Drills: what is dealt is of its topic, its answers are the true ones, and turning keeps them."""

from dataclasses import replace
from itertools import combinations

import pytest

from proofsweeper import BadInput, Cell, Layout, Move, Rules, analyze, parse_position
from proofsweeper.game.presets import PRESETS
from proofsweeper.lab.audits import Audits
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.review.audit import audit_record
from proofsweeper.review.drills import TOPICS, deal, missed_positions
from proofsweeper.review.turning import TURNS, symmetries
from proofsweeper.terminal.audit import draw_move, draw_totals


def audit_of(layout, *moves, rules=None):
    match = Match(Setup(rules or layout.board, layout=layout))
    for move in moves:
        match.play(match.referee.seat("you"), Move.parse(move))
    return audit_record(match.record())


WALL = Layout.from_rows([".....", ".*.*.", ".....", "*...*"], given=["A1", "B1", "C1", "D1", "E1"])
"""The top row reads 1 1 2 1 1."""


@pytest.mark.parametrize("name", TOPICS)
def test_a_drill_is_of_its_topic_and_leaves_nothing_easier(name):
    drill, topic = deal(name, 1), TOPICS[name]
    analysis = drill.analysis
    assert topic.pattern in (None, drill.proof.pattern)
    assert drill.proof.cell in drill.answers
    assert min(n for c, n in analysis.levels.items() if c not in analysis.view.flags) == topic.level


def test_the_answers_are_those_of_brute_force():
    for seed in range(4):
        drill = deal("level 2", seed, Rules(5, 4, 5))
        view = drill.analysis.view
        fitting = [
            mines
            for mines in map(set, combinations(view.closed, 5))
            if all(len(mines & {*view.neighbors(c)}) == int(n) for c, n in view.labels.items())
        ]
        sure = {c for c in view.closed if all((c in each) == drill.proof.mine for each in fitting)}
        assert drill.answers == sure - view.flags
        assert all(view.flags <= each for each in fitting)


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_deals_a_drill_that_stays_one_when_turned_or_says_why_not(name):
    rules = PRESETS[name].rules
    rules = rules if rules.area <= 81 else replace(rules, width=7, height=7, mines=12)
    if why_no_puzzle(rules):
        with pytest.raises(BadInput, match="nothing to practise"):
            deal("level 1", 0, rules)
    else:
        drill = deal("level 1", 0, rules)
        assert len(drill.turned(5).answers) == len(drill.answers) > 0


@pytest.mark.parametrize(
    ("changes", "allowed"),
    [
        ({}, 8),
        ({"shape": "torus without A1"}, 8),
        ({"shape": "hex"}, 2),
        ({"neighborhood": "knights-and-row"}, 4),
        ({"clue": "above-less-below"}, 2),
    ],
)
def test_a_position_is_turned_only_as_its_rules_allow(changes, allowed):
    analysis = deal("level 1", 0, Rules(6, 5, 9, **changes)).analysis
    assert len(list(symmetries(analysis))) == allowed


def test_rules_whose_proofs_are_incomplete_are_soon_refused(monkeypatch):
    monkeypatch.setattr("proofsweeper.review.drills.MOST_INCOMPLETE", 2)
    with pytest.raises(BadInput, match="a right answer might be called wrong"):
        deal("level 4", 1, Rules(8, 8, 20, clue="ranked"))


def test_the_board_s_clues_turn_with_it():
    view = parse_position("3x2x2\n###\n###\nrow 1 holds 2\nred region holds 0: A1 A2")
    turned = dict(symmetries(analyze(view)))[TURNS[-1]]
    assert turned.view.marking_lines == ["column B holds 2", "red region holds 0: A3 B3"]


@pytest.mark.parametrize(("move", "cell"), [("B2", "B2"), ("A4", "C2")])
def test_a_mistake_is_named_counted_and_dealt_again_without_its_wrong_flag(move, cell):
    audit = audit_of(WALL, "flag E2", move)
    pattern = audit.moves[-1].to_json()["pattern"]
    assert pattern == "1-2-1"
    assert f"The pattern missed was {pattern}" in draw_move(audit.moves[-1]).plain
    audits = Audits({"a": audit, "b": audit}, {})
    assert audits.to_json()["summary"]["missed_patterns"][pattern]["moves"] == 2
    assert "pattern missed" in "".join(map(str, draw_totals(audits)))
    (position,) = missed_positions(audit)
    drill = position.drill()
    assert Cell.of(cell) in drill.answers
    assert not drill.analysis.view.flags
    assert len({str(drill.turned(number).analysis.view) for number in range(8)}) == 4


def test_a_missed_position_keeps_its_drawn_cells():
    polygons = WALL.board.grid.polygons
    shape = Rules().shape.drawn({str(cell): {"polygon": each} for cell, each in polygons.items()})
    (position,) = missed_positions(audit_of(replace(WALL, shape=shape), "B2"))
    assert position.drill().turned(3).analysis.view.rules.shape == shape
