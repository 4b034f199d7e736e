"""Positions, against brute force, and agents' accuracy on them."""

import json
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, islice
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from scripted_model import completion

from proofsweeper import (
    BudgetExceeded,
    Cell,
    IllegalMove,
    Move,
    Rules,
    View,
    analyze,
    compare_positions,
    parse_position,
    positions,
    score_reply,
)
from proofsweeper.game.presets import PRESETS, adjust
from proofsweeper.reasoning import backend
from proofsweeper.training import positions as module
from proofsweeper.training.symmetry import canonical_board

SMALL = Rules(5, 4, 4)
OPTIONS = ("--size", "5x4", "--mines", 4, "--shortcuts")


@pytest.fixture(scope="module")
def sample():
    return list(positions(80, SMALL, seed=1, shortcuts=True))


def write(path, lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


def test_the_answers_are_those_of_brute_force_on_the_board_alone(sample):
    assert {position["level"] for position in sample} >= {1, 2, 4, None}
    for position in sample:
        view = parse_position(position["board"])
        numbers = [(set(view.neighbors(cell)), int(text)) for cell, text in view.labels.items()]
        fitting = [
            mines
            for mines in combinations(view.closed, 4)
            if all(len(around.intersection(mines)) == count for around, count in numbers)
        ]
        risk = {str(c): sum(c in mines for mines in fitting) / len(fitting) for c in view.closed}
        assert position["risk"] == pytest.approx(risk, rel=1e-8)
        assert position["safe"] == [cell for cell in risk if risk[cell] == 0]
        assert position["mines"] == [cell for cell in risk if risk[cell] == 1]
        levels = {cell: analyze(view).level(cell) for cell in position["safe"]}
        assert position["level"] == min(levels.values(), default=None)
        assert levels.get((position["proof"] or "none").split()[0]) == position["level"]


def test_a_seed_fixes_them_on_both_back_ends_and_they_stream(sample):
    with backend.using("python"):
        assert list(islice(positions(10**12, SMALL, seed=1, shortcuts=True), 20)) == sample[:20]
    assert next(positions(1, SMALL, seed=2))["game"] != sample[0]["game"]


def test_a_small_board_runs_out_without_a_duplicate(monkeypatch):
    monkeypatch.setattr(module, "MOST_IDLE_MOVES", 200)
    monkeypatch.setattr(module, "MOST_SHORTCUTS", 20)
    found = []
    with pytest.raises(BudgetExceeded, match="of the 1,000 positions were found"):
        found.extend(positions(1000, Rules(3, 3, 1)))
    seen = set()
    for position in found:
        board = np.array([list(row) for row in position["board"].split()[1:]])
        ways_up = {np.rot90(side, n).tobytes() for side in (board, board.T) for n in range(4)}
        assert seen.isdisjoint(ways_up)
        seen |= ways_up
    assert len(found) > 10


def test_arrows_turn_with_their_board():
    def board(cell, arrow):
        return canonical_board(View(Rules(3, 3, 1, clue="direction"), {Cell.of(cell): arrow}))

    assert board("A1", "→") == board("C1", "←") == board("C1", "↓") == board("A3", "↑")
    assert board("A1", "→") != board("A1", "↘")


@pytest.mark.parametrize("name", PRESETS)
def test_under_any_rules_the_solver_answers_every_position(name):
    rules = PRESETS[name].rules
    rules = adjust(
        rules, {"size": "6x6", "mines": 4 if rules.area > 64 and not rules.conditions else 12}
    )
    found = json.loads(json.dumps(list(positions(2, rules))))
    assert all((position["board"] is not None) == rules.is_classic for position in found)
    assert compare_positions("solver", found)["solver"].overall.right == 2


def test_a_reply_is_scored():
    proved = {"safe": ["A1"], "risk": {"A1": 0, "B1": 0.5}}
    forced = {"safe": [], "risk": {"A1": 0.25, "B1": 0.5, "C1": 0.25, "D1": None}}
    replies = ["reveal a1\n(do not click B1)", "B1", "C1", "flag A1", "", "<think>A1", "D1"]
    assert [score_reply(proved, reply) for reply in replies] == [1, 0, 0, 0, 0, 0, 0]
    assert [score_reply(forced, reply) for reply in replies] == [1, 0, 1, 0, 0, 0, 0]


def test_accuracy_by_level(sample):
    def first(view):
        return Move.reveal(view.closed[0])

    results = compare_positions(["rules", "solver", "gated", first], sample)
    assert results["solver"].overall.share == results["gated"].overall.share == 1
    assert results["rules"].levels[2].share < 1
    for level, accuracy in results["first"].levels.items():
        asked = [position for position in sample if position["level"] == level]
        risks = [list(position["risk"].values()) for position in asked]
        assert accuracy.positions == len(asked)
        assert accuracy.right == sum(risk[0] == min(risk) for risk in risks)


def test_the_commands(cli, tmp_path):
    printed = cli("positions", *OPTIONS, "--count", 6, "--level", "2,guess").out
    path = tmp_path / "positions.jsonl"
    assert (
        cli("positions", *OPTIONS, "--count", 6, "--level", "2,guess", "--output", path).code == 0
    )
    assert path.read_text() == printed
    lines = list(map(json.loads, printed.splitlines()))
    assert {line["level"] for line in lines} == {2, None}

    run = ("compare", "--positions", path, "--agents", "solver")
    assert cli(*run).out.split()[-7:] == ["solver", "all", "6", "6", "1.000", "[0.541,", "1.000]"]
    write(path, [{key: line[key] for key in ("board", "safe", "risk", "level")} for line in lines])
    assert cli(*run, "--json").json()["results"][0]["right"] == 6
    assert "needs the mines" in cli(*run, "--agents", "clairvoyant").err
    assert "unknown level '5'" in cli("positions", "--level", 5).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_other_tools_have_saved(sample, tmp_path, encoding):
    lines = (json.dumps(p | {"level": p["level"] and float(p["level"])}) for p in sample[:5])
    (path := tmp_path / "saved.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
    assert compare_positions("random", path) == compare_positions("random", sample[:5])


def test_a_search_that_runs_out_keeps_what_it_found(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MOST_IDLE_MOVES", 20)
    run = ("positions", "--size", "2x2", "--mines", 1, "--output", path := tmp_path / "few.jsonl")
    assert cli(*run).code == 3
    kept = path.read_text()
    assert "only 0 of" in cli(*run, "--level", 3).err
    assert path.read_text() == kept != ""


def test_a_model_is_asked_each_prompt_once(cli, model, sample, tmp_path):
    asked = [position for position in sample if position["safe"]][:6]
    answers = {position["prompt"]: f"reveal {position['safe'][0]}" for position in asked}
    answers[asked[0]["prompt"]] = completion(answers[asked[0]["prompt"]], "length")
    answers[asked[1]["prompt"]] = f"flag {asked[1]['safe'][0]}"
    model.otherwise = answers.get
    files = ("--positions", write(tmp_path / "p", asked), "--transcript", tmp_path / "t")
    run = ("compare", *files, "--agents", "llm", *model.options)
    (result,) = cli(*run, "--json").json()["results"]
    assert (result["right"], result["replies"]["unusable"]) == (4, 1)
    assert "1 of 6 replies were unusable; 600 tokens in" in cli(*run).out
    assert len(model.requests) == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "has version 3"),
        ({"task": "sing"}, "unknown task"),
        ({"level": 9}, '"level" should be'),
        ({"safe": "A1"}, '"safe" should be'),
        ({"safe": ["Z9"]}, "outside"),
        ({"safe": [], "risk": {"A1": "low"}}, '"risk" should'),
        ({"game": {"rules": {"clue": "Mine"}, "seed": 0}}, "--plugin"),
        ({"game": None, "board": None}, '"board" is missing'),
    ],
)
def test_a_bad_line_is_named_before_a_model_is_asked(cli, model, sample, tmp_path, change, cause):
    path = write(tmp_path / "p", [sample[0], sample[1] | change])
    run = cli("compare", "--positions", path, "--agents", "llm", *model.options)
    assert (run.code, model.requests) == (2, [])
    assert "line 2: " in run.err
    assert cause in run.err


