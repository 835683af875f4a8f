"""A release's programs, in RELEASED_BIN, against today's. tests/compatibility.sh runs it."""

import json
import os
import pathlib
import sys
import unittest

from desktop import SMALL, DesktopTest
from programs import BIN, ROOT

RELEASED = pathlib.Path(os.environ["RELEASED_BIN"])


class BothWays:
    """A program that is named by its whole path is not looked for in BIN."""

    def serve(self, *arguments):
        server = self.start(self.servers / "snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--state-dir",
                            self.home / "state", "--record", *arguments)
        server.address = server.wait_for(r"listening on (\S+)")[1]
        return server

    def test_bots_play_rounds_of_each_mode_and_read_the_servers_replays(self):
        server = self.serve("--map", "shift,palace", "--round-seconds", 4)
        starter = ["--exec", f"{sys.executable} {ROOT / 'docs/starter_bot.py'}", "--name", "Starter"]
        groups = [self.start(self.clients / "snakefold-bot", "--connect", server.address, "--json", "--count", 2, *more)
                  for more in (["--rounds", 2], ["--rounds", 1, "--mode", "survival"], ["--rounds", 1, *starter])]
        for group in groups:
            report = json.loads(group.finish())
            self.assertEqual((report["connected"], report["dropped"], report["desyncs"]), (2, 0, 0))
            self.assertGreater(report["turns"], 0)
        status, _ = self.run_program(self.clients / "snakefold-bot", "--connect", server.address, "--status", "--json")
        self.assertTrue(json.loads(status)["compatible"])
        arenas, _ = self.run_program(self.clients / "snakefold-admin", "--state-dir", "state", "--json", "arenas")
        self.assertIsInstance(json.loads(arenas), list)
        server.stop()
        replays = list(self.home.glob("state/replays/*"))
        self.assertGreaterEqual(len(replays), 3)
        for replay in replays:
            self.run_program(self.clients / "snakefold-map", "verify", replay)

    def test_the_game_plays_a_private_arena_and_a_quest(self):
        self.start_display()
        server = self.serve("--round-seconds", 3)
        join = [self.clients / "snakefold", *SMALL, "--connect", server.address, "--verbose", "--json"]
        game = self.start(*join, "--private", "--autopilot")
        game.wait_for("map: ")
        server.wait_for("round 2 ended")
        self.assertEqual(json.loads(game.stop())["desyncs"], 0)

        game = self.start(*join, "--quest", "second-thoughts", "--record", self.home / "quest.replay")
        game.wait_for("map: ")
        self.keep_pressing("Right", "Right", "Up", *["Left"] * 7, "Down", *["Right"] * 6, "r")
        game.wait_for("saved: ")
        self.assertEqual(json.loads(game.stop())["desyncs"], 0)
        self.run_program(self.servers / "snakefold-map", "verify", "quest.replay")


class ReleasedClients(BothWays, DesktopTest):
    clients, servers = RELEASED, BIN


class ReleasedServer(BothWays, DesktopTest):
    clients, servers = BIN, RELEASED


if __name__ == "__main__":
    unittest.main()
