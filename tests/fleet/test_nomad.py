"""deploy/fleet.sh under real Nomad, with bots as people who play throughout. It prints how long things took."""

import glob
import json
import os
import pathlib
import re
import shutil
import signal
import subprocess
import time
import unittest

from fleet import OperatorTest
from postgres import NOBODY
from programs import DEADLINE, ROOT, Process

PEOPLE = 24
SETTINGS = ('settings={"SNAKEFOLD_ARENA_ROUND_SECONDS": "4", "SNAKEFOLD_GAME_ARENA_SIZE": "6",'
            ' "SNAKEFOLD_LIMITS_MAX_PLAYERS": "40"}')
POSTGRES = pathlib.Path(max(glob.glob("/usr/lib/postgresql/*/bin")))


class Nomad(OperatorTest):
    def nomad(self, *arguments):
        return self.run_command("nomad", *arguments)

    def run_job(self, count, release):
        self.nomad("job", "run", "-detach", "-var", "driver=raw_exec", "-var", f"prefix={self.work / release}",
                   "-var", SETTINGS, "-var", f"count={count}", ROOT / "deploy/snakefold.nomad.hcl")
        self.wait_until(lambda: [program for _, program in self.processes().values()] == [release] * count)

    def processes(self):
        """For the state directory of each running server: its process id and its release."""
        found = {}
        for process in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                words = (process / "cmdline").read_text().split("\0")
            except OSError:
                continue
            if words[0].startswith(str(self.work)) and words[0].endswith("/snakefold-server"):
                found[words[words.index("--state-dir") + 1]] = int(process.name), pathlib.Path(words[0]).parts[-3]
        return found

    def playing(self):
        """How many are in an arena, on each server that answers."""
        counts = {}
        for state in self.processes():
            asked = subprocess.run([self.work / "release/bin/snakefold-admin", "--state-dir", state, "--json", "arenas"],
                                   capture_output=True, timeout=DEADLINE, check=False)
            counts[state] = sum(arena["players"] for arena in json.loads(asked.stdout or "[]"))
        return counts

    def wait_for_everyone(self):
        self.wait_until(lambda: sum(self.playing().values()) == PEOPLE)

    def postgres(self, program, *arguments):
        return subprocess.run([POSTGRES / program, *arguments], cwd=self.work, user=NOBODY, text=True, check=True,
                              stdout=subprocess.PIPE, timeout=DEADLINE).stdout.strip()

    def sql(self, query):
        return self.postgres("psql", "-XAt", "-h", self.work, "-U", "snakefold", "postgres", "-c", query)

    def start_people(self, name):
        address = self.nomad("service", "info", "-t", '{{with index . 0}}{{.Address}}:{{.Port}}{{end}}', "snakefold")
        people = self.start("snakefold-bot", "--connect", address.strip(), "--count", PEOPLE, "--name", name,
                            "--as-people", "--mind", "cheap", "--ramp", 3, "--json")
        people.wait_for("all .* joined")
        return people

    def test_a_client_that_would_cut_rounds_short_gets_no_server_and_nomad_says_why(self):
        usual = re.sub(r".*max_kill_timeout.*\n", "", (ROOT / "deploy/nomad-local.hcl").read_text())
        self.write("usual.hcl", usual)
        shutil.copy(shutil.which("nomad"), self.home)
        os.chown(self.home, NOBODY, NOBODY)
        self.environment["CHECKPOINT_DISABLE"] = "1"
        agent = Process(["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "sh", "-c",
                         'cd "$0" && exec ./nomad agent -dev -config usual.hcl -data-dir "$0/n" >&2', self.home], self.environment)
        self.addCleanup(agent.close)
        agent.wait_for("node registration complete")
        self.wait_until(lambda: "ready" in self.nomad("node", "status"))
        plan = self.run_command("nomad", "job", "plan", "-var", "driver=raw_exec", ROOT / "deploy/snakefold.nomad.hcl", status=1)
        self.assertRegex(plan, r"(?s)Failed to place all allocations.*max_kill_timeout_is_at_least_6m.*1 nodes excluded")

    def test_scaling_an_upgrade_a_crash_and_a_database_outage(self):
        script = Process([ROOT / "deploy/fleet.sh", "-var", SETTINGS, "-var", "count=1"], self.environment)
        self.addCleanup(script.close)
        self.addCleanup(script.stop, -signal.SIGTERM)
        self.work = pathlib.Path(script.wait_for(r"everything is in (\S+)")[1])
        people = self.start_people("First")
        self.run_job(3, "release")
        shutil.copytree(self.work / "release", self.work / "next")
        self.run_job(3, "next")
        self.wait_for_everyone()
        self.run_job(1, "next")
        self.wait_for_everyone()
        self.assertEqual(self.sql("SELECT count(*) > 0, count(*) FILTER (WHERE complete = 0) FROM rounds"), "t|0")

        self.run_job(3, "next")
        self.wait_until(lambda: self.sql("SELECT count(*) FROM servers WHERE seen > now() - interval '1 s'") == "3")
        before = int(self.sql("SELECT count(*) FROM rounds"))
        self.postgres("pg_ctl", "-D", "data", "-m", "immediate", "stop")
        # This is the length of the outage, and no wait for anything.
        time.sleep(30)
        self.assertEqual(sum(self.playing().values()), PEOPLE)
        self.postgres("pg_ctl", "-D", "data", "-l", "postgres.log", "-o", f"-h '' -k {self.work}", "start")
        self.wait_until(lambda: int(self.sql("SELECT count(*) FROM rounds")) > before + 8)
        report = json.loads(people.stop())
        self.assertEqual((report["connected"], report["dropped"], report["desyncs"]), (PEOPLE, 0, 0))
        # Each round that a server has logged as ended is there once, and so is each that a player was told of.
        self.wait_until(lambda: not any(self.playing().values()))
        logs = "".join(log.read_text() for log in self.work.glob("n/alloc/*/alloc/logs/server.stderr.*"))
        self.wait_until(lambda: int(self.sql("SELECT sum(complete) FROM rounds")) == logs.count(" ended; "))
        stored = int(self.sql("SELECT count(player_id) FROM results JOIN rounds ON id = round_id WHERE complete = 1"))
        self.assertTrue(0 < report["saved_rounds"] <= stored, (report, stored))
        self.assertEqual(self.sql("SELECT count(*) FROM players WHERE rounds != (SELECT count(*) FROM results WHERE player_id = id)"), "0")

        people = self.start_people("Second")
        busiest = max(self.playing().items(), key=lambda item: item[1])[0]
        os.kill(self.processes()[busiest][0], signal.SIGKILL)
        killed = time.monotonic()
        self.wait_until(lambda: sum(self.playing().values()) < PEOPLE)
        self.wait_for_everyone()
        print(f"Everyone was playing again {time.monotonic() - killed:.1f} s after the kill.")
        self.assertEqual(json.loads(people.stop(status=1))["connected"], PEOPLE)


if __name__ == "__main__":
    unittest.main()
