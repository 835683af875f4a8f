"""What a server does when PostgreSQL stops taking its writes."""

import contextlib
import pathlib
import unittest

from operating import OperatorTest
from postgres import PASSWORD, Postgres


class Failover(OperatorTest):
    def set_read_only(self, host, value):
        host.query(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        host.query("SELECT pg_reload_conf()")
        self.wait_until(lambda: host.query("SHOW transaction_read_only") == [[value]])

    def test_it_passes_over_a_standby_and_leaves_a_primary_that_becomes_one(self):
        first, second = (self.enterContext(contextlib.closing(Postgres())) for _ in range(2))
        # A real standby would have the tables already.
        self.start_server("--database", first.url).stop()
        self.set_read_only(first, "on")
        server = self.start_server("--database", f"{first.url},{second.folder}")
        self.assertNotIn(PASSWORD, pathlib.Path(f"/proc/{server.popen.pid}/cmdline").read_text())
        self.admin("ban", "192.0.2.1")
        self.set_read_only(second, "on")
        self.set_read_only(first, "off")
        self.admin("ban", "192.0.2.2")
        server.stop()
        self.assertEqual([host.query("SELECT who FROM bans") for host in (second, first)], [[["192.0.2.1"]], [["192.0.2.2"]]])

    def test_a_drain_waits_for_the_database_since_an_orchestrator_may_discard_the_state_directory(self):
        postgres = self.enterContext(contextlib.closing(Postgres()))
        server = self.start_server("--database", postgres.url, "--drain-on-stop")
        self.set_read_only(postgres, "on")
        postgres.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'snakefold'")
        self.start("snakefold-admin", "--state-dir", self.home / "state", "ban", "192.0.2.1")
        server.wait_for("cannot write to the database")
        server.popen.terminate()
        server.wait_for("the drain waits for the database")
        self.set_read_only(postgres, "off")
        server.finish()
        self.assertEqual(postgres.query("SELECT who FROM bans"), [["192.0.2.1"]])


if __name__ == "__main__":
    unittest.main()
