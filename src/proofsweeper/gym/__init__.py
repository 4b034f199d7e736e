"""The Gymnasium environment. Importing this package registers `proofsweeper/Minesweeper-v0`."""

from proofsweeper.errors import missing_extra

try:
    import gymnasium
except ImportError:
    raise missing_extra("the Gymnasium environment", "gym") from None

from proofsweeper.gym.env import ID, MinesweeperEnv
from proofsweeper.gym.observation import CLOSED, EXPLODED, FLAG, HOLE, WARNING
from proofsweeper.gym.vector import MinesweeperVectorEnv, make_vector_env

__all__ = [
    "CLOSED",
    "EXPLODED",
    "FLAG",
    "HOLE",
    "ID",
    "WARNING",
    "MinesweeperEnv",
    "MinesweeperVectorEnv",
]

gymnasium.register(
    ID,
    entry_point=f"{__name__}:{MinesweeperEnv.__name__}",
    vector_entry_point=f"{__name__}:{make_vector_env.__name__}",
)
