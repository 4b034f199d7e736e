"""Playing games for the sake of their positions."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from functools import cached_property

from proofsweeper.errors import BudgetExceeded
from proofsweeper.game.cells import Cell, CellLike
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.moves import Move
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.prove.levels import HARDEST
from proofsweeper.reasoning.prove.prover import Prover

_OPENER = Contestant("positions", None, None)


class Moment:
    """A position that a game passed through. Its level is dear, so it waits to be asked for."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.simple = sorted(analysis.by_single_numbers[0])
        """The safe cells that single clues show. If there are any, no count is needed."""
        self.is_forced = not (self.simple or analysis.safe)

    @property
    def level(self) -> int | None:
        """That of its easiest safe cell. None if a guess is forced."""
        return self._easiest[0]

    @property
    def easiest(self) -> list[Cell]:
        """The safe cells that are proved soonest."""
        return self._easiest[1]

    @cached_property
    def _easiest(self) -> tuple[int | None, list[Cell]]:
        if self.simple or self.is_forced:
            return 1 if self.simple else None, self.simple
        analysis, level = self.analysis, 1
        prover = Prover.beyond(analysis.knowledge.evidence, analysis.reasoner.budget)
        while step := prover.step(HARDEST - 1):
            level = max(level, step)
            if cells := analysis.safe & prover.closure.safe:
                return level, sorted(cells)
        return HARDEST, sorted(analysis.safe)


def replay(setup: Setup, reveals: Iterable[CellLike]) -> Referee:
    """The game that a position's `game` describes."""
    referee = Referee(setup, graded=False)
    for cell in reveals:
        referee.play(_OPENER, Move.reveal(cell))
    return referee


def moments(setup: Setup, wanted: Set[int | None]) -> Iterator[Moment]:
    """Those of one game, from a stage that is drawn by lot, and then back from there.

    The game is played only as far as it is asked for, and `wanted` may shrink meanwhile.
    """
    choices = Stream(setup.seed, Purpose.AGENT)
    # Any level but the first has to be waited for, so the wait begins early in the game.
    stage = choices.below(setup.rules.area - setup.rules.mines) // (1 if 1 in wanted else 4)
    earlier = []
    for moment in _play(setup, choices, wanted):
        if len(moment.analysis.view.labels) < stage:
            earlier.append(moment)
        else:
            yield moment
    yield from reversed(earlier)


def _play(setup: Setup, choices: Stream, wanted: Set[int | None]) -> Iterator[Moment]:
    referee = replay(setup, [setup.start or choices.choice(setup.rules.grid.cells)])
    game = referee.game
    with suppress(BudgetExceeded):
        while not game.outcome:
            moment = Moment(referee.analysis)
            if not (cells := _next_reveals(moment, choices, wanted)):
                return  # Only mines are left to flag.
            yield moment
            for cell in cells:
                if not game.outcome and cell not in game.view().labels:
                    game.apply(Move.reveal(cell))


def _next_reveals(moment: Moment, choices: Stream, wanted: Set[int | None]) -> list[Cell]:
    analysis = moment.analysis
    if moment.is_forced:
        return [analysis.best] if analysis.best else []
    # To open several cells together spares their analysis, and makes the next position less alike.
    together = analysis.view.rules.is_classic and 1 not in wanted
    if moment.simple:
        return moment.simple if together else [choices.choice(moment.simple)]
    if not wanted.isdisjoint((3, HARDEST)):
        return [choices.choice(moment.easiest)]  # These show only once the easier are used up.
    safe = sorted(analysis.safe)
    return choices.sample(safe, (len(safe) + 1) // 2 if together else 1)
