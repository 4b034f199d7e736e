"""The record of a game as plain data: what every front end shows, and what a saved game holds."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from proofsweeper.agents.gate import Verdict, risk_of, targets
from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move, Step
from proofsweeper.game.view import Outcome
from proofsweeper.play.referee import Turn
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.notation import Risk
from proofsweeper.text import counted, listed


class Change(NamedTuple):
    """The difference between two layouts."""

    removed: frozenset[Cell]
    added: frozenset[Cell]

    @classmethod
    def between(cls, old: frozenset[Cell], new: frozenset[Cell]) -> "Change | None":
        return None if old == new else cls(old - new, new - old)

    def apply(self, mines: frozenset[Cell]) -> frozenset[Cell]:
        return mines - self.removed | self.added


@dataclass(frozen=True)
class Entry:
    """One turn. A risk is None if there is nothing to price, or its count is over budget."""

    player: str
    proposal: Move
    played: tuple[Move, ...]
    verdict: Verdict | None = None
    """None if the player was not guarded."""
    check: str | None = None
    guess: bool = False
    proofs: tuple[Proof, ...] = ()
    """Of the move that was played: one for each cell that it flagged or clicked."""
    risk: Risk | None = None
    """Of the move that was played. For a flag, the chance that it is on a mine."""
    rejected_risk: Risk | None = None
    """Of a proposal that the gate replaced."""
    least_risk: Risk | None = None
    """For a guess: the least that was on offer."""
    layouts: int | None = None
    """For a guess: how many layouts fitted."""
    opened: tuple[Cell, ...] = ()
    hit: tuple[Cell, ...] = ()
    redrawn: Change | None = None
    """What the world changed before the click landed."""
    moved: Change | None = None
    """What the mechanics changed after it."""

    @property
    def move(self) -> Move:
        """What the turn came to."""
        return self.played[-1]

    @property
    def proof(self) -> Proof | None:
        return self.proofs[0] if self.proofs else None

    @property
    def wrong_flag(self) -> bool:
        """Whether it bound a flag to a safe cell, which opened instead."""
        return self.move.action is Action.FLAG and self.guess and self.move.cell in self.opened

    @property
    def cost_health(self) -> bool:
        return bool(self.hit) or self.wrong_flag

    @property
    def overridden(self) -> bool:
        return self.move != self.proposal


class Undo(NamedTuple):
    """A move that was taken back. It is no part of the game, but its player saw what it did."""

    after: int
    """How many of the record's turns had been played by then."""
    move: Move
    hit: bool


@dataclass(frozen=True)
class Record:
    setup: Setup
    mines: frozenset[Cell] | None
    """The first layout. None if the game stopped before its first reveal."""
    entries: tuple[Entry, ...]
    outcome: Outcome | None
    certificate: tuple[Cell, ...] | None = None
    """On a no-guess board: proved reveals that clear it."""
    undone: tuple[Undo, ...] = ()
    mines_seen_after: int | None = None
    """How many turns had been played when a review first showed the mines, or later moves."""

    def with_mines_seen(self, turns: int) -> "Record":
        earlier = turns if self.mines_seen_after is None else self.mines_seen_after
        return replace(self, mines_seen_after=min(turns, earlier))

    @property
    def aid(self) -> str | None:
        """How the player came to know more than the board showed, in words that follow "after"."""
        aids = [f"taking back {counted(len(self.undone), 'move')}"] if self.undone else []
        if self.mines_seen_after is not None and self.mines_seen_after < len(self.entries):
            aids.append("seeing the mines")
        return " and ".join(aids) or None

    @property
    def players(self) -> str:
        return listed(dict.fromkeys(entry.player for entry in self.entries)) or "nobody"


def effects(steps: tuple[Step, ...]) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The safe cells that these steps opened, and the mines."""
    opened, exploded = sorted(cell for step in steps for cell in step.opened), steps[-1].exploded
    return tuple(c for c in opened if c not in exploded), tuple(c for c in opened if c in exploded)


def describe(turn: Turn) -> Entry:
    """Work out a turn's proof and risks. It is quickest before the next view is analysed."""
    decision = turn.decision
    opened, hit = effects(turn.steps)
    entry = Entry(
        turn.player,
        turn.proposal,
        tuple(step.move for step in turn.steps),
        decision.verdict if decision else None,
        decision.check if decision else None,
        guess=turn.guess,
        opened=opened,
        hit=hit,
    )
    return with_claims(entry, turn.analysis)


def with_claims(entry: Entry, analysis: Analysis) -> Entry:
    """The entry with the proofs and risks that this analysis gives, in place of any it had."""
    entry = replace(entry, proofs=(), risk=None, rejected_risk=None, least_risk=None, layouts=None)
    with suppress(BudgetExceeded):
        risk = risk_of(analysis, entry.move)
        proved = risk == (1 if entry.move.action is Action.FLAG else 0)
        cells = targets(analysis.view, entry.move) if proved else ()
        entry = replace(entry, risk=risk, proofs=tuple(filter(None, map(analysis.proof, cells))))
        if entry.overridden:
            entry = replace(entry, rejected_risk=risk_of(analysis, entry.proposal))
        if entry.guess:
            entry = replace(entry, least_risk=analysis.least_risk, layouts=analysis.layouts)
    return entry
