"""What a player has said of looks, kept so that it need not be asked again."""

import json
from collections.abc import Sequence
from functools import partial
from operator import sub
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.formats.json_fields import Fields
from proofsweeper.pictures.faces import Impression, checked
from proofsweeper.pictures.looks import KIN, Look, difference
from proofsweeper.pictures.tiles import Tile

FORMAT, VERSION = "proofsweeper-looks", 1
_MOST_KEPT = 100
_WITNESSES = 3
_SAME_BLANK = 1.5


class Answer(NamedTuple):
    tile: Tile
    symbol: str
    beside: tuple[Tile, ...]
    """The commonest other looks in its picture. They tell the program: a grey square is a zero in
    one, and closed in the next."""
    impression: Impression
    """It tells apart two looks that have much the same tile."""


def remember(
    answers: Sequence[Answer], looks: Sequence[Look], look: Look, symbol: str
) -> tuple[Answer, ...]:
    """With one more answer, in place of any earlier one about that look."""
    others = sorted((other for other in looks if other is not look), key=lambda o: not o.kind)
    answer = Answer(look.tile, symbol, tuple(o.tile for o in others[:_WITNESSES]), look.impression)
    kept = [old for old in answers if look not in recall([old], looks)]
    return (*kept, answer)[-_MOST_KEPT:]


def recall(answers: Sequence[Answer], looks: Sequence[Look]) -> dict[Look, str]:
    """The looks of a picture that were named before, in the same program."""
    named = {}
    for answer in answers:
        tile, symbol, beside, _ = answer
        seen = sum(any(difference(other, look.tile) < KIN for look in looks) for other in beside)
        nearest = min(looks, key=partial(_distance, answer))
        reach = KIN if Look((), tile).kind == nearest.kind != "" else _SAME_BLANK
        if 2 * seen > len(beside) - (not beside) and difference(tile, nearest.tile) < reach:
            named[nearest] = symbol
    return named


def _distance(answer: Answer, look: Look) -> float:
    steps = map(abs, map(sub, answer.impression, look.impression))
    return difference(answer.tile, look.tile) + max(steps, default=0) / 100


def dumps(answers: Sequence[Answer]) -> str:
    listed = [
        {
            "symbol": symbol,
            "look": tile.numbers(),
            "beside": [other.numbers() for other in beside],
            "impression": impression,
        }
        for tile, symbol, beside, impression in answers
    ]
    whole = {"format": FORMAT, "version": VERSION, "answers": listed}
    return json.dumps(whole, separators=(",", ":")) + "\n"


def loads(text: str) -> tuple[Answer, ...]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput("this is not a file of answers about looks")
    if (version := Fields(data).required("version", int)) != VERSION:
        raise BadInput(f"these answers are of version {version}, and only {VERSION} is known")
    return tuple(
        Answer(
            Tile.from_numbers(answer.required("look", list)),
            answer.required("symbol", str),
            tuple(map(Tile.from_numbers, answer.required("beside", list)[:_WITNESSES])),
            checked(answer.optional("impression", list) or []),
        )
        for answer in map(Fields, Fields(data).required("answers", list)[-_MOST_KEPT:])
    )
