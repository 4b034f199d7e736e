"""Going over a game: which moves were proved, what was better, and what each guess cost."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import islice
from math import prod
from typing import Any, Literal

from proofsweeper.agents.flag_trials import flag_trial
from proofsweeper.agents.gate import risk_of, targets
from proofsweeper.agents.solver import telling_flag
from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.view import Outcome
from proofsweeper.play.match import Frame, Match
from proofsweeper.play.record import Record
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.notation import Risk, risk_to_json
from proofsweeper.review.costs import price
from proofsweeper.review.objection import Objection
from proofsweeper.review.origin import origin_objections
from proofsweeper.review.replay import Replay
from proofsweeper.review.verify import find_objections
from proofsweeper.text import counted

POOR_GUESS = 0.05
"""A forced guess that gives up this much of the win chance is a mistake."""


class Grade(StrEnum):
    PROVED = "proved"
    FORCED = "forced guess"
    NEEDLESS = "needless guess"
    """Some other cell was proved safe, or flags alone were sure to win."""
    PROVED_MINE = "proved mine"
    """A reveal of a cell that was proved to be a mine."""
    UNPROVED_FLAG = "unproved flag"
    NO_CLAIM = "no claim"
    """An unflag, or a chord that did nothing."""


GUESSES = (Grade.FORCED, Grade.NEEDLESS, Grade.PROVED_MINE)


@dataclass(frozen=True)
class AuditedMove:
    """One move, judged by what could be known when it was made. A `float` is an estimate."""

    number: int
    """Counted from 1."""
    move: Move
    grade: Grade
    hit: bool
    risk: Risk | None = None
    """For a flag, the chance that it is on a mine; but for a binding guess, that it is not."""
    least_risk: Risk | None = None
    """The least that any reveal would have risked. None for a move that reveals nothing."""
    cost: Risk | None = None
    """The chance of winning that it gave up, against the best move."""
    best: Cell | None = None
    """For a guess: the cell to open, which may be the one that was opened."""
    proof: Proof | None = None
    """Of `best`, if that was proved safe."""
    level: int | None = None
    """Of a proved move's hardest cell, or else of `proof`."""
    unavoidable: bool = False
    """Whether it was a coin toss that had to be taken sooner or later."""
    seconds: float | None = None
    """On a replay's clock."""
    search_ran_out: bool = False
    """Whether `cost` is an estimate because the search for perfect play was given up."""
    warning: Proof | None = None
    """For a reveal of a proved mine: the proof that it was one."""
    flags_would_win: bool = False
    """Whether trying each way to place the flags was sure to win, with no guess."""

    @property
    def missed(self) -> Proof | None:
        """The proof that would have prevented a mistake."""
        return (self.warning or self.proof) if self.is_mistake else None

    @property
    def pattern(self) -> str | None:
        """What players call that proof, if they have a name for it."""
        return self.missed.pattern if self.missed else None

    @property
    def is_guess(self) -> bool:
        return self.grade in GUESSES

    @property
    def is_mistake(self) -> bool:
        if not self.is_guess or self.unavoidable or self.cost is None:
            return False
        if self.grade is Grade.FORCED:
            return self.cost >= POOR_GUESS
        return self.cost > 0 or isinstance(self.cost, float)

    def to_json(self) -> dict[str, Any]:
        def written(chance: Risk | None) -> str | None:
            return None if chance is None else risk_to_json(chance)

        return {
            "move": str(self.move),
            "grade": self.grade,
            "risk": written(self.risk),
            "least_risk": written(self.least_risk),
            "hit": self.hit,
            "best": str(self.best) if self.best else None,
            "reason": self.proof.reason if self.proof else None,
            "level": self.level,
            "pattern": self.pattern,
            "cost": written(self.cost),
            "search_ran_out": self.search_ran_out,
            "unavoidable": self.unavoidable,
            "mistake": self.is_mistake,
            "seconds": self.seconds,
        }


@dataclass(frozen=True)
class Audit:
    """A whole game, judged move by move."""

    record: Record = field(repr=False)
    moves: tuple[AuditedMove, ...] = field(repr=False)
    outcome: Outcome | None
    assumption_met: bool
    """Whether the mines were laid at random, so that the risks are true chances."""
    objections: tuple[Objection, ...] = ()
    replay: Replay | None = field(default=None, repr=False)

    @property
    def aid(self) -> str | None:
        """As `Record.aid`. A win with any is no plain win."""
        return self.replay.mode.aid if self.replay else self.record.aid

    @property
    def guesses(self) -> list[AuditedMove]:
        return [move for move in self.moves if move.is_guess]

    @property
    def mistakes(self) -> list[AuditedMove]:
        return [move for move in self.moves if move.is_mistake]

    @property
    def worst_mistake(self) -> AuditedMove | None:
        return max(self.mistakes, key=lambda move: move.cost or 0, default=None)

    @property
    def survival(self) -> Risk:
        """The chance of coming through all the guesses that were made."""
        return prod((1 - move.risk for move in self.guesses if move.risk), start=Fraction(1))

    @property
    def losing_move(self) -> AuditedMove | None:
        """Of the moves that hit a mine in a lost game, the last mistake, or else the last."""
        hits = [move for move in self.moves if move.hit and self.outcome is Outcome.LOST]
        return max(hits, key=lambda move: (move.is_mistake, move.number), default=None)

    @property
    def lost_to(self) -> Literal["luck", "mistake"] | None:
        if not (move := self.losing_move):
            return None
        return "mistake" if move.is_mistake else "luck"

    def to_json(self) -> dict[str, Any]:
        return ({"replay": self.replay.to_json()} if self.replay else {}) | {
            "moves": [move.to_json() for move in self.moves],
            "outcome": self.outcome,
            "aid": self.aid,
            "lost_to": self.lost_to,
            "lost_at": self.losing_move.number if self.losing_move else None,
            "survival": risk_to_json(self.survival),
            "assumption_met": self.assumption_met,
            "objections": [objection._asdict() for objection in self.objections],
        }


