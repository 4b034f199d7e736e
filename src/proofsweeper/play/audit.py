"""Going over a game: which moves were proved, which guesses were forced, and what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from proofsweeper.game.moves import Action, Move
from proofsweeper.game.view import Outcome
from proofsweeper.play.claims import Objection, objections
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record, risk_of
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import Risk, risk_to_json


class Grade(StrEnum):
    PROVED = "proved"
    FORCED = "forced guess"
    NEEDLESS = "needless guess"
    """Some other cell was proved safe."""
    PROVED_MINE = "proved mine"
    """A reveal of a cell that was proved to be a mine."""
    UNPROVED_FLAG = "unproved flag"
    NO_CLAIM = "no claim"
    """An unflag, or a chord that did nothing."""


GUESSES = (Grade.FORCED, Grade.NEEDLESS, Grade.PROVED_MINE)


class Line(NamedTuple):
    move: Move
    grade: Grade
    risk: Risk | None
    """For a flag, the chance that it is on a mine."""
    least_risk: Risk | None
    """The least that any reveal would have risked. None for a move that reveals nothing."""
    hit: bool


@dataclass(frozen=True)
class Audit:
    lines: tuple[Line, ...]
    outcome: Outcome | None
    assumption_met: bool = True
    """Whether the mines were laid at random, so that the risks are true chances."""
    objections: tuple[tuple[int, Objection], ...] = ()
    """Claims of a saved game that did not stand up, each with the number of its move."""

    @property
    def survival(self) -> Risk:
        """The chance of coming through all the guesses that were made."""
        chance: Risk = Fraction(1)
        for line in self.lines:
            if line.grade in GUESSES and line.risk:
                chance *= 1 - line.risk
        return chance

    def count(self, grade: Grade) -> int:
        return sum(line.grade is grade for line in self.lines)

    def to_json(self) -> dict[str, Any]:
        return {
            "moves": [
                {
                    "move": str(line.move),
                    "grade": line.grade,
                    "risk": None if line.risk is None else risk_to_json(line.risk),
                    "least_risk": None
                    if line.least_risk is None
                    else risk_to_json(line.least_risk),
                    "hit": line.hit,
                }
                for line in self.lines
            ],
            "outcome": self.outcome,
            "survival": risk_to_json(self.survival),
            "assumption_met": self.assumption_met,
            "objections": [{"move": n, **objection._asdict()} for n, objection in self.objections],
        }


def grade(analysis: Analysis, move: Move, hit: bool = False) -> Line:
    """Judge one move by what could be known when it was made."""
    risk = risk_of(analysis, move)
    if risk is None:
        return Line(move, Grade.NO_CLAIM, None, None, hit)
    if move.action is Action.FLAG:
        return Line(move, Grade.PROVED if risk == 1 else Grade.UNPROVED_FLAG, risk, None, hit)
    if risk == 0:
        return Line(move, Grade.PROVED, risk, risk, hit)
    least = analysis.least_risk
    kind = Grade.PROVED_MINE if risk == 1 else Grade.NEEDLESS if least == 0 else Grade.FORCED
    return Line(move, kind, risk, least, hit)


def audit(record: Record, verify: bool = False) -> Audit:
    """Grade every move. With `verify`, also work out each claim again, with the Python counter."""
    lines, found = [], list[tuple[int, Objection]]()
    with backend.using("python" if verify else backend.name()):
        for number, (entry, before, _) in enumerate(Match(record.setup).replay(record), 1):
            lines.append(grade(before, entry.move, bool(entry.hit)))
            doubted: Iterable[Objection] = objections(entry, before, record.setup) if verify else ()
            found += [(number, objection) for objection in doubted]
    return Audit(tuple(lines), record.outcome, record.setup.world.is_random, tuple(found))
