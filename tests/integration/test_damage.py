"""Damaged files are not taken for new ones, and a write that fails harms nothing else."""

import contextlib
import fcntl
import os
import re
import resource
import signal
import sqlite3
import subprocess
import unittest

import failures
from operating import OperatorTest
from programs import BIN, DEADLINE

SERVER = ["--bind", "127.0.0.1", "--port", "0", "--state-dir"]


class StoredData(OperatorTest):
    def setUp(self):
        super().setUp()
        server = self.start_server()
        self.win_a_quest(server, "Ada")
        server.stop()
        self.database = self.home / "state/snakefold.db"
        self.key = self.home / "state/server.key"

    def test_a_database_cut_to_nothing_is_refused_unless_it_is_a_first_start(self):
        for size in 1, 0:
            os.truncate(self.database, size)
            self.assertIn("cut short", self.run_program("snakefold-server", *SERVER, "state", status=1)[1])
            self.assertIn("cut short", self.admin_text("backup", "copy.db", status=1))
            self.assertEqual(self.database.stat().st_size, size)
        self.key.unlink()
        server = self.start_server()
        server.stop()
        self.assertNotIn("warning", "".join(server.log))

    def test_damage_in_a_large_database_is_found_after_the_start(self):
        with contextlib.closing(sqlite3.connect(self.database)) as database:
            database.executescript("""
                WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n LIMIT 20000)
                INSERT INTO rounds (id, ended_at, map, mode, seconds, complete, token)
                SELECT i, 'then', hex(zeroblob(500)), 'arena', 1, 1, i FROM n""")
        with self.database.open("r+b") as file:
            file.seek(10 << 20)
            file.write(bytes(8192))
        server = self.start_server()
        server.finish(1)
        self.assertIn("snakefold.db: the database is damaged", server.log[-1])

    def test_reads_and_joins_go_on_behind_a_write_that_is_blocked(self):
        server = self.start_server()
        with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            first = self.enter(server, "Grace")
            server.wait_for("cannot write to the database")
            self.assertEqual(self.refusal(server, "ADA"), "name taken ADA")
            self.assertEqual(self.admin("leaderboard", "--by", "quests")[0]["name"], "Ada")
            first.leave()
            server.wait_for("Grace left")
            second = self.enter(server, "Grace")
        self.assertIn("name taken", second.disconnect_reason())
        self.enter(server, "Grace", first.keys)
        server.stop()

    def test_a_lost_key_is_a_warning(self):
        self.key.unlink()
        server = self.start_server()
        server.stop()
        self.assertRegex("".join(server.log), "warning .*server.key was missing")

    def test_a_backup_that_is_cut_short_is_refused_by_its_name(self):
        self.admin("backup", "copy.db")
        before = self.database.read_bytes()
        for size in 40000, 4096, 511, 1:
            os.truncate(self.home / "copy.db", size)
            complaint = self.admin_text("restore", "copy.db", status=1)
            self.assertIn("copy.db", complaint)
            self.assertNotIn("snakefold.db", complaint)
        self.assertEqual(self.database.read_bytes(), before)
        self.assertEqual(list(self.home.glob("state/snakefold.db.*")), [])

    def test_a_backup_that_is_not_made_leaves_nothing(self):
        self.assertIn("standard output", self.admin_text("backup", "-", status=1))
        # The lock holds the backup up once it has made its draft.
        with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as holder:
            holder.executescript("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000)
                INSERT INTO bans (who) SELECT i FROM n;
                PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE""")
            backup = self.start("snakefold-admin", "--state-dir", self.home / "state", "backup", self.home / "copy.db")
            self.wait_until(lambda: list(self.home.glob("copy.db*")))
            backup.popen.send_signal(signal.SIGINT)
        backup.finish(-signal.SIGINT)
        self.assertEqual([path.name for path in self.home.iterdir()], ["state"])

    def test_a_database_that_is_linked_into_two_directories_has_one_server(self):
        server = self.start_server()
        (self.home / "other").mkdir()
        (self.home / "other/snakefold.db").symlink_to(self.database)
        self.assertIn("another server is using it", self.run_program("snakefold-server", *SERVER, "other", status=1)[1])
        server.stop()


class FailedWrites(OperatorTest):
    def test_every_replay_that_is_left_opens(self):
        server = self.start_server("--record", "--round-seconds", 600)
        with failures.full_disk(server, self.home):
            self.enter(server, "Never saved", flags=failures.PRIVATE)
            server.wait_for("cannot write to a replay")
        self.enter(server, "Saved at first")
        server.wait_for("writing to a replay works again")
        replay, = self.home.glob("state/replays/*")
        usual = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (replay.stat().st_size + 20, usual[1]))
        server.wait_for("cannot write to a replay")
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, usual)
        server.stop()
        self.assertEqual(list(self.home.glob("state/replays/*")), [replay])
        self.assertIn("cut short", "".join(self.run_program("snakefold-map", "verify", replay)))

    def start_logging_to(self, log):
        server = subprocess.Popen([BIN / "snakefold-server", *SERVER, "state"], env=self.environment, cwd=self.home, stderr=log)
        self.addCleanup(server.wait, DEADLINE)
        self.addCleanup(server.kill)
        self.wait_until((self.home / "state/admin.sock").exists)
        self.admin("status")
        return server

    def ban_addresses(self, count):
        for number in range(count):
            self.admin("ban", f"192.0.2.{number}", "--reason", "x" * 100)

    def test_a_log_on_a_full_disk_has_whole_lines_and_counts_the_rest(self):
        path = self.home / "log"
        # Past the size of the database, which the limit must not reach.
        path.write_text("\n" * 4000000)
        with path.open("a") as log:
            server = self.start_logging_to(log)
        self.wait_until(lambda: "listening" in path.read_text())
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (path.stat().st_size + 400, usual[1]))
        self.ban_addresses(10)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        server.terminate()
        self.assertEqual(server.wait(DEADLINE), 0)
        bans = [line for line in path.read_text().splitlines() if "192.0.2" in line]
        self.assertEqual([line for line in bans if not line.endswith(": " + "x" * 100)], [])
        dropped = sum(map(int, re.findall(r"(\d+) log lines were dropped", path.read_text())))
        self.assertGreater(dropped, 0)
        self.assertEqual(len(bans) + dropped, 10)

    def test_a_pipe_that_does_not_block_loses_nothing(self):
        reading, writing = os.pipe()
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
        os.set_blocking(writing, False)
        server = self.start_logging_to(writing)
        os.close(writing)
        self.ban_addresses(30)
        server.terminate()
        with open(reading) as log:
            self.assertEqual(log.read().count("x" * 100 + "\n"), 30)


if __name__ == "__main__":
    unittest.main()
