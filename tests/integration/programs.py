"""Starting the built programs, with deadlines, and ending them by their process ids."""

import contextlib
import json
import os
import pathlib
import queue
import re
import signal
import sqlite3
import subprocess
import tempfile
import threading
import time
import unittest

BIN = pathlib.Path(os.environ["SNAKEFOLD_BIN"])
ROOT = pathlib.Path(__file__).resolve().parents[2]
# Far longer than anything takes. It only turns a hang into a failure.
DEADLINE = 90


class Popen(subprocess.Popen):
    def kill(self):
        """Under tests/coverage.sh, this first lets the program write its counts."""
        if "SNAKEFOLD_COVERAGE" in os.environ:
            self.send_signal(signal.SIGUSR2)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.wait(timeout=10)
        super().kill()


class Process:
    """A running program whose standard error is read as it comes."""

    def __init__(self, command, environment):
        self.popen = Popen(
            [str(word) for word in command], env=environment, text=True, errors="replace",
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.environment = dict(environment)
        self.log = []
        self.unread = queue.Queue()
        self.reader = threading.Thread(target=self.read_log)
        self.reader.start()

    def read_log(self):
        for line in self.popen.stderr:
            self.log.append(line)
            self.unread.put(line)
        self.unread.put(None)

    def wait_for(self, pattern):
        end = time.monotonic() + DEADLINE
        while (line := self.unread.get(timeout=max(0, end - time.monotonic()))) is not None:
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"it ended without logging {pattern!r}:\n{''.join(self.log)}")

    def finish(self, status=0):
        """Waits for it to exit with this status, and returns its standard output."""
        self.popen.wait(timeout=DEADLINE)
        self.reader.join()
        assert self.popen.returncode == status, f"status {self.popen.returncode}:\n{''.join(self.log)}"
        return self.popen.stdout.read()

    def stop(self, status=0):
        self.popen.send_signal(signal.SIGTERM)
        return self.finish(status)

    def close(self):
        self.popen.kill()
        self.popen.wait()
        self.reader.join()
        self.popen.stdout.close()
        self.popen.stderr.close()


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        # A sanitizer's report must not pass for an ordinary failure.
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home),
                            "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
        # Tests follow players by their names, which only this level logs.
        self.environment["SNAKEFOLD_LOG_LEVEL"] = "debug"

    def start(self, program, *arguments):
        process = Process([BIN / program, *arguments], self.environment)
        self.addCleanup(process.close)
        return process

    def run_program(self, program, *arguments, status=0, stdin=b""):
        done = subprocess.run([BIN / program, *map(str, arguments)], env=self.environment, input=stdin,
                              capture_output=True, timeout=DEADLINE, cwd=self.home)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.decode(), done.stderr.decode()

    def start_server(self, *arguments):
        server = self.start("snakefold-server", "--bind", "127.0.0.1", "--port", 0,
                            "--state-dir", self.home / "state", *arguments)
        server.address = server.wait_for(r"listening on ([\d.:]+)")[1]
        return server

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def admin_text(self, *arguments, status=0):
        """What snakefold-admin prints for people: its result, or else its complaint."""
        return self.run_program("snakefold-admin", "--state-dir", "state", *arguments, status=status)[status != 0]

    def admin(self, *arguments):
        line, = self.admin_text("--json", *arguments).splitlines()
        return json.loads(line)

    def query(self, sql):
        database = sqlite3.connect(self.home / "state" / "snakefold.db")
        self.addCleanup(database.close)
        return database.execute(sql).fetchall()
