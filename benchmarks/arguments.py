"""How long arguments are, and how soon a hint comes. Nothing was tuned on these seeds."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from statistics import median

from benchmarks.measure import Figure
from benchmarks.toollib import EXPERT, safest_cell_loop
from proofsweeper import Analysis, Game, Move, Rules, analyze, load_rules
from proofsweeper.game.presets import PRESETS
from proofsweeper.play.hint import hint

FIRST_SEED = 5000
POSITIONS = 60
SHORT = {3: 3, 4: 6}
GAMES_A_PRESET = 3
HINT_MS = 100


def stages(rules: Rules, seed: int) -> Iterator[tuple[Analysis, int]]:
    """Each position with a safe cell, and the easiest one's level. No guess fails."""
    game = Game(rules, seed)
    game.apply(Move.reveal("A1"))
    while not game.outcome:
        analysis = analyze(view := game.view())
        free = set(view.revealable)
        if simple := analysis.by_single_numbers[0] & free:
            yield analysis, 1
            cell = min(simple)
        elif safe := analysis.safe & free:
            cell = min(sorted(safe), key=analysis.level)
            yield analysis, analysis.level(cell)
        else:
            cell = min(sorted(free - game.board.mines()), key=analysis.chances.get)
        game.apply(Move.reveal(cell))


def shortest(analysis: Analysis, level: int) -> int | None:
    """The steps of thought to a safe cell of that level."""
    proofs = (analysis.proof(cell) for cell in analysis.safe if analysis.level(cell) == level)
    return min((proof.length for proof in islice(proofs, 24) if proof.length), default=None)


def expert_lengths(first_seed: int = FIRST_SEED) -> Iterator[str]:
    lengths = {level: [] for level in SHORT}
    for seed in count(first_seed):
        seen = set()
        for analysis, level in stages(EXPERT, seed):
            if level in SHORT and level not in seen and len(lengths[level]) < POSITIONS:
                seen.add(level)
                lengths[level].append(shortest(analysis, level))
        if all(len(each) == POSITIONS for each in lengths.values()):
            break
    for level, most in SHORT.items():
        short = sum(bool(length) and length <= most for length in lengths[level])
        share = f"{short} of {POSITIONS} in {most} steps or fewer"
        yield f"expert, level {level}: {share}; {summary(lengths[level])}"


def preset_lengths() -> Iterator[str]:
    lengths = defaultdict(list)
    for name in PRESETS:
        for seed in range(FIRST_SEED, FIRST_SEED + GAMES_A_PRESET):
            for analysis, level in islice(stages(load_rules(name), seed), 80):
                if level > 1:
                    lengths[level].append(shortest(analysis, level))
    for level in sorted(lengths):
        yield f"every preset, level {level}: {summary(lengths[level])}"


def summary(lengths: list[int | None]) -> str:
    told = sorted(filter(None, lengths))
    spread = f"median {median(told):g}, nine in ten within {told[len(told) * 9 // 10]}"
    return f"{spread}, longest {told[-1]}, no argument for {lengths.count(None)} of {len(lengths)}"


def hint_times() -> Iterator[Figure]:
    """From a fresh view. With its mines flagged, a position leaves only the hard step."""
    times = defaultdict(list)
    for seed in range(FIRST_SEED, FIRST_SEED + 12):
        for turn, (analysis, level) in enumerate(stages(EXPERT, seed)):
            if level > 1 or turn % 20 == 0:
                view = replace(analysis.view, flags=frozenset(analysis.by_single_numbers[1]))
                start = time.process_time()
                hint(analyze(view))
                times[min(level, 3)].append((time.process_time() - start) * 1000)
    peer = safest_cell_loop()
    for level, name in ((1, "1"), (2, "2"), (3, "3 or 4")):
        yield Figure(
            f"median hint on expert, level {name}",
            median(times[level]),
            peer,
            round(HINT_MS / peer.ms, 1),
        )


def run() -> Iterator[object]:
    yield from hint_times()
    yield from expert_lengths()
    yield from preset_lengths()
