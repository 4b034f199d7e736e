"""Going over a game: which moves were proved, which guesses were forced, and what they cost."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from proofsweeper.game.moves import Action, Move
from proofsweeper.game.view import Outcome
from proofsweeper.play import verify as verifying
from proofsweeper.play.match import Match
from proofsweeper.play.record import Record, risk_of
from proofsweeper.play.replay import Replay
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
    objections: tuple[verifying.Objection, ...] = ()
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
            "objections": [objection._asdict() for objection in self.objections],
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
    frames = Match(record.setup).replay(record)
    lines = tuple(grade(before, entry.move, bool(entry.hit)) for entry, before, _ in frames)
    with backend.using("python"):
        found = verifying.verify(record).objections if verify else ()
    return Audit(lines, record.outcome, record.setup.world.is_random, found)


def audit_replay(replay: Replay) -> Audit:
    """Grade every move by what the player could see."""
    report = replace(audit(replay.record), assumption_met=not replay.mode.caveat)
    if not replay.added_mines:
        return report
    *lines, last = report.lines
    return replace(report, lines=(*lines, last._replace(hit=True)), outcome=Outcome.LOST)
