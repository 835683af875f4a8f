"""The real game, on an X server of its own."""

import array
import json
import re
import struct
import time
import unittest
import wave
import zlib

from desktop import HEIGHT, SMALL, WIDTH, DesktopTest
from wire_client import CHAT, Client, Reader


def picture_of(path):
    """A PNG's size, and how many bytes its rows pack into."""
    data = path.read_bytes()
    packed, position = b"", 8
    while position < len(data):
        size, kind = struct.unpack(">I4s", data[position:position + 8])
        if kind == b"IDAT":
            packed += data[position + 8:position + 8 + size]
        position += size + 12
    return struct.unpack(">II", data[16:24]), len(zlib.compress(zlib.decompress(packed)))


class Game(DesktopTest):
    def test_solo_play_draws_a_match_and_reports_its_rates(self):
        self.start_display()
        shot = self.home / "shot.png"
        output, _ = self.run_program("snakefold", *SMALL, "--autopilot", "--seconds", 2, "--json",
                                     "--screenshot", shot, "--measure-sight")
        report = json.loads(output)
        self.assertLessEqual({"ahead_covered", "cells_ahead_p5", "fold_cells_ahead_p5", "share_near_p5"}, set(report))
        self.assertGreater(report["fps"], 0)
        self.assertGreater(report["upload_bytes_per_frame"], 0)
        size, detail = picture_of(shot)
        self.assertEqual(size, (WIDTH, HEIGHT))
        # A screen with no world on it packs into far less.
        self.assertGreater(detail, 20000)
        self.assertTrue((self.home / ".local/share/snakefold/solo/snakefold.db").exists())

    def test_the_time_to_the_first_frame_lies_within_the_run(self):
        self.start_display()
        started = time.monotonic()
        output, _ = self.run_program("snakefold", *SMALL, "--daily", "--seconds", 0, "--json")
        self.assertTrue(0 < json.loads(output)["first_frame_seconds"] < time.monotonic() - started)

    def test_daily_plays_a_days_puzzle_and_refuses_what_does_not_go_with_it(self):
        for flags, cause in ((("--daily", "--date", "9999-01-01"), "still to come"), (("--daily", "--date", "x"), "YYYY-MM-DD"),
                             (("--date", "2020-02-29"), "needs --daily"), (("--daily", "--map", "torus"), "no other")):
            self.assertIn(cause, self.run_program("snakefold", *flags, status=2)[1])
        self.start_display()
        self.start("snakefold", *SMALL, "--daily", "--date", "2020-02-29", "--verbose").wait_for("map: Saturday's puzzle")

    def test_a_key_cycles_the_views_in_an_online_cavern(self):
        self.start_display()
        server = self.start_server("--map", "cavern", "--bots", 4, "--round-seconds", 3)
        player = self.start("snakefold", *SMALL, "--connect", server.address, "--autopilot", "--json", "--verbose")
        player.wait_for("map: ")
        for key, view in ("l", "Lens: hyperbolic"), ("v", "View: first-person"), ("v", "View: retro"), ("v", "View: surface"):
            self.press(player, key, view)
        server.wait_for("round 1 ended")
        report = json.loads(player.stop())
        self.assertEqual((report["view"], report["lens"], report["desyncs"]), ("surface", "hyperbolic", 0))

    def test_two_players_share_a_round_and_the_keys_steer(self):
        self.start_display()
        server = self.start_server("--map", "torus", "--bots", 0, "--round-seconds", 3)
        pilot = self.start("snakefold", *SMALL, "--connect", server.address, "--name", "Pilot", "--autopilot", "--json")
        server.wait_for("Pilot joined")
        # With the same key, she could be taken for the pilot coming back.
        self.environment["XDG_DATA_HOME"] = str(self.home / "zoe")
        player = self.start("snakefold", *SMALL, "--connect", server.address, "--name", "Zoë", "--json")
        server.wait_for("Zoë joined")
        keys = self.keep_pressing("Left", "Right")
        # However late she came, she is there for the whole of the round after this one.
        server.wait_for(r"round \d+ ended")
        shared = server.wait_for(r"round (\d+) ended")[1]
        keys.close()
        report = json.loads(player.stop())
        self.assertGreater(report["turns"], 0)
        self.assertEqual(report["desyncs"], 0)
        self.assertEqual(json.loads(pilot.stop())["desyncs"], 0)
        server.stop()
        self.assertEqual(self.query(f"SELECT name FROM results WHERE round_id = {shared} ORDER BY name"),
                         [("Pilot",), ("Zoë",)])

    def test_with_changed_settings_a_spectator_joins_and_steers_by_mouse(self):
        self.start_display()
        self.write(".config/snakefold/settings.ini",
                   "[player]\nmouse-steers = yes\nrecord-games = no\n[picture]\nfullscreen = yes\n"
                   "steady-camera = yes\nreduced-motion = yes\nvsync = no\n")
        server = self.start_server("--map", "torus", "--bots", 0, "--round-seconds", 3)
        player = self.start("snakefold", *SMALL, "--connect", server.address, "--name", "Ada", "--spectate",
                            "--json", "--verbose")
        player.wait_for("connection: playing")
        on_join = WIDTH * 93 // 100, HEIGHT * 95 // 100
        self.xdotool("mousemove", *on_join, "click", 1)
        player.wait_for("connection: playing")
        server.wait_for("Ada joined")
        left, right = (["mousemove", x, HEIGHT // 2, "sleep", 0.4] for x in (2, WIDTH - 2))
        self.start_xdotool(*(left + right) * 100)
        for _ in range(2):
            server.wait_for(r"round \d+ ended")
        self.assertGreater(json.loads(player.stop())["turns"], 0)

    def test_friends_meet_in_a_private_arena_and_chat(self):
        self.start_display()
        server = self.start_server()
        host = self.start("snakefold", *SMALL, "--connect", server.address, "--private", "--name", "Host", "--verbose")
        code = host.wait_for(r"code is (\w+)")[1]
        host.wait_for("page: Lobby")
        self.choose(host, "Start", "page: none")
        friend = Client(server.address)
        self.addCleanup(friend.close)
        friend.join("Friend", code)
        for keys, line in (("Return h i x BackSpace Return", "hi"), ("t O k Return", "Ok"),
                           ("Escape Escape Return b y e Return", "bye")):
            self.press_within_a_frame(host, keys)
            chat = friend.expect(CHAT)
            chat.take(8)
            self.assertEqual((chat.string(), chat.string()), ("Host", line))
        self.run_program("snakefold", *SMALL, "--connect", server.address, "--code", code, "--spectate", "--seconds", 1)
        server.wait_for(r"arena 1: \w+ \d{4} is watching")
        host.stop()
        server.stop()

        (self.home / "state/server.key").unlink()
        self.write("state/start-afresh", "")
        self.start_server("--port", server.address.split(":")[1])
        _, log = self.run_program("snakefold", *SMALL, "--connect", server.address, "--seconds", 1, status=1)
        self.assertIn("has changed since you last played", log)

    def test_a_recording_can_be_paused_sought_and_sped_up(self):
        self.start_display()
        shot = self.write("shot.png", "earlier")
        self.run_program("snakefold", *SMALL, "--autopilot", "--seconds", 2, "--record", "own.replay", "--screenshot", shot)
        self.assertEqual((shot.read_bytes()[1:4], (self.home / "shot.png.~1~").read_text()), (b"PNG", "earlier"))
        self.assertIn("File exists", self.run_program("snakefold", "--record", "own.replay", status=1)[1])
        frames = json.loads(self.run_program("snakefold-map", "verify", "own.replay", "--json")[0])["frames"]
        self.assertGreater(frames, 0)
        viewer = self.start("snakefold", *SMALL, "--replay", self.home / "own.replay", "--json", "--verbose")
        viewer.wait_for("playing a replay")
        self.press(viewer, "space Up Up Right Home period Escape", "page: Menu")
        report = json.loads(viewer.stop())
        self.assertEqual((report["paused"], report["speed"], report["seat"], report["frame"]),
                         (True, 4, 1, min(frames, 80)))

        for number in range(30):
            self.write(f"film/{number:06}.png", "earlier")
        self.write("film/sound.wav", "earlier sound")
        film = (*SMALL, "--replay", "own.replay", "--seconds", 1, "--sound-file")
        self.assertIn("it needs --film", self.run_program("snakefold", *film, "film/sound.wav", status=2)[1])
        self.assertIn("cannot write absent/sound.wav: No such file",
                      self.run_program("snakefold", *film, "absent/sound.wav", "--film", "film", status=1)[1])
        self.run_program("snakefold", *film, "film/sound.wav", "--film", "film")
        self.assertEqual((self.home / "film/sound.wav.~1~").read_text(), "earlier sound")
        with wave.open(str(self.home / "film/sound.wav")) as sound:
            self.assertEqual(sound.getparams()[:4], (2, 2, 48000, 48000))
            self.assertGreater(max(array.array("h", sound.readframes(48000))), 1000)
        self.assertEqual([path.read_text() for path in (self.home / "film").glob("*.png.~1~")], ["earlier"] * 30)
        pictures = [path.read_bytes() for path in (self.home / "film").glob("*.png")]
        self.assertEqual(len(pictures), 25)
        self.assertGreater(len(set(pictures)), 20)

    def test_the_game_falls_back_to_tcp_where_udp_gets_no_answer(self):
        self.start_display()
        self.write("page/index.html", "")
        server = self.start_server("--config", self.write("server.conf", "[web]\nport = 0\nroot = page\n"))
        port = re.search(r"the page is at \S+:(\d+)", "".join(server.log))[1]
        report, _ = self.run_program("snakefold", "--connect", f"127.0.0.1:{port}", *SMALL, "--seconds", 1, "--json")
        self.assertEqual(json.loads(report)["desyncs"], 0)
        server.wait_for("joined")

    def test_a_map_is_played_in_its_mode_unless_another_is_given(self):
        self.start_display()
        self.write("pond.map", "mode = trails\n[tiles]\n" + ("." * 24 + "\n") * 24)
        for flags, mode in ([], 4), (["--mode", "arena"], 0):
            self.run_program("snakefold", *SMALL, "--map", "pond.map", *flags, "--view", "retro", "--seconds", 1,
                             "--record", f"{mode}.replay")
            replay = Reader((self.home / f"{mode}.replay").read_bytes().removeprefix(b"Snakefold replay\n"))
            replay.varint()
            replay.string()
            # The first snapshot has its kind, its length, a seat, the seats and a tick before the mode.
            self.assertEqual([replay.varint() for _ in range(6)][-1], mode)

    def test_a_bad_map_is_explained(self):
        (self.home / "bad.map").write_text("[tiles]\n.?.\n")
        self.assertIn("bad.map:2: unknown tile", self.run_program("snakefold", "--map", "bad.map", status=1)[1])


if __name__ == "__main__":
    unittest.main()
