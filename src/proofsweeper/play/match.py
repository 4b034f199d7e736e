"""A referee that keeps the record, and can go through a kept one again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove, ImpossiblePosition
from proofsweeper.formats.labels import variant_legend
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.play.record import Change, Entry, Record, describe, effects
from proofsweeper.play.referee import Contestant, Referee, Turn
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.no_guess import certificate
from proofsweeper.reasoning.analysis import Analysis


class Frame(NamedTuple):
    """One turn of a replay."""

    entry: Entry
    before: Analysis
    view: View
    """After the turn."""


class Match:
    """The game that a front end shows. `referee` seats the players and gives the view."""

    def __init__(self, setup: Setup | None = None) -> None:
        self.referee = Referee(setup)
        self.entries: list[Entry] = []
        self._certificate: tuple[Cell, ...] | None = None
        layout = self.referee.setup.layout
        self.first_layout = self._mines = layout.mines if layout else None
        if layout and layout.labels:
            _check_labels(layout, self.referee)

    @classmethod
    def resume(cls, record: Record) -> "Match":
        """The game as the record leaves it. Raises `BadInput` if the record does not play out."""
        match = cls(record.setup)
        for _ in match.replay(record):
            pass
        return match

    @property
    def shown_mines(self) -> frozenset[Cell]:
        """The mines, once the game is over. Until then, none."""
        game = self.referee.game
        return game.board.mines() if game.outcome else frozenset()

    def play(self, contestant: Contestant, proposal: Move) -> Entry:
        return self._keep(self.referee.play(contestant, proposal))

    def step(self, contestant: Contestant) -> Entry:
        return self._keep(self.referee.step(contestant))

    def finish(self, contestant: Contestant) -> None:
        """Let an agent play to the end."""
        for turn in self.referee.run(contestant):
            self._keep(turn)

    def record(self) -> Record:
        setup = self.referee.setup
        if self.referee.no_guess and self.first_layout is not None and not self._certificate:
            start = next(step.clicks[0] for step in self.referee.view.history if step.clicks)
            layout = Layout.of(setup.rules, self.first_layout, start)
            reveals = certificate(setup.rules, layout, setup.seed)
            self._certificate = None if reveals is None else tuple(reveals)
        outcome = self.referee.game.outcome
        return Record(setup, self.first_layout, tuple(self.entries), outcome, self._certificate)

    def replay(self, record: Record) -> Iterator[Frame]:
        """Play a record's moves on this new match, checking that each does what the record says."""
        referee, self._certificate = self.referee, record.certificate if record.entries else None
        for number, entry in enumerate(record.entries, 1):
            before = referee.analysis
            try:
                self._repeat(entry, record)
            except (IllegalMove, BadInput) as error:
                raise BadInput(f"move {number} does not play out: {error}") from error
            self.entries.append(entry)
            yield Frame(entry, before, referee.view)
        if referee.game.outcome != record.outcome:
            ended = referee.game.outcome or "unfinished"
            raise BadInput(
                f"the moves leave the game {ended}, not {record.outcome or 'unfinished'}"
            )

    def _repeat(self, entry: Entry, record: Record) -> None:
        referee, view = self.referee, self.referee.view
        view.check(entry.proposal)
        view.check(entry.played[0])

        def recorded_world(clicks: tuple[Cell, ...]) -> frozenset[Cell] | None:
            if self._mines is None:
                if record.mines is None or len(record.mines) != view.rules.mines:
                    raise BadInput(f"the layout does not have {view.rules.mines} mines")
                return record.mines
            # The record overrules the world, whose stream must still move on as it did then.
            with suppress(BudgetExceeded):
                referee.consult_world(clicks)
            if entry.redrawn:
                return _checked(entry.redrawn.apply(self._mines), referee)
            return None

        steps, _, layout = referee.carry_out(entry.proposal, entry.played, recorded_world)
        happened = (tuple(s.move for s in steps), *effects(steps), *self._follow_mines(layout))
        if happened != (entry.played, entry.opened, entry.hit, entry.redrawn, entry.moved):
            own = not view.rules.mechanics.all_built_in
            doubt = "; has the plug-in changed, or does it use unseeded chance?" if own else ""
            raise BadInput(f"it does not open the cells, or move the mines, recorded{doubt}")

    def _keep(self, turn: Turn) -> Entry:
        redrawn, moved = self._follow_mines(turn.layout)
        self.entries.append(replace(describe(turn), redrawn=redrawn, moved=moved))
        return self.entries[-1]

    def _follow_mines(self, laid: frozenset[Cell] | None) -> tuple[Change | None, Change | None]:
        """What the world changed this turn, and then what the mechanics did."""
        redrawn = moved = None
        if laid is not None:
            if self._mines is None:
                self.first_layout = laid
            else:
                redrawn = Change.between(self._mines, laid)
            self._mines = laid
        if self._mines is not None and self.referee.view.mines_move:
            now = self.referee.game.board.mines()
            moved, self._mines = Change.between(self._mines, now), now
        return redrawn, moved


def _check_labels(layout: Layout, referee: Referee) -> None:
    """Labels that came with a layout must be ones that its mines could show."""
    labels = variant_legend(referee.setup.rules).values()
    if all(label in labels for _, label in layout.labels):
        with suppress(ImpossiblePosition):
            facts = referee.analysis.knowledge.evidence.closure.facts
            if all(fact.constraint.weight(layout.mines) for fact in facts):
                return
    raise BadInput("the labels that are given at the start contradict the layout")


def _checked(mines: frozenset[Cell], referee: Referee) -> frozenset[Cell]:
    """A redrawn layout, which must fit all that had been seen."""
    view, closure = referee.view, referee.analysis.knowledge.evidence.closure
    if not referee.setup.world.is_lazy:
        raise BadInput(f"the {referee.setup.world} world never draws its layout again")
    if (
        len(mines) != view.rules.mines
        or mines.intersection(view.labels) != view.exploded
        or not all(fact.constraint.weight(mines) for fact in closure.facts)
    ):
        raise BadInput("its new layout contradicts an earlier clue")
    return mines
