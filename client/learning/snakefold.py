"""Snakefold's arenas as NumPy arrays, and a trained policy as a bot."""

import ctypes
import json
import os
import pathlib
import sys
import weakref
from collections.abc import Callable, Sequence

import numpy as np
import numpy.typing as npt

Cells = npt.NDArray[np.uint8]
Flags = npt.NDArray[np.bool_]
FLOOR, WALL, FOOD, OWN_BODY, OTHER_BODY, OTHER_HEAD, TRIGGER, OWN_LAND, OTHER_LAND = range(9)
FORWARD, LEFT, RIGHT, BOOST, FIRE = 0, 1, 2, 3, 6
SURFACES = ("plane", "sphere", "torus", "klein", "projective")


def find_prefix() -> pathlib.Path:
    """The folder with lib/ and share/: that of an installation, or a checkout's build."""
    here = pathlib.Path(__file__).resolve().parent
    usual = here.parents[2] if here.parent.name == "snakefold" and here.name == "python" else here.parents[1] / "build"
    return pathlib.Path(os.environ.get("SNAKEFOLD_PREFIX", usual))


class Arenas:
    """The arrays that it returns are its own, and the next call writes over them."""

    def __init__(self, maps: Sequence[str] = SURFACES, arenas: int = 1, snakes: int = 1, view: int = 11,
                 **settings: object) -> None:
        prefix = find_prefix()
        self.library = ctypes.CDLL(str(prefix / "lib/libsnakefold.so"))
        self.library.snakefold_create.restype = ctypes.c_void_p
        names = [maps] if isinstance(maps, str) else maps
        stock = [prefix / f"share/snakefold/maps/arenas/{name}.map" for name in names]
        files = [str(path if path.exists() else name) for name, path in zip(names, stock)]
        error = ctypes.create_string_buffer(512)
        given = {"maps": files, "arenas": arenas, "snakes": snakes, "view": view, **settings}
        self.handle = ctypes.c_void_p(self.library.snakefold_create(json.dumps(given).encode(), error))
        if not self.handle:
            raise ValueError(error.value.decode(errors="replace"))
        weakref.finalize(self, self.library.snakefold_destroy, self.handle)
        self.count = arenas * snakes
        self.actions: Cells = np.zeros(self.count, np.uint8)
        self.views: Cells = np.zeros((self.count, view, view), np.uint8)
        self.points: npt.NDArray[np.float32] = np.zeros(self.count, np.float32)
        self.died: Flags = np.zeros(self.count, np.bool_)
        self.round_ended: Flags = np.zeros(self.count, np.bool_)
        self.arguments = [array.ctypes for array in (self.actions, self.views, self.points, self.died, self.round_ended)]

    def reset(self, seed: int = 0) -> Cells:
        self.library.snakefold_reset(self.handle, ctypes.c_uint64(seed), self.views.ctypes)
        return self.views

    def step(self, actions: npt.ArrayLike) -> tuple[Cells, npt.NDArray[np.float32], Flags, Flags]:
        """Returns each snake's view, the points that it has just scored, whether it died, and whether its round ended."""
        self.actions[:] = actions
        self.library.snakefold_step(self.handle, *self.arguments)
        return self.views, self.points, self.died, self.round_ended


def play(policy: Callable[[Cells], int], view: int = 11) -> None:
    """Runs as a bot, which gives the policy the views that it was trained on."""
    for line in sys.stdin:
        step = json.loads(line)
        if step["type"] == "step":
            cells = np.frombuffer(step.get("view", "").encode(), np.uint8) - ord("0")
            action = int(policy(cells.astype(np.uint8).reshape(view, view))) if cells.size else FORWARD
            print(json.dumps({"tick": step["tick"], "move": ("forward", "left", "right")[action % BOOST],
                              "boost": action % FIRE >= BOOST, "fire": action >= FIRE, "view": view}), flush=True)
