import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_masked_ppo.py"


@pytest.mark.full
def test_the_example_learns_to_beat_random(cli):
    if not find_spec("sb3_contrib"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("sb3-contrib is missing")
    printed = subprocess.run([sys.executable, EXAMPLE], stdout=subprocess.PIPE, check=True).stdout
    games, trained, _ = map(int, re.findall(rb"\d+", printed))
    board = ("--size", "4x4", "--mines", 2, "--seeds", games, "--jobs", 1, "--json")
    (random,) = cli("compare", "--agents", "random", *board).json()["results"]
    assert trained / games > 2 * random["interval"][1]
