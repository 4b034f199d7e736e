"""The Gymnasium environment. Importing this module registers `proofsweeper/Minesweeper-v0`."""

import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from proofsweeper.errors import BadInput, IllegalMove, missing_extra, unknown
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Outcome, View
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import World
from proofsweeper.terminal.board import ASCII, draw_board

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ImportError:
    raise missing_extra("the Gymnasium environment", "gym") from None

__all__ = ["MinesweeperEnv"]

ID = "proofsweeper/Minesweeper-v0"
CLOSED, FLAG, WARNING, EXPLODED = -1, -2, -3, -4
REWARDS = {Outcome.WON: 1.0, Outcome.LOST: -1.0}

_SYMBOLS = {"parity": ("", "O", "E"), "direction": ("", *"↖↑↗←→↙↓↘")}
_FIRST_HASH = 1 << 16
_LAST_HASH = (1 << 24) - 1
"""Still exact as a 32-bit float, which is what most learners turn an observation into."""
_LEARNER = Contestant("gym", None, None)

Observation = NDArray[np.int32]
Info = dict[str, Any]


class MinesweeperEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """Action `row * width + col` reveals a cell; that plus the board's area toggles its flag.

    `rules` is a preset's name, a rule file or a `Rules`, and `settings` change it.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | Path = "classic",
        world: str = "random",
        risk_info: bool = False,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render mode", render_mode, self.metadata["render_modes"])
        rules = adjust(rules if isinstance(rules, Rules) else load_rules(rules), settings)
        self.rules, self.render_mode, self._risk_info = rules, render_mode, risk_info
        # An episode is not stopped by a count that is out of reach.
        self._referee = Referee(Setup(rules, world=World.parse(world), estimate=True))
        self._steps = 0
        self.action_space = gymnasium.spaces.Discrete(2 * rules.area)
        self.observation_space = gymnasium.spaces.Box(
            EXPLODED, _highest_code(rules), (rules.height, rules.width), np.int32
        )

    @property
    def view(self) -> View:
        """All that the observation was made from."""
        return self._referee.view

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """With a seed, the game is the one that `play --seed` gives."""
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(1 << 63)) if seed is None else seed
        self._referee, self._steps = Referee(replace(self._referee.setup, seed=drawn)), 0
        return self._observe(), self._describe()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        """A masked action changes nothing, but counts towards the move limit."""
        move = self._move(action)
        self._steps += 1
        try:
            self.view.check(move)
        except IllegalMove:
            legal = False
        else:
            legal = True
        prices = self._price(move, legal) if self._risk_info and not self.view.outcome else {}
        if legal:
            self._referee.play(_LEARNER, move)

        outcome = self.view.outcome
        ended = outcome in REWARDS
        reward = REWARDS.get(outcome, 0.0) if legal and outcome else 0.0
        cut = not ended and self._steps >= self.rules.max_moves
        return self._observe(), reward, ended, cut, self._describe() | {"legal": legal} | prices

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that the rules allow now."""
        view, cells = self.view, self.rules.grid.cells
        reveals = map(view.can_reveal, cells)
        toggles = (c in view.flags or (view.flags_left and c not in view.labels) for c in cells)
        return np.array([*reveals, *toggles], np.int8)

    def render(self) -> Any:
        if self.render_mode:
            return draw_board(self.view, ASCII).plain + "\n"
        return None

    def _move(self, action: int | np.integer[Any]) -> Move:
        if not self.action_space.contains(action):
            raise BadInput(
                f"an action is a whole number below {2 * self.rules.area}, not {action!r}"
            )
        toggle, index = divmod(int(action), self.rules.area)
        cell = self.rules.grid.cells[index]
        if not toggle:
            return Move.reveal(cell)
        return Move.unflag(cell) if cell in self.view.flags else Move.flag(cell)

    def _observe(self) -> Observation:
        view, rules = self.view, self.rules
        codes = [_code(view, cell) for cell in rules.grid.cells]
        return np.array(codes, np.int32).reshape(rules.height, rules.width)

    def _describe(self) -> Info:
        score = self._referee.result.score
        return {"action_mask": self.action_masks(), "health": self.view.health, "score": score}

    def _price(self, move: Move, legal: bool) -> Info:
        """What could be known before the move. Only a reveal risks anything."""
        analysis = self._referee.analysis
        chances, best = analysis.chances, analysis.best
        return {
            "risk": chances[move.cell] if legal and move.action is Action.REVEAL else 0.0,
            "least_risk": chances[best] if best else 1.0,
            "safe_move_existed": bool(analysis.safe),
            "exact": analysis.exact,
            "assumption_met": self._referee.setup.world.is_random,
        }


def _code(view: View, cell: Cell) -> int:
    if cell in view.exploded:
        return EXPLODED
    if (label := view.labels.get(cell)) is None:
        return FLAG if cell in view.flags else WARNING if cell in view.warnings else CLOSED
    if label.isdecimal() and int(label) < _FIRST_HASH:
        return int(label)
    if label in (symbols := _SYMBOLS.get(view.rules.clue, ("",))):
        return symbols.index(label)
    return _FIRST_HASH + zlib.crc32(label.encode()) % (_LAST_HASH + 1 - _FIRST_HASH)


def _highest_code(rules: Rules) -> int:
    """Noise and ranks reach one past the number of neighbours, and distances reach 9."""
    if rules.mechanics.all_built_in:
        return max(9, len(rules.offsets) + 1)
    return _LAST_HASH


gymnasium.register(ID, entry_point=f"{__name__}:MinesweeperEnv")
