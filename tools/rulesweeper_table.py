"""Measure the spread and depth of each rule set in an archive of RuleSweeper's, as a table.

python tools/rulesweeper_table.py ARCHIVE.json [ENTRY ...]
"""

import sys
from pathlib import Path

from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.candidate import Candidate
from proofsweeper.lab.batch import Batch, Entrant
from proofsweeper.lab.spread import DEEP, LUCK, SHALLOW, PairedGames
from proofsweeper.lab.workers import runner_for
from proofsweeper.play.setup import Setup

REACH = 0.05
"""Seeds are added until neither interval reaches further than this from its figure."""
LEAST_SEEDS, MORE_SEEDS, MOST_SEEDS = 30, 10, 1000


def measure(entry: Candidate) -> str:
    setup = Setup(entry.genome.rules())
    entrants = [Entrant(agent, setup, graded=False) for agent in (LUCK, SHALLOW, DEEP)]
    games, runner = PairedGames(entrants), runner_for(entrants, range(MOST_SEEDS))
    seeds = range(LEAST_SEEDS)
    while True:
        games.add(rows for _, rows in runner(Batch(entrant, seeds) for entrant in entrants))
        leads = [games.lead(DEEP, LUCK), games.lead(DEEP, SHALLOW)]
        reaches = [max(high - value, value - low) for value, (low, high) in leads]
        if max(reaches) <= REACH or seeds.stop >= MOST_SEEDS:
            break
        seeds = range(seeds.stop, seeds.stop + MORE_SEEDS)
    theirs = f"{entry.published.spread:.2f}" if entry.published else ""
    ours = (f"{lead[0]:.2f} ± {reach:.2f}" for lead, reach in zip(leads, reaches, strict=True))
    rules = str(entry.genome).removeprefix("16x16/").replace(", opening", "")
    return f"| {entry.id} | {rules} | {theirs} | {' | '.join(ours)} | {seeds.stop} |"


if __name__ == "__main__":
    archive = Archive(Path(sys.argv[1]))
    print("| Entry | Mines and rules | Paper | Spread | Depth | Seeds |\n" + "|---" * 6 + "|")
    for entry in list(map(archive.find, sys.argv[2:])) or archive.highlights:
        print(measure(entry), flush=True)
