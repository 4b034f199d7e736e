"""The player `llm`: a model is shown the board, and proposes each move."""

from functools import partial

from proofsweeper.agents.baselines import random_player
from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.agents.gate import Decision
from proofsweeper.agents.players import LLM, Player
from proofsweeper.errors import IllegalMove
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.models.answer import Flaw, UnusableReply, read_move
from proofsweeper.models.client import answer_of
from proofsweeper.models.prompt import GAME_TEMPLATE, prompt
from proofsweeper.models.replies import Proposal, Replies
from proofsweeper.models.response import Completion
from proofsweeper.models.run import ModelRun
from proofsweeper.play.referee import Turn
from proofsweeper.play.setup import Setup


class ModelPlayer:
    """A model in one game, with the tally of its replies."""

    def __init__(self, run: ModelRun, setup: Setup) -> None:
        self.player: Player = LLM._replace(build=self._build, listener=self._hear)
        self.replies = Replies()
        self._run, self._setup = run, setup
        self._ungraded: tuple[Completion, Proposal] | None = None
        self._news = ""
        """Why its last move was replaced, if it was."""
        self._news_of = 0
        """The length of the history in which that move was proposed."""

    def grade(self, turn: Turn) -> None:
        """Tally the reply behind this turn. A first click that the set-up fixes has none."""
        if self._ungraded:
            self.replies = self.replies.plus(Replies.of(*self._ungraded, turn.analysis))
            self._ungraded = None

    def _build(self, context: AgentContext) -> Agent:
        return partial(self._move, random_player(context))

    def _hear(self, decision: Decision) -> None:
        """After an unusable reply, the proposal was a stand-in's and not the model's."""
        self._news = self._news or f"Your last move was not played. {decision.reason}"

    def _move(self, stand_in: Agent, view: View) -> Move:
        # One message a move: the prompt has all that there is to know, and contexts stay small.
        text = prompt(view, self._run.endpoint.template or GAME_TEMPLATE)
        game = {"seed": self._setup.seed, "world": str(self._setup.world)}
        turns = len(view.history)
        told = self._news if turns > self._news_of else ""  # Otherwise the turn was taken back.
        completion = self._run.reply(text, {"game": game, "move": turns + 1}, told)
        self._news, self._news_of = "", turns
        proposal = proposal_in(completion, view)
        self._ungraded = completion, proposal
        if isinstance(proposal, Move):
            return proposal
        self._news = f"Your last reply could not be used, so another move was played: {proposal}."
        drawn = stand_in(view)
        return Move(drawn.action, drawn.cell, f"at random, after an unusable reply: {proposal}")


def proposal_in(completion: Completion, view: View) -> Proposal:
    try:
        view.check(move := read_move(answer_of(completion)))
    except UnusableReply as error:
        return error
    except IllegalMove as error:
        return UnusableReply.of(Flaw.ILLEGAL, str(error))
    return move
