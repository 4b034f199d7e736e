"""A move on an expert board in Chromium, from the click until the result is painted.

And the start of an exported site. With PROOFSWEEPER_EARLIER set to a checkout of another version,
that version is the peer.

A person waits for elapsed time, which needs an idle machine. The CPU time of all the browser's
processes is there for a busy one; it includes Pyodide's Python, but not the server's.
"""

import os
import statistics
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.measure import Figure, Peer
from benchmarks.toollib import EXPERT
from proofsweeper.play.match import Match
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from tests import hosting

ALLOWED = Peer("the time allowed", 100)
AT_ONCE = Peer("half a second", 500)
EARLIER = "PROOFSWEEPER_EARLIER"
VISITORS = 5
TAP_AT_ONCE = """{
    let drawn = 0;
    new MutationObserver(() => {
        const cell = document.querySelector("[role=grid] [data-cell=E5]");
        if (cell && !drawn) {
            drawn = -1;
            requestAnimationFrame(() => setTimeout(() => cell.click(drawn = performance.now())));
        }
        if (cell?.dataset.state === "open") window.firstMove ??= [drawn, performance.now()];
    }).observe(document, { childList: true, subtree: true });
}"""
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


class Visit(NamedTuple):
    """Milliseconds until the board is drawn, and until a tap on it is answered."""

    board: float
    move: float
    cpu: float


def visit(browser: Any, context: Any, site: str) -> Visit:
    page = context.new_page()
    page.add_init_script(TAP_AT_ONCE)
    before = browser_cpu_ms(browser)
    page.goto(f"{site}#/play", wait_until="commit")
    page.locator("[data-cell=E5][data-state=open]").wait_for(timeout=150_000)
    cpu = browser_cpu_ms(browser) - before
    board, move = page.evaluate("firstMove")
    # A player stays for longer than it takes the site to put its files away.
    page.wait_for_timeout(move)
    page.close()
    return Visit(board, move, cpu)


def medians(rounds: list[list[Visit]]) -> list[Visit]:
    """For each site."""
    by_site = zip(*rounds, strict=True)
    return [Visit(*map(statistics.median, zip(*each, strict=True))) for each in by_site]


def starts() -> Iterator[Figure]:
    """The sites take turns, so that a busy spell slows both alike."""
    with hosting.chromium() as browser, ExitStack() as stack:
        sites = [stack.enter_context(hosting.exported())]
        if earlier := os.environ.get(EARLIER):
            with patch.dict(os.environ, PYTHONPATH=str(Path(earlier, "src"))):
                sites.append(stack.enter_context(hosting.exported()))
        rounds = []
        for _ in range(VISITORS):
            users = [(browser.new_context(), site) for site in sites]
            rounds += ([visit(browser, *user) for user in users] for _ in ("first", "return"))
            for context, _ in users:
                context.close()
    firsts, returns = medians(rounds[::2]), medians(rounds[1::2])
    yield Figure("first visit, the board (elapsed)", firsts[0].board, AT_ONCE, 1)
    yield Figure("return visit, the board (elapsed)", returns[0].board, AT_ONCE, 1)
    name, peer = ("the earlier version", returns[1]) if earlier else ("a first visit", firsts[0])
    yield Figure("return visit, a move (elapsed)", returns[0].move, Peer(name, peer.move), 0.5)
    yield Figure(
        "return visit, a move (the browser's CPU)", returns[0].cpu, Peer(name, peer.cpu), 0.5
    )
    if earlier:
        yield Figure(
            "first visit, a move (the browser's CPU)", firsts[0].cpu, Peer(name, firsts[1].cpu)
        )


def run() -> Iterator[Figure]:
    if problem := hosting.missing():
        print(f"  not measured: {problem}", file=sys.stderr)
        return
    yield from starts()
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
