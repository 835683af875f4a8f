"""The real game, on an X server of its own."""

import json
import struct
import subprocess
import time
import unittest
import zlib

from programs import DEADLINE, Process, ProgramTest
from wire_client import CHAT, Client

SMALL = ["--size", "480x270", "--quality", "low"]


def picture_of(path):
    """A PNG's size, and how many bytes its rows pack into."""
    data = path.read_bytes()
    packed, position = b"", 8
    while position < len(data):
        size, kind = struct.unpack(">I4s", data[position:position + 8])
        packed += data[position + 8:position + 8 + size] if kind == b"IDAT" else b""
        position += size + 12
    return struct.unpack(">II", data[16:24]), len(zlib.compress(zlib.decompress(packed)))


class Game(ProgramTest):
    def start_display(self):
        display = Process(["Xvfb", "-displayfd", 2, "-nolisten", "tcp", "-screen", 0, "640x480x24"],
                          self.environment)
        self.addCleanup(display.close)
        self.addCleanup(display.stop)
        self.environment["DISPLAY"] = ":" + display.wait_for(r"^(\d+)$")[1]
        # Mesa does not free everything when it is unloaded.
        self.environment["ASAN_OPTIONS"] += ":detect_leaks=0"

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=self.environment, check=True, timeout=DEADLINE)

    def keep_pressing(self, *keys):
        # With no window manager, the keyboard goes to the window under the pointer.
        self.xdotool("mousemove", "320", "240")
        pressing = Process(["xdotool", "key", "--repeat", 1000, "--delay", 300, *keys], self.environment)
        self.addCleanup(pressing.close)
        return pressing

    def test_solo_play_draws_a_match_and_reports_its_rates(self):
        self.start_display()
        shot = self.home / "shot.png"
        output, _ = self.run_program("snakefold", *SMALL, "--autopilot", "--seconds", 3, "--json",
                                     "--screenshot", shot)
        report = json.loads(output)
        self.assertGreater(report["fps"], 0)
        self.assertGreater(report["upload_bytes_per_frame"], 0)
        size, detail = picture_of(shot)
        self.assertEqual(size, (480, 270))
        # A screen with no world on it packs into far less.
        self.assertGreater(detail, 40000)
        self.assertTrue((self.home / ".local/share/snakefold/solo/snakefold.db").exists())

    def test_a_key_cycles_the_views_in_an_online_cavern(self):
        self.start_display()
        server = self.start_server("--map", "cavern", "--bots", 4, "--round-seconds", 3)
        player = self.start("snakefold", *SMALL, "--connect", server.address, "--autopilot", "--json")
        server.wait_for("round 1 ended")
        self.xdotool("mousemove", "320", "240", "key", "--delay", "600", "l", "v", "v", "v", "Escape")
        report = json.loads(player.finish())
        self.assertEqual((report["view"], report["lens"], report["desyncs"]), ("surface", "hyperbolic", 0))

    def test_two_players_share_a_round_and_the_keys_steer(self):
        self.start_display()
        server = self.start_server("--map", "torus", "--bots", 0, "--round-seconds", 5)
        pilot = self.start("snakefold", *SMALL, "--connect", server.address, "--name", "Pilot", "--autopilot", "--json")
        server.wait_for("Pilot joined")
        player = self.start("snakefold", *SMALL, "--connect", server.address, "--name", "Zoë", "--json")
        server.wait_for("Zoë joined")
        keys = self.keep_pressing("Left", "Right")
        server.wait_for("round 2 ended")
        keys.close()
        report = json.loads(player.stop())
        self.assertGreater(report["turns"], 0)
        self.assertEqual(report["desyncs"], 0)
        self.assertEqual(json.loads(pilot.stop())["desyncs"], 0)
        server.stop()
        self.assertEqual(self.query("SELECT name FROM results WHERE round_id = 2 ORDER BY name"),
                         [("Pilot",), ("Zoë",)])

    def test_friends_meet_in_a_private_arena_and_chat(self):
        self.start_display()
        server = self.start_server()
        host = self.start("snakefold", *SMALL, "--connect", server.address, "--private", "--name", "Host")
        code = host.wait_for(r"code is (\w+)")[1]
        friend = Client(server.address)
        self.addCleanup(friend.close)
        friend.join("Friend", code)
        # Letters typed in the same frame as Enter are lost, so it types until a line gets through whole.
        keys = self.keep_pressing("Return", "h", "i", "x", "BackSpace", "Return")
        heard, end = None, time.monotonic() + DEADLINE
        while heard != ("Host", "hi"):
            self.assertLess(time.monotonic(), end, heard)
            chat = friend.expect(CHAT)
            chat.take(8)
            heard = chat.string(), chat.string()
        keys.close()
        self.run_program("snakefold", *SMALL, "--connect", server.address, "--code", code, "--spectate", "--seconds", 1)
        server.wait_for(r"arena 1: Snake \d+ is watching")
        host.stop()
        server.stop()

        (self.home / "state/server.key").unlink()
        self.start_server("--port", server.address.split(":")[1])
        _, log = self.run_program("snakefold", *SMALL, "--connect", server.address, "--seconds", 1, status=1)
        self.assertIn("has changed since you last played", log)

    def test_a_recording_can_be_paused_sought_and_sped_up(self):
        self.start_display()
        self.run_program("snakefold", *SMALL, "--autopilot", "--seconds", 2, "--record", "own.replay")
        self.assertIn("File exists", self.run_program("snakefold", "--record", "own.replay", status=1)[1])
        frames = json.loads(self.run_program("snakefold-map", "verify", "own.replay", "--json")[0])["frames"]
        self.assertGreater(frames, 0)
        viewer = self.start("snakefold", *SMALL, "--replay", self.home / "own.replay", "--json")
        viewer.wait_for("playing a replay")
        self.xdotool("mousemove", "320", "240", "key", "space", "Up", "Up", "Right", "Home", "period", "Escape")
        report = json.loads(viewer.finish())
        self.assertEqual((report["paused"], report["speed"], report["seat"], report["frame"]),
                         (True, 4, 1, min(frames, 80)))

    def test_with_no_display_it_says_so(self):
        self.environment["ASAN_OPTIONS"] += ":detect_leaks=0"
        self.assertIn("no display", self.run_program("snakefold", status=1)[1])

    def test_a_bad_map_is_explained(self):
        (self.home / "bad.map").write_text("[tiles]\n.?.\n")
        self.assertIn("bad.map:2: unknown tile", self.run_program("snakefold", "--map", "bad.map", status=1)[1])


if __name__ == "__main__":
    unittest.main()
