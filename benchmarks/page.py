"""A move on an expert board in Chromium, from the click until the result is painted.

A person waits for elapsed time, which needs an idle machine. The CPU time of all the browser's
processes is there for a busy one; it includes Pyodide's Python, but not the server's.
"""

import statistics
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.measure import Figure, Peer
from benchmarks.toollib import EXPERT
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from tests import hosting

ALLOWED = Peer("the time allowed", 100)
SEEDS = range(3)
CLICK_AND_TIME = """async (cells) => {
    const record = document.querySelector(".side > .claims");
    const times = [];
    for (const cell of cells) {
        const start = performance.now();
        await new Promise((drawn) => {
            const watcher = new MutationObserver(() => drawn(watcher.disconnect()));
            watcher.observe(record, { childList: true });
            document.querySelector(`[data-cell=${cell}]`).click();
        });
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        times.push(performance.now() - start);
    }
    return times;
}"""


def solver_clicks(seed: int) -> list[str]:
    """The reveals of a whole game. The kind world spares its guesses, so it gets to the end."""
    match = Match(Setup(EXPERT, seed, World("kind")))
    match.finish(match.referee.seat("solver"))
    return [str(entry.move.cell) for entry in match.entries if entry.opened]


def browser_cpu_ms(browser: Any) -> float:
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return 1000 * sum(process["cpuTime"] for process in found["processInfo"])


def run() -> Iterator[Figure]:
    if problem := hosting.missing():
        print(f"  not measured: {problem}", file=sys.stderr)
        return
    games = {seed: solver_clicks(seed) for seed in SEEDS}
    for name, host in hosting.HOSTS.items():
        with hosting.chromium() as browser, host() as site:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            times, cpu = [], 0.0
            for seed, cells in games.items():
                page.goto(f"{site}#/play?size=expert&world=kind&seed={seed}")
                page.locator(".game-title").get_by_text(f"seed {seed}").wait_for(timeout=120_000)
                before = browser_cpu_ms(browser)
                times += page.evaluate(CLICK_AND_TIME, cells)
                cpu += browser_cpu_ms(browser) - before
        percentiles = statistics.quantiles(times, n=100)
        yield Figure(f"{name}, median of {len(times)} moves (elapsed)", percentiles[49], ALLOWED, 1)
        yield Figure(f"{name}, 99th percentile (elapsed)", percentiles[98], ALLOWED, 1)
        yield Figure(f"{name}, slowest (elapsed)", max(times), ALLOWED)
        yield Figure(f"{name}, mean (the browser's CPU)", cpu / len(times), ALLOWED, 1)
