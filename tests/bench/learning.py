"""Prints how many snake-steps a second Python gets on one core, with 11x11 views."""

import pathlib
import sys
import time

import numpy as np

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[2] / "client/learning"))
import snakefold

for count, snakes in (32, 8), (256, 1):
    arenas = snakefold.Arenas(arenas=count, snakes=snakes)
    arenas.reset()
    # A snake that turns at every chance dies at once, and most of the time would go on placing new ones.
    for label, chances in ("mostly forward", (0.8, 0.1, 0.1)), ("at random", None):
        actions = np.random.default_rng(1).choice(3, (10000, arenas.count), p=chances).astype(np.uint8)
        started = time.process_time()
        for row in actions:
            arenas.step(row)
        print(f"{count} arenas of {snakes}, {label}: {actions.size / (time.process_time() - started) / 1e6:.2f} million a second")
