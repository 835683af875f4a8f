"""The server as a daemon: its settings, reloads, logs, metrics, and how it stops."""

import http.client
import json
import os
import re
import signal
import socket
import time
import unittest

import failures
from operating import OperatorTest, open_map
from programs import BIN, DEADLINE
from wire_client import QUEST_MODE, SAVED_ROUND, SURVIVAL_MODE, WANT_SNAPSHOT, WELCOME


class Settings(OperatorTest):
    def test_the_file_takes_effect_and_flags_override_it(self):
        self.write("etc/mine/torus.map", open_map("Not the stock one"))
        config = self.write("etc/server.conf", """
            [server]
            name = From the file
            motd = "Be kind; have fun"
            port = 1
            state-dir = unused
            [limits]
            max-players = 5
            [game]
            map-folders = mine
            [arena]
            maps = torus
            [survival]
            enabled = no
            [quests]
            enabled = off""")
        server = self.start_server("--config", config, "--max-players", 7)
        status = self.admin("status")
        self.assertEqual(status, status | {"name": "From the file", "max_players": 7, "map": "Not the stock one"})
        self.assertFalse((self.home / "etc/unused").exists())
        for mode in SURVIVAL_MODE, QUEST_MODE, 0:
            person = self.connect(server)
            person.shake_hands().hello(f"Mode {mode}", mode=mode).expect(WELCOME)
            person.say(WANT_SNAPSHOT)
            if mode:
                self.assertEqual(person.disconnect_reason(), "mode not offered")
        self.assertEqual(person.hear(), ("", "Be kind; have fun"))
        server.stop()

    def test_a_check_reports_and_touches_nothing(self):
        self.write("good.conf", "[server]\nstate-dir = state\n")
        self.write("bad.conf", "[server]\nprot = 1\n")
        self.run_program("snakefold-server", "--config", "good.conf", "--check-config")
        _, log = self.run_program("snakefold-server", "--config", "bad.conf", "--check-config", status=1)
        self.assertEqual(log, "bad.conf:2: unknown key 'prot'; did you mean 'port'?\n")
        self.assertEqual(sorted(os.listdir(self.home)), ["bad.conf", "good.conf"])

    def test_a_reload_drops_nobody_and_brings_edited_maps_in(self):
        rules = "[arena]\nmaps = mine.map\nround-seconds = 1\n"
        mine = self.write("mine.map", open_map("Before"))
        config = self.write("server.conf", "[server]\nname = Old\n" + rules)
        server = self.start_server("--config", config)
        person = self.enter(server, "Ada")
        mine.write_text(open_map("After"))
        config.write_text("[server]\nname = New\npassword = sesame\n" + rules)
        server.popen.send_signal(signal.SIGHUP)
        server.wait_for("reloaded the settings")
        self.assertEqual(self.refusal(server, "Bea"), "password needed")

        config.write_text("[server]\nname = Newer\nnmae = x\n" + rules)
        self.assertRegex(self.admin_text("reload", status=1), r"server.conf:3: unknown key .*old settings stay")
        config.write_text("[server]\nname = Newer\n" + rules)
        mine.write_text("[tiles]\n...\n.?.\n...\n")
        server.popen.send_signal(signal.SIGHUP)
        server.wait_for(r" error .*server.conf:4: .*mine.map:3: .*old settings stay")
        self.assertEqual(self.admin("status")["name"], "New")
        self.assertIn(b"name = After", person.next_map())
        self.assertEqual(len(self.admin("players")), 1)
        server.stop()

    def test_settings_that_need_a_restart_stay_and_the_rest_change(self):
        config = self.write("server.conf", "bind = 127.0.0.1\nport = 0\nstate-dir = state\n")
        server = self.start("snakefold-server", "--config", config)
        address = server.wait_for(r"listening on (\S+)")[1]
        config.write_text("bind = 127.0.0.2\nport = 1\nstate-dir = other\nmax-players = 449\nname = New\n"
                          "[metrics]\nenabled = yes\n")
        for warning, key in zip(self.admin("reload")["warnings"],
                                ["'bind'", "'port'", "'state-dir'", "[metrics]", "'max-players'"], strict=True):
            self.assertRegex(warning, re.escape(key) + ".* needs a restart")
        server.wait_for(" warning changing 'bind' needs a restart")
        status = self.admin("status")
        self.assertEqual(status, status | {"address": address, "max_players": 256, "name": "New"})
        config.write_text("bind = 127.0.0.1\nport = 0\nstate-dir = state\nmax-players = 448\n")
        self.assertEqual(self.run_program("snakefold-admin", "--state-dir", "state", "reload"),
                         ("Reloaded the settings and maps.\n", ""))
        self.assertEqual(self.admin("status")["max_players"], 448)
        server.stop()

    def test_old_replays_make_way(self):
        def shelve(name, days, size):
            path = self.write(f"state/replays/{name}.replay", "x" * size)
            os.utime(path, (time.time() - days * 86400,) * 2)
            return path

        files = [shelve(f"2020010{day}T000000Z-arena1-round1", 10 - day, 400000) for day in (1, 6, 7, 8)]
        files.append(shelve("favourite", 99, 2000000))
        config = self.write("server.conf", "[replays]\nrecord = yes\nkeep-days = 5\n")
        server = self.start_server("--config", config)
        server.wait_for("deleted old replays: 1")
        self.assertEqual([path.exists() for path in files], [False, True, True, True, True])
        config.write_text("[replays]\nrecord = yes\nkeep-days = 0\nkeep-megabytes = 1\n")
        self.admin("reload")
        server.wait_for("deleted old replays: 1")
        self.assertEqual([path.exists() for path in files], [False, False, True, True, True])
        server.stop()


