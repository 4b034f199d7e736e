"""The vector environment on expert, beside Jumanji's Minesweeper (`pip install jumanji dm-tree`).

All play the same way: 256 games at once, each revealing its closed cells in a random order, and
starting again when it ends. A figure is the time that 1,000 steps take, without choosing the moves.
"""

import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

import gymnasium
import numpy as np

from benchmarks.measure import Figure, Peer
from proofsweeper.gym import ID

GAMES, WIDTH, HEIGHT, MINES = 256, 30, 16, 99


def step_ms(step: Callable[[Any], Any], rounds: int) -> float:
    """`step` takes an action for each game, and gives the mask of the cells that are closed."""
    random = np.random.default_rng(0)
    closed = step(np.zeros(GAMES, np.int32))  # Untimed, since JAX compiles now.
    seconds = 0.0
    for _ in range(rounds):
        actions = (random.random(closed.shape, np.float32) * closed).argmax(axis=1)
        start = time.process_time()
        closed = step(actions.astype(np.int32))
        seconds += time.process_time() - start
    return seconds * 1e6 / (rounds * GAMES)


def ours(rounds: int, mode: str | None = None, **arguments: Any) -> float:
    envs = gymnasium.make_vec(ID, GAMES, mode, size="expert", **arguments)
    envs.reset(seed=0)
    return step_ms(lambda a: envs.step(a)[-1]["action_mask"][:, : WIDTH * HEIGHT], rounds)


def jumanji(rounds: int, wrapper: str) -> float:
    """Compiled with `jit` and `vmap`, under one of its two wrappers that start games again."""
    import jax  # noqa: PLC0415
    from jumanji import wrappers  # noqa: PLC0415
    from jumanji.environments.logic.minesweeper import Minesweeper, generator  # noqa: PLC0415

    single = Minesweeper(generator.UniformSamplingGenerator(HEIGHT, WIDTH, MINES))
    env = getattr(wrappers, wrapper)(single)
    if wrapper == "AutoResetWrapper":
        env = wrappers.VmapWrapper(env)
    state, _ = env.reset(jax.random.split(jax.random.PRNGKey(0), GAMES))
    compiled = jax.jit(env.step)

    def step(actions: Any) -> Any:
        nonlocal state
        state, timestep = compiled(state, np.stack(divmod(actions, WIDTH), axis=1))
        return np.asarray(timestep.observation.action_mask).reshape(GAMES, -1)

    return step_ms(step, rounds)


def run() -> Iterator[Figure]:
    sync = Peer("vectorization_mode=sync", ours(10, "sync"))
    native = ours(1000)
    if find_spec("jumanji"):
        faster = min(jumanji(60, name) for name in ("AutoResetWrapper", "VmapAutoResetWrapper"))
        yield Figure("1,000 steps", native, Peer("Jumanji", faster), limit=1 / 30)
    else:
        print("  install jumanji to compare with it", file=sys.stderr)
    yield Figure("1,000 steps", native, sync)
    yield Figure('1,000 steps with reward="proved"', ours(500, reward="proved"), sync)
    yield Figure("1,000 steps with every cell's risk", ours(500, risk_info=True), sync)
