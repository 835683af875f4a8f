"""One snake as a Gymnasium environment, which importing this registers as Snakefold-v0. An episode is one life."""

from typing import Any

import gymnasium
import numpy as np

import snakefold


class SnakefoldEnv(gymnasium.Env[snakefold.Cells, np.int64]):
    def __init__(self, actions: int = 3, death_penalty: float = 1, **settings: Any) -> None:
        """With 6 actions it can boost, and with 12 fire too. The settings are those of Arenas."""
        self.arenas = snakefold.Arenas(arenas=1, snakes=1, **{"maps": ["klein"], **settings})
        self.death_penalty = death_penalty
        self.action_space = gymnasium.spaces.Discrete(actions)
        self.observation_space = gymnasium.spaces.Box(0, snakefold.OTHER_LAND, self.arenas.views.shape[1:], np.uint8)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[snakefold.Cells, dict[str, Any]]:
        super().reset(seed=seed)
        return self.arenas.reset(int(self.np_random.integers(1 << 62)))[0].copy(), {}

    def step(self, action: np.int64) -> tuple[snakefold.Cells, float, bool, bool, dict[str, Any]]:
        views, points, died, round_ended = self.arenas.step(action)
        return views[0].copy(), float(points[0] - self.death_penalty * died[0]), bool(died[0]), bool(round_ended[0]), {}


gymnasium.register("Snakefold-v0", entry_point="snakefold_gym:SnakefoldEnv")
