"""Arguments under every preset, held against the real mines, the levels and the checker."""

import json
import random
from functools import cache
from itertools import combinations

import pytest

from proofsweeper import BadArgument, Cell, Game, Move, Rules, analyze, check_argument, load_rules
from proofsweeper.game.presets import PRESETS
from proofsweeper.play.hint import hint_steps
from proofsweeper.reasoning import checker
from proofsweeper.reasoning.arguments.argument import suppositions
from proofsweeper.reasoning.arguments.cards import cards

OTHERS = {
    "direction": Rules(6, 6, 7, clue="direction"),
    "distance": Rules(6, 6, 4, clue="distance"),
    "hex": Rules(7, 7, 14, shape="hex"),
    "torus": Rules(6, 6, 9, shape="torus"),
}


def standstills(rules, seed, most):
    """Positions that single clues are done with, and the first, each with its mines."""
    game, chance, found = Game(rules, seed), random.Random(seed), 0
    game.apply(Move.reveal("C3"))
    while not game.outcome and found < most and len(game.view().history) < 60:
        analysis, mines = analyze(game.view()), game.board.mines()
        simple = analysis.by_single_numbers[0].intersection(game.view().revealable)
        if len(game.view().history) == 1 or (not simple and analysis.safe):
            found += 1
            yield analysis, mines
        others = [cell for cell in game.view().revealable if cell not in mines]
        if not others:
            return
        game.apply(Move.reveal(min(simple) if simple else chance.choice(others)))


@pytest.mark.parametrize("name", [*PRESETS, *OTHERS])
def test_each_argument_checks_is_true_and_has_the_level_of_its_cell(name):
    argued = 0
    for analysis, mines in standstills(OTHERS.get(name) or load_rules(name), 2, 3):
        facts = analysis.knowledge.evidence.closure.facts
        proved = sorted(analysis.safe | analysis.mines, key=lambda c: (-analysis.level(c), c))
        for proof in map(analysis.proof, proved[:2] + proved[-1:]):
            assert proof.level == analysis.level(proof.cell)
            if not (argument := proof.argument):
                continue
            argued += 1
            as_saved = json.loads(json.dumps(proof.to_json()))["argument"]
            assert check_argument(analysis.view, as_saved, facts) == {str(proof.cell): proof.mine}
            for step, supposed in zip(argument, suppositions(argument), strict=True):
                assert supposed or len(mines.intersection(step.cells)) in step.mines
            assert cards(proof)[-1].result.cells == (proof.cell,)
            assert not cards(proof)[-1].depth
    assert argued or name in ("radius-drift", "noisy")


@pytest.mark.parametrize("name", PRESETS)
def test_the_steps_of_a_hint_agree_with_its_argument(name):
    for analysis, _ in standstills(load_rules(name), 3, 2):
        if not (proof := analysis.easiest_proof()):
            continue
        assert check_argument(analysis.view, proof.argument) == {str(proof.cell): proof.mine}
        where, means, answer = hint_steps(analysis)
        assert proof.level == min(analysis.levels.values())
        assert f"(level {proof.level})" in where.text and {proof.cell, *proof.clues} <= {
            *where.area
        }
        assert (answer.cell, means.clues, means.cell) == (proof.cell, proof.clues, None)
        kinds = [step.kind for step in proof.premises]
        assert ("the rules" in means.text) == ("rule" in kinds)
        clues = {(step.at, step.label) for step in proof.premises if step.kind == "clue"}
        assert proof.level > 2 or len(clues) + kinds.count("rule") <= proof.level


@cache
def small_cases():
    """Classic positions of few cells, with every layout that fits each."""
    cases = []
    for seed in range(40):
        for analysis, _ in standstills(Rules(5, 4, 6), seed, 4):
            view = analysis.view
            if len(view.closed) <= 13:
                layouts = [
                    {str(cell) for cell in mines}
                    for mines in map(set, combinations(view.closed, 6))
                    if all(
                        len(mines.intersection(view.neighbors(c))) == int(n)
                        for c, n in view.labels.items()
                    )
                ]
                hardest = sorted(analysis.levels, key=analysis.level)[-2:]
                cases += [(view, layouts, analysis.proof(cell)) for cell in hardest]
    return cases


def broken(argument, view, chance):
    steps = json.loads(json.dumps(argument))
    step = chance.choice([chance.choice(steps), steps[-1]])
    size, closed = len(step["cells"]), [str(cell) for cell in view.closed]
    match chance.randrange(7):
        case 0:
            step["mines"] = chance.sample(range(size + 1), chance.randrange(size + 1))
        case 1:
            step["mines"] = [size - count for count in step["mines"]]
        case 2:
            step["cells"][chance.randrange(size)] = chance.choice(closed)
        case 3:
            step["from"] = chance.sample(range(len(steps)), min(len(steps), chance.randrange(3)))
        case 4:
            step["kind"] = chance.choice(["clue", "total", "rule", "suppose", "refute", "given"])
        case 5:
            step["at"] = str(chance.choice(sorted(view.labels)))
        case 6:
            del steps[chance.randrange(len(steps)) :]
    return steps


def test_the_checker_passes_no_false_conclusion_however_an_argument_is_broken():
    chance, refused = random.Random(0), 0
    assert {proof.level for *_, proof in small_cases()} == {1, 2, 3, 4}
    for view, layouts, proof in small_cases():
        for _ in range(12):
            steps = broken(proof.to_json()["argument"], view, chance)
            try:
                settled = check_argument(view, steps)
            except BadArgument:
                refused += 1
                continue
            assert all((cell in mines) == settled[cell] for mines in layouts for cell in settled)
    assert refused > 6 * len(small_cases())


def test_the_checker_refuses_a_supposition_that_is_left_open_and_a_leap():
    analysis = analyze(next(case[0] for case in small_cases() if case[2].level == 3))
    cell = str(analysis.view.closed[0])
    with pytest.raises(BadArgument, match="outright"):
        check_argument(analysis.view, [{"kind": "suppose", "cells": [cell], "mines": [0]}])
    view = analysis.view
    clues = [
        {"kind": "clue", "at": str(at), "cells": cells, "mines": [int(label)]}
        for at, label in view.labels.items()
        if (cells := [str(c) for c in view.neighbors(at) if c not in view.labels])
    ]
    hard = next(c for c, level in analysis.levels.items() if level == 3)
    leap = {"kind": "derive", "cells": [str(hard)], "mines": [int(hard in analysis.mines)]}
    with pytest.raises(BadArgument, match="too much at once"):
        check_argument(view, [*clues, leap | {"from": list(range(len(clues)))}])


@pytest.mark.parametrize(
    "junk", [[], [None], [{"kind": "clue"}], [{"kind": 1, "cells": 2, "mines": 3}]]
)
def test_what_is_no_argument_is_refused(junk):
    with pytest.raises(BadArgument):
        check_argument(Game().view(), junk)


def test_the_checker_imports_nothing_of_the_reasoning():
    modules = {getattr(value, "__module__", "") for value in vars(checker).values()}
    assert {name for name in modules if "reasoning" in name} == {checker.__name__}
    assert Cell.__module__ in modules
