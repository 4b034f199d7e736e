"""Many games at once. Under classic rules the kernel steps them, just as `MinesweeperEnv` would."""

import copy
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from proofsweeper.errors import BadInput
from proofsweeper.game.chance import check_seed
from proofsweeper.gym.env import ID, SEED_LIMIT, Info, MinesweeperEnv, no_such_action
from proofsweeper.gym.observation import Observation, observe
from proofsweeper.gym.reset_options import with_options
from proofsweeper.gym.seeds import SeedStreams
from proofsweeper.reasoning import backend

Mask = NDArray[np.bool_]


def make_vector_env(num_envs: int = 1, **arguments: Any) -> VectorEnv[Any, Any, Any]:
    """What `gymnasium.make_vec` calls: the kernel's environment if it can play, else `sync`."""
    if num_envs < 1:
        raise BadInput(f"num_envs must be 1 or more, not {num_envs}")
    own = {key: value for key, value in arguments.items() if key != "disable_env_checker"}
    # `make` wraps an environment for a step limit, and for modes such as `ansi_list` and `human`.
    has_own_mode = own.get("render_mode") in (None, *MinesweeperEnv.metadata["render_modes"])
    is_bare = own.pop("max_episode_steps", None) is None and has_own_mode
    if is_bare and _suits_kernel(MinesweeperEnv(**own)):
        return MinesweeperVectorEnv(num_envs, **own)
    return SyncVectorEnv([partial(gymnasium.make, ID, **arguments)] * num_envs)


def _suits_kernel(env: MinesweeperEnv) -> bool:
    return (
        backend.name() == "kernel"
        and not env.rules.beyond_kernel(harmless=("flag_limit", "move_limit"))
        and env.setup.world.is_random
    )


class MinesweeperVectorEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """A game that ends is reset by the next step, as in Gymnasium's own vector environments.

    Python finishes an episode that the kernel cannot: one that was reset with options, one whose
    count the kernel has declined, or one that was handed out by `envs` or `call`.
    """

    def __init__(self, num_envs: int = 1, **arguments: Any) -> None:
        self._single = single = MinesweeperEnv(**arguments)
        if not _suits_kernel(single):
            raise BadInput("the kernel steps only classic games with one life, in the random world")
        single.spec = replace(gymnasium.spec(ID), kwargs=arguments)
        self.num_envs, self.render_mode = num_envs, single.render_mode
        self.metadata = single.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, num_envs)
        self.observation_space = batch_space(single.observation_space, num_envs)
        self._seeds = SeedStreams(num_envs)
        self._episodes = self._new_episodes()
        self._in_python: dict[int, MinesweeperEnv] = {}
        self._finished = np.zeros(num_envs, np.bool_)
        self._has_been_reset = False

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """One seed stands for itself and those after it. `options` may hold a `reset_mask` too."""
        options = dict(options or {})
        wanted = np.asarray(options.pop("reset_mask", np.ones(self.num_envs)), np.bool_)
        given = self._seed_for_each(seed)
        if wanted.shape != (self.num_envs,):
            raise BadInput(f"reset_mask must have {self.num_envs} entries")
        with_options(self._single.setup, options)  # A bad one raises before any game changes.

        games = np.flatnonzero(wanted)
        seeds = np.array(
            [self._seeds.reseed(game, given[game]) for game in games.tolist()], np.uint64
        )
        self._restart(games, seeds)
        observations = self._episodes.observations()
        info = _for_games(self._describe(self._episodes.reports()), wanted)
        info |= self._describe_seeds(games, seeds)
        if options:
            for game, drawn in zip(games.tolist(), seeds.tolist(), strict=True):
                self._in_python[game] = env = copy.copy(self._single)
                self._add_info(info, env.reset(seed=drawn, options=options)[1], game)
        for game, env in self._in_python.items():
            observations[game] = observe(env.view)
        self._has_been_reset = True
        return observations, info

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[Observation, NDArray[np.float64], Mask, Mask, Info]:
        if not self._has_been_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        playing = ~self._finished
        actions = self._checked(actions, playing)
        restarted = np.flatnonzero(self._finished)
        seeds = self._seeds.draw(restarted)
        self._restart(restarted, seeds)

        in_kernel = playing.copy()
        for game in self._in_python:
            in_kernel[game] = False
        for game in self._episodes.step(actions, in_kernel):
            seed, played = self._episodes.history(game)
            self._in_python[game] = self._replay(seed, played[:-1])

        observations, report = self._episodes.observations(), self._episodes.reports()
        rewards, ended, cut = report["reward"], report["won"] | report["lost"], report["truncated"]
        info = _for_games(self._describe(report), np.ones(self.num_envs, np.bool_))
        info |= _for_games(self._describe_moves(report), playing)
        info |= self._describe_seeds(restarted, seeds)
        for game, env in self._in_python.items():
            observations[game], rewards[game], ended[game], cut[game], own = env.step(actions[game])
            self._add_info(info, own, game)
        self._finished = ended | cut
        return observations, rewards, ended, cut, info

    def action_masks(self) -> NDArray[np.int8]:
        """A row for each game, with 1 for each action that the rules allow now."""
        masks: NDArray[np.int8] = self._episodes.action_masks()
        for game, env in self._in_python.items():
            masks[game] = env.action_masks()
        return masks

    @property
    def envs(self) -> list[MinesweeperEnv]:
        """Each game as it stands. Whatever is done to one holds until its episode ends."""
        for game in range(self.num_envs):
            if game not in self._in_python:
                self._in_python[game] = self._replay(*self._episodes.history(game))
            self._in_python[game].draw_seeds_from(*self._seeds.lend(game))
        return [self._in_python[game] for game in range(self.num_envs)]

    @property  # type: ignore[misc]  # As in `SyncVectorEnv`, each game has its own.
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        return tuple(self._seeds.lend(game)[0] for game in range(self.num_envs))

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        return tuple(self._seeds.lend(game)[1] for game in range(self.num_envs))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """A method's result, or an attribute, from each of `envs`."""
        if name == "action_masks" and not (args or kwargs):
            return tuple(self.action_masks())
        results = []
        for game, env in enumerate(self.envs):
            member = getattr(env, name)
            results.append(member(*args, **kwargs) if callable(member) else member)
            self._seeds.borrow(game, env.np_random, env.np_random_seed)  # It may have been reset.
        return tuple(results)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def __getstate__(self) -> dict[str, Any]:
        histories = list(map(self._episodes.history, range(self.num_envs)))
        return vars(self) | {"_episodes": histories}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        seeds, played = zip(*state["_episodes"], strict=True)
        self._episodes = self._new_episodes()
        self._episodes.reset(np.arange(self.num_envs), np.array(seeds, np.uint64))
        for turn in zip_longest(*played, fillvalue=-1):
            actions = np.array(turn, np.int64)
            self._episodes.step(actions, actions >= 0)

    def _new_episodes(self) -> "backend.kernel.Episodes":
        single, rules = self._single, self._single.rules
        return backend.kernel.Episodes(
            self.num_envs,
            rules.width,
            rules.height,
            rules.mines,
            opening=rules.first_click == "opening",
            flag_limit=rules.area
            if rules.flag_limit is None
            else min(rules.flag_limit, rules.area),
            move_limit=min(rules.max_moves, 1 << 62),
            reveal_only=bool(single.reveal_only),
            proved_reward=single.reward == "proved",
            risk_info=bool(single.risk_info),
        )

    def _seed_for_each(self, seed: int | list[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = list(seed if isinstance(seed, Iterable) else range(seed, seed + self.num_envs))
        if len(seeds) != self.num_envs:
            raise BadInput(f"there must be one seed, or {self.num_envs}, not {len(seeds)}")
        for each in seeds:
            check_seed(0 if each is None else each)
        return seeds

    def _checked(self, actions: Any, playing: Mask) -> NDArray[np.int64]:
        """The action of a game that is about to be reset is not looked at."""
        given, count = np.asarray(actions), self._single.action_count
        if given.shape != (self.num_envs,):
            raise BadInput(f"there must be {self.num_envs} actions, one for each game")
        if given.dtype.kind not in "iu":
            raise no_such_action(given[0], count)
        if (strays := given[playing & ((given < 0) | (given >= count))]).size:
            raise no_such_action(int(strays[0]), count)
        return np.ascontiguousarray(given, np.int64)

    def _restart(self, games: NDArray[np.intp], seeds: NDArray[np.uint64]) -> None:
        self._episodes.reset(games, seeds)
        self._finished[games] = False
        for game in [game for game in self._in_python if game in games]:
            del self._in_python[game]

    def _replay(self, seed: int, actions: list[int]) -> MinesweeperEnv:
        env = copy.copy(self._single)
        env.reset(seed=seed)
        for action in actions:
            env.step(action)
        return env

    def _describe(self, report: Info) -> Info:
        info = {
            "action_mask": self._episodes.action_masks(),
            "health": np.where(report["lost"], 0, self._single.rules.health),
            "score": report["score"],
        }
        if self._single.risk_info:
            info |= {"risks": self._episodes.risks(), "risks_exact": np.ones(self.num_envs, bool)}
        return info

    def _describe_moves(self, report: Info) -> Info:
        info = {"legal": report["legal"]}
        if self._single.risk_info:
            info |= {key: report[key] for key in ("risk", "least_risk")}
            info |= {key: np.ones(self.num_envs, bool) for key in ("exact", "assumption_met")}
            info["safe_move_existed"] = report["least_risk"] == 0
        return info

    def _describe_seeds(self, games: NDArray[np.intp], seeds: NDArray[np.uint64]) -> Info:
        column = np.full(self.num_envs, SEED_LIMIT, np.uint64)
        column[games] = seeds
        return _for_games({"seed": column.astype(np.int64)}, column < SEED_LIMIT)


def _for_games(columns: Info, games: Mask) -> Info:
    """Gymnasium's form: `_key` says which games have `key`, and the others hold zeros."""
    if not games.any():
        return {}
    if not games.all():
        others = ~games
        for column in columns.values():
            column[others] = 0
    return columns | {f"_{key}": games.copy() for key in columns}
