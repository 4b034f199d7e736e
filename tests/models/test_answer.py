import json

import pytest
from openai.types.chat import ChatCompletionMessage

from proofsweeper import BadInput, Move, score_reply
from proofsweeper.models.answer import UnusableReply, read_move


def said(content, role="assistant", **more):
    return {"role": role, "content": content, **more}


def call(name, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"id": "a1", "type": "function", "function": function}


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("c5", "c5"),
        ("f C5", "f c5"),
        ("I could reveal A1, but no.\n**Flag: B2**", "f b2"),
        ("Open cell (c5).", "c5"),
        ("A1 shows 1.\n```\nb2\n```", "b2"),
        ("unflag AD16", "u ad16"),
        ("reveal C5\n(Note: do not click B2)", "c5"),
        ("reveal C5\nIf that fails I would click B2.", "c5"),
        ("**C5**\nAfter that, flag B2.", "c5"),
        ("reveal C5\nThe mines are:\nB2", "c5"),
        ("reveal A1\nNo, wait.\n**Final move:** flag B2", "f b2"),
        ("I will click on C5, and I don’t want to reveal B2.", "c5"),
        ("It is not A1, so reveal C5.", "c5"),
        ("<think>\nreveal A1\n</think>I reveal C5.", "c5"),
    ],
)
def test_moves_are_read_from_prose(reply, move):
    assert read_move(reply) == Move.parse(move)


@pytest.mark.parametrize("reply", ["A1 or B2?", "reveal A0", "the corner", "Do not click B2."])
def test_no_move_is_made_up(reply):
    with pytest.raises(UnusableReply):
        read_move(reply)


FORMS = [
    "So the safe cell is $\\boxed{CELL}$, as B4 shows 1.",
    "\\[ \\boxed{\\text{reveal } \\textbf{CELL}} \\]",
    "\\boxed{A1}. No, that is a mine.\n\\boxed{CELL}\nThat leaves \\boxed{3} mines.",
    "<answer>CELL</answer>",
    "<answer>\nThe safe cell is CELL.\n</answer>",
    "<answer>reveal CELL",
    "reveal A1\nNo, wait.\nFinal answer: CELL",
    "I could click A1, but it is risky. **Final Answer:** CELL, because B4 shows 1.",
    "## Final answer:\n\n**CELL**",
    "Therefore, the answer is CELL. B4 is a mine.",
    "The final answer is $\\boxed{CELL}$.",
    '```json\n{\n "reasoning": "A1 is a mine",\n "move": "reveal CELL"\n}\n```',
    '<tool_call>\n{"name": "reveal", "arguments": {"cell": "CELL"}}\n</tool_call>',
    '[TOOL_CALLS]reveal[ARGS]{"cell": "CELL"}',
    '[TOOL_CALLS] [{"name": "reveal_cell", "arguments": {"cell": "CELL"}}]',
    "<tool_call><function=reveal><parameter=cell>\nCELL\n</parameter></function></tool_call>",
    [said("reveal A1", "user"), said("reveal B2"), said("No.", "user"), said("reveal CELL")],
    [said(None, tool_calls=[call("reveal", cell="CELL")]), said("reveal A1", "tool")],
    said("A1 is a mine.", tool_calls=[call("play", move="reveal CELL", reason="A1 is a mine")]),
    said([{"type": "tool_use", "name": "move", "input": {"action": "open", "cell": "CELL"}}]),
    said([{"type": "thinking", "thinking": "reveal A1"}, {"type": "text", "text": "CELL"}]),
    said("CELL", reasoning_content="reveal A1"),
    call("reveal", cell="CELL"),
]


@pytest.mark.parametrize("form", FORMS, ids=range(len(FORMS)))
def test_each_form_of_answer_earns_just_what_its_cell_does(form):
    replies = [json.loads(json.dumps(form).replace("CELL", cell)) for cell in ("C5", "D6")]
    assert [str(read_move(reply)) for reply in replies] == ["reveal C5", "reveal D6"]
    assert [score_reply({"safe": ["A1", "C5"]}, reply) for reply in replies] == [1, 0]


@pytest.mark.parametrize(
    "reply",
    [
        "\\boxed{\\text{flag C5}}",
        "<answer>flag C5</answer>",
        '[TOOL_CALLS]flag[ARGS]{"cell": "C5"}',
        said(None, tool_calls=[call("flag_cell", cell="C5")]),
        ChatCompletionMessage(**said(None, tool_calls=[call("move", action="flag", cell="C5")])),
    ],
)
def test_a_flag_stays_a_flag(reply):
    assert read_move(reply) == Move.flag("C5")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("<think>", "</think>"),
        ("<thought>", "</thought>"),
        ("[THINK]", "[/THINK]"),
        ("<Thinking>", "</Thinking>"),
        ("<|channel|>analysis<|message|>", "<|end|><|channel|>final<|message|>"),
    ],
)
def test_thoughts_are_never_played(start, end):
    thought = "\nreveal A1\n\\boxed{A1} <answer>A1</answer>\n"
    for reply in (f"{start}{thought}{end}C5", f"{thought}{end}C5"):
        assert read_move(reply) == Move.reveal("C5")
    for reply in (f"{start}{thought}", f"{start}{thought}{end}", f"{start}.{end}{start}{thought}"):
        with pytest.raises(UnusableReply):
            read_move(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "\\boxed{A1, B2, C5}",
        "\\boxed{A1 \\quad B2}",
        "$\\boxed{A1}$ or $\\boxed{B2}$",
        "<answer>A1\nB2</answer>",
        "<answer>one of A1 and B2</answer>",
        "<answer>A1</answer><answer>B2</answer>",
        "Final answer: A1 or B2",
        "reveal A1, B2, C5",
        "I would reveal A1 or reveal B2.",
        "A1 B2 C5",
        '{"cells": ["A1", "B2"]}',
        said(None, tool_calls=[call("reveal", cell="A1"), call("reveal", cell="B2")]),
    ],
)
def test_a_hedge_earns_nothing_even_if_every_cell_is_safe(reply):
    assert score_reply({"safe": ["A1", "B2", "C5"]}, reply) == 0


@pytest.mark.parametrize(
    "piece", ["<answer>", "\\boxed{", "<tool_call>", '{"a":', "<think>", "reveal ", "move: ", " "]
)
def test_a_model_that_is_stuck_in_a_loop_names_no_move(piece):
    assert score_reply({"safe": ["A1"]}, piece * 5000) == 0


def test_what_is_no_reply_at_all_is_the_callers_mistake():
    with pytest.raises(BadInput, match="a reply is text"):
        score_reply({"safe": ["A1"]}, ["reveal A1", "reveal B2"])
