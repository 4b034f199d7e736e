"""Reading positions back from their JSON Lines, each as a view that an agent can be shown."""

import io
import json
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, ProofsweeperError
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.known import parse_position
from proofsweeper.game.cells import Cell
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.setup import Setup
from proofsweeper.training.positions import LEVELS, VERSION, replay, right_answers

LONGEST_LINE = 1 << 24


class Question(NamedTuple):
    """A position that has been checked."""

    fields: Mapping[str, Any]
    view: View
    right: Collection[Cell]
    mines: frozenset[Cell] | None
    """The true layout, if the position says which game it is from."""

    @property
    def name(self) -> str:
        return str(self.fields.get("id") or self.fields.get("board"))

    @property
    def level(self) -> int | None:
        level = self.fields["level"]  # A table with nulls in it turns 2 into 2.0.
        return None if level is None else int(level)


def read_questions(path: Path) -> Iterator[Question]:
    try:
        with path.open("rb") as data:
            file = io.TextIOWrapper(data, json.detect_encoding(data.peek()), errors="replace")
            lines = iter(lambda: file.readline(LONGEST_LINE), "")
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _read_line(line, f"{path}, line {number}")
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error


def _read_line(line: str, place: str) -> Question:
    try:
        position = json.loads(line)
    except (ValueError, RecursionError):
        raise BadInput(f"{place}: each line must be one position, in JSON") from None
    try:
        return as_question(position)
    except ProofsweeperError as error:
        raise BadInput(f"{place}: {error}") from error


def as_question(position: Any) -> Question:
    """Without its `game`, a position is read from its `board`."""
    fields = Fields(position)
    if (version := fields.optional("version", int)) not in (None, VERSION):
        raise BadInput(f"it has version {version}, and only {VERSION} is known")
    if position.get("level", "missing") not in LEVELS.values():
        raise BadInput('"level" should be 1 to 4, or null')
    fields.optional("prompt", str)
    fields.required("safe", list)
    if not fields.each("safe", str):
        risks = fields.required("risk", dict).values()
        if not all(risk is None or type(risk) in (int, float) for risk in risks):
            raise BadInput('"risk" should give a number for each closed cell')

    if game := fields.inner("game"):
        setup = Setup(adjust(Rules(), game.required("rules", dict)), game.required("seed", int))
        referee = replay(setup, game.each("reveals", Cell.of))
        view, mines = referee.view, referee.game.board.mines()
    else:
        view, mines = parse_position(fields.required("board", str)), None
    right = {view.rules.cell(name) for name in right_answers(position)}
    if view.outcome or not right or not right.isdisjoint(view.labels):
        raise BadInput("its answers do not fit its board")
    return Question(position, view, right, mines)
