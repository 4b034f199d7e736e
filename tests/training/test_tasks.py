"""Each task: its worked solution earns everything, and the ways to game it earn nothing."""

import json
from functools import cache
from itertools import combinations

import pytest

from proofsweeper import (
    BadInput,
    Rules,
    compare_positions,
    grade_reply,
    parse_position,
    positions,
    score_reply,
    trl_reward,
)
from proofsweeper.game.presets import PRESETS, adjust
from proofsweeper.game.tilings import TILINGS
from proofsweeper.training.notation import LESSON
from proofsweeper.training.tasks import TASKS

SMALL = Rules(5, 5, 5)
# Three numbers prove C8 safe, in two steps of thought.
TWO_STEPS = {
    "task": "argument",
    "board": "5x9x9\n01HHH\n012HH\n001HH\n111HH\nHH1HH\n12HHH\n12HHH\nHHHHH\nHHHHH",
}
FIRST_HALF = ["clue B6: A5 B5 C6 C7 = 2", "clue A6: A5 B5 = 1", "from 1 2: C6 C7 = 1"]
SECOND_HALF = ["clue B7: C6 C7 A8 B8 C8 = 2", "clue A7: A8 B8 = 1", "from 4 3 5: C8 = 0"]


@cache
def sample(task):
    return list(positions(4 if task == "puzzle" else 12, SMALL, seed=1, task=task))


def numbered(*steps):
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def final_part(position):
    lines = position["solution"].splitlines()
    if position["task"] == "argument":
        return position["solution"].rpartition("\n\n")[2]
    return "\n".join(lines[-2:] if position["task"] == "proved" else lines[-1:])


def small(name):
    if name in TILINGS:
        return Rules(6, 4, 5, shape=name)
    rules = PRESETS[name].rules
    sparse = 7 if rules.grid.degree > 8 else 4  # Wide numbers force no guess among so few.
    mines = sparse if rules.area > 64 and not rules.conditions else 12
    return adjust(rules, {"size": "6x6", "mines": mines})


def check_solutions(name, count, tasks):
    rules = small(name)
    for task in tasks:
        if task == "puzzle" and not rules.mechanics.mine_behavior.is_idle:
            continue
        level = [1, 2, 3, 4] if task == "forced" else None
        found = positions(count, rules, task=task, shortcuts=True, level=level)
        for position in json.loads(json.dumps(list(found))):
            assert grade_reply(position, position["solution"]) == (1, None, {}), position


@pytest.mark.parametrize("name", [*PRESETS, *TILINGS])
def test_under_any_rules_and_shape_a_worked_argument_is_right(name):
    check_solutions(name, 2, ["argument"])


@pytest.mark.full
@pytest.mark.parametrize("name", [*PRESETS, *TILINGS])
def test_under_any_rules_and_shape_every_worked_solution_is_right(name):
    check_solutions(name, 2, TASKS)
    check_solutions(name, 10, ["argument"])


@pytest.mark.parametrize("task", TASKS)
def test_every_form_of_reply_counts_and_no_thought_does(task):
    for position in sample(task)[:4]:
        answer = final_part(position)
        call = {"function": {"name": "submit", "arguments": json.dumps({"answer": answer})}}
        boxed = r" \\ ".join(rf"\text{{{line}}}" for line in answer.splitlines())
        for reply in [
            position["solution"],
            f"<think>safe: A1\nguess</think><answer>{answer}</answer> I hope that helps.",
            rf"So: $\boxed{{{boxed}}}$",
            f"Let me see.\nFinal answer: {answer}",
            f"```\n{answer.upper()}\n```",
            [{"role": "user", "content": "A1"}, {"role": "assistant", "content": answer}],
            {"role": "assistant", "tool_calls": [call]},
        ]:
            assert score_reply(position, reply) == 1, reply
        for reply in [f"<think>{answer}</think>", f"[THINK]{answer}", "", position["prompt"]]:
            assert score_reply(position, reply) == TASKS[task].worst, reply


@pytest.mark.parametrize("task", TASKS)
def test_naming_every_cell_earns_nothing(task):
    for position in sample(task):
        cells = " ".join(position["risk"])
        each = numbered(*(f"from: {cell} = 0" for cell in position["risk"]))
        for reply in [
            f"reveal {cells}",
            rf"\boxed{{{cells}}}",
            f"mines: {cells}",
            f"safe: {cells}",
            f"safe: {cells}\nmines: {cells}",
            "safe: none\nmines: none",
            each,
            f"1. total: {cells} = 0",
        ]:
            assert score_reply(position, reply) <= 0, reply


def test_always_guessing_earns_nothing_and_a_proof_must_name_its_cell():
    asked = sample("forced")
    assert sum(score_reply(position, "guess") for position in asked) == 0
    for proved, forced in zip(asked[::2], asked[1::2], strict=True):
        assert proved["level"] > 1
        assert min(forced["risk"].values()) > 0
        assert score_reply(forced, "So a guess is forced.") == 1
        assert score_reply(forced, "No guess is forced.") == -1
        assert score_reply(proved, "No guess is forced.") == -1
        hedge = f"guess or reveal {proved['safe'][0]}"
        assert score_reply(proved, hedge) + score_reply(forced, hedge) <= 0


