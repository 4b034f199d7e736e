"""Drawing a rule set's skill spread and depth."""

from collections.abc import Iterable

from rich.text import Text

from proofsweeper.lab.spread import ADAPTED, DEEP, FIXED, LUCK, SHALLOW, Spread
from proofsweeper.lab.stats import Interval
from proofsweeper.lab.summary import Summary
from proofsweeper.terminal.tables import interval_text, remark, table, win_rate


def spread_lines(spread: Spread) -> list[Text]:
    plain = spread.plain
    gaps = [
        (
            "skill spread",
            f"{spread.best} - {LUCK}",
            difference_text(spread.spread, spread.interval),
            difference_text(plain.spread, plain.interval) if plain else "",
        ),
        (
            "depth",
            f"{DEEP} - {SHALLOW}",
            difference_text(spread.depth, spread.depth_interval),
            difference_text(plain.depth, plain.depth_interval) if plain else "",
        ),
    ]
    if spread.lift is not None and spread.lift_interval:
        lift = difference_text(spread.lift, spread.lift_interval)
        gaps.append(("adapter's lift", f"{ADAPTED} - {FIXED}", lift, ""))
    titles = ("", "progress of", "difference [paired 95%]", "under plain rules" if plain else "")
    shares = (f"{share:.1%} at level {level}" for level, share in spread.levels.items())
    proofs = Text(f"{DEEP}'s proofs: {', '.join(shares)}.")
    return [progress_table(spread.results.values()), Text(), table(titles, gaps), Text(), proofs]


def progress_table(results: Iterable[Summary]) -> Text:
    rows = (
        (
            s.agent,
            f"{s.progress:.3f} {interval_text(s.progress_interval)}",
            win_rate(s),
            s.cut,
            remark(s),
        )
        for s in results
    )
    return table(("agent", "progress [95%]", "win rate [95%]", ">cut", ""), rows)


def difference_text(value: float, interval: Interval) -> str:
    return f"{value:+.3f} {interval_text(interval, '+')}"
