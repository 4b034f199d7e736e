"""Drawing a skill spread."""

from rich.text import Text

from proofsweeper.game.view import Outcome
from proofsweeper.lab.spread import ADAPTED, FIXED, LUCK, Spread
from proofsweeper.terminal.tables import interval_text, remark, table, win_rate


def spread_lines(spread: Spread) -> list[Text]:
    agents = table(
        ("agent", "progress [95%]", "win rate [95%]", ">cut", ""),
        (
            (
                agent,
                f"{s.score / s.games:.3f} {interval_text(spread.progress_interval(agent))}",
                win_rate(s),
                s.outcomes[Outcome.CUT],
                remark(s),
            )
            for agent, s in spread.summaries.items()
        ),
    )
    gaps = [("skill spread", f"{spread.best} - {LUCK}", spread.spread, spread.interval)]
    if spread.lift:
        gaps.append(("adapter's lift", f"{ADAPTED} - {FIXED}", *spread.lift))
    rows = ((*names, f"{gap:+.3f}", interval_text(bounds, "+")) for *names, gap, bounds in gaps)
    return [agents, Text(), table(("", "progress of", ">difference", "paired 95%"), rows)]
