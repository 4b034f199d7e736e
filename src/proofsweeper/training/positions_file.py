"""Reading positions back from their JSON Lines, each as a view that an agent can be shown."""

import io
import json
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, ProofsweeperError
from proofsweeper.formats.json_fields import Fields
from proofsweeper.formats.known import parse_position
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.setup import Setup
from proofsweeper.training.positions import DIGITS, LEVELS, VERSIONS
from proofsweeper.training.sampling import replay
from proofsweeper.training.tasks import MOVE, Task, find_task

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
    if (version := fields.optional("version", int)) not in (None, *VERSIONS):
        raise BadInput(f"it has version {version}, and none after {VERSIONS[-1]} is known")
    if task_of(position) is not MOVE:
        fields.required("mines", list)
        fields.each("mines", Cell.of)
    if position.get("level", "missing") not in LEVELS.values():
        raise BadInput('"level" should be 1 to 4, or null')
    fields.optional("prompt", str)
    fields.required("safe", list)
    if not fields.each("safe", str):
        risks = fields.required("risk", dict).values()
        if not all(risk is None or type(risk) in (int, float) for risk in risks):
            raise BadInput('"risk" should give a number for each closed cell')

    view, mines = _game_of(position)
    right = {view.rules.cell(name) for name in right_answers(position)}
    if view.outcome or not right or not right.isdisjoint(view.labels):
        raise BadInput("its answers do not fit its board")
    return Question(position, view, right, mines)


def task_of(position: Mapping[str, Any]) -> Task:
    return find_task(position.get("task") or MOVE.name)


def right_answers(position: Mapping[str, Any]) -> Collection[str]:
    """For one move."""
    if len(position["safe"]):
        return set(position["safe"])
    # A table of positions gives each one every cell, with None for those that it lacks.
    risks = {cell: risk for cell, risk in position["risk"].items() if risk is not None}
    limit = min(risks.values(), default=0) * (1 + 2 * 10 ** (1 - DIGITS))
    return {cell for cell, risk in risks.items() if risk <= limit}


def view_of(position: Mapping[str, Any]) -> View:
    return _game_of(position)[0]


def _game_of(position: Mapping[str, Any]) -> tuple[View, frozenset[Cell] | None]:
    fields = Fields(dict(position))
    if not (game := fields.inner("game")):
        return parse_position(fields.required("board", str)), None
    rules, layout = adjust(Rules(), game.required("rules", dict)), None
    if given := game.each("given", Cell.of):
        layout = Layout.of(rules, fields.each("mines", Cell.of), given=given)
    setup = Setup(rules, game.required("seed", int), layout=layout)
    return _replayed(setup, game.each("reveals", Cell.of))


@lru_cache(maxsize=32)
def _replayed(setup: Setup, reveals: tuple[Cell, ...]) -> tuple[View, frozenset[Cell]]:
    """A trainer scores several replies to each position."""
    referee = replay(setup, reveals)
    return referee.view, referee.game.board.mines()
