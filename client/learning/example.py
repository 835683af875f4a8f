#!/usr/bin/env python3
"""Learns to eat and stay alive on all five surfaces, by Q-learning with one weight for each action, cell and thing.

example.py train policy.npy
snakefold-bot tournament "mine=exec:python3 example.py play policy.npy" easy
"""

import argparse

import numpy as np
import numpy.typing as npt

import snakefold

Numbers = npt.NDArray[np.float32]
DISCOUNT, DEATH_PENALTY, LEARNING_RATE, REPORTS = 0.9, 3, 0.02, 10
DEADLY = np.isin(np.arange(256), (snakefold.WALL, snakefold.OWN_BODY, snakefold.OTHER_BODY, snakefold.OTHER_HEAD))


def features(views: snakefold.Cells) -> Numbers:
    cells = views.reshape(len(views), -1)
    return np.hstack([DEADLY[cells], cells == snakefold.FOOD, cells == snakefold.OTHER_HEAD]).astype(np.float32)


def train(steps: int) -> Numbers:
    arenas = snakefold.Arenas(arenas=40, snakes=6)
    random = np.random.default_rng(1)
    seen = features(arenas.reset())
    weights = np.zeros((seen.shape[1], 3), np.float32)
    everyone = np.arange(arenas.count)
    for report in range(REPORTS):
        scored = deaths = 0.0
        chance = (1, 0.2, 0.1, 0.05)[report] if report < 4 else 0.01
        for _ in range(steps // REPORTS):
            values = seen @ weights
            explores = random.random(arenas.count) < chance
            actions = np.where(explores, random.integers(3, size=arenas.count), values.argmax(1))
            views, points, died, _ = arenas.step(actions)
            following = features(views)
            wanted = np.where(died, -DEATH_PENALTY, (points > 0) + DISCOUNT * (following @ weights).max(1))
            surprise = np.zeros_like(values)
            surprise[everyone, actions] = wanted - values[everyone, actions]
            weights += LEARNING_RATE / arenas.count * (seen.T @ surprise)
            seen = following
            scored += points.sum()
            deaths += died.sum()
        print(f"{(report + 1) * steps // REPORTS * arenas.count:>11,} steps: {scored / max(deaths, 1):6.1f} points a life", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["train", "play"])
    parser.add_argument("policy", help="a .npy file")
    parser.add_argument("--steps", type=int, default=40000, help="for each snake")
    given = parser.parse_args()
    if given.command == "train":
        np.save(given.policy, train(given.steps))
    else:
        weights = np.load(given.policy)
        snakefold.play(lambda view: int((features(view[None]) @ weights).argmax()))


if __name__ == "__main__":
    main()
