"""What the tests of several servers share."""

import pathlib
import re
import sys
import urllib.error
import urllib.request

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "integration"))
from operating import OperatorTest  # noqa: E402
from postgres import Postgres  # noqa: E402

FOLLOWS_REDIRECTS = 32


def fetch(url):
    try:
        with urllib.request.urlopen(url) as page:
            return page.status, page.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


class FleetTest(OperatorTest):
    @classmethod
    def setUpClass(cls):
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.close)

    def setUp(self):
        super().setUp()
        self.url = self.postgres.new_database()
        self.servers = []

    def sql(self, query):
        return self.postgres.query(query, self.url)

    def add_server(self, *flags):
        state = self.home / f"state{len(self.servers)}"
        server = self.start_server("--state-dir", state, "--database", self.url, "--key-file", self.home / "fleet.key",
                                   "--web-port", 0, "--metrics-port", 0, "--drain-on-stop", *flags)
        server.state = state
        server.page, server.probes = (re.search(pattern, "".join(server.log))[1]
                                      for pattern in (r"page is at (\S+)", r"metrics are at (\S+)metrics"))
        self.servers.append(server)
        server.wait_for("in touch with the fleet")
        return server

    def start_fleet(self, count, *flags):
        servers = [self.add_server(*flags) for _ in range(count)]
        self.wait_until(lambda: all(len(self.ask(server, "servers")) == count for server in servers))
        return servers

    def ask(self, server, *command):
        return self.admin("--state-dir", server.state, *command)

    def start_bots(self, address, name, *flags):
        bots = self.start("snakefold-bot", "--connect", address, "--name", name, "--as-people", "--json", *flags)
        bots.wait_for("all .* joined")
        return bots
