"""Turning what a player has seen into facts, turn by turn. Each mechanic speaks for itself."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import lru_cache

from proofsweeper.game.board_clues import facts_of
from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Fact, Finding, Gap, Origin, Source
from proofsweeper.game.evidence.closure import Closure
from proofsweeper.game.evidence.consulted import Consulted
from proofsweeper.game.evidence.interpreter import Interpreter
from proofsweeper.game.evidence.traces import read_traces
from proofsweeper.game.evidence.trial import tried_interpreter
from proofsweeper.game.grid import Grid
from proofsweeper.game.moves import CHORD, FLAG, UNFLAG, Step
from proofsweeper.game.view import View
from proofsweeper.game.visible import Clue, VisibleBoard

LARGEST_REMEMBERED = 4096
"""On boards of up to this many cells, what each label says is kept from game to game."""
MOVED = "how the mines have moved"
NO_TOTAL = "the mine total, which is not known"

_LabelFacts = dict[str, dict[Cell, tuple[Fact, ...]]]


class Evidence:
    """The facts of one view. While mines stay put, it can move on to later views of that game.

    A game with plug-ins has checked its facts already, and then no mechanic is asked here.
    """

    def __init__(self, view: View, interpreter: Interpreter | None = None) -> None:
        self.view = view
        self.closure = Closure()
        self.gaps: dict[str, None] = {}
        """What was seen but is in no fact. With any gap, risks are estimates."""
        self.turn_ends: list[int] = []
        """How many facts there were at the start, and after each turn since."""
        self._reader = None
        if interpreter or not view.checked:
            self._reader = _Reader(view, self.closure, self.gaps, interpreter)

        self._mines_stay = not view.mines_move
        if follows_history := bool(view.history) and self._mines_stay:
            opened, self._exploded = view.given, view.exploded.intersection(view.given)
        else:
            opened, self._exploded = view.labels, view.exploded
        self.closure.open(self._exploded, mine=True)
        self.closure.open((cell for cell in opened if cell not in self._exploded), mine=False)
        if self._reader:
            self._reader.start(view, follows_history)
        self._end_turn()
        if follows_history:
            self.advance(view)

    @property
    def mines(self) -> int | None:
        return self.view.total

    def leads_to(self, view: View) -> bool:
        """Whether `view` is a later one of the same game, in which these facts still hold."""
        past, stay_put = self.view.history, self._mines_stay and not view.broken
        return stay_put and view.follows(past) and len(view.history) > len(past)

    def advance(self, view: View) -> None:
        self.view, closure = view, self.closure
        for step in view.history[len(self.turn_ends) - 1 :]:
            if len(step.exploded) != len(self._exploded):
                closure.open([cell for cell in step.opened if cell not in step.exploded], False)
                closure.open(step.exploded - self._exploded, True)
                self._exploded = step.exploded
            elif step.opened:
                closure.open(step.opened, False)
            if self._reader:
                self._reader.take(step, len(self.turn_ends), view)
            self._end_turn()

    def _end_turn(self) -> None:
        """Settling after each turn makes the result the same however the views were visited."""
        closure = self.closure
        if not self._reader and (checked := self.view.checked):
            for fact in checked.facts[len(closure.facts) : checked.turn_ends[len(self.turn_ends)]]:
                closure.add(fact)
            self.gaps.update(dict.fromkeys(checked.gaps))
        closure.settle()
        self.turn_ends.append(len(closure.facts))


class _Reader:
    """Asks the mechanics about each thing that was seen, and adds their answers to a closure."""

    def __init__(
        self, view: View, closure: Closure, gaps: dict[str, None], interpreter: Interpreter | None
    ) -> None:
        rules, kinds = view.rules, view.rules.mechanics
        self._rules, self._closure, self._gaps = rules, closure, gaps
        self._interpreter = interpreter or tried_interpreter(rules)
        self._consulted = Consulted(closure)
        self._sight = VisibleBoard(rules, self._consulted, mines_move=view.mines_move)
        self._laid = not view.laid_late
        # A true count on each open cell says all that a built-in reveal gives away.
        counts_say_all = kinds.clue.is_count and kinds.reveal.built_in
        self._spread_tells = not counts_say_all
        self._remembers = (
            not interpreter and kinds.clue.built_in and rules.area <= LARGEST_REMEMBERED
        )
        self._remembered: _LabelFacts = defaultdict(dict)
        if self._remembers:
            self._remembered = _label_facts(kinds.clue.name, rules.grid)
        # For each cell, the clues to explain again when it opens, and when its flag changes.
        self._asked_open: dict[Cell, set[Cell]] = defaultdict(set)
        self._asked_flagged: dict[Cell, set[Cell]] = defaultdict(set)
        self._turn = 0
        self._seen: set[tuple[Cell, Finding]] = set()

    def start(self, view: View, follows_history: bool) -> None:
        """Read the board as it was before the first turn, or else go by its present labels."""
        kinds, sight = self._rules.mechanics, self._sight
        # What a reveal or a win condition gives away is derived from the turns, if there are any.
        underived = () if follows_history or not view.labels else (kinds.reveal, kinds.win)
        gaps = [
            f"whatever {kind.name} gives away"
            for kind in (kinds.mine_behavior, *underived)
            if not (kind.built_in or kind.declares)
        ]
        gaps += [f"what a plug-in did when it changed {what}" for what in sorted(view.broken)]
        if not view.total_known or view.cropped:
            gaps.append(NO_TOTAL)
        # Something was played, though a position does not say what.
        begun = view.history or view.flags or view.labels.keys() != view.given.keys()
        if begun and view.mines_move:
            gaps.append(MOVED)
        else:
            self._take_promises(view)
        self._gaps.update(dict.fromkeys(gaps))

        sight.labels.update(view.given if follows_history else view.labels)
        sight.exploded = view.exploded.intersection(sight.labels)
        if not follows_history:
            sight.flags = view.flags
        clues = sorted(sight.labels.keys() - view.silent)
        self._read_markings(view, view.given_flags, {None, *sight.labels})
        if view.cropped:
            self._read_cropped(view, clues)
        else:
            self._read(clues)
        if begun and not view.history:
            if not kinds.clue.fixed and (self._asked_open or self._asked_flagged):
                self._gaps["what the cells showed earlier"] = None
            self._closure.settle()
            for findings, origin in read_traces(view, self._closure, self._interpreter):
                self._add(findings, origin)

    def _read_cropped(self, view: View, cells: Iterable[Cell]) -> None:
        """A count at the edge takes in cells that are out of sight, and so proves less."""
        for cell in cells:
            if cell not in view.exploded:
                around, label = (
                    [*view.neighbors(cell), *view.unseen_neighbors(cell)],
                    view.labels[cell],
                )
                self._add(
                    [Constraint.exactly(around, int(label))], Origin(Source.LABEL, cell, label)
                )

    def take(self, step: Step, number: int, view: View) -> None:
        """Read one turn, whose cells the closure has opened already."""
        sight, self._turn = self._sight, number
        if not self._laid and step.clicks:
            self._laid = True
            if not self._rules.mechanics.clue.is_count:
                spared = Constraint.exactly(sorted(self._rules.spared(step.clicks[0])), 0)
                self._take_first_click(spared, step.clicks[0])
        if self._spread_tells:
            self._take_spread(step)

        if view.clues or view.flags_bind:
            self._read_markings(view, step.flags & {step.move.cell}, set(step.opened))

        stale: Iterable[Cell] = step.labels
        if self._asked_open or self._asked_flagged:
            changed = set(stale)
            changed.update(*(self._asked_open.pop(cell, ()) for cell in step.opened))
            changed.update(*(self._asked_flagged.pop(c, ()) for c in step.flags ^ sight.flags))
            stale = changed
        edited = self._interpreter.layout is not None and _plugin_edited_board(sight, step)
        sight.flags, sight.exploded = step.flags, step.exploded
        if stale:
            sight.labels |= step.labels.items()
            self._read(sorted(set(stale) - view.silent if view.silent else stale))

        if self._interpreter.after_each_turn and self._laid:
            ends = view.outcome and step is view.history[-1]
            if not (ends or (step.move.action is CHORD and not step.clicks)):
                self._take_aftermath(step, edited)

    def _read_markings(self, view: View, flags: Set[Cell], opened: Set[Cell | None]) -> None:
        """What these cells bring to light. None stands for the board itself."""
        flags = flags if view.flags_bind else frozenset()
        for cell in sorted(flags):
            self._add([Constraint.exactly([cell], 1)], Origin(Source.FLAG, cell))
        # Nothing says where mines went that have moved.
        for clue in () if view.mines_move else view.clues:
            if clue.at in opened or clue.at in flags:
                for fact in facts_of(clue, self._rules.grid):
                    self._closure.add(fact)

    def _take_promises(self, view: View) -> None:
        """What is known of the layout as it was laid, before any cell is open."""
        if view.safe_start:
            self._add([Constraint.exactly([view.safe_start], 0)], Origin(Source.SAFE_START))
        for said in self._interpreter.about_placement():
            if isinstance(said, Gap):
                self._gaps[said.what] = None
            else:
                self._closure.add(said)

    def _take_first_click(self, spared: Constraint, click: Cell) -> None:
        if (layout := self._interpreter.layout) is None or spared.weight(layout):
            self._add([spared], Origin(Source.FIRST_CLICK, click))

    def _take_spread(self, step: Step) -> None:
        if safe := tuple(cell for cell in step.clicks if cell not in step.exploded):
            findings = self._interpreter.about_spread(self._sight, step._replace(clicks=safe))
            what = "chord" if step.move.action is CHORD else "click"
            self._add(findings, Origin(Source.SPREAD, step.move.cell, what, self._turn))

    def _take_aftermath(self, step: Step, plugin_edited_board: bool) -> None:
        for mechanic in self._interpreter.after_each_turn:
            if plugin_edited_board and mechanic.built_in:
                self._gaps["turns in which a plug-in changed flags or opened mines"] = None
            else:
                findings = self._interpreter.about_turn(
                    mechanic, self._sight, step, plugin_edited_board
                )
                self._add(findings, Origin(Source.TURN, None, mechanic.name, self._turn))

    def _read(self, cells: Iterable[Cell]) -> None:
        labels, remembered, add = self._sight.labels, self._remembered, self._closure.add
        for cell in cells:
            if (facts := remembered[labels[cell]].get(cell)) is None:
                facts = () if cell in self._sight.exploded else self._explain(cell)
            for fact in facts:
                add(fact)

    def _explain(self, cell: Cell) -> tuple[Fact, ...]:
        clue, fixed = Clue(self._sight, cell), self._rules.mechanics.clue.fixed
        findings = self._interpreter.about_label(clue)
        if not fixed:
            findings = [finding for finding in findings if (cell, finding) not in self._seen]
            self._seen.update((cell, finding) for finding in findings)
        origin = Origin(Source.LABEL, cell, clue.label, None if fixed else self._turn)
        facts = self._facts(findings, origin)
        for other in clue.asked_open:
            self._asked_open[other].add(cell)
        for other in clue.asked_flagged:
            self._asked_flagged[other].add(cell)
        by_label_alone = fixed and not clue.asked_known and len(facts) == len(findings)
        if self._remembers and by_label_alone:
            self._remembered[clue.label][cell] = facts
        return facts

    def _add(self, findings: list[Finding], origin: Origin) -> None:
        for fact in self._facts(findings, origin):
            self._closure.add(fact)

    def _facts(self, findings: list[Finding], origin: Origin) -> tuple[Fact, ...]:
        """The constraints among the findings. The gaps are noted."""
        self._gaps.update((gap.what, None) for gap in findings if isinstance(gap, Gap))
        leans = self._consulted.take()
        return tuple(Fact(each, origin, leans) for each in findings if isinstance(each, Constraint))


@lru_cache(maxsize=8)
def _label_facts(clue: str, grid: Grid) -> _LabelFacts:
    """What a built-in clue has been found to say."""
    return defaultdict(dict)


def _plugin_edited_board(before: VisibleBoard, step: Step) -> bool:
    """Whether flags changed that the move did not touch, or mines opened though none was hit."""
    marked = {step.move.cell} if step.move.action in (FLAG, UNFLAG) else set()
    blast = step.exploded - before.exploded
    unexplained = bool(blast) and blast.isdisjoint(step.clicks)
    return unexplained or (step.flags ^ before.flags) - blast != marked
