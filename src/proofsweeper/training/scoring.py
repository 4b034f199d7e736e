"""The score of a reply to a position, under each task.

A reply is read in one way only, without a look at what is right, so no hedge can pay.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.moves import Action
from proofsweeper.models.answer import Flaw, UnusableReply, answers_in, read_move
from proofsweeper.models.messages import Reply, text_of
from proofsweeper.training.marking import mark
from proofsweeper.training.notation import CELL, read_argument
from proofsweeper.training.positions_file import right_answers, task_of, view_of
from proofsweeper.training.tasks import ARGUMENT, FORCED, MOVE, PROVED, PUZZLE

Position = Mapping[str, Any]

_CELLS = rf"(?:[^\w\n]|{CELL}|\b(?:and|or|none)\b)*+"
_LIST = rf"{_CELLS}(?:\n{_CELLS}$)*+"
_HEADED = re.compile(
    rf"(?<!\bis )(?<!\bare )(?<!\ba )\b(safe|mine)(?:s|[ _]cells)?[ *_`\"]{{0,4}}[:=]({_LIST})",
    re.M,
)
_GUESS = re.compile(
    r"\W*(?:[\w ]{1,20}:\W+){0,2}(?:(?:yes|so|thus|therefore|the|my|answer|is|a|i|must)\W+)*"
    r"(?:guess(?: is)?(?: forced)?|forced(?:[ _]guess)?)(?:\W+(?:yes|true))?\W*"
)
_LONGEST_VERDICT = 80


class Score(NamedTuple):
    value: float
    flaw: Flaw | None = None
    """Why the reply gave no answer, if it gave none."""
    faults: Mapping[int, str] = {}
    """In an argument: why each step that does not hold fails, by its number."""


def score_reply(position: Position, reply: Reply) -> float:
    """1 for the right answer to the position's task. Any other earns 0, with three exceptions.

    A part of `proved` or of `argument` earns a part, and under `forced` a wrong answer costs 1.
    """
    return grade_reply(position, reply).value


def grade_reply(position: Position, reply: Reply) -> Score:
    """As `score_reply`, with what was wrong."""
    task, text = task_of(position), text_of(reply)
    if isinstance(asked := position.get("prompt"), str):
        text = text.replace(asked, "")
    try:
        return _GRADERS[task.name](position, text)
    except UnusableReply as error:
        return Score(task.worst, error.flaw)


def trl_reward(completions: Sequence[Reply], **columns: Any) -> list[float]:
    """A reward function for TRL's trainers, whose data set has a position in each row."""
    if "safe" not in columns:
        raise BadInput("the data set must keep the positions' columns, such as safe and game")
    columns["prompt"] = columns.get("prompts") or [None] * len(completions)
    known = columns.keys() & {"prompt", "task", "safe", "mines", "risk", "game", "board"}
    return [
        score_reply({key: columns[key][row] for key in known}, completion)
        for row, completion in enumerate(completions)
    ]


def _reveals(text: str, cells: Collection[str]) -> bool:
    move = read_move(text)
    return move.action is Action.REVEAL and str(move.cell) in cells


def _move(position: Position, text: str) -> Score:
    return Score(float(_reveals(text, right_answers(position))))


def _forced(position: Position, text: str) -> Score:
    """Half of a set is forced, so to give one answer to all earns nothing."""
    safe = set(position["safe"])
    is_right = not safe if _says_guess(text) else _reveals(text, safe)
    return Score(1.0 if is_right else FORCED.worst)


def _says_guess(text: str) -> bool:
    for answer in answers_in(text):
        for line in map(str.strip, reversed(answer.splitlines())):
            if len(line) <= _LONGEST_VERDICT and _GUESS.fullmatch(line):
                return True
            if re.search(CELL, line):
                return False
    return False


def _proved(position: Position, text: str) -> Score:
    """The shares are multiplied, or the mines that any beginner sees would earn most of it."""
    lists, score = next(_lists(text), None), 1.0
    if lists is None:
        raise UnusableReply("the reply lists no cells")
    for heading, key in (("safe", "safe"), ("mine", "mines")):
        named, proved = lists.get(heading, set()), set(position[key])
        score *= (named <= proved) * (len(named) / len(proved) if proved else 1)
    return Score(score)


def _puzzle(position: Position, text: str) -> Score:
    for lists in _lists(text, unheaded="mine"):
        if "mine" in lists:
            return Score(float(lists["mine"] == set(position["mines"])))
    raise UnusableReply("the reply lists no mines")


def _lists(text: str, unheaded: str | None = None) -> Iterator[dict[str, set[str]]]:
    """For each answer that has any: the cells after its last `safe:` and its last `mines:`."""
    for answer in answers_in(text):
        found = dict(_HEADED.findall(answer))
        if not found and unheaded and re.search(CELL, answer) and re.fullmatch(_LIST, answer, re.M):
            found = {unheaded: answer}
        if found:
            yield {
                key: set(map(str.upper, re.findall(CELL, cells))) for key, cells in found.items()
            }


def _argument(position: Position, text: str) -> Score:
    view = view_of(position)
    for answer in answers_in(text):
        if lines := read_argument(answer, view):
            score, faults = mark(lines, view)
            return Score(score, faults=faults)
    raise UnusableReply("the reply has no numbered steps")


_GRADERS: dict[str, Callable[[Position, str], Score]] = {
    MOVE.name: _move,
    FORCED.name: _forced,
    PROVED.name: _proved,
    PUZZLE.name: _puzzle,
    ARGUMENT.name: _argument,
}
