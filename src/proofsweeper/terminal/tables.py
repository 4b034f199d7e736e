"""Drawing tables of results."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from proofsweeper.lab.regimes import Cost
from proofsweeper.lab.stats import Interval
from proofsweeper.lab.summary import Summary
from proofsweeper.models.replies import Replies
from proofsweeper.play.wording import NOT_MET
from proofsweeper.text import counted, printable


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Text:
    """Aligned columns; a title that starts with `>` aligns right.

    Rich's own tables shorten figures to fit the terminal, and a figure must never be cut.
    """
    lines = [[Text(title.lstrip(">"), "bold") for title in columns]]
    lines += [[v if isinstance(v, Text) else Text(printable(str(v))) for v in row] for row in rows]
    for title, cells in zip(columns, zip(*lines, strict=True), strict=True):
        width = max(cell_len(cell.plain) for cell in cells)
        for cell in cells:
            cell.align("right" if title.startswith(">") else "left", width)
    joined = [Text("  ").join(line) for line in lines]
    for line in joined:
        line.rstrip()
    return Text("\n").join(joined)


def interval_text(interval: Interval, sign: str = "") -> str:
    return f"[{interval.low:{sign}.3f}, {interval.high:{sign}.3f}]"


def win_rate(summary: Summary) -> str:
    return f"{summary.win_rate:.3f} {interval_text(summary.interval)}"


def remark(summary: Summary) -> Text:
    remarks = [] if summary.assumption_met else [NOT_MET]
    if summary.over_budget:
        remarks.append(f"{summary.over_budget} cut for lack of budget")
    return Text("; ".join(remarks), "yellow")


def compare_table(summaries: Iterable[Summary]) -> Text:
    counts = (">games", ">won", ">lost", ">cut", ">moves", ">progress", ">guesses", ">overrides")
    return table(
        ("agent", "world", *counts, "win rate [95%]", ""),
        (
            (
                s.label,
                s.world,
                s.games,
                s.won,
                s.lost,
                s.cut,
                f"{s.moves:.1f}",
                f"{s.progress:.3f}",
                f"{s.guesses:.2f}",
                s.overrides,
                win_rate(s),
                remark(s),
            )
            for s in summaries
        ),
    )


def replies_table(summaries: Iterable[Summary]) -> Text:
    """What a model proposed, before any gate."""
    grades = (">proved moves", ">needless guesses", ">unusable replies")
    return table(
        ("model", "world", ">tokens in", ">tokens out", ">replies", *grades),
        (
            (
                s.model,
                s.world,
                s.replies.tokens_text(s.replies.prompt_tokens),
                s.replies.tokens_text(s.replies.completion_tokens),
                s.replies.total,
                *(f"{count} ({s.replies.share(count):.1%})" for count in s.replies.grades.values()),
            )
            for s in summaries
            if s.replies
        ),
    )


def reply_remarks(replies: Replies, question: str) -> Iterator[str]:
    """`question` names what a refusal takes out of the score."""
    if replies.unusable:
        yield f"Unusable replies: {replies.flaws}."
    if replies.refused:
        yield f"Left out, since the server refused a request: {counted(replies.refused, question)}."


def regime_table(summaries: Iterable[Summary]) -> Text:
    return table(
        ("agent", "world", "regime", ">games", ">won", ">lost", "win rate [95%]", ">guesses", ""),
        (
            (
                s.agent,
                s.world,
                s.regime,
                s.games,
                s.won,
                s.lost,
                win_rate(s),
                f"{s.guesses:.2f}",
                remark(s),
            )
            for s in summaries
        ),
    )


def cost_table(costs: Iterable[Cost]) -> Text:
    return table(
        ("cost of", "win rates", ">difference", "simultaneous 95%", "paired 95%"),
        (
            (
                cost.of,
                cost.between,
                f"{cost.difference:+.3f}",
                interval_text(cost.interval, "+"),
                interval_text(cost.paired_interval, "+"),
            )
            for cost in costs
        ),
    )
