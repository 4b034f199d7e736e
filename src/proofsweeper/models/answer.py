"""Finding the one move that a model's reply stands by, in whatever form the model wrote it."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any

from proofsweeper.errors import BadInput, ProofsweeperError
from proofsweeper.game.moves import Move
from proofsweeper.models.messages import Reply, text_of, without_thoughts

_VERBS = "reveal|open|click|flag|unflag|chord"
_VERB = rf"({_VERBS})\b\W{{0,9}}(?:on\W{{1,9}})?(?:(?:the )?cell\W{{1,9}})?"
_NAME = r"[a-z]{1,2}[0-9]{1,3}\b"
_CELL = rf"({_NAME})"
_DENIAL = r"(?:not|n't|never|avoid)(?: \w+){0,2}[ *_`]+"
_LEAD_IN = r"(?:(?:(?:my|the|final|next|best) )*(?:move|answer)(?: is)?\W+)?"
_MARKUP = r"[\s*_`\"'#>.!\[\]]*"
_LINE_WITH_VERB = re.compile(rf"{_MARKUP}{_LEAD_IN}{_VERB}{_CELL}\)?{_MARKUP}")
_LINE_IN_SHORT = re.compile(rf"{_MARKUP}{_LEAD_IN}(?:([rfuc]) +)?{_CELL}{_MARKUP}")
_IN_PROSE = re.compile(rf"({_DENIAL})?\b{_VERB}{_CELL}")
_OPENING_MOVE = re.compile(rf"\W{{0,20}}(?:to )?(?:{_VERB}|([rfuc]) +|cell )?{_CELL}")
_ANOTHER_CELL = re.compile(
    rf"(?:[^\w\n.]|\b(?:or|and|then|maybe|either|else|cell|{_VERBS})\b){{1,20}}"
    rf"{_CELL}(?! (?:is|was|has|shows|must)\b)"
)
_LATEX = re.compile(r"\\(?!boxed)[a-z]+|\\\W|[{}$~]")
_BOX = r"\\boxed *\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TAG = r"<answer>(?:(?!</?answer>).)*+(?:</answer>|\Z)"
_CALL = r"<tool_call>(?:(?!</?tool_call>).)*(?:</tool_call>|\Z)"
_MARKED = re.compile(
    rf"(?:(?:{_BOX}|{_TAG}|{_CALL})(?:[\s$,;/]|\\\W|\bor\b|\band\b){{0,20}})+", re.DOTALL
)
"""Marked answers that stand side by side are one answer, which names all their cells."""
_MARKS = re.compile(r"\\boxed|</?(?:answer|tool_call)>")
_ANNOUNCED = re.compile(
    r"(?:\bfinal (?:answer|move)|(?:^|[.!] |\b(?:so|thus|therefore),? )[ *_#]{0,9}"
    r"(?:the |my )?(?:answer|move))[ *_]{0,9}(?:is\b|:)",
    re.MULTILINE,
)
_JSON_START = re.compile(r"^(?:\[tool_calls\] ?(\w*)(?:\[args\])?)? *(?=\[?\s*\{\s*\")", re.M)
_MUSINGS = re.compile(r"reason|thought|think|explan|rational|note|why|^id$")
_REMARKS = re.compile(rf"{_MUSINGS.pattern}|proof")
_LATEX_SIGNS = {r"\\\\": "\n", r"\\leq?\b": "≤", r"\\geq?\b": "≥", r"\\(?:begin|end)\{\w*\}": "\n"}
LONGEST_MOVE_LINE = 80
MOST_JSON_TRIES = 20


class Flaw(StrEnum):
    """Why a reply gave no move to play."""

    CUT_OFF = "cut_off"
    EMPTY = "empty"
    NO_MOVE = "no_move"
    MANY_CELLS = "many_cells"
    ILLEGAL = "illegal"


class UnusableReply(ProofsweeperError):
    """The model answered, but not with what was asked for."""

    flaw = Flaw.NO_MOVE

    @classmethod
    def of(cls, flaw: Flaw, message: str) -> "UnusableReply":
        error = cls(message)
        error.flaw = flaw
        return error


Named = set[tuple[str | None, str]]
"""The verbs and cells that one answer names."""


def read_move(reply: Reply) -> Move:
    """The last answer that is marked as one, or else the last move that the text recommends."""
    text = _said(reply)
    answers = [*_marked(text), *_announced(text), *_in_json(text), *_lines(text, _LINE_WITH_VERB)]
    answers = [answer for answer in answers if answer[1]]
    answers = answers or list(_lines(text, _LINE_IN_SHORT)) or list(_in_prose(text))
    _, named = max(answers, key=lambda answer: answer[0], default=(0, set()))
    if len({cell for _, cell in named}) > 1:
        raise UnusableReply.of(Flaw.MANY_CELLS, "the reply names several cells as its move")
    for verb, cell in sorted(named, key=lambda move: move[0] or "")[-1:]:
        with suppress(BadInput):
            return Move.parse(cell if verb in (None, "open", "click") else f"{verb} {cell}")
    raise UnusableReply("the reply names no move")


def answers_in(reply: Reply) -> Iterator[str]:
    """For an answer that is more than a move: each text that may hold it, in lower case.

    First come those that are marked or announced, from the last back, and then the whole reply.
    """
    text = _said(reply)
    found = [
        (marked.end(), "\n".join(map(_unmarked, _MARKS.split(marked[0]))))
        for marked in _MARKED.finditer(text)
    ]
    with suppress(RecursionError):
        found += [(end, _spelt_out(value)) for end, value in _json_in(text)]
    found += [(at.end(), _plain(text[at.end() :])) for at in deque(_ANNOUNCED.finditer(text), 1)]
    yield from (answer for _, answer in sorted(found, reverse=True))
    yield _plain(text)


def _said(reply: Reply) -> str:
    return without_thoughts(text_of(reply)).lower().replace("’", "'")


def _unmarked(text: str) -> str:
    with suppress(ValueError, RecursionError):
        return _spelt_out(json.loads(text))
    return _plain(text)


def _plain(text: str) -> str:
    for sign, plain in _LATEX_SIGNS.items():
        text = re.sub(sign, plain, text)
    return _LATEX.sub(" ", text)


def _spelt_out(value: Any) -> str:
    """JSON as lines such as `safe: A1`."""
    if isinstance(value, Mapping):
        meant = ((key, each) for key, each in value.items() if not _MUSINGS.search(key))
        return "\n".join(f"{key}: {_spelt_out(each)}" for key, each in meant)
    return "\n".join(map(_spelt_out, value)) if isinstance(value, list) else str(value).lower()


def _marked(text: str) -> Iterator[tuple[int, Named]]:
    """Each of these finders gives where an answer ends, and what it names."""
    for found in _MARKED.finditer(text):
        parts = _MARKS.split(found[0])
        yield found.end(), set().union(*(_from_json(p) or _within_marks(p) for p in parts))


def _within_marks(text: str) -> Named:
    text = " ".join(_LATEX.sub(" ", text).split())
    if named := _opening(text):
        return named
    if re.search(_DENIAL, text):
        return set()
    recommended = [named for _, named in _in_prose(text)]
    return set().union(*recommended) or {(None, cell) for cell in re.findall(rf"\b{_NAME}", text)}


def _announced(text: str) -> Iterator[tuple[int, Named]]:
    for found in _ANNOUNCED.finditer(text):
        rest = text[found.end() : found.end() + 2 * LONGEST_MOVE_LINE]
        yield found.end(), _opening(_LATEX.sub(" ", rest))


def _opening(text: str) -> Named:
    """The move that the text opens with."""
    found = _OPENING_MOVE.match(text)
    return _with_rivals(found[1] or found[2], found[3], found) if found else set()


def _with_rivals(verb: str | None, cell: str, found: re.Match[str]) -> Named:
    """A move, and the cell that is listed straight after it, if one is."""
    rival = _ANOTHER_CELL.match(found.string, found.end())
    return {(verb, cell), (verb, rival[1])} if rival else {(verb, cell)}


def _lines(text: str, form: re.Pattern[str]) -> Iterator[tuple[int, Named]]:
    """A line is placed at its start, so that any marks around it come later and have the say."""
    for line in re.finditer(".+", text):
        if len(words := line[0].strip()) <= LONGEST_MOVE_LINE and (found := form.fullmatch(words)):
            yield line.start(), {(found[1], found[2])}


def _in_prose(text: str) -> Iterator[tuple[int, Named]]:
    end = 0
    for found in _IN_PROSE.finditer(text):
        is_rival = bool(end and (rival := _ANOTHER_CELL.match(text, end)) and rival[1] == found[3])
        if not (found[1] or is_rival):
            yield found.end(), _with_rivals(found[2], found[3], found)
        end = 0 if found[1] else found.end()


def _in_json(text: str) -> Iterator[tuple[int, Named]]:
    for end, value in _json_in(text):
        with suppress(RecursionError):
            yield end, _in_call(value)


def _json_in(text: str) -> Iterator[tuple[int, Any]]:
    for found in list(_JSON_START.finditer(text))[:MOST_JSON_TRIES]:
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(text, found.end())
            yield end, [found[1] or "", value]


def _from_json(text: str) -> Named:
    with suppress(ValueError, RecursionError):
        return _in_call(json.loads(text))
    return set()


def _in_call(call: Any) -> Named:
    """A tool's name and arguments are its caller's choice, so only their values are read."""
    words = [word.replace("_", " ") for word in _strings(call)]
    moves = set().union(*map(_opening, words))
    verbs = re.findall(rf"\b(?:{_VERBS})\b", " ".join(words))
    return {(verb or (verbs[-1] if verbs else None), cell) for verb, cell in moves}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings([each for key, each in value.items() if not _REMARKS.search(key)])
    elif isinstance(value, Sequence):
        for each in value:
            yield from _strings(each)
