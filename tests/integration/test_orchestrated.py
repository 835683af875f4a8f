"""What an orchestrator and a monitor need of one server."""

import json
import re
import signal
import time
import unittest
import urllib.error
import urllib.request

from operating import OperatorTest
from programs import ROOT


class Orchestrated(OperatorTest):
    def fetch(self, server, path):
        try:
            with urllib.request.urlopen(re.search(r"metrics are at (\S+)metrics", "".join(server.log))[1] + path) as page:
                return page.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.code

    def test_flags_win_over_the_environment_and_that_over_the_file(self):
        config = self.write("a.conf", "[server]\nname = File\npassword = old\n[limits]\nmax-players = 5\n[room Fast lane]\n")
        self.environment |= {"SNAKEFOLD_SERVER_NAME": "Variable", "SNAKEFOLD_LIMITS_MAX_PLAYERS": "7", "SNAKEFOLD_PORT": "x",
                             "SNAKEFOLD_SERVER_PASSWORD_FILE": str(self.write("secret", "new\n")),
                             "SNAKEFOLD_SERVER_KEY_FILE": str(self.home / "own.key"), "SNAKEFOLD_LIMITS_MAX_PLAYER": "9",
                             "SNAKEFOLD_ROOM_FAST_LANE_MODE": "trails"}
        server = self.start_server("--config", config, "--name", "Flag")
        status = self.admin("status")
        self.assertEqual((status["name"], status["max_players"]), ("Flag", 7))
        self.assertEqual(re.findall(r"(\w+) is not a setting", "".join(server.log)), ["SNAKEFOLD_LIMITS_MAX_PLAYER"])
        self.start("snakefold-bot", "--connect", server.address, "--password-file", self.home / "secret",
                   "--room", "Fast lane").wait_for("all 1 joined")
        self.assertEqual(self.admin("arenas")[0]["mode"], "trails")
        self.admin("backup", "copy")
        self.assertEqual((self.home / "copy.key").read_text(), (self.home / "own.key").read_text())
        self.environment["SNAKEFOLD_LIMITS_MAX_PLAYERS"] = "many"
        self.assertIn("SNAKEFOLD_LIMITS_MAX_PLAYERS takes a whole number",
                      self.run_program("snakefold-server", "--check-config", status=1)[1])

    def test_a_stop_drains_while_it_stays_alive_and_a_second_stops_at_once(self):
        server = self.start_server("--drain-on-stop", "--metrics-port", 0, "--log-format", "json", "--name", "A")
        ada = self.enter(server, 'Ada "\\')
        self.assertEqual([self.fetch(server, probe) for probe in ("live", "ready", "health")], ["ok\n"] * 3)
        metrics = self.fetch(server, "metrics")
        self.assertIn('snakefold_clients{mode="arena",transport="udp",kind="person"} 1', metrics)
        self.assertRegex(metrics, r"process_resident_memory_bytes \d{7}")
        rules = (ROOT / "deploy/alerts.yml").read_text()
        for name in set(re.findall(r"\b(?:snakefold|process)_\w+", rules)):
            self.assertIn(f"\n{name}", metrics)
        server.popen.send_signal(signal.SIGTERM)
        server.wait_for("draining")
        self.assertEqual([self.fetch(server, probe) for probe in ("live", "ready", "health")], ["ok\n", 503, 503])
        server.stop()
        events = [json.loads(line) for line in server.log]
        joined = next(event for event in events if "joined" in event["message"])
        self.assertEqual([joined[field] for field in ("player", "key", "address", "arena")], ['Ada "\\', ada.key, "127.0.0.1", 1])
        self.assertEqual(next(event for event in events if "opened" in event["message"])["arena"], 1)

    def test_a_draining_pod_keeps_its_traffic_its_time_and_its_state(self):
        manifest = (ROOT / "deploy/kubernetes.yaml").read_text()
        server = self.start_server("--drain-on-stop", "--metrics-port", 0)
        self.enter(server, "Ada")
        server.popen.send_signal(signal.SIGTERM)
        server.wait_for("draining")
        # kube-proxy drops the UDP flows of a pod that leaves its Service.
        self.assertEqual(self.fetch(server, re.search(r"readinessProbe:\s+httpGet: {path: /(\w+)", manifest)[1]), "ok\n")
        self.assertIn("\n  publishNotReadyAddresses: true\n", manifest)
        drain_seconds = re.search(r"#drain-seconds = (\d+)", (ROOT / "deploy/snakefold.conf").read_text())[1]
        self.assertGreater(int(re.search(r"terminationGracePeriodSeconds: (\d+)", manifest)[1]), int(drain_seconds))
        self.assertRegex(manifest, r"volumeClaimTemplates:\s+- metadata: {name: state}")

    def test_backups_are_taken_on_a_schedule_and_only_the_last_are_kept(self):
        endings = (".gz", ".tar.gz", ".sha256", ".backup", ".key.gpg")
        names = ["snakefold-monday.db", "snakefold-2020011-00000.db"] + [f"snakefold-20200101-000000.db{end}" for end in endings]
        others = [self.write(f"saved/{name}", "mine") for name in names]
        draft = self.write("saved/snakefold-20200102-000000.db.snakefold-draft-a1B2c3", "half")
        old = self.write("saved/snakefold-20200101-000000.db", "old")
        server = self.start_server("--config", self.write("a.conf", "[backups]\nevery = 1s\nkeep = 2\nfolder = saved\n"))
        made = [server.wait_for(r"backed up to (\S+)")[1] for _ in range(3)]
        server.stop()
        self.assertEqual([path.name for path in others if not path.exists()], [])
        self.assertEqual([path.name for path in (old, draft, self.home / made[0]) if path.exists()], [])
        self.admin("restore", made[2])

    def test_backups_that_cannot_be_made_are_reported_until_they_are(self):
        obstacle = self.write("saved", "")
        config = self.write("a.conf", "[backups]\nevery = 1s\nfolder = saved/here\n")
        complaint = self.run_program("snakefold-server", "--config", config, "--check-config", status=1)[1]
        self.assertIn("cannot write backups to", complaint)
        server = self.start_server("--config", config, "--metrics-port", 0)
        self.wait_until(lambda: self.admin("status")["backup_error"])
        self.assertEqual([self.fetch(server, probe) for probe in ("ready", "health")], ["ok\n", 503])
        self.assertIn("snakefold_backup_failing 1", self.fetch(server, "metrics"))
        obstacle.unlink()
        self.wait_until(lambda: not self.admin("status")["backup_error"])
        self.assertEqual(self.fetch(server, "health"), "ok\n")

    def test_a_file_that_is_empty_or_from_the_future_puts_off_no_backup(self):
        future = self.write("state/backups/snakefold-20990101-000000.db", "x" * 4096)
        self.write(time.strftime("state/backups/snakefold-%Y%m%d-%H%M%S.db", time.gmtime(time.time() - 60)), "")
        server = self.start_server("--config", self.write("a.conf", "[backups]\nevery = 1d\nkeep = 1\n"))
        made = self.home / server.wait_for(r"backed up to (\S+)")[1]
        self.assertEqual(set(self.home.glob("state/backups/*.db")), {future, made})

    def test_the_alert_rules_fire_when_they_should(self):
        self.run_command("promtool", "test", "rules", ROOT / "tests/integration/alerts_test.yml")


if __name__ == "__main__":
    unittest.main()
