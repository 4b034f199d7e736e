"""An 8x8 puzzle, beside one from the Python package minesweepervariants.

That package needs Python 3.12 or later. Install it apart, and name that Python in PUZZLE_PEER.
"""

import os
import subprocess
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, Peer, cpu_ms, cpu_seconds
from proofsweeper import Rules, generate, load_rules

THEIR_NAMES = {"quad": "1Q", "liar": "1L", "wall": "1W"}
SEEDS = range(100, 110)


def their_ms(python: str, *options: str) -> float:
    """It gives up on some seeds, so this is the time of the first on which it succeeds."""
    for seed in range(1, 10):
        start = cpu_seconds()
        with TemporaryDirectory() as folder:
            command = [python, "-m", "minesweepervariants", *options, "--seed", str(seed)]
            if subprocess.run(command, cwd=folder, capture_output=True).returncode == 0:
                return (cpu_seconds() - start) * 1000
    raise RuntimeError(f"minesweepervariants failed on every seed of {' '.join(options)}")


def our_ms(rules: Rules) -> float:
    return cpu_ms(lambda n: [generate(rules, seed, puzzle=True) for seed in SEEDS[:n]], len(SEEDS))


def run() -> Iterator[Figure]:
    if not (python := os.environ.get("PUZZLE_PEER")):
        print("  left out: PUZZLE_PEER names no Python that has minesweepervariants")
        return
    starting = their_ms(python, "--help")
    rule_sets = {"plain counts": (Rules(8, 8, 26, reveal="single"), "V")}
    rule_sets |= {name: (load_rules(name), theirs) for name, theirs in THEIR_NAMES.items()}
    for name, (rules, theirs) in rule_sets.items():
        options = ("--size", "8", "--total", "26", "--rules", theirs, "--no-image")
        peer = Peer("minesweepervariants, less its start-up", their_ms(python, *options) - starting)
        yield Figure(f"{name}, {rules.size}", our_ms(rules), peer, limit=0.1)
