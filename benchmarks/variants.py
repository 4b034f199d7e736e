"""`lookahead` beside `solver` under each preset: `python -m benchmarks.variants [PRESET...]`.

No guess is fatal, as in a win chance's playouts, so a few hundred games tell as much as thousands
of plain ones. All the presets together take about half an hour.
"""

import sys
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from proofsweeper import Game
from proofsweeper.agents.lookahead.player import objection
from proofsweeper.agents.lookahead.playouts import survival
from proofsweeper.agents.players import PLAYERS
from proofsweeper.game.presets import PRESETS
from proofsweeper.reasoning.problem import Work

GAMES = 400
FEWER = {
    200: ("ranked", "parity", "cross", "snake"),
    100: ("noisy", "no-triples", "balanced", "eyesight", "outside"),
    40: ("quad", "connected", "liar", "negation", "partition"),
}
"""For the presets whose games are slow. Most of the last row are hardly ever won."""


def row(name: str) -> str:
    rules = PRESETS[name].rules
    seeds = range(next((games for games in FEWER if name in FEWER[games]), GAMES))

    def rates(agent: str) -> list[float]:
        build, work = PLAYERS[agent].build, Work(sys.maxsize)
        return [100 * survival(Game(rules, seed), build, work) for seed in seeds]

    theirs, start = rates("solver"), process_time()
    ours, ms = rates("lookahead"), 1000 * (process_time() - start) / len(seeds)
    gains = [one - other for one, other in zip(ours, theirs, strict=True)]
    gain = f"{fmean(gains):+.1f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.1f}"
    means = f"{fmean(theirs):.1f} | {fmean(ours):.1f}"
    return f"| `{name}` | {len(seeds)} | {means} | {gain} | {ms:.0f} |"


def main(names: list[str]) -> None:
    print("| Preset | Games | `solver`, % | `lookahead`, % | Gain | ms a game |")
    print("|---" * 6 + "|")
    for name in names or (name for name in PRESETS if not objection(PRESETS[name].rules)):
        print(row(name), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
