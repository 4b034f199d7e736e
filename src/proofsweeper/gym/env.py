"""One game as a Gymnasium environment, under any rules."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from proofsweeper.errors import BadInput, IllegalMove, unknown
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.gym.observation import Observation, observation_space, observe
from proofsweeper.gym.picture import draw_picture
from proofsweeper.gym.reset_options import with_options
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.terminal.board import ASCII, draw_board
from proofsweeper.training.rewards import OUTCOME_REWARDS, REWARDS, WASTED, earn

ID = "proofsweeper/Minesweeper-v0"
SEED_LIMIT = 1 << 63
"""Seeds are drawn, and reported, only below this: Gymnasium batches an `int` as a signed one."""

_LEARNER = Contestant("gym", None, None)

Info = dict[str, Any]


class MinesweeperEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """Action `row * width + col` reveals a cell; that plus `width * height` toggles its flag.

    `rules` is a preset's name, a rule file or a `Rules`, and `settings` change it.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | Path = "classic",
        world: str = "random",
        risk_info: bool = False,
        render_mode: str | None = None,
        *,
        reveal_only: bool = False,
        reward: str = "outcome",
        **settings: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render mode", render_mode, self.metadata["render_modes"])
        if reward not in REWARDS:
            raise unknown("reward", reward, REWARDS)
        rules = adjust(rules if isinstance(rules, Rules) else load_rules(rules), settings)
        if reveal_only and rules.mechanics.win.needs_flags:
            raise BadInput("reveals alone cannot win a game whose aim is to flag every mine")
        self.rules, self.render_mode = rules, render_mode
        self.risk_info, self.reveal_only, self.reward = risk_info, reveal_only, reward
        # An episode is not stopped by a count that is out of reach.
        self.setup = Setup(rules, world=World.parse(world), estimate=True)
        self.action_count = len(rules.grid.places) * (1 if reveal_only else 2)
        self.action_space = gymnasium.spaces.Discrete(self.action_count)
        self.observation_space = observation_space(rules)
        self._begin(self.setup)

    @property
    def view(self) -> View:
        """All that the observation was made from."""
        return self._referee.view

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """With a seed, the game is the one that `play --seed` gives.

        `options` may hold the `layout` of this episode's mines, and a `start`, which is opened.
        """
        setup = with_options(self.setup, options or {})
        super().reset(seed=seed)
        seed = int(self.np_random.integers(SEED_LIMIT)) if seed is None else seed
        self._begin(replace(setup, seed=seed))
        return observe(self.view), self._describe() | ({"seed": seed} if seed < SEED_LIMIT else {})

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        """A masked action changes nothing, but counts towards the move limit."""
        move, was_over = self._move(action), bool(self.view.outcome)
        legal = _is_legal(self.view, move)
        prices = self._price(move, legal) if self.risk_info and not was_over else {}
        reward = self._earn(move, legal) if self.reward == "proved" and not was_over else 0.0
        self._steps += 1
        if legal:
            self._referee.play(_LEARNER, move)
        if legal and self.reward == "outcome":
            reward = OUTCOME_REWARDS.get(self.view.outcome, 0.0)
        cut = not self._ended and self._steps >= self.rules.max_moves
        info = self._describe() | {"legal": legal} | prices
        return observe(self.view), reward, self._ended, cut, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that the rules allow now."""
        view, cells = self.view, self.rules.grid.places
        allowed = list(map(view.can_reveal, cells))
        if not self.reveal_only:
            flags_left = view.flags_left
            allowed += (c in view.flags or (flags_left and c not in view.labels) for c in cells)
        mask = np.array(allowed, np.int8)
        if len(cells) > self.rules.area:
            mask &= np.resize(list(map(self.rules.grid.has, cells)), len(mask))
        return mask

    def draw_seeds_from(self, generator: np.random.Generator, seed: int) -> None:
        """As setting `np_random`, which would forget the generator's seed."""
        self._np_random, self._np_random_seed = generator, seed

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return draw_picture(self.view)
        if self.render_mode:
            return draw_board(self.view, ASCII).plain + "\n"
        return None

    @property
    def _ended(self) -> bool:
        return self.view.outcome in OUTCOME_REWARDS

    def _begin(self, setup: Setup) -> None:
        self._referee = Referee(setup, graded=False)
        if start := self._referee.fixed_move:
            self._referee.play(_LEARNER, start)
        self._steps = len(self.view.history)
        self._paid_flags: set[Cell] = set()

    def _move(self, action: int | np.integer[Any]) -> Move:
        if not self.action_space.contains(action):
            raise no_such_action(action, self.action_count)
        toggle, index = divmod(int(action), len(self.rules.grid.places))
        cell = self.rules.grid.places[index]
        if not toggle:
            return Move.reveal(cell)
        return Move.unflag(cell) if cell in self.view.flags else Move.flag(cell)

    def _earn(self, move: Move, legal: bool) -> float:
        return earn(self._referee.analysis, move, self._paid_flags) if legal else WASTED

    def _describe(self) -> Info:
        progress = self._referee.game.progress
        info = {"action_mask": self.action_masks(), "health": self.view.health, "score": progress}
        return info | (self._risks() if self.risk_info else {})

    def _risks(self) -> Info:
        """Each cell's risk as the board stands now."""
        risks, analysis = np.zeros((self.rules.height, self.rules.width)), self._referee.analysis
        for cell, chance in ({} if self._ended else analysis.chances).items():
            risks[cell] = chance
        return {"risks": risks, "risks_exact": self._ended or analysis.exact}

    def _price(self, move: Move, legal: bool) -> Info:
        """What could be known before the move. Only a reveal risks anything."""
        analysis = self._referee.analysis
        chances, best = analysis.chances, analysis.best
        return {
            "risk": chances[move.cell] if legal and move.action is Action.REVEAL else 0.0,
            "least_risk": chances[best] if best else 1.0,
            "safe_move_existed": bool(analysis.safe),
            "exact": analysis.exact,
            "assumption_met": self.setup.world.is_random,
        }


def no_such_action(action: object, count: int) -> BadInput:
    return BadInput(f"an action is a whole number below {count}, not {action!r}")


def _is_legal(view: View, move: Move) -> bool:
    try:
        view.check(move)
    except IllegalMove:
        return False
    return True