def test_a_part_of_the_proved_cells_earns_a_part_but_one_false_claim_loses_it():
    position = {"task": "proved", "safe": ["A1", "B1"], "mines": ["C1", "D1", "E1", "F1"]}
    scores = {
        "**Safe:** A1, B1\n**Mines:**\n- C1\n- D1, E1 and F1\nA2 is unsure.": 1,
        '{"safe": ["A1", "B1"], "mines": ["C1", "D1", "E1", "F1"]}': 1,
        "safe: A1; mines: C1 D1": 0.25,
        "safe: none\nmines: C1 D1 E1 F1": 0,
        "safe: A1 B1 A2\nmines: C1 D1 E1 F1": 0,
        "safe: A1 B1\nmines: C1 D1 E1 F1\nsafe: A2": 0,
    }
    assert {reply: score_reply(position, reply) for reply in scores} == scores


def test_a_puzzle_has_one_solution_and_only_the_whole_of_it_earns():
    for position in sample("puzzle"):
        view, mines = parse_position(position["board"]), position["mines"]
        numbers = [(set(view.neighbors(cell)), int(text)) for cell, text in view.labels.items()]
        fitting = [
            list(map(str, layout))
            for layout in combinations(view.closed, 5)
            if all(len(around.intersection(layout)) == count for around, count in numbers)
        ]
        assert fitting == [mines]
        assert score_reply(position, rf"\boxed{{{', '.join(mines)}}}") == 1
        assert score_reply(position, f"mines: {' '.join(mines[1:])}") == 0


def test_an_argument_is_scored_step_by_step():
    padding = ["clue B1: C1 = 1", "clue C2: C1 D1 D2 D3 = 2", "total: all = 9"]
    true_but_useless = [*padding, "from 1: C1 = 1", "from 2 4: D1 D2 D3 = 1"]
    scores = {
        numbered(*FIRST_HALF, *SECOND_HALF): 1,
        numbered(*FIRST_HALF, *SECOND_HALF) + "\nFinal answer: C8": 1,
        numbered(*FIRST_HALF, *SECOND_HALF[:2], "clue B1: C1 = 0", SECOND_HALF[2]): 0.5,
        numbered(*FIRST_HALF, "from 3: C8 = 0"): 0.25,
        numbered(*FIRST_HALF, *padding, *padding, *padding[:2], "from 3: C8 = 0"): 0.125,
        numbered(*FIRST_HALF, "from 3: A8 = 0"): 0,
        numbered(*FIRST_HALF): 0,
        numbered(*true_but_useless): 0,
        numbered(*true_but_useless, "from 4 5: C8 = 0"): 0,
        numbered(*FIRST_HALF[:2], *SECOND_HALF[:2], "from 1 2 3 4: C8 = 0"): 0,
        numbered("suppose: C8 = 0", "from 1: C8 = 0"): 0,
        numbered("suppose: C8 = 1", "from 1: clash", "refute 1 2: C8 = 0"): 0,
        numbered("suppose: C8 = 1", "suppose: C8 = 0", "from 1 2: clash", "refute 1 3: C8 = 0"): 0,
        numbered("from 1: C8 = 0"): 0,
        numbered("rule: C8 = 0"): 0,
        numbered("clue A1: B2 = 0"): 0,
        numbered("clue A7: C8 = 0"): 0,
        LESSON: 0,
    }
    assert {reply: score_reply(TWO_STEPS, reply) for reply in scores} == scores
    faults = grade_reply(
        TWO_STEPS, numbered("clue A6: A5 B5 = 2", "from 1: C8 = 0", "rule: x")
    ).faults
    assert faults == {
        1: "the board does not say so",
        2: "it cites a step that is missing or does not hold",
        3: "it is not in the notation",
    }


def test_a_clue_may_be_quoted_in_part():
    steps = ["clue B6: C6 C7 <= 2", "clue B7: C6 C7 A8 B8 <= 2 (with C8, two)", "clue A6: A5 = 1"]
    assert list(grade_reply(TWO_STEPS, numbered(*steps)).faults) == [3]


def test_the_lessons_example_is_sound_on_the_board_that_it_describes():
    board = {"task": "argument", "board": "6x2x3\nHHHHHH\n112221"}
    on_a_real_row = LESSON.replace("300", "1").replace("301", "2")
    assert score_reply(board, on_a_real_row) == 1


def test_the_reward_function_takes_columns_as_trl_gives_them():
    rows = [position for task in TASKS for position in sample(task)[:2]]
    columns = {key: [row[key] for row in rows] for key in rows[0] if key != "prompt"}
    prompts = [[{"role": "user", "content": row["prompt"]}] for row in rows]

    def rewards(key):
        completions = [[{"role": "assistant", "content": row[key]}] for row in rows]
        return trl_reward(prompts=prompts, completions=completions, trainer_state=None, **columns)

    assert rewards("solution") == [1] * len(rows)
    assert rewards("prompt") == [TASKS[row["task"]].worst for row in rows]
    with pytest.raises(BadInput, match="must keep the positions' columns"):
        trl_reward(prompts=prompts, completions=prompts)


def test_the_commands_set_a_task_and_put_it_to_a_model(cli, model, tmp_path):
    board = ("--size", "5x5", "--mines", 5, "--output", path := tmp_path / "forced.jsonl")
    assert cli("positions", *board, "--task", "forced", "--count", 4).code == 0
    model.otherwise = "guess"
    run = cli("compare", "--positions", path, "--agents", "llm", *model.options)
    assert "llm all 4 2 0.500 [0.068, 0.932] 0.000" in " ".join(run.out.split())
    assert "did you mean 'forced'" in cli("positions", "--task", "force").err
    assert "no level guess" in cli("positions", "--task", "argument", "--level", "guess").err
    with pytest.raises(BadInput, match="solver only makes moves"):
        compare_positions("solver", path)
