"""The bursts and backlogs in docs/security.md. Each bound allows for the time that the test took."""

import os
import pathlib
import re
import select
import socket
import struct
import subprocess
import time
import unittest

from operating import OperatorTest
from programs import BIN, DEADLINE
from wire_client import Client, Connection

STATUS_QUERY = b"\xff\xffSQ".ljust(400, b"\0")


class Bursts(OperatorTest):
    def setUp(self):
        super().setUp()
        self.server = self.start_server("--metrics-port", 0, "--limit-loopback")
        self.metrics_port = int(re.search(r"metrics are at http://\S+:(\d+)/", "".join(self.server.log))[1])

    def keep(self, connection):
        self.addCleanup(connection.close)
        return connection

    def ask_for_metrics(self):
        caller = self.keep(socket.create_connection(("127.0.0.1", self.metrics_port), DEADLINE))
        caller.sendall(b"GET /metrics HTTP/1.0\r\n\r\n")
        return caller

    def assert_burst(self, send, burst, each_second, used=0):
        """`send` sends a few, and returns how many. One is refused only after `burst`, and no later than the rate allows."""
        started, sent, refused = time.monotonic(), 0, 0
        while not refused:
            sent += send()
            self.read_everything()
            with self.ask_for_metrics() as caller, caller.makefile() as page:
                refused = int(re.search(r"(?m)^snakefold_refused_datagrams_total (\d+)", page.read())[1])
            self.assertLessEqual(sent - refused, burst + each_second * (time.monotonic() - started) + 1)
        self.assertGreaterEqual(sent - refused, burst - used)

    def read_everything(self):
        """Another address gets an answer only when the server has read all that came before."""
        self.others = getattr(self, "others", 1) + 1
        with socket.socket(type=socket.SOCK_DGRAM) as other:
            other.bind((socket.inet_ntoa(struct.pack(">I", 0x7F000000 + self.others)), 0))
            other.settimeout(DEADLINE)
            other.sendto(STATUS_QUERY, ("127.0.0.1", int(self.server.address.split(":")[1])))
            other.recv(400)

    def test_attempts_to_connect(self):
        self.assert_burst(lambda: len([self.keep(Connection(self.server.address)).knock() for _ in range(10)]), 40, 4)

    def test_datagrams_from_one_connection(self):
        client = self.keep(Client(self.server.address)).join("Busy")
        ping = struct.pack(">BBH", 5, 0xFF, 0)
        self.assert_burst(lambda: len([client.send_commands(ping) for _ in range(150)]), 1000, 500, used=50)

    def test_status_queries(self):
        asker = self.keep(Connection(self.server.address)).socket
        started, answers = time.monotonic(), 0
        for _ in range(100):
            asker.send(STATUS_QUERY)
        self.read_everything()
        while select.select([asker], [], [], 0)[0]:
            answers += len(asker.recv(1000)) <= 400
        self.assertTrue(10 <= answers <= 11 + 5 * (time.monotonic() - started), answers)

    def test_connections_for_metrics(self):
        idle = [self.keep(socket.create_connection(("127.0.0.1", self.metrics_port), DEADLINE)) for _ in range(31)]
        self.assertIn(b"200", self.ask_for_metrics().recv(20))
        idle += [self.keep(socket.create_connection(("127.0.0.1", self.metrics_port), DEADLINE)) for _ in range(9)]
        waiting = self.ask_for_metrics()
        self.read_everything()
        table = [line.split() for line in pathlib.Path("/proc/net/tcp").read_text().splitlines()]
        accepted = [row for row in table if row[1].endswith(f":{self.metrics_port:04X}") and row[3] == "01" and row[9] != "0"]
        self.assertLessEqual(len(accepted), 32)
        for caller in idle:
            caller.close()
        self.assertIn(b"200", waiting.recv(20))


class Backlogs(OperatorTest):
    def test_a_log_that_nobody_reads(self):
        server = subprocess.Popen([BIN / "snakefold-server", "--bind", "127.0.0.1", "--port", "0", "--state-dir", "state"],
                                  cwd=self.home, env=self.environment, stderr=subprocess.PIPE)
        self.enterContext(server)
        self.addCleanup(server.kill)
        while b"listening" not in server.stderr.readline():
            pass
        for _ in range(6000):
            with socket.socket(socket.AF_UNIX) as admin:
                admin.connect(str(self.home / "state/admin.sock"))
                admin.sendall(b'{"command": "say", "text": "%s"}\n' % (b"x" * 200))
                admin.recv(1000)
        server.terminate()
        log = server.stderr.read()
        self.assertRegex(log, rb"\d+ log lines were dropped")
        self.assertGreater(len(log), 1 << 20)
        self.assertLess(log.count(b"x" * 200), 6000)

    def test_a_replay_has_at_most_256_mebibytes(self):
        for extra, cause in (0, "not a"), (1, "limit"):
            os.truncate(self.write("huge.replay", ""), (256 << 20) + extra)
            self.assertIn(cause, self.run_program("snakefold-map", "verify", "huge.replay", status=1)[1])


if __name__ == "__main__":
    unittest.main()
