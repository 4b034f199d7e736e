"""Positions for training and testing, each with its exact answers and a worked solution."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypedDict

from proofsweeper.errors import BadInput, BudgetExceeded, unknown
from proofsweeper.game.cells import Cell, CellLike, names
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.lab.batch import collector_paused
from proofsweeper.models.prompt import prompt
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.generate import generate
from proofsweeper.puzzles.paper import on_paper
from proofsweeper.reasoning.analysis import analyze
from proofsweeper.reasoning.problem import BUDGET
from proofsweeper.reasoning.prove.levels import LEVELS as PROOF_LEVELS
from proofsweeper.training.sampling import Moment, moments
from proofsweeper.training.shortcuts import Tally
from proofsweeper.training.symmetry import canonical_board
from proofsweeper.training.tasks import FORCED, MOVE, PUZZLE, Task, find_task

VERSIONS = (1, 2)
"""A line of the task `move` has version 1. Any other has 2, lest an old reader take it for that."""
LEVELS: dict[str, int | None] = {str(level): level for level in PROOF_LEVELS} | {"guess": None}
MOST_IDLE_MOVES = 20_000
"""The search gives up when this many moves in a row have brought no new position."""
MOST_SHORTCUTS = 2_000
"""It also gives up when a rule of thumb would have answered this many in a row."""
MOST_IDLE_PUZZLES = 20
DIGITS = 9
_SEED_LIMIT = 1 << 53
"""Every reader of JSON keeps a whole number below this exactly."""


class TrainingPosition(TypedDict):
    """One line of a positions file."""

    id: str
    task: str
    board: str | None
    prompt: str
    solution: str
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
    task: str = MOVE.name,
    level: int | str | Iterable[int | str] | None = None,
    shortcuts: bool = False,
    start: CellLike | None = None,
    budget: int = BUDGET,
    estimate: bool | None = None,
) -> Iterator[TrainingPosition]:
    """Positions for a task, no two alike. Raises `BudgetExceeded` if it runs out of new ones.

    `level` is 1 to 4, `"guess"`, or several of those. A game gives at most one position of each
    level, since its positions are much alike, and nearly all are of level 1. With `shortcuts`,
    none is left out because a rule of thumb answers it.
    """
    rules, chosen = rules or Rules(), find_task(task)
    first_click = None if start is None else rules.cell(start)
    setup = Setup(rules, seed, start=first_click, budget=budget, estimate=estimate)
    if chosen is PUZZLE and first_click:
        raise BadInput("a paper puzzle has no first click to fix")
    search = _Search(count, setup, chosen, _wanted(level, chosen), shortcuts)
    return islice(search.puzzles() if chosen is PUZZLE else search.from_games(), count)


def _wanted(level: int | str | Iterable[int | str] | None, task: Task) -> Set[int | None]:
    if level is None:
        # A cell that one number proves would give away that no guess is forced.
        return task.levels - {1} if task is FORCED else task.levels
    words = [str(each) for each in ([level] if isinstance(level, int | str) else level)]
    for word in words:
        if word not in LEVELS:
            raise unknown("level", word, LEVELS)
    if not (wanted := {LEVELS[word] for word in words}):
        raise BadInput("name at least one level")
    if not wanted <= task.levels:
        raise BadInput(f"the task {task.name} needs a proof, so it has no level guess")
    if task is FORCED and wanted == {None}:
        raise BadInput("half of the task forced are guesses; name the levels of the other half")
    return wanted | {None} if task is FORCED else wanted


class _Search:
    def __init__(
        self, count: int, setup: Setup, task: Task, wanted: Set[int | None], shortcuts: bool
    ) -> None:
        self._count, self._setup, self._task = count, setup, task
        self._wanted, self._shortcuts = wanted, shortcuts
        # Drawn, not counted up, so that the seeds 0 and 1 share no game.
        self._seeds = Stream(setup.seed, Purpose.BOARD)
        self._seen: set[int] = set()
        self._tallies: dict[int, Tally] = {}
        self._guesses: dict[tuple[int, int], tuple[Moment, int]] = {}
        """For `forced`: a guess at each stage of the game, until a proof at that stage is found."""
        self._idle = self._refused = 0

    def from_games(self) -> Iterator[TrainingPosition]:
        while self._idle <= MOST_IDLE_MOVES and self._refused <= MOST_SHORTCUTS:
            # Looking for cycles in a game that is still in use takes a tenth of the time.
            with collector_paused(not self._setup.rules.plugins):
                found = list(self._from_game(self._seeds.below(_SEED_LIMIT)))
            yield from found
        if self._refused > MOST_SHORTCUTS:
            raise self._ran_out(
                f"rules of thumb answer the next {MOST_SHORTCUTS:,} of {self._setup.rules}; "
                "try more mines, or allow shortcuts"
            )
        raise self._ran_out(
            f"{self._idle:,} more moves of {self._setup.rules} brought no new one that was wanted"
        )

    def _from_game(self, seed: int) -> Iterator[TrainingPosition]:
        missing = set(self._wanted)
        self._idle += 1
        for moment in moments(replace(self._setup, seed=seed), missing):
            self._idle += 1
            if found := self._consider(moment, seed, missing):
                missing.remove(moment.level)
                self._idle = self._refused = 0
                yield from found
                if not missing or len(self._seen) >= self._count:
                    return

    def puzzles(self) -> Iterator[TrainingPosition]:
        setup, levels = self._setup, sorted(filter(None, self._wanted))
        cause = f"{setup.rules} gives no new puzzle that has a worked solution"
        while self._idle < MOST_IDLE_PUZZLES:
            self._idle += 1
            seed = self._seeds.below(_SEED_LIMIT)
            level = None if self._wanted == PUZZLE.levels else self._seeds.choice(levels)
            try:
                made = generate(setup.rules, seed, level=level, paper=True)
            except BudgetExceeded as error:
                cause = str(error)
                continue
            analysis = analyze(made.view(), budget=setup.budget, estimate=setup.estimate)
            if found := self._describe(Moment(analysis), seed):
                found["level"], found["game"]["given"] = made.level, names(made.layout.given)
                self._idle = 0
                yield from self._keep(found)
        raise self._ran_out(cause)

    def _consider(
        self, moment: Moment, seed: int, missing: Set[int | None]
    ) -> list[TrainingPosition]:
        """The position, if it is to be kept. Under `forced` it comes with its guess."""
        if moment.simple and 1 not in missing:
            return []
        stage = _stage(moment.analysis.view)
        if self._task is FORCED and moment.is_forced:
            self._guesses[stage] = moment, seed
        if self._task is FORCED and (moment.is_forced or stage not in self._guesses):
            return []
        if (tallies := self._tallies_with(moment, missing)) is None:
            return []
        if not (position := self._describe(moment, seed)):
            return []
        found = [position]
        if self._task is FORCED:
            if not (guess := self._describe(*self._guesses.pop(stage))):
                return []
            found.append(guess)
        self._tallies |= tallies
        return self._keep(*found)

    def _tallies_with(self, moment: Moment, missing: Set[int | None]) -> dict[int, Tally] | None:
        """The tally that the position would change. None if it is not wanted, or is a shortcut."""
        # Most positions that single clues leave stuck are of level 2, and most of those are
        # shortcuts. It is quicker to learn the second than the first.
        on_trust = missing == {2} and not (moment.simple or moment.is_forced)
        if (level := 2 if on_trust else moment.level) not in missing:
            return None
        changed = {}
        if level and level > 1 and not self._shortcuts:
            if (tally := self._tallies.get(level, Tally()).plus(moment.analysis)) is None:
                self._idle, self._refused = 0, self._refused + 1
                return None
            changed[level] = tally
        return changed if level == moment.level else None

    def _keep(self, *found: TrainingPosition) -> list[TrainingPosition]:
        self._seen.update(int(position["id"], 16) for position in found)
        return list(found)

    def _describe(self, moment: Moment, seed: int) -> TrainingPosition | None:
        """None if it is not new, or cannot be worked."""
        if int(name := _identify(moment.analysis.view), 16) not in self._seen:
            with suppress(BudgetExceeded):
                return _position(name, moment, self._task, seed)
        return None

    def _ran_out(self, cause: str) -> BudgetExceeded:
        found = f"only {len(self._seen):,} of the {self._count:,} positions were found"
        return BudgetExceeded(f"{found}: {cause}")


def _stage(view: View) -> tuple[int, int]:
    """Guesses are common at the start and at the end of a game, which must not tell them apart."""
    safe_left = view.rules.area - view.rules.mines - len(view.labels) + len(view.exploded)
    return len(view.labels).bit_length(), safe_left.bit_length()


def _identify(view: View) -> str:
    """The same for a board and its reflections, whatever seed they came from."""
    rules = view.rules.changes() | dict.fromkeys(["width", "height", "first_click"])
    text = json.dumps([rules, canonical_board(view)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _position(name: str, moment: Moment, task: Task, seed: int) -> TrainingPosition | None:
    analysis, view = moment.analysis, moment.analysis.view
    proofs = filter(None, map(analysis.proof, moment.easiest))
    proof = next((proof for proof in proofs if proof.argument), None)
    if (moment.easiest and not proof) or not (solution := task.solve(analysis, proof)):
        return None
    rules = on_paper(view.rules) if task is PUZZLE else view.rules
    return {
        "id": name,
        "task": task.name,
        "board": _mine_text(view) if rules.is_classic else None,
        "prompt": prompt(view, task.template),
        "solution": solution,
        "safe": names(analysis.safe),
        "mines": names(analysis.mines),
        "risk": {str(cell): _rounded(chance) for cell, chance in analysis.chances.items()},
        "exact": analysis.exact,
        "level": moment.level,
        "proof": str(proof) if proof else None,
        "game": {
            "rules": view.rules.settings(),
            "seed": seed,
            "reveals": [str(step.move.cell) for step in view.history],
        },
        "version": VERSIONS[task is not MOVE],
    }


def _rounded(chance: float) -> float:
    """So that both back ends write the same. Only a proved mine gets 1."""
    return chance if chance == 1 else min(float(f"{chance:.{DIGITS}g}"), 1 - 10**-DIGITS)


def _mine_text(view: View) -> str:
    rules = view.rules
    faces = dict(view.labels) | dict.fromkeys(view.exploded, "✖")
    rows = [
        "".join(faces.get(Cell(row, col), "H") for col in range(rules.width))
        for row in range(rules.height)
    ]
    return "\n".join([f"{rules.width}x{rules.height}x{rules.mines}", *rows, ""])
