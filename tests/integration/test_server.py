"""The real server and real bots, on loopback."""

import fcntl
import json
import os
import re
import subprocess
import unittest

from programs import BIN, DEADLINE, ProgramTest
from wire_client import Client


class Server(ProgramTest):
    def test_sixteen_bots_finish_a_round_and_it_is_stored(self):
        server = self.start_server("--map", "shift", "--round-seconds", 8, "--bots", 18, "--record")
        bots = self.start("snakefold-bot", "--connect", server.address, "--count", 16, "--rounds", 1, "--json")
        bots.wait_for("all 16 joined")
        totals = json.loads(bots.finish())
        self.assertEqual((totals["connected"], totals["dropped"], totals["desyncs"]), (16, 0, 0))
        self.assertGreater(totals["turns_on_cell"], 0)
        server.stop()
        self.assertEqual(self.query("SELECT map, seconds, complete FROM rounds WHERE id = 1"),
                         [("Shift", 8.0, 1)])
        scores = [row[0] for row in self.query("SELECT score FROM results WHERE round_id = 1 ORDER BY place")]
        self.assertEqual(len(scores), 18)
        self.assertEqual(scores, sorted(scores, reverse=True))
        self.assertGreater(scores[0], 0)

        replay, = (self.home / "state/replays").glob("*-round1.replay")
        whole = replay.read_bytes()
        records, end = whole[:-9], whole[-9:]
        for data, status, expected in [(whole, 0, {"frames": 128, "cut_short": False, "differs_at": None}),
                                       (whole[:-1], 0, {"frames": 128, "cut_short": True}),
                                       (records[:-1], 0, {"frames": 127, "cut_short": True}),
                                       (records[:-2] + b"\x81\x01" + end, 1, {"differs_at": 129})]:
            replay.write_bytes(data)
            report = json.loads(self.run_program("snakefold-map", "verify", replay, "--json", status=status)[0])
            self.assertEqual(report, report | expected)

    def test_bots_play_in_step_over_a_bad_link(self):
        server = self.start_server()
        output, _ = self.run_program("snakefold-bot", "--connect", server.address, "--count", 4, "--seconds", 4,
                                     "--lag", 150, "--jitter", 30, "--loss", 5, "--json")
        totals = json.loads(output)
        self.assertGreater(totals["ping_ms"], 100)
        self.assertGreater(totals["turns_on_cell"], 0)
        server.stop()

    def test_sigterm_tells_the_players_and_keeps_the_unfinished_round(self):
        server = self.start_server("--bots", 3)
        bots = self.start("snakefold-bot", "--connect", server.address)
        bots.wait_for("all 1 joined")
        server.stop()
        bots.wait_for("The server has been stopped")
        self.assertIn("Place", bots.finish(status=1))
        self.assertEqual(self.query("SELECT complete, count(*) FROM rounds JOIN results"), [(0, 3)])

    def test_a_log_that_nobody_reads_stops_nothing(self):
        unread, log = os.pipe()
        self.addCleanup(os.close, unread)
        fcntl.fcntl(log, fcntl.F_SETPIPE_SZ, 4096)
        server = self.enterContext(subprocess.Popen(
            [BIN / "snakefold-server", "--bind", "127.0.0.1", "--port", "0"], env=self.environment, stderr=log))
        self.addCleanup(server.kill)
        os.close(log)
        start = b""
        while not (address := re.search(rb"listening on (\S+)\n", start)):
            start += os.read(unread, 1) or self.fail(start)
        # Their arrivals alone are more than the pipe holds.
        output, _ = self.run_program("snakefold-bot", "--connect", address[1].decode(), "--count", 60,
                                     "--seconds", 0, "--json")
        self.assertEqual(json.loads(output)["connected"], 60)
        server.terminate()
        self.assertEqual(server.wait(DEADLINE), 0)

    def test_a_bot_whose_name_is_owned_takes_another(self):
        server = self.start_server()
        person = Client(server.address)
        self.addCleanup(person.close)
        person.join("Bot 1")
        self.run_program("snakefold-bot", "--connect", server.address, "--seconds", 0)
        server.wait_for(r"Bot 1-\d+ joined")
        server.stop()

    def test_what_stops_it_from_starting_is_named(self):
        server = self.start_server()
        (self.home / "solid.map").write_text("[tiles]\nxxx\nx.x\nxxx\n")
        (self.home / "junk").mkdir()
        (self.home / "junk/snakefold.db").write_text("not a database" * 100)
        for arguments, cause in [(["--port", server.address.split(":")[1]], "Address already in use"),
                                 (["--state-dir", "state"], "another server is using it"),
                                 (["--map", "nowhere"], "stock arenas are"),
                                 (["--map", "solid.map"], "no room for a snake"),
                                 (["--state-dir", "junk"], "not a database")]:
            _, log = self.run_program("snakefold-server", "--bind", "127.0.0.1", "--port", 0, *arguments, status=1)
            self.assertIn(cause, log)


if __name__ == "__main__":
    unittest.main()
