"""Turning what a player has seen into facts, turn by turn. Each mechanic speaks for itself."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from proofsweeper.errors import PluginError
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap
from proofsweeper.game.integrity import call
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.mechanics.clue import CountMines
from proofsweeper.game.moves import Action
from proofsweeper.game.sight import Clue, Sight
from proofsweeper.game.view import Doubt, Step, View
from proofsweeper.reasoning.closure import Closure, Fact
from proofsweeper.reasoning.derive import Deriver
from proofsweeper.reasoning.problem import Problem


class Evidence:
    """The facts of one view. While mines stay put, it can move on to later views of that game."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.closure = Closure()
        self.gaps: dict[str, None] = {}
        """What was seen but is in no fact. With any gap, risks are estimates."""

        rules, kinds = view.rules, view.rules.mechanics
        self._sight = Sight(rules, self.closure.known)
        self._reveal = call(kinds.reveal, kinds.reveal)
        self._behavior = call(kinds.mine_behavior, partial(kinds.mine_behavior, seed=0))
        self._win = call(kinds.win, partial(kinds.win, seed=0))
        self._explain: Callable[[Clue], Iterable[Finding]] = (
            call(kinds.clue, partial(kinds.clue, seed=0)).constraints
            if kinds.clue.declares
            else Deriver(kinds.clue).constraints
        )
        # For each cell, the clues to explain again when it opens, and when its flag changes.
        self._asked_open: dict[Cell, set[Cell]] = defaultdict(set)
        self._asked_flagged: dict[Cell, set[Cell]] = defaultdict(set)
        self._seen: set[tuple[Cell | None, Constraint]] = set()
        self._steps = 0
        self._laid = not view.laid_late

        for kind in (kinds.reveal, kinds.mine_behavior, kinds.win):
            if not (kind.built_in or kind.declares):
                self.gaps[f"whatever {kind.name} gives away"] = None
        if view.safe_start and not (view.mines_move and view.history):
            self._add([Constraint.exactly([view.safe_start], 0)], None, "the board's safe start")
        if view.history and not view.mines_move:
            self.advance(view)
        else:
            self._read_whole_board(view)

    @property
    def mines(self) -> int | None:
        """The mine total, unless a plug-in has changed it."""
        return None if Doubt.TOTAL in self.view.doubts else self.view.rules.mines

    def leads_to(self, view: View) -> bool:
        """Whether `view` is a later one of the same game, in which these facts still hold."""
        past, steps = self.view.history, self._steps
        return (
            steps > 0
            and not view.mines_move
            and len(view.history) > steps
            and view.history[steps - 1] is past[-1]
        )

    def advance(self, view: View) -> None:
        self.view = view
        for step in view.history[self._steps :]:
            self._steps += 1
            self._take(step, ends=bool(view.outcome) and step is view.history[-1])
        self.closure.settle()

    def problem(self, also: Mapping[Cell, bool]) -> Problem:
        """What is left to count, once the closure's cells and these are filled in."""
        known = self.closure.known
        extra = {cell: mine for cell, mine in also.items() if cell not in known}
        constraints = [
            rest if extra.keys().isdisjoint(rest.cells) else rest.given(extra)
            for _, rest in sorted(self.closure.open_ends.items())
        ]
        found = sum(known.values()) + sum(extra.values())
        return Problem.over(
            (rest for rest in constraints if rest.cells or not rest.allowed),
            self.view.rules.area - len(known) - len(extra),
            None if self.mines is None else self.mines - found,
        )

    def _read_whole_board(self, view: View) -> None:
        """Go by the current labels alone."""
        tainted = bool(view.history) and view.history[-1].is_tainted
        self._sight = Sight(
            view.rules, self.closure.known, dict(view.labels), view.flags, view.exploded, tainted
        )
        self.closure.open(view.exploded, mine=True)
        self.closure.open(view.labels.keys() - view.exploded, mine=False)
        for doubt in sorted(view.doubts):
            self.gaps[f"what a plug-in did when it changed {doubt}"] = None
        if view.mines_move and view.history:
            self.gaps["how the mines have moved"] = None
        if Doubt.COUNTS not in view.doubts:
            self._read(sorted(view.labels))
        self.closure.settle()

    def _take(self, step: Step, ends: bool) -> None:
        sight, rules = self._sight, self.view.rules
        self.closure.open([cell for cell in step.opened if cell not in step.exploded], mine=False)
        self.closure.open(step.exploded - sight.exploded, mine=True)
        # A true count on each open cell says all that a built-in reveal gives away.
        counted = rules.mechanics.clue is CountMines
        if step.clicks and not self._laid and not counted:
            spared = Constraint.exactly(sorted(rules.spared(step.clicks[0])), 0)
            self._add([spared], step.clicks[0], "the first click, on {}")
        self._laid |= bool(step.clicks)
        if step.clicks and self._reveal.declares and not (counted and self._reveal.built_in):
            self._take_reveal(step)

        stale = set(step.labels)
        if self._asked_open or self._asked_flagged:
            stale.update(*(self._asked_open.pop(cell, ()) for cell in step.opened))
            stale.update(*(self._asked_flagged.pop(cell, ()) for cell in step.flags ^ sight.flags))
        sight.advance(step)
        self._read(sorted(stale))

        idle = step.move.action is Action.CHORD and not step.clicks
        if self._laid and not (ends or idle):
            for mechanic in (self._behavior, self._win):
                self._take_aftermath(mechanic, step)

    def _take_reveal(self, step: Step) -> None:
        for click, cells in step.spreads:
            alone = step._replace(clicks=(click,), spreads=((click, cells),))
            findings = self._ask(self._reveal, self._reveal.constraints, self._sight, alone)
            self._add(findings, click, "how far the click on {} spread")
            # A chord's next click finds these open. Their labels come with the rest of the step.
            self._sight.labels.update(dict.fromkeys(cells, ""))

    def _take_aftermath(self, mechanic: Any, step: Step) -> None:
        if not mechanic.declares:
            return
        if step.meddled and mechanic.built_in and mechanic.name != "static":
            self.gaps["turns in which a plug-in changed flags or opened mines"] = None
        elif findings := self._ask(mechanic, mechanic.constraints, self._sight, step):
            self._add(findings, None, f"what {mechanic.name} showed on move {self._steps}")

    def _read(self, cells: Iterable[Cell]) -> None:
        kind = self.view.rules.mechanics.clue
        for cell in cells:
            if cell in self._sight.exploded:
                continue
            clue = Clue(self._sight, cell)
            findings = self._ask(kind, self._explain, clue)
            if not kind.fixed:
                findings = [
                    f for f in findings if isinstance(f, Gap) or (cell, f) not in self._seen
                ]
                self._seen.update((cell, f) for f in findings if isinstance(f, Constraint))
            self._add(findings, cell, label_source(clue.label))
            for other in clue.asked_open:
                self._asked_open[other].add(cell)
            for other in clue.asked_flagged:
                self._asked_flagged[other].add(cell)

    def _ask(
        self, mechanic: Mechanic | type[Mechanic], method: Callable[..., Any], *arguments: object
    ) -> list[Finding]:
        if mechanic.built_in:
            return list(method(*arguments))
        kind = mechanic if isinstance(mechanic, type) else type(mechanic)
        findings = call(kind, lambda: list(method(*arguments)))
        on_board = self.view.rules.grid.neighbors
        for finding in findings:
            if not (isinstance(finding, Gap) or _well_formed(finding, on_board)):
                raise PluginError(
                    f"{kind.name}.constraints must give Constraints on distinct cells of the "
                    f"board, not {finding!r:.80}"
                )
        return [
            f._replace(cells=tuple(map(Cell.of, f.cells))) if isinstance(f, Constraint) else f
            for f in findings
        ]

    def _add(self, findings: Iterable[Finding], cell: Cell | None, source: str) -> None:
        for finding in findings:
            if isinstance(finding, Gap):
                self.gaps[finding.what] = None
            else:
                self.closure.add(Fact(finding, cell, source))


def label_source(label: str) -> str:
    return f"{{}} ({label or 'blank'})"


def _well_formed(finding: object, on_board: Mapping[Cell, object]) -> bool:
    return (
        isinstance(finding, Constraint)
        and len(on_board.keys() & set(finding.cells)) == len(finding.cells)
        and finding.allowed >= 0
        and all(type(weight) is int and weight >= 0 for weight in finding.weights)
    )
