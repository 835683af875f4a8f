"""One snake as a Gymnasium environment, which importing this registers as Snakefold-v0. An episode is one life."""

from typing import Any

import gymnasium
import numpy as np

import snakefold

# These are in the order of the view's cells, from FLOOR to OTHER_LAND.
COLOURS = np.array([(20, 18, 40), (120, 120, 140), (255, 200, 60), (80, 220, 90), (200, 70, 70), (255, 130, 130),
                    (90, 170, 255), (30, 90, 40), (90, 35, 35)], np.uint8)
PIXELS_PER_CELL = 16


class SnakefoldEnv(gymnasium.Env[snakefold.Cells, np.int64]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 8}

    def __init__(self, actions: int = 3, death_penalty: float = 1, render_mode: str | None = None, **settings: Any) -> None:
        """With 6 actions it can boost, and with 12 fire too. The settings are those of Arenas."""
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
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

    def render(self) -> Any:
        """Draws the snake's view, in a colour for each kind of cell."""
        if self.render_mode is None:
            return None
        return COLOURS[self.arenas.views[0]].repeat(PIXELS_PER_CELL, 0).repeat(PIXELS_PER_CELL, 1)


gymnasium.register("Snakefold-v0", entry_point="snakefold_gym:SnakefoldEnv")