class Watching(OperatorTest):
    def test_the_default_log_tells_what_happened_but_not_to_whom(self):
        del self.environment["SNAKEFOLD_LOG_LEVEL"]
        for layout in "text", "json":
            server = self.start_server("--log-format", layout, "--bots", 0)
            person = self.enter(server, "Forgettable")
            self.refusal(server, "Forgettable")
            self.admin("say", "Hello, Forgettable")
            self.admin("map", "torus")
            self.admin("ban", person.key, "--reason", "Forgettable is rude")
            self.refusal(server, "Forgettable", person.keys)
            self.admin("unban", person.key)
            self.admin("erase", person.key, "--yes")
            server.stop()
            log = "".join(line for line in server.log if "listening on" not in line)
            self.assertNotRegex(log, f"Forgettable|{person.key}|127.0.0.1")
            for event in "a player joined", "refused a client", "the operator banned", "a player left":
                self.assertIn(event, log)

    def test_the_log_has_levels_and_formats(self):
        del self.environment["SNAKEFOLD_LOG_LEVEL"]
        config = self.write("server.conf", "")
        server = self.start_server("--config", config)
        self.assertRegex(server.log[-1], r"^\d{4}-\d\d-\d\dT[\d:.]{12}Z info listening on ")
        person = self.enter(server, 'A "quoted" \\')

        def chat_under(settings, text):
            config.write_text(f"[log]\nformat = json\n{settings}")
            self.admin("reload")
            person.chat(text)
            person.hear()

        chat_under("", "Unlogged")
        chat_under("level = debug", 'error: "logged"')
        chat_under("level = warning\n[limits]\nmax-players = 4000", "Unlogged")
        server.stop()
        first = next(i for i, line in enumerate(server.log) if line.startswith("{"))
        events = [json.loads(line) for line in server.log[first:]]
        self.assertEqual({tuple(event)[:3] for event in events}, {("time", "level", "message")})
        self.assertEqual([event["message"] for event in events if event["level"] == "debug"],
                         ['arena 1: A "quoted" \\ says: error: "logged"'])
        self.assertEqual(events[-1]["level"], "warning")
        self.assertNotIn("stopping", [event["message"] for event in events])

    def start_with_metrics(self):
        server = self.start_server("--metrics-port", 0)
        self.port = int(re.search(r"metrics are at http://127.0.0.1:(\d+)/", "".join(server.log))[1])
        return server

    def fetch(self, path, method="GET"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=DEADLINE)
        self.addCleanup(connection.close)
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def metrics(self):
        return {name: float(value) for name, value in re.findall(r"(?m)^snakefold_(\S+) (\S+)", self.fetch("/metrics")[1])}

    def test_metrics_and_health_follow_the_server(self):
        server = self.start_with_metrics()
        self.enterContext(socket.create_connection(("127.0.0.1", self.port))).sendall(b"GET /unfinished")
        self.enter(server, "Ada")
        self.refusal(server, "Ada")
        self.assertEqual(self.run_command("promtool", "check", "metrics", stdin=self.fetch("/metrics")[1]), "")
        metrics = self.metrics()
        self.assertEqual(metrics, metrics | {"players": 1, "arenas": 1, 'refusals_total{reason="name"}': 1,
                                             'refusals_total{reason="full"}': 0, "store_errors_total": 0})
        for name in "ticks_total", "tick_duration_seconds_count", "sent_bytes_total", "received_bytes_total":
            self.assertGreater(metrics[name], 0, name)
        self.assertEqual([self.fetch("/")[0], self.fetch("/metrics", "POST")[0]], [404, 405])

        self.assertEqual(self.fetch("/health"), (200, "ok\n"))
        with failures.full_disk(server, self.home):
            self.enter(server, "Bea")
            server.wait_for("cannot write to the database")
            self.assertEqual(self.fetch("/health"), (503, "the database cannot be written to\n"))
            metrics = self.metrics()
            self.assertTrue(metrics["store_queue"] and metrics["store_errors_total"])
        self.wait_until(lambda: self.fetch("/health")[0] == 200)
        self.admin("drain")
        self.assertEqual(self.fetch("/health"), (503, "draining\n"))
        server.stop()

    def test_the_service_manager_is_kept_informed(self):
        manager = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        manager.bind(str(self.home / "notify"))
        manager.settimeout(DEADLINE)
        self.environment |= {"NOTIFY_SOCKET": str(self.home / "notify"), "WATCHDOG_USEC": "600000"}
        config = self.write("server.conf", "")
        server = self.start_server("--config", config)

        def next_state():
            while (state := manager.recv(100)) == b"WATCHDOG=1":
                pass
            return state

        self.assertEqual([manager.recv(100) for _ in range(3)], [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"])
        for settings in "name = Good", "bad":
            config.write_text(settings)
            server.popen.send_signal(signal.SIGHUP)
            self.assertEqual([next_state(), next_state()], [b"RELOADING=1", b"READY=1"])
        server.popen.terminate()
        self.assertEqual(next_state(), b"STOPPING=1")
        server.finish()
        self.assertNotIn("metrics", "".join(server.log))


class StartingAndStopping(OperatorTest):
    def test_what_stops_it_from_starting_is_one_line(self):
        server = self.start_server()
        busy = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        (self.home / "locked").mkdir(0o555)
        own, bound = [BIN / "snakefold-server"], self.unprivileged("snakefold-server")
        for command, flags, cause in [
                (own, ["--port", server.address.split(":")[1]], f"{server.address}: Address already in use"),
                (own, ["--metrics-port", busy.getsockname()[1]], "metrics on .*: Address already in use"),
                (own, ["--state-dir", "state"], "state: another server is using it"),
                (own, ["--config", "missing.conf"], "missing.conf: No such file"),
                (bound, ["--state-dir", "locked"], "locked: Permission denied"),
                (bound, ["--state-dir", "locked/new"], "locked/new: Permission denied")]:
            log = self.run_command(*command, "--bind", "127.0.0.1", "--port", 0, *flags, status=1)
            self.assertRegex(log, rf"\A.*{cause}.*\n\Z")
        # None of them has taken its socket.
        self.assertIn("Draining", self.admin_text("drain", "--wait"))
        server.finish()

    def test_a_drain_lets_the_round_finish_and_nobody_in(self):
        server = self.start_server("--round-seconds", 3)
        person = self.enter(server, "Ada")
        waiting = self.start("snakefold-admin", "--state-dir", self.home / "state", "drain", "--wait")
        self.assertEqual(person.notice().code, "SERVER_WILL_STOP")
        self.assertEqual(self.refusal(server, "Late"), "server stopping")
        person.wait_until_saved(SAVED_ROUND)
        self.assertIsNone(waiting.popen.poll())
        self.assertEqual(person.disconnect_reason(), "server stopped")
        waiting.finish()
        server.finish()
        self.assertEqual(self.query("SELECT seconds, complete FROM rounds"), [(3, 1)])
        self.assertEqual(self.query("SELECT name FROM results WHERE NOT bot"), [("Ada",)])


if __name__ == "__main__":
    unittest.main()
