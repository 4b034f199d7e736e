"""The tally of what a model proposed."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proofsweeper.game.moves import Move
from proofsweeper.models.answer import Flaw, UnusableReply
from proofsweeper.models.response import Completion
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.review.audit import Grade, grade
from proofsweeper.text import listed

Proposal = Move | UnusableReply
"""A legal move, or why the reply gave none."""

_TOKENS = ("prompt_tokens", "completion_tokens")
_FLAW_WORDS = {
    Flaw.CUT_OFF: "cut off at the token limit",
    Flaw.EMPTY: "empty",
    Flaw.NO_MOVE: "with no move",
    Flaw.MANY_CELLS: "with several cells",
    Flaw.ILLEGAL: "with an illegal move",
}


class Replies(NamedTuple):
    """What a model proposed, whatever the gate then made of it."""

    total: int = 0
    proved: int = 0
    needless: int = 0
    """Reveals of a cell that was not proved safe when another was, or of a proved mine."""
    unusable: int = 0
    prompt_tokens: int | None = None
    """None if the server reported none."""
    completion_tokens: int | None = None
    without_usage: int = 0
    """Replies whose tokens are missing from those sums."""
    cut_off: int = 0
    """This and the next four are the unusable replies, by `Flaw`."""
    empty: int = 0
    no_move: int = 0
    many_cells: int = 0
    illegal: int = 0
    refused: int = 0
    """Requests that the server would not take. They are no replies, and not in `total`."""

    @classmethod
    def of(cls, completion: Completion, proposal: Proposal, analysis: Analysis) -> "Replies":
        """The tally of one reply."""
        if isinstance(proposal, UnusableReply):
            return cls.ungraded(completion, proposal.flaw)
        tally = cls.ungraded(completion)
        found = grade(analysis, proposal).grade
        needless = found in (Grade.NEEDLESS, Grade.PROVED_MINE)
        return tally._replace(proved=int(found is Grade.PROVED), needless=int(needless))

    @classmethod
    def ungraded(cls, completion: Completion, flaw: Flaw | None = None) -> "Replies":
        tokens = completion.prompt_tokens, completion.completion_tokens
        tally = cls(1, 0, 0, 0, *tokens, without_usage=int(None in tokens))
        return tally._replace(unusable=1, **{flaw.value: 1}) if flaw else tally

    @classmethod
    def from_json(cls, counts: Mapping[str, Any]) -> "Replies":
        """Early games files give no flaws, and 0 or nothing for tokens that were not reported."""
        known = {key: counts[key] for key in cls._fields if counts.get(key) is not None}
        if "total" not in known or not all(type(count) is int for count in known.values()):
            raise ValueError("its figures are damaged")
        replies = cls(**known)
        if "without_usage" in known or any(map(known.get, _TOKENS)):
            return replies
        return cls(*replies[:4], without_usage=replies.total)

    @property
    def grades(self) -> dict[str, int]:
        return {"proved": self.proved, "needless": self.needless, "unusable": self.unusable}

    @property
    def flaws(self) -> str:
        """Why replies were unusable, in words."""
        counts = {words: getattr(self, flaw) for flaw, words in _FLAW_WORDS.items()}
        counts["for a cause that was not recorded"] = self.unusable - sum(counts.values())
        return listed(f"{count:,} {words}" for words, count in counts.items() if count)

    def tokens_text(self, tokens: int | None) -> str:
        if tokens is None:
            return "unknown"
        return f"at least {tokens:,}" if self.without_usage else f"{tokens:,}"

    def plus(self, other: "Replies") -> "Replies":
        pairs = zip(self, other, strict=True)
        return Replies._make(b if a is None else a + (b or 0) for a, b in pairs)

    def share(self, count: int) -> float:
        return count / (self.total or 1)

    def to_json(self) -> dict[str, float | None]:
        shares = {f"{key}_share": self.share(count) for key, count in self.grades.items()}
        return self._asdict() | shares
