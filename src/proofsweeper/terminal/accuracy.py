"""Drawing how well agents answered a set of positions."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from proofsweeper.terminal.tables import interval_text, reply_remarks, table
from proofsweeper.training.accuracy import AgentAccuracy


def accuracy_table(results: Sequence[AgentAccuracy]) -> Text:
    """The mean score is shown only where it says more than the accuracy."""
    columns = ("agent", "level", ">positions", ">right", "accuracy [95%]", ">score")
    each = (accuracy for result in results for accuracy in result.levels.values())
    shown = len(columns) - all(accuracy.score == accuracy.share for accuracy in each)
    return table(columns[:shown], (row[:shown] for result in results for row in _rows(result)))


def _rows(result: AgentAccuracy) -> Iterator[tuple[object, ...]]:
    levels = {level or "guess": accuracy for level, accuracy in result.levels.items()}
    if len(levels) > 1:
        levels["all"] = result.overall
    for level, accuracy in levels.items():
        share = f"{accuracy.share:.3f} {interval_text(accuracy.interval)}"
        yield (
            result.agent,
            level,
            accuracy.positions,
            accuracy.right,
            share,
            f"{accuracy.score:.3f}",
        )


def usage_line(result: AgentAccuracy) -> str | None:
    if not (replies := result.replies):
        return None
    tokens_in, out = map(replies.tokens_text, (replies.prompt_tokens, replies.completion_tokens))
    usage = (
        f"{result.model}: {replies.unusable:,} of {replies.total:,} replies were unusable; "
        f"{tokens_in} tokens in, and {out} out"
    )
    return "\n".join([usage, *reply_remarks(replies, "position")])
