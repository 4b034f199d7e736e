"""Asking a rule set's mechanics what they have shown, and not taking a plug-in's word for it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact, Finding, Gap
from proofsweeper.game.evidence.derive import Deriver
from proofsweeper.game.evidence.derive_turn import TurnDeriver
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.moves import Step
from proofsweeper.game.plugins.calling import build, call, plain_finding
from proofsweeper.game.rules import Rules
from proofsweeper.game.visible import Clue, VisibleBoard
from proofsweeper.text import listed


class Interpreter:
    """Fresh copies of the mechanics, which have never seen a board."""

    def __init__(self, rules: Rules) -> None:
        self._rules, kinds = rules, rules.mechanics
        self.reveal = build(kinds.reveal)
        self._clue = build(kinds.clue) if kinds.clue.declares else Deriver(rules)
        others = [build(kinds.mine_behavior), build(kinds.win)]
        self._derivers = {
            kind: TurnDeriver(rules, family)
            for family, kind in (("reveal", kinds.reveal), ("win", kinds.win))
            if not (kind.built_in or kind.declares)
        }
        self.after_each_turn = [m for m in others if m.declares or type(m) in self._derivers]
        self.layout: frozenset[Cell] | None = None
        """The real mines, which only the engine has. Each constraint is then held against them."""
        self.discredited: dict[type[Mechanic], Gap] = {}
        """The mechanics that have said something false, and so prove nothing more."""

    def about_placement(self) -> list[Fact | Gap]:
        kind, facts = self._rules.mechanics.placement, self._rules.conditions
        layout = self.layout
        if layout is not None and not all(fact.constraint.weight(layout) for fact in facts):
            self._discredit(kind)
        return [self.discredited[kind]] if kind in self.discredited else list(facts)

    def about_label(self, clue: Clue) -> list[Finding]:
        kind = self._rules.mechanics.clue
        try:
            return self._ask(kind, partial(self._clue.constraints, clue))
        except (ValueError, OverflowError, MemoryError) as error:
            # A built-in clue has met a label that it never gives.
            if self.layout is None:
                raise BadInput(
                    f"{clue.cell} shows {clue.label!r}, which is no {kind.name} clue"
                ) from error
            return self._discredit(kind)

    def about_spread(self, sight: VisibleBoard, step: Step) -> list[Finding]:
        reveal = self.reveal
        method = reveal.constraints if len(step.clicks) == 1 else reveal.chord_constraints
        if deriver := self._derivers.get(type(reveal)):
            method = deriver.about_spread
        return self._ask(type(reveal), partial(method, sight, step))

    def about_turn(
        self, mechanic: Any, sight: VisibleBoard, step: Step, edited: bool
    ) -> list[Finding]:
        if deriver := self._derivers.get(type(mechanic)):
            return self._ask(type(mechanic), partial(deriver.about_going_on, sight, step, edited))
        return self._ask(type(mechanic), partial(mechanic.constraints, sight, step))

    def _ask(self, kind: type[Mechanic], question: Callable[[], Iterable[Any]]) -> list[Finding]:
        if kind in self.discredited:
            return [self.discredited[kind]]
        if kind.built_in:
            findings = list(question())
        else:
            findings = [
                plain_finding(said, f"{kind.name}.constraints", self._rules.grid)
                for said in call(kind, lambda: list(question()))
            ]
        if self.layout is not None:
            for finding in findings:
                if isinstance(finding, Constraint) and not finding.weight(self.layout):
                    return self._discredit(kind)
        return findings

    def _discredit(self, kind: type[Mechanic]) -> list[Finding]:
        return [self.discredited.setdefault(kind, self._caveat(kind))]

    def _caveat(self, kind: type[Mechanic]) -> Gap:
        plug_ins = listed(other.name for other in self._rules.mechanics if not other.built_in)
        blame = f" under {plug_ins}" if kind.built_in else ""
        return Gap(f"what {kind.name} says, which did not fit the real mines{blame}")
