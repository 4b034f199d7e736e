"""A game of many turns in text, for a language model."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from proofsweeper.errors import IllegalMove, unknown
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import SEEDS, Purpose, Stream
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.models.answer import UnusableReply, read_move
from proofsweeper.models.messages import Reply
from proofsweeper.models.prompt import prompt
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.training.rewards import OUTCOME_REWARDS, REWARDS, WASTED, earn

_LEARNER = Contestant("text", None, None)

Info = dict[str, Any]


class TextEnv:
    """It is called as a Gymnasium environment is, and takes the same rules and rewards."""

    def __init__(
        self,
        rules: Rules | str | Path = "classic",
        world: str = "random",
        *,
        reward: str = "outcome",
        **settings: Any,
    ) -> None:
        if reward not in REWARDS:
            raise unknown("reward", reward, REWARDS)
        self.rules = adjust(rules if isinstance(rules, Rules) else load_rules(rules), settings)
        self.reward = reward
        # An episode is not stopped by a count that is out of reach.
        self._setup = Setup(self.rules, world=World.parse(world), estimate=True)
        self._seeds = Stream(secrets.randbelow(SEEDS), Purpose.BOARD)
        self.reset()

    @property
    def view(self) -> View:
        return self._referee.view

    def reset(self, *, seed: int | None = None) -> tuple[str, Info]:
        """The rules and the board. A seed fixes this game, and those of later resets with none."""
        if seed is None:
            seed = self._seeds.word()
        else:
            self._seeds = Stream(seed, Purpose.BOARD)
        self._referee = Referee(replace(self._setup, seed=seed), graded=False)
        self._steps = 0
        self._paid_flags: set[Cell] = set()
        return prompt(self.view), self._describe() | {"seed": seed}

    def step(self, reply: Reply) -> tuple[str, float, bool, bool, Info]:
        """A reply with no legal move changes nothing, but counts towards the move limit."""
        if self._ended or self._cut:
            raise IllegalMove("the episode is over; call reset")
        before, pays_proofs = self.view, self.reward == "proved"
        try:
            before.check(move := read_move(reply))
        except (UnusableReply, IllegalMove) as error:
            news, played, reward = f"Nothing was played: {error}.", None, WASTED * pays_proofs
        else:
            reward = earn(self._referee.analysis, move, self._paid_flags) if pays_proofs else 0.0
            self._referee.play(_LEARNER, move)
            hit = " It hit a mine." if self.view.exploded != before.exploded else ""
            news, played = f"You played {move}.{hit}", str(move)
        self._steps += 1
        if not pays_proofs:
            reward = OUTCOME_REWARDS.get(self.view.outcome, 0.0)
        closing = "You are out of moves." if self._cut else "Your move?"
        closing = f"You have {self.view.outcome}." if self._ended else closing
        text = f"{news}\n\n{prompt(self.view, '{board}')}\n\n{closing}"
        info = self._describe() | {"legal": played is not None, "move": played}
        return text, reward, self._ended, self._cut, info

    @property
    def _ended(self) -> bool:
        return self.view.outcome in OUTCOME_REWARDS

    @property
    def _cut(self) -> bool:
        return not self._ended and self._steps >= self.rules.max_moves

    def _describe(self) -> Info:
        return {"health": self.view.health, "score": self._referee.game.progress}