def test_an_agent_that_fails_is_named_with_the_position(sample):
    def blind(view):
        return Move.reveal(min(view.labels))

    with pytest.raises(IllegalMove, match=f"blind on position {sample[0]['id']}: .* already open"):
        compare_positions(blind, sample)


def test_a_file_of_the_first_release_is_answered_and_scored():
    path = Path(__file__).parents[1] / "fixtures" / "positions-v1.jsonl"
    lines = list(map(json.loads, path.read_text().splitlines()))
    assert compare_positions("solver", path)["solver"].overall.right == len(lines) == 8
    for line in lines:
        assert score_reply(line, f"reveal {min(line['risk'], key=line['risk'].get)}") == 1


def lead_of_lowest_ratio(found):
    """By how much the lowest mean of number over closed neighbours beats a random frontier cell."""
    lead = 0
    for position in found:
        view, safe = parse_position(position["board"]), set(map(Cell.of, position["safe"]))
        ratios = defaultdict(list)
        for cell, label in view.labels.items():
            closed = [other for other in view.neighbors(cell) if other not in view.labels]
            for other in closed:
                ratios[other].append(Fraction(int(label), len(closed)))
        least = min(map(mean, ratios.values()))
        lead += mean(cell in safe for cell in ratios if mean(ratios[cell]) == least)
        lead -= mean(cell in safe for cell in ratios)
    return lead / len(found)


def test_by_default_a_rule_of_thumb_is_little_better_than_chance():
    rules = Rules(7, 7, 8)
    assert lead_of_lowest_ratio(list(positions(25, rules, level=2, shortcuts=True))) > 0.2
    assert -0.1 < lead_of_lowest_ratio(list(positions(25, rules, level=2))) <= 0.1


def test_a_board_with_nothing_but_shortcuts_says_so(monkeypatch):
    monkeypatch.setattr(module, "MOST_SHORTCUTS", 5)
    with pytest.raises(BudgetExceeded, match="rules of thumb answer the next 5"):
        list(positions(50, SMALL, level=4))
