"""An 8x8 paper puzzle with its grade, beside one from the Python package minesweepervariants.

That package needs Python 3.12 or later. Install it apart, and name that Python in PUZZLE_PEER.
"""

import os
import subprocess
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import Figure, Peer, cpu_seconds
from proofsweeper import Rules, generate, load_rules

THEIR_NAMES = {
    "quad": "1Q",
    "no-triples": "1T",
    "pairs": "1D",
    "balanced": "1B",
    "liar": "1L",
    "multiple": "1M",
    "negation": "1N",
    "wall": "1W",
    "partition": "1P",
    "eyesight": "1E",
    "cross": "1X",
    "connected": "1C",
    "outside": "1O",
    "snake": "1S",
}
SEEDS = range(100, 107)
TRIES, PATIENCE = 3, 150
"""The peer's seeds, and the seconds that it has for each."""


def their_ms(python: str, *options: str) -> float | None:
    """It gives up on some seeds, so this is the time of the first on which it succeeds.

    A run that is cut short counts for what it took so far, which only favours the peer.
    """
    for seed in range(1, 1 + TRIES):
        start = cpu_seconds()
        with TemporaryDirectory() as folder:
            command = [python, "-m", "minesweepervariants", *options, "--seed", str(seed)]
            try:
                run = subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                run = None
            if not (run and run.returncode):
                return (cpu_seconds() - start) * 1000
    return None


def our_ms(rules: Rules) -> float:
    """The median."""
    generate(rules, 0, paper=True, level=1)  # Pays for imports.
    times = []
    for seed in SEEDS:
        start = process_time()
        generate(rules, seed, paper=True)
        times.append((process_time() - start) * 1000)
    return median(times)


def run() -> Iterator[Figure | str]:
    python = os.environ.get("PUZZLE_PEER")
    if not (starting := python and their_ms(python, "--help")):
        yield "no peer: PUZZLE_PEER names no Python that has minesweepervariants"
    rule_sets = {"plain counts": (Rules(8, 8, 26), "V")}
    rule_sets |= {name: (load_rules(name), theirs) for name, theirs in THEIR_NAMES.items()}
    for name, (rules, theirs) in rule_sets.items():
        title, ours = f"{name}, {rules.size}", our_ms(rules)
        options = ("--size", "8", "--total", str(rules.mines), "--rules", theirs, "--no-image")
        if python and starting and (taken := their_ms(python, *options)):
            peer = Peer("minesweepervariants, less its start-up", taken - starting)
            yield Figure(title, ours, peer, limit=0.1)
        else:
            yield f"{title:<44}{ours:>9.2f} ms, with no puzzle from the peer"
