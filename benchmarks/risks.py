"""Risks on wide frontiers: how soon exact ones come, and how near the estimates are to them.

An estimate is held against an exact count at a far larger budget. The seeds were not used to tune.
"""

import random
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from benchmarks.measure import Figure, Peer
from proofsweeper import Action, BudgetExceeded, Game, Move, Rules, View, analyze
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.presets import PRESETS
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.count.estimate import EFFORT, estimate
from proofsweeper.reasoning.problem import BUDGET, Prices, Problem

SEEDS = range(3000, 3010)
POSITIONS = 2
LARGE_BUDGET = 100 * BUDGET
POINTS = 2

WIDE = {
    "no-triples 10x10/38": (Rules(10, 10, 38, reveal="single", placement="no-triples"), 4),
    "balanced 10x10/30": (Rules(10, 10, 30, reveal="single", placement="balanced"), 3),
    "quad 16x16/110": (Rules(16, 16, 110, reveal="single", placement="quad"), 12),
    "radius-2 16x16/60": (Rules(16, 16, 60, reveal="single", neighborhood="radius-2"), 45),
    "noisy-count 18x18/65": (Rules(18, 18, 65, reveal="single", clue="noisy-count"), 130),
    "liar 22x22/140": (Rules(22, 22, 140, reveal="single", clue="liar"), 170),
}
"""Rules, and how many safe cells to open at random."""
WIDER = {
    "no-triples 16x16/60": (Rules(16, 16, 60, reveal="single", placement="no-triples"), 5),
    "radius-2 30x16/99": (Rules(30, 16, 99, reveal="single", neighborhood="radius-2"), 120),
    "noisy-count 40x40/300": (Rules(40, 40, 300, reveal="single", clue="noisy-count"), 700),
}
"""Here there is only the margin to go by."""


class Trial(NamedTuple):
    misses: list[float]
    """Of each cell, in points."""
    regret: float
    """How many points riskier the advised cell is than the safest."""
    margin: float
    seconds: float


class Accuracy(NamedTuple):
    name: str
    trials: list[Trial]

    def __str__(self) -> str:
        if not (trials := self.trials):
            return f"{self.name:<24}no position lay between the two budgets"
        misses = [(miss, trial.margin) for trial in trials for miss in trial.misses]
        near = sum(miss <= POINTS for miss, _ in misses) / len(misses)
        covered = sum(miss <= margin for miss, margin in misses) / len(misses)
        regret = max(trial.regret for trial in trials)
        return (
            f"{self.name:<24}{len(trials):>3} positions: {near:.1%} of cells within {POINTS} points"
            f", {covered:.1%} within the margin (at most {max(m for _, m in misses):.1f})"
            f", advice at most {regret:.2f} off, {max(t.seconds for t in trials):.1f} s at most"
            f"; {'within' if near >= 0.95 and regret <= POINTS else 'OVER'}"
        )


def opened(rules: Rules, seed: int, cells: int) -> View:
    game, chance = Game(rules, seed), random.Random(seed)
    game.apply(Move(Action.REVEAL, chance.choice(rules.grid.cells)))
    safe = sorted(set(game.view().closed) - game.board.mines())
    for cell in chance.sample(safe, cells - 1):
        game.apply(Move(Action.REVEAL, cell))
    return game.view()


def exact_ms(view: View) -> float:
    """To prove what can be proved, and give every other cell's risk as a fraction."""
    start, analysis = time.process_time(), analyze(view)
    if any(isinstance(analysis.risk(cell), float) for cell in view.closed):
        raise RuntimeError(f"the risks are not exact under {view.rules}")
    return (time.process_time() - start) * 1000


def _exact(problem: Problem, budget: int) -> Prices | None:
    with suppress(BudgetExceeded):
        return backend.price(problem, budget, wary=True)
    return None


def trials(rules: Rules, cells: int) -> Iterator[Trial]:
    """Of the positions that the usual budget cannot count, and the large one can."""
    for seed in SEEDS:
        problem = Problem.left_by(Evidence(opened(rules, seed, cells)), {})
        if _exact(problem, int(BUDGET * EFFORT["kernel"].exact)):
            continue
        if not (exact := _exact(problem, LARGE_BUDGET)):
            continue
        start, rough = time.process_time(), estimate(problem, BUDGET)
        seconds = time.process_time() - start
        risks = {cell: risk for cell, risk in exact.risks.items() if cell not in exact.settled}
        misses = [100 * abs(rough.risks[cell] - risk) for cell, risk in risks.items()]
        regret = risks[min(risks, key=rough.risks.__getitem__)] - min(risks.values())
        yield Trial(misses, 100 * regret, 100 * (rough.margin or 1), seconds)


def margins() -> Iterator[str]:
    for name, (rules, cells) in WIDER.items():
        problem = Problem.left_by(Evidence(opened(rules, SEEDS[0], cells)), {})
        start, margin = time.process_time(), estimate(problem, BUDGET).margin
        found = f"a margin of {100 * margin:.1f} points" if margin else "no margin"
        yield f"{name:<24}{found}, {time.process_time() - start:.1f} s"


def run() -> Iterator[Figure | Accuracy | str]:
    for name, preset in PRESETS.items():
        if (preset.rules.width, preset.rules.height) == (8, 8):
            views = (opened(preset.rules, seed, 1 + seed % 4) for seed in SEEDS[:8])
            ms = max(map(exact_ms, views))
            yield Figure(f"slowest exact risks, {name}", ms, Peer("one second", 1000), limit=1)
    every: list[Trial] = []
    for name, (rules, cells) in WIDE.items():
        found = list(islice(trials(rules, cells), POSITIONS))
        every += found
        yield Accuracy(name, found)
    yield Accuracy("all", every)
    yield from margins()
