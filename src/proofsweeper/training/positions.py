"""Positions for training and testing, each with its exact answers, and the score of a reply."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict

from proofsweeper.errors import BadInput, BudgetExceeded, unknown
from proofsweeper.game.cells import Cell, CellLike, names
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.models.answer import UnusableReply, read_move
from proofsweeper.models.messages import Reply
from proofsweeper.models.prompt import POSITION_TEMPLATE, prompt
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis, analyze
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.prove.levels import HARDEST
from proofsweeper.reasoning.prove.levels import LEVELS as PROOF_LEVELS
from proofsweeper.training.symmetry import canonical_board

VERSION = 1
LEVELS: dict[str, int | None] = {str(level): level for level in PROOF_LEVELS} | {"guess": None}
MOST_IDLE_MOVES = 20_000
"""The search gives up when this many moves in a row have brought no new position."""
_DIGITS = 9
_SEED_LIMIT = 1 << 53
"""Every reader of JSON keeps a whole number below this exactly."""
_OPENER = Contestant("positions", None, None)


class TrainingPosition(TypedDict):
    """One line of a positions file."""

    id: str
    board: str | None
    prompt: str
    safe: list[str]
    mines: list[str]
    risk: dict[str, float]
    exact: bool
    level: int | None
    proof: str | None
    game: dict[str, Any]
    version: int


def positions(
    count: int,
    rules: Rules | None = None,
    seed: int = 0,
    *,
    level: int | str | Iterable[int | str] | None = None,
    start: CellLike | None = None,
    budget: int = BUDGET,
    estimate: bool | None = None,
) -> Iterator[TrainingPosition]:
    """Positions from games, no two alike. Raises `BudgetExceeded` if it runs out of new ones.

    `level` is 1 to 4, `"guess"`, or several of those. A game gives at most one position of each
    level, since its positions are much alike, and nearly all are of level 1.
    """
    rules = rules or Rules()
    first_click = None if start is None else rules.cell(start)
    setup = Setup(rules, seed, start=first_click, budget=budget, estimate=estimate)
    return _new_positions(count, setup, _wanted(level))


def score_reply(position: Mapping[str, Any], reply: Reply) -> float:
    """1 if the reply reveals a cell that is proved safe, or if none is, a safest one. Else 0."""
    try:
        move = read_move(reply)
    except UnusableReply:
        return 0.0
    return float(move.action is Action.REVEAL and str(move.cell) in right_answers(position))


def right_answers(position: Mapping[str, Any]) -> Collection[str]:
    if len(position["safe"]):
        return set(position["safe"])
    # A table of positions gives each one every cell, with None for those that it lacks.
    risks = {cell: risk for cell, risk in position["risk"].items() if risk is not None}
    limit = min(risks.values(), default=0) * (1 + 2 * 10 ** (1 - _DIGITS))
    return {cell for cell, risk in risks.items() if risk <= limit}


def replay(setup: Setup, reveals: Iterable[CellLike]) -> Referee:
    """The game that a position's `game` describes."""
    referee = Referee(setup, graded=False)
    for cell in reveals:
        referee.play(_OPENER, Move.reveal(cell))
    return referee


def _wanted(level: int | str | Iterable[int | str] | None) -> set[int | None]:
    if level is None:
        return set(LEVELS.values())
    words = [str(each) for each in ([level] if isinstance(level, int | str) else level)]
    for word in words:
        if word not in LEVELS:
            raise unknown("level", word, LEVELS)
    if not words:
        raise BadInput("name at least one level")
    return {LEVELS[word] for word in words}


def _new_positions(count: int, setup: Setup, wanted: set[int | None]) -> Iterator[TrainingPosition]:
    # Drawn, not counted up, so that the seeds 0 and 1 share no game.
    stream = Stream(setup.seed, Purpose.BOARD)
    seen, idle_moves = set[str](), 0
    while len(seen) < count:
        if idle_moves > MOST_IDLE_MOVES:
            raise BudgetExceeded(
                f"only {len(seen):,} of the {count:,} positions were found: {idle_moves:,} more "
                f"moves of {setup.rules} brought no new one that was wanted"
            )
        game = replace(setup, seed=stream.below(_SEED_LIMIT))
        choices = Stream(game.seed, Purpose.AGENT)
        views: dict[int | None, list[View]] = {}
        for view, level in _play_easiest_first(game, choices):
            views.setdefault(level, []).append(view)
        idle_moves += 1 + sum(map(len, views.values()))
        picks = [(level, choices.choice(of_level)) for level, of_level in views.items()]
        for level, view in picks:
            if level not in wanted or len(seen) == count or (name := _identify(view)) in seen:
                continue
            try:
                position = _describe(name, view, game)
            except BudgetExceeded:
                continue
            seen.add(name)
            idle_moves = 0
            yield position


def _play_easiest_first(setup: Setup, choices: Stream) -> Iterator[tuple[View, int | None]]:
    """Each view of a game, with its level. A hard level shows only once the easier are used up."""
    referee = replay(setup, [setup.start or choices.choice(setup.rules.grid.cells)])
    with suppress(BudgetExceeded):
        while not referee.view.outcome:
            analysis = referee.analysis
            level, cells = _easiest_safe_cells(analysis)
            if not (cell := choices.choice(cells) if cells else analysis.best):
                return  # Only mines are left to flag.
            yield referee.view, level
            referee.play(_OPENER, Move.reveal(cell))


def _easiest_safe_cells(analysis: Analysis) -> tuple[int | None, list[Cell]]:
    if simple := analysis.by_single_numbers[0]:
        return 1, sorted(simple)  # This spares a count.
    levels = {cell: analysis.level(cell) or HARDEST for cell in analysis.safe}
    least = min(levels.values(), default=None)
    return least, sorted(cell for cell, level in levels.items() if level == least)


def _identify(view: View) -> str:
    """The same for a board and its reflections, whatever seed they came from."""
    rules = view.rules.changes() | dict.fromkeys(["width", "height", "first_click"])
    text = json.dumps([rules, canonical_board(view)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _describe(name: str, view: View, setup: Setup) -> TrainingPosition:
    analysis = analyze(view, budget=setup.budget, estimate=setup.estimate)
    level, cells = _easiest_safe_cells(analysis)
    return {
        "id": name,
        "board": _mine_text(view) if view.rules.is_classic else None,
        "prompt": prompt(view, POSITION_TEMPLATE),
        "safe": names(analysis.safe),
        "mines": names(analysis.mines),
        "risk": {str(cell): _rounded(chance) for cell, chance in analysis.chances.items()},
        "exact": analysis.exact,
        "level": level,
        "proof": str(analysis.proof(cells[0])) if cells else None,
        "game": {
            "rules": view.rules.settings(),
            "seed": setup.seed,
            "reveals": [str(step.move.cell) for step in view.history],
        },
        "version": VERSION,
    }


def _rounded(chance: float) -> float:
    """So that both back ends write the same. Only a proved mine gets 1."""
    return chance if chance == 1 else min(float(f"{chance:.{_DIGITS}g}"), 1 - 10**-_DIGITS)


def _mine_text(view: View) -> str:
    rules = view.rules
    faces = dict(view.labels) | dict.fromkeys(view.exploded, "✖")
    rows = [
        "".join(faces.get(Cell(row, col), "H") for col in range(rules.width))
        for row in range(rules.height)
    ]
    return "\n".join([f"{rules.width}x{rules.height}x{rules.mines}", *rows, ""])
