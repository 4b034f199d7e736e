"""The player `llm`: a model is shown the board, and proposes each move."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from proofsweeper.agents.baselines import random_player
from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.agents.players import LLM, Player
from proofsweeper.errors import BadInput, IllegalMove
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.models.client import UnusableReply, answer_of, without_thoughts
from proofsweeper.models.prompt import GAME_TEMPLATE, prompt
from proofsweeper.models.response import Completion
from proofsweeper.models.run import ModelRun
from proofsweeper.play.referee import Turn
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.review.audit import Grade, grade

Proposal = Move | UnusableReply | IllegalMove
"""A legal move, or why the reply gave none."""

_VERB = r"(reveal|open|click|flag|unflag|chord)\b\W*(?:on\W+)?(?:cell\W+)?"
_CELL = r"([a-z]{1,2}[0-9]{1,3})"
_LEAD_IN = r"(?:(?:(?:my|the|final|next|best) )*(?:move|answer)(?: is)?\W+)?"
_MARKUP = r"[\s*_`\"'#>.!\[\]]*"
_LINE_WITH_VERB = re.compile(rf"{_MARKUP}{_LEAD_IN}{_VERB}{_CELL}\)?{_MARKUP}")
_LINE_IN_SHORT = re.compile(rf"{_MARKUP}{_LEAD_IN}(?:([rfuc]) +)?{_CELL}{_MARKUP}")
_IN_PROSE = re.compile(rf"((?:not|n't|never|avoid)(?: \w+){{0,2}}[ *_`]+)?\b{_VERB}{_CELL}\b")
LONGEST_MOVE_LINE = 80


class Replies(NamedTuple):
    """What a model proposed, whatever the gate then made of it."""

    total: int = 0
    proved: int = 0
    needless: int = 0
    """Reveals of a cell that was not proved safe when another was, or of a proved mine."""
    unusable: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    @classmethod
    def of(cls, completion: Completion, proposal: Proposal, analysis: Analysis) -> "Replies":
        """The tally of one reply."""
        found = grade(analysis, proposal).grade if isinstance(proposal, Move) else None
        return cls(
            total=1,
            proved=int(found is Grade.PROVED),
            needless=int(found in (Grade.NEEDLESS, Grade.PROVED_MINE)),
            unusable=int(found is None),
            prompt_tokens=completion.prompt_tokens or 0,
            completion_tokens=completion.completion_tokens or 0,
        )

    @property
    def grades(self) -> dict[str, int]:
        return {"proved": self.proved, "needless": self.needless, "unusable": self.unusable}

    def plus(self, other: "Replies") -> "Replies":
        return Replies(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def share(self, count: int) -> float:
        return count / (self.total or 1)

    def to_json(self) -> dict[str, float]:
        shares = {f"{key}_share": self.share(count) for key, count in self.grades.items()}
        return self._asdict() | shares


class ModelPlayer:
    """A model in one game, with the tally of its replies."""

    def __init__(self, run: ModelRun, setup: Setup) -> None:
        self.player: Player = LLM._replace(build=self._build)
        self.replies = Replies()
        self._run, self._setup = run, setup
        self._ungraded: tuple[Completion, Proposal] | None = None

    def grade(self, turn: Turn) -> None:
        """Tally the reply behind this turn. A first click that the set-up fixes has none."""
        if self._ungraded:
            self.replies = self.replies.plus(Replies.of(*self._ungraded, turn.analysis))
            self._ungraded = None

    def _build(self, context: AgentContext) -> Agent:
        return partial(self._move, random_player(context))

    def _move(self, stand_in: Agent, view: View) -> Move:
        # One message a move: the prompt has all that there is to know, and contexts stay small.
        text = prompt(view, self._run.endpoint.template or GAME_TEMPLATE)
        game = {"seed": self._setup.seed, "world": str(self._setup.world)}
        completion = self._run.reply(text, {"game": game, "move": len(view.history) + 1})
        proposal = proposal_in(completion, view)
        self._ungraded = completion, proposal
        if isinstance(proposal, Move):
            return proposal
        drawn = stand_in(view)
        return Move(drawn.action, drawn.cell, f"at random, after an unusable reply: {proposal}")


def proposal_in(completion: Completion, view: View) -> Proposal:
    try:
        view.check(move := read_move(answer_of(completion)))
    except (UnusableReply, IllegalMove) as error:
        return error
    return move


def read_move(reply: str) -> Move:
    """The last move on a line of its own, or else the last one that the prose recommends."""
    text = without_thoughts(reply).lower().replace("’", "'")
    lines = [line for line in map(str.strip, text.splitlines()) if len(line) <= LONGEST_MOVE_LINE]
    named = (
        [found.groups() for found in map(_LINE_WITH_VERB.fullmatch, lines) if found]
        or [found.groups() for found in map(_LINE_IN_SHORT.fullmatch, lines) if found]
        or [(verb, cell) for denial, verb, cell in _IN_PROSE.findall(text) if not denial]
    )
    for verb, cell in named[-1:]:
        with suppress(BadInput):
            return Move.parse(cell if verb in (None, "open", "click") else f"{verb} {cell}")
    raise UnusableReply("the reply names no move")
