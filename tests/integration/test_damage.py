"""Damaged files are not taken for new ones, and a write that fails harms nothing else."""

import contextlib
import fcntl
import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import unittest

import failures
from operating import OperatorTest
from programs import BIN, DEADLINE, ROOT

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
            self.assertEqual(self.refusal(server, "Grace"), "name taken Grace")
            self.wait_until(lambda: list(self.home.glob("state/waiting/*.json")))
            server.popen.kill()
            server.finish(-9)
            server = self.start_server()
            self.assertEqual(self.refusal(server, "Grace"), "name taken Grace")
        self.enter(server, "Grace", first.keys)
        server.stop()

    def test_a_lost_key_or_database_is_made_anew_only_when_that_is_asked_for(self):
        for lost in self.key, self.database:
            for is_from_an_older_release in False, True:
                if is_from_an_older_release:
                    (self.home / "state/key-path").unlink()
                lost.unlink()
                complaint = self.run_program("snakefold-server", *SERVER, "state", status=1)[1]
                self.assertRegex(complaint, f"{lost.name} is missing.*restore a backup.*start-afresh")
                self.assertFalse(lost.exists())
                permission = self.write("state/start-afresh", "")
                self.start_server().stop()
                self.assertEqual((lost.exists(), permission.exists()), (True, False))

    def test_a_key_that_has_never_had_a_database_starts(self):
        self.start_server("--state-dir", self.home / "new", "--key-file", self.key).stop()
        (self.home / "new/snakefold.db").unlink()
        self.run_program("snakefold-server", *SERVER, "new", "--key-file", self.key, status=1)
        left_by_a_game = self.write(".local/share/snakefold/server/server.key", self.key.read_text())
        self.start_server("--state-dir", left_by_a_game.parent).stop()
        # This is what a first start leaves if it is killed before it makes its key.
        for name in "server.key", "key-path":
            (left_by_a_game.parent / name).unlink()
        self.start_server("--state-dir", left_by_a_game.parent).stop()
        self.database.unlink()
        self.start_server("--solo").stop()

    def test_an_empty_state_directory_is_refused_if_a_key_elsewhere_has_had_a_database_there(self):
        elsewhere = self.key.replace(self.home / "elsewhere.key")
        self.start_server("--key-file", elsewhere).stop()
        (self.home / "state").replace(self.home / "unmounted")
        server = self.start("snakefold-server", *SERVER, self.home / "state", "--key-file", elsewhere)
        self.assertRegex(server.wait_for(".*(listening|error).*")[0], "snakefold.db is missing.*mount its disk")
        server.finish(1)
        self.assertEqual(list(self.home.glob("state/*")), [])
        self.write("state/start-afresh", "")
        self.start_server("--key-file", elsewhere).stop()

    def test_a_database_at_its_limit_of_names_takes_only_those_that_it_has(self):
        server = self.start_server("--config", self.write("a.conf", "[limits]\nmax-names = 2\n"))
        keys = self.win_a_quest(server, "Grace").keys
        self.assertEqual(self.refusal(server, "Stranger"), "no more names")
        self.enter(server, "Grace", keys)

    def winners(self, database):
        with contextlib.closing(sqlite3.connect(database)) as opened:
            return [name for name, in opened.execute("SELECT name FROM players WHERE quests = 1 ORDER BY id")]

    def test_files_that_are_deleted_under_a_server_are_put_back(self):
        server = self.start_server()
        key = self.key.read_text()
        for number, pattern in enumerate(["snakefold.db", "snakefold.db-wal", "s*"]):
            for path in self.home.glob("state/" + pattern):
                path.unlink()
            self.win_a_quest(server, f"Late {'abc'[number]}")
        server.stop()
        self.assertEqual("".join(server.log).count("was deleted while in use"), 4)
        self.assertEqual(self.winners(self.database), ["Ada", "Late a", "Late b", "Late c"])
        self.assertEqual(self.key.read_text(), key)

    def test_a_database_that_is_replaced_under_a_server_is_set_aside(self):
        self.admin("backup", "copy.db")
        server = self.start_server()
        self.win_a_quest(server, "Before")
        (self.home / "copy.db").replace(self.database)
        folder = server.wait_for(r"was replaced while in use; what it held is in (\S+)")[1]
        self.win_a_quest(server, "After")
        server.stop()
        self.assertEqual(self.winners(f"{folder}/snakefold.db"), ["Ada", "Before"])
        self.assertEqual(self.winners(self.database), ["Ada", "After"])

    def test_writes_that_wait_outlive_a_crash_and_are_stored_once(self):
        server = self.start_server("--bots", 0)
        waiting = self.home / "state/waiting"
        person = self.enter(server, "Grace")
        self.wait_until(lambda: self.admin("arenas")[0]["playing"] and self.query("SELECT * FROM names WHERE name = 'Grace'"))
        with failures.locked_database(server, self.home / "state"):
            self.admin("map", "torus")
            self.start("snakefold-admin", "--state-dir", self.home / "state", "ban", person.key)
            self.wait_until(lambda: any('"sanction"' in path.read_text() for path in waiting.glob("*.json")))
            server.popen.kill()
            server.finish(-9)
            server = self.start_server()
            self.assertIn("banned", self.refusal(server, "Grace", person.keys))
            server.stop()
        files = {path: path.read_text() for path in waiting.glob("*.json")}
        rounds = sum('"round"' in text for text in files.values())
        self.assertGreater(rounds, 0)
        # The second pass is as if a crash had come between each write and the removal of its file.
        for _ in range(2):
            for path, text in files.items():
                path.write_text(text)
            self.start_server().stop()
            self.assertEqual(list(waiting.glob("*.json")), [])
            self.assertEqual(self.query("SELECT rounds FROM players WHERE name = 'Grace'"), [(rounds,)])
            self.assertEqual(self.query("SELECT who FROM bans"), [(person.key,)])

    def test_a_restored_server_has_the_restored_key_wherever_it_keeps_it(self):
        key = self.key.read_text()
        elsewhere = self.key.replace(self.home / "elsewhere.key")
        self.start_server("--key-file", elsewhere).stop()
        self.admin("backup", "copy.db")
        other = "snakefold-secret-key 1\n" + "ab" * 32 + "\n"
        for spoil in elsewhere.unlink, lambda: elsewhere.write_text(other):
            spoil()
            self.admin("restore", "copy.db")
            self.start_server("--key-file", elsewhere).stop()
            self.assertEqual(elsewhere.read_text(), key)
        self.assertIn(other, [path.read_text() for path in self.home.glob("state/before-restore-*/server.key")])

    def test_a_migration_keeps_a_copy_and_an_erasure_reaches_every_copy_of_the_servers_own(self):
        shutil.copytree(ROOT / "tests/released/c791d5b/server", self.home / "state", dirs_exist_ok=True)
        server = self.start_server("--config", self.write("a.conf", "[backups]\nevery = 1h\n"))
        backup = server.wait_for(r"backed up to (\S+)")[1]
        server.stop()
        self.admin("restore", backup)
        with contextlib.closing(sqlite3.connect(self.home / "state/before-upgrade-from-5/snakefold.db")) as old:
            self.assertEqual(old.execute("PRAGMA user_version").fetchall(), [(5,)])
            key, = old.execute("SELECT key FROM players WHERE key NOT IN"
                               " (SELECT who FROM bans UNION SELECT who FROM mutes)").fetchone()

        def holders():
            return [path for path in self.home.glob("state/**/*") if path.is_file() and key.encode() in path.read_bytes()]

        self.assertEqual(len(holders()), 4)
        server = self.start_server()
        self.assertEqual(self.admin("erase", key, "--yes")["warnings"], [])
        server.stop()
        self.assertEqual(holders(), [])

    def test_an_erasure_reaches_the_copy_from_the_oldest_release(self):
        shutil.copytree(ROOT / "tests/released/eaceb9d/server", self.home / "state", dirs_exist_ok=True)
        server = self.start_server()
        (key,), *_ = self.query("SELECT key FROM players WHERE key NOT IN (SELECT who FROM bans UNION SELECT who FROM mutes)")
        copy = self.home / "state/before-upgrade-from-4/snakefold.db"
        self.assertTrue(key.encode() in copy.read_bytes())
        self.assertEqual(self.admin("erase", key, "--yes")["warnings"], [])
        self.assertFalse(key.encode() in copy.read_bytes())
        server.stop()

    def test_an_erasure_reaches_a_backup_that_is_being_made(self):
        server = self.start_server("--config", self.write("a.conf", "[backups]\nevery =\n"))
        (player,), = self.query("SELECT key FROM players")
        # A backup copies the key after the database, so a pipe in the key's place holds it up there.
        secret = self.key.read_text()
        self.key.unlink()
        os.mkfifo(self.key)
        self.write("a.conf", "[backups]\nevery = 1h\n")
        self.admin("reload")
        with self.key.open("w") as pipe:
            erasure = self.start("snakefold-admin", "--state-dir", self.home / "state", "erase", player, "--yes")
            self.wait_until(lambda: not self.query("SELECT key FROM players"))
            pipe.write(secret)
        backup = self.home / server.wait_for(r"backed up to (\S+)")[1]
        erasure.finish()
        self.assertFalse(player.encode() in backup.read_bytes())
        self.assertEqual(erasure.log, [])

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
        self.assertIn("nowhere/snakefold.db: No such file",
                      self.admin_text("--state-dir", "nowhere", "backup", "copy.db", status=1))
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
