"""The setter's check: whether proof can finish a puzzle, how hard it is, and what to change."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.puzzles.effort import PuzzleGrade, grade
from proofsweeper.puzzles.maker import LARGEST
from proofsweeper.puzzles.paper import is_paper, on_paper, printed
from proofsweeper.puzzles.playthrough import GamePlaythrough, PaperPlaythrough, to_the_end
from proofsweeper.puzzles.solutions import (
    Mines,
    NewClue,
    clue_between,
    two_solutions,
    without_each_clue,
)
from proofsweeper.reasoning.problem import BUDGET, Problem
from proofsweeper.reasoning.prove.clash import impossible
from proofsweeper.reasoning.prove.forced import refutes
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.text import counted, listed


@dataclass(frozen=True)
class LevelReport:
    solvable: bool | None
    """Whether proof alone finishes it. None if the search for a proof was not complete."""
    level: int
    """Of the hardest deduction on the way. None is made while an easier one would do."""
    view: View
    """The board when it is finished, or where proof sticks."""
    unsettled: frozenset[Cell]
    """The cells that are then neither open nor proved."""
    grade: PuzzleGrade | None = None
    paper: bool = False
    """Whether it was solved as printed, with nothing opening. The rest is known only then."""
    layouts: tuple[Mines, ...] = ()
    """The one solution, or two that differ."""
    clash: str | None = None
    """Why there is no solution."""
    new_clue: NewClue | None = None
    spare: tuple[str, ...] = ()
    """The clues without any one of which there is still one solution."""
    harder_without: tuple[str, ...] = ()
    """Those of them without which its level is higher."""
    needs_total: bool | None = None

    @property
    def solutions(self) -> Literal["none", "one", "several"] | None:
        """None if there is no telling."""
        if self.solvable is None:
            return None
        return "none" if self.clash else "one" if self.solvable else "several"

    def __str__(self) -> str:
        if self.clash:
            return f"it has no solution, for {self.clash}."
        level = f"level {self.level}: {LEVELS[self.level]}"
        if self.solvable:
            verdict = "has one solution," if self.paper else "can be finished by proof alone,"
            return f"it {verdict} at {level}."
        verdict = "has several solutions" if self.paper else "cannot be finished by proof alone"
        verdict = f"it {verdict}"
        if self.solvable is None:
            verdict = "no way was found to finish it by proof, but the search was not complete"
        left = counted(len(self.unsettled), "cell")
        return f"{verdict}. It sticks with {left} unsettled: {in_words(self.unsettled, 24)}."

    @property
    def remarks(self) -> list[str]:
        """What there is to say after the verdict."""
        said = [f"Grade: {self.grade}. {self.grade.sentence}"] if self.grade else []
        if len(self.layouts) > 1:
            said.append(f"These two differ on {in_words(self.layouts[0] ^ self.layouts[1], 24)}.")
        if clue := self.new_clue:
            then = "and leaves no other" if clue.is_enough else "but others would remain"
            shown = clue.label or "a blank"
            said.append(f"A clue of {shown} on {clue.cell} keeps the first of the two, {then}.")
        if not (self.paper and self.solvable):
            return said
        if self.needs_total is not None:
            said.append(f"It {'needs' if self.needs_total else 'can do without'} the mine total.")
        if free := [name for name in self.spare if name not in self.harder_without]:
            said.append(f"Any one of these clues can be spared: {listed(free)}.")
        if self.harder_without:
            which = listed(self.harder_without)
            said.append(f"Any one of these can be spared, but at a higher level: {which}.")
        return said if self.spare else [*said, "No clue can be spared."]

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {"solvable": self.solvable, "level": self.level}
        found |= {key: self.grade and getattr(self.grade, key) for key in ("effort", "hardest")}
        found["unsettled"] = names(self.unsettled)
        if not self.paper:
            return found | {"stuck_at": None if self.solvable else str(self.view).split("\n")}
        clue = self.new_clue
        return found | {
            "solutions": self.solutions,
            "layouts": [Layout.of(self.view.rules, mines).rows() for mines in self.layouts],
            "clash": self.clash,
            "new_clue": clue and clue._asdict() | {"cell": str(clue.cell)},
            "spare": list(self.spare),
            "harder_without": list(self.harder_without),
            "needs_total": self.needs_total,
        }


def check_layout(layout: Layout, rules: Rules | None = None, seed: int = 0) -> LevelReport:
    """Play a layout by proof alone, as far as that goes. A paper puzzle is solved as printed."""
    rules = to_the_end(rules or Rules())
    if is_paper(layout):
        return check_paper(printed(rules, layout, seed), layout.mines, seed)
    playthrough = GamePlaythrough(rules, layout, seed)
    if playthrough.run():
        graded = grade(GamePlaythrough(rules, layout, seed))
        return LevelReport(True, playthrough.level, playthrough.game.view(), frozenset(), graded)
    view, prover = playthrough.game.view(), playthrough.prover
    is_sure = prover.complete and not playthrough.evidence.gaps
    unsettled = frozenset(view.closed).difference(prover.closure.known)
    return LevelReport(False if is_sure else None, playthrough.level, view, unsettled)


def check_paper(view: View, intended: Mines | None = None, seed: int = 0) -> LevelReport:
    """Solve a position with nothing more opening. Of several solutions, the `intended` is first."""
    if view.cropped or view.mines_move or view.rules.area > LARGEST:
        raise BadInput(
            f"a paper puzzle is a whole board of at most {LARGEST:,} cells, whose mines stay put"
        )
    rules, flags = on_paper(view.rules), view.markings.flagged
    view = replace(view, rules=rules, given=view.labels, flags=flags, warnings=frozenset())
    playthrough = PaperPlaythrough(view := replace(view, history=(), outcome=None))
    evidence = playthrough.evidence
    if evidence.closure.clash or refutes(Problem.left_by(evidence, {})):
        clash = str(impossible(evidence, BUDGET))
        return LevelReport(False, 1, view, frozenset(), paper=True, clash=clash)
    if playthrough.run():
        return _of_one_solution(view, playthrough, seed)
    unsettled = frozenset(view.closed).difference(evidence.closure.known)
    layouts = [] if playthrough.gaps else two_solutions(evidence, intended, unsettled)
    report = LevelReport(None, playthrough.level, view, unsettled, paper=True)
    if len(layouts) < 2:
        return report
    clue = clue_between(view, layouts[0], layouts[1], seed)
    return replace(report, solvable=False, layouts=tuple(layouts), new_clue=clue)


def _of_one_solution(view: View, solved: PaperPlaythrough, seed: int) -> LevelReport:
    mines = frozenset(solved.prover.closure.known_mines)
    thinner = without_each_clue(view, mines, seed)
    spare = {name: less for name, less in thinner if PaperPlaythrough(less).has_one_solution()}
    harder = (name for name in spare if not PaperPlaythrough(spare[name], solved.level).run())
    needs_total = None
    if view.total is not None:
        needs_total = not PaperPlaythrough(replace(view, total_known=False)).has_one_solution()
    return LevelReport(
        True,
        solved.level,
        view,
        frozenset(),
        grade(PaperPlaythrough(view)),
        paper=True,
        layouts=(mines,),
        spare=tuple(spare),
        harder_without=tuple(harder),
        needs_total=needs_total,
    )
