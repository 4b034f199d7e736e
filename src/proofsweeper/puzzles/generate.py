"""Making a board to hand to a player."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.bbbv import bbbv
from proofsweeper.game.cells import Cell, CellLike, names
from proofsweeper.game.chance import check_seed
from proofsweeper.game.game import Game
from proofsweeper.game.laying import is_fair
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.puzzles.effort import PuzzleGrade, check_effort
from proofsweeper.puzzles.extras import SILENT, checked_extras
from proofsweeper.puzzles.maker import find_puzzle, why_not_static
from proofsweeper.puzzles.no_guess import find_no_guess, played_through, proving_rules
from proofsweeper.puzzles.paper import printed
from proofsweeper.puzzles.playthrough import Playthrough, to_the_end
from proofsweeper.reasoning.analysis import Reasoner
from proofsweeper.reasoning.arguments.argument import PREMISES, suppositions
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.prove.levels import HARDEST, check_level
from proofsweeper.text import listed


@dataclass(frozen=True)
class GeneratedBoard:
    rules: Rules
    seed: int
    """Play the board with this seed, for a clue such as `liar` draws its labels from it."""
    layout: Layout
    reveals: tuple[Cell, ...]
    """These clear the board, and each is proved safe in its turn."""
    level: int
    uniform: bool = True
    """False if mines were moved so that it needs no guess, or so that it obeys the rules."""
    proofs: tuple[Proof, ...] = ()
    """Of each reveal and each mine, in order, if they were asked for."""
    grade: PuzzleGrade | None = None
    """A puzzle has one."""
    paper: bool = False
    total: bool = True
    """False for a paper puzzle that does not say how many mines there are."""

    def game(self) -> Game:
        return Game(self.rules, self.seed, self.layout)

    def view(self) -> View:
        """What its solver is shown at the start."""
        if self.paper:
            return printed(self.rules, self.layout, self.seed, self.total)
        return self.game().view()

    def to_json(self) -> dict[str, Any]:
        layout = self.layout
        board = {
            "seed": self.seed,
            "rules": self.rules.settings(),
            "layout": layout.rows(),
            "start": str(layout.start) if layout.start else None,
            "given": names(layout.given),
            "markings": layout.marking_lines,
            "level": self.level,
            "3bv": bbbv(layout),
            "uniform": self.uniform,
            "deduction": list(map(str, self.reveals)),
        }
        if self.grade:
            board |= {"effort": self.grade.effort, "hardest": self.grade.hardest}
        if self.paper:
            labels = self.view().labels
            board |= {"paper": True, "total": self.total}
            board["clues"] = {str(cell): labels[cell] for cell in sorted(labels)}
        return board | ({"proofs": list(map(Proof.to_json, self.proofs))} if self.proofs else {})


def generate(
    rules: Rules | None = None,
    seed: int = 0,
    *,
    level: int | None = None,
    puzzle: bool = False,
    extras: str | Iterable[str] = (),
    start: CellLike | None = None,
    attempts: int | None = None,
    proofs: bool = False,
    paper: bool = False,
    total: bool = True,
    effort: int | None = None,
) -> GeneratedBoard:
    """The seed's board that proved moves alone can clear, of just that `level` if one is given.

    It opens at `start`, or else at the centre. A `puzzle` has some cells open instead, of which
    none can be spared. Nor can any of its `extras`: the counts of `rows`, `columns`, `diagonals`,
    any `lines` or `regions`, and with `silent` the labels that are not `?`.
    On `paper` no more cells ever open, and without `total` the number of mines is not told. With
    `effort`, a puzzle has at least so many hard steps, spread through it.
    Raises `BudgetExceeded` if no such board is found.
    """
    rules = rules or Rules()
    check_seed(seed)
    check_level(level)
    check_effort(effort, level)
    puzzle = puzzle or paper
    if effort is not None and not puzzle:
        raise BadInput("only a puzzle has an effort; ask for a puzzle, or a paper one")
    if not (total or paper):
        raise BadInput("only a paper puzzle can go without its mine total")
    if not total and level == HARDEST:
        raise BadInput(f"a puzzle of level {HARDEST} needs its mine total")
    if (extras := checked_extras(extras, rules.grid)) and not puzzle:
        raise BadInput(f"only a puzzle can have {listed(sorted(extras))}; ask for a puzzle")
    if SILENT in extras:
        rules = replace(rules, reveal="single")  # See `Layout.fit`.
    if puzzle and start is not None:
        raise BadInput("a puzzle has cells that are open at the start, and no first click to fix")
    if not puzzle and (obstacle := why_not_static(rules)):
        raise BadInput(f"no board is sure to need no guess under these rules: {obstacle}")
    solved: Playthrough | None
    graded = None
    try:
        if puzzle:
            played, uniform = to_the_end(rules), True
            layout, solved, graded = find_puzzle(
                rules, seed, level, attempts, extras, effort=effort, paper=paper, total=total
            )
        else:
            played = proving_rules(rules)
            first_click = centre(rules) if start is None else rules.cell(start)
            layout, solved, uniform = find_no_guess(rules, first_click, seed, attempts, level)
            if not (solved := solved or played_through(played, layout, seed)):
                raise BudgetExceeded("the proof of its board ran out of work")
    except BudgetExceeded as error:
        raise BudgetExceeded(f"seed {seed}: {error}") from error
    reveals = tuple(solved.reveals())
    proved: Iterable[Proof | None] = ()
    if proofs and paper:
        analysis = Reasoner(estimate=True).analyze(printed(rules, layout, seed, total))
        proved = map(analysis.proof, solved.prover.closure.rank)
    elif proofs:
        proved = _proofs(Game(played, seed, layout), reveals)
    told, uniform = tuple(filter(None, proved)), uniform and is_fair(rules)
    return GeneratedBoard(
        rules, seed, layout, reveals, solved.level, uniform, told, graded, paper, total
    )


def _proofs(game: Game, reveals: Iterable[Cell]) -> Iterator[Proof]:
    """Each mine comes before the first proof that leans on it, or else at the end."""
    reasoner, found = Reasoner(estimate=True), set[Cell]()

    def of_mines(cells: Iterable[Cell]) -> list[Proof]:
        fresh = [cell for cell in dict.fromkeys(cells) if cell not in found]
        found.update(fresh)
        return list(filter(None, map(reasoner.analyze(game.view()).proof, fresh)))

    for cell in reveals:
        if proof := reasoner.analyze(game.view()).proof(cell):
            steps = zip(proof.argument, suppositions(proof.argument), strict=True)
            outright = (
                step for step, supposed in steps if not supposed and step.kind not in PREMISES
            )
            yield from of_mines(c for step in outright for c, mine in step.settled.items() if mine)
            yield proof
        game.apply(Move.reveal(cell))
    yield from of_mines(game.view().closed)


def centre(rules: Rules) -> Cell:
    return rules.grid.centre
