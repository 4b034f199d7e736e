"""Worlds: how the layout is chosen, and whether it may change under cells that nobody has seen."""

from dataclasses import dataclass

from proofsweeper.agents.gate import unproved
from proofsweeper.errors import BadInput, BudgetExceeded, unknown
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.rules import Rules
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.count.counter import sample
from proofsweeper.reasoning.problem import Problem
from proofsweeper.reasoning.prove.levels import LEVELS, check_level

MODES = {
    "random": "Mines are laid uniformly after the first click.",
    "no_guess": "The board can be cleared by proved moves alone.",
    "adversarial": "Every guess hits a mine.",
    "kind": "Every guess survives, unless the cell is a proved mine.",
}


@dataclass(frozen=True)
class World:
    """`mode` with chance `p`, and otherwise random: at every reveal, or once for `no_guess`."""

    mode: str = "random"
    p: float = 1.0
    level: int | None = None
    """For `no_guess`: the level that the board must have."""

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise unknown("world", self.mode, MODES)
        if not 0 <= self.p <= 1:
            raise BadInput(f"a world's p must be from 0 to 1, not {self.p}")
        check_level(self.level)
        if self.level and not self.takes_level:
            raise BadInput(f"only the no_guess world takes a level, and this one is {self.mode}")

    @classmethod
    def parse(cls, text: str) -> "World":
        """Read `kind` or `kind:0.5`, or `no_guess@2` for a level."""
        name, graded, level = text.strip().lower().partition("@")
        mode, mixed, chance = name.partition(":")
        if graded and level not in map(str, LEVELS):
            check_level(level)
        try:
            p = float(chance) if mixed else 1.0
        except ValueError:
            raise BadInput(f"a world's p must be a number from 0 to 1, not {chance!r}") from None
        return cls(mode.replace("-", "_"), p, int(level) if graded else None)

    @property
    def is_random(self) -> bool:
        """Whether a risk is a true chance here."""
        return self.mode == "random" or self.p == 0

    @property
    def takes_level(self) -> bool:
        return self.mode == "no_guess"

    @property
    def is_lazy(self) -> bool:
        """Whether the layout may be drawn again during play."""
        return self.mode in ("adversarial", "kind") and self.p > 0

    def check(self, rules: Rules) -> None:
        """Raise `BadInput` if this world could not keep its word under these rules."""
        if not self.is_random and (obstacle := self._obstacle(rules)):
            raise BadInput(f"the {self.mode} world cannot be honest under these rules: {obstacle}")

    def _obstacle(self, rules: Rules) -> str | None:
        return next(filter(None, (kind.redraw_obstacle(rules) for kind in rules.mechanics)), None)

    def __str__(self) -> str:
        name = self.mode if self.p == 1 else f"{self.mode}:{self.p}"
        return f"{name}@{self.level}" if self.level else name


def redraw(
    mode: str, analysis: Analysis, mines: frozenset[Cell], clicks: tuple[Cell, ...], stream: Stream
) -> frozenset[Cell]:
    """The layout that these clicks meet in a lazy world. It stays if it suits that world."""
    if mode == "adversarial":
        if mines.isdisjoint(clicks):
            risky = unproved(analysis, clicks)
            layouts = (consistent_layout(analysis, {cell: True}, stream) for cell in risky)
            return next(filter(None, layouts), mines)
        return mines

    spared: dict[Cell, bool] = {}
    for cell in clicks:
        if cell in mines:
            mines = consistent_layout(analysis, spared | {cell: False}, stream) or mines
        if cell not in mines:
            spared[cell] = False
    return mines


def consistent_layout(
    analysis: Analysis, wanted: dict[Cell, bool], stream: Stream
) -> frozenset[Cell] | None:
    """A uniform draw from the layouts that fit the view and in which the `wanted` cells are so."""
    knowledge = analysis.knowledge
    evidence = knowledge.evidence
    if evidence.gaps:
        raise BudgetExceeded(f"a new layout would have to leave out {next(iter(evidence.gaps))}")
    known = evidence.closure.known
    if any(known.get(cell, mine) != mine for cell, mine in wanted.items()):
        return None
    problem, settled = Problem.left_by(evidence, wanted), known | wanted
    taken = problem.frontier | settled.keys()
    free = [cell for cell in analysis.view.rules.grid.cells if cell not in taken]
    drawn = sample(problem, free, stream, knowledge.budget)
    return None if drawn is None else frozenset([*drawn, *filter(settled.get, settled)])
