"""The learning library, through Python."""

import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import example
import snakefold
import snakefold_gym


def run(arenas, seed, steps=300):
    random = np.random.default_rng(1)
    arenas.reset(seed)
    return [[array.copy() for array in arenas.step(random.integers(12, size=arenas.count))] for _ in range(steps)]


class Learning(unittest.TestCase):
    def test_gymnasiums_checker_passes(self):
        env = gymnasium.make("Snakefold-v0", bots=2).unwrapped
        self.assertIsInstance(env, snakefold_gym.SnakefoldEnv)
        check_env(env)

    def test_it_takes_the_render_modes_that_trainers_pass(self):
        for mode, shape in (None, ()), ("rgb_array", (80, 80, 3)):
            env = gymnasium.make("Snakefold-v0", render_mode=mode, view=5).unwrapped
            env.reset(seed=1)
            self.assertEqual(np.shape(env.render()), shape)

    def test_a_seed_repeats_in_every_mode(self):
        for mode in "arena", "survival", "territory", "trails":
            arenas = snakefold.Arenas(arenas=5, snakes=3, bots=1, mode=mode, round_seconds=10)
            first, again, other = run(arenas, 1), run(arenas, 1), run(arenas, 2)
            np.testing.assert_equal(first, again)
            self.assertFalse(np.array_equal(first[9][0], other[9][0]))
            self.assertTrue(any(round_ended.any() for *_, round_ended in first), mode)

    def test_what_a_snake_sees_beside_it_is_what_it_meets_on_every_surface(self):
        arenas = snakefold.Arenas(arenas=50, view=3)
        random = np.random.default_rng(1)
        views, meals = arenas.reset(), 0
        for _ in range(500):
            actions = random.choice(3, arenas.count, p=(0.8, 0.1, 0.1))
            seen = views.reshape(-1, 9)[np.arange(arenas.count), np.array([1, 3, 5])[actions]]
            views, points, died, _ = arenas.step(actions)
            self.assertTrue((points[seen == snakefold.FOOD] > 0).all())
            self.assertFalse(died[seen == snakefold.FLOOR].any())
            meals += (seen == snakefold.FOOD).sum()
        self.assertGreater(meals, 50)

    def test_a_bad_setting_is_named(self):
        for settings, cause in [({"view": 10}, "odd"), ({"view": 65}, "63"), ({"mode": "tag"}, "territory"),
                                ({"maps": ["nowhere"]}, "nowhere"), ({"colour": 1}, "colour"), ({"snakes": 0}, "snakes")]:
            self.assertRaisesRegex(ValueError, cause, snakefold.Arenas, **settings)

    def test_the_example_learns_enough_to_win_a_tournament(self):
        with tempfile.TemporaryDirectory() as folder:
            policy = pathlib.Path(folder) / "policy.npy"
            np.save(policy, example.train(6000))
            output = subprocess.check_output([
                snakefold.find_prefix() / "bin/snakefold-bot", "tournament", "cheap", "--map", "torus,klein", "--matches", "10",
                f"mine=exec:{sys.executable} -B {example.__file__} play {policy}", "--move-ms", "60000", "--strict",
                "--no-replays", "--json"])
        best = json.loads(output)["standings"][0]
        self.assertEqual(best["mind"], "mine")
        self.assertGreaterEqual(best["win_percent"], 70)