def audit_record(record: Record, check_claims: bool = False) -> Audit:
    """With `check_claims`, also work out each claim again, with the Python counter."""
    moves = tuple(_judge(number, frame) for number, frame in enumerate(frames(record), 1))
    objections: tuple[Objection, ...] = ()
    if check_claims:
        objections = origin_objections(record)
        with backend.using("python"):
            objections += find_objections(record)
    return Audit(record, moves, record.outcome, record.setup.world.is_random, objections)


def audit_replay(replay: Replay) -> Audit:
    report = audit_record(replay.record)
    moves = [replace(m, seconds=time) for m, time in zip(report.moves, replay.times, strict=True)]
    if replay.added_mines:
        moves[-1] = replace(moves[-1], hit=True)
    outcome = Outcome.LOST if replay.added_mines else report.outcome
    return Audit(replay.record, tuple(moves), outcome, not replay.mode.caveat, replay=replay)


def frames(record: Record) -> Iterator[Frame]:
    return Match(record.setup).replay(record)


def position_before(record: Record, number: int) -> Analysis:
    """What the player saw when making a move, counted from 1."""
    if not 1 <= number <= len(record.entries):
        raise BadInput(
            f"there is no move {number}: the game has {counted(len(record.entries), 'move')}"
        )
    return deque(islice(frames(record), number), maxlen=1)[0].before


def grade(analysis: Analysis, move: Move, number: int = 1, hit: bool = False) -> AuditedMove:
    """A move's grade and risk alone, which are cheap."""
    risk = risk_of(analysis, move)
    found = _grade(analysis, move, risk)
    if found in GUESSES and move.action is Action.FLAG and risk is not None:
        risk = 1 - risk
    return AuditedMove(number, move, found, hit, risk)


def _grade(analysis: Analysis, move: Move, risk: Risk | None) -> Grade:
    if risk is None:
        return Grade.NO_CLAIM
    if move.action is Action.FLAG:
        if risk == 1 or not analysis.view.flags_bind:
            return Grade.PROVED if risk == 1 else Grade.UNPROVED_FLAG
    elif risk in (0, 1):
        return Grade.PROVED_MINE if risk else Grade.PROVED
    return Grade.NEEDLESS if analysis.least_risk == 0 or telling_flag(analysis) else Grade.FORCED


def _judge(number: int, frame: Frame) -> AuditedMove:
    analysis, move = frame.before, frame.entry.move
    judged = grade(analysis, move, number, frame.entry.cost_health)
    risk, clicks = judged.risk, analysis.view.clicks(move)
    if judged.grade is Grade.PROVED:
        levels = (analysis.level(cell) or 0 for cell in targets(analysis.view, move))
        judged = replace(judged, level=max(levels) or None)
    if judged.is_guess and analysis.view.flags_bind:
        return _with_binding_flags(judged, analysis)
    if not clicks or risk is None:
        return judged
    if not judged.is_guess:
        return replace(judged, least_risk=risk, cost=risk)
    if judged.grade is Grade.FORCED and flag_trial(analysis):
        least, lost = analysis.least_risk, risk if analysis.view.lives == 1 else 0.0
        return replace(
            judged, grade=Grade.NEEDLESS, least_risk=least, cost=lost, flags_would_win=True
        )
    best, cost, unavoidable, ran_out = price(analysis, clicks, risk)
    mine = next(filter(analysis.mines.__contains__, clicks), None) if risk == 1 else None
    return replace(
        judged,
        warning=analysis.proof(mine) if mine else None,
        least_risk=analysis.least_risk,
        cost=cost,
        best=best,
        proof=analysis.proof(best) if best else None,
        level=analysis.level(best) if best else None,
        unavoidable=unavoidable,
        search_ran_out=ran_out,
    )


def _with_binding_flags(guess: AuditedMove, analysis: Analysis) -> AuditedMove:
    """A flag is then as much a move as a reveal is. The extra risk stands for the whole cost."""
    flags = analysis.view.flags
    risks = {cell: min(p, 1 - p) for cell, p in analysis.chances.items() if cell not in flags}
    proof = analysis.easiest_proof()
    best = proof.cell if proof else min(risks, key=risks.__getitem__)
    least = min(risk := analysis.risk(best), 1 - risk)
    cost, level = float((guess.risk or 0) - least), proof.level if proof else None
    return replace(guess, least_risk=least, cost=cost, best=best, proof=proof, level=level)
