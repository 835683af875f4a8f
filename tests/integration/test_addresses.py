"""Servers with several addresses, and machines that lack something."""

import pathlib
import resource
import socket
import subprocess
import unittest
import urllib.request

from operating import OperatorTest
from programs import BIN, DEADLINE

# Runs with the folder of the programs as $0, on a network and with mounts of its own.
START = """
    ip link set lo up
    start() {
        coproc { exec "$0/snakefold-server" "$@" 2>&1; }
        server=$!
        trap 'kill $server; wait $server' EXIT
        until read -r line <&"${COPROC[0]}"; [[ $line == *listening* || -z $line ]]; do :; done
    }
    join() { "$0/snakefold-bot" --seconds 0 --connect "$@"; }
"""


class Isolated(OperatorTest):
    def run_isolated(self, script):
        if subprocess.run(["unshare", "-rnm", "true"], check=False).returncode:
            self.skipTest("namespaces are not allowed here")
        return self.run_command("unshare", "-rnm", "bash", "-ec", START + script, BIN)

    def test_every_address_of_the_machine_answers_and_the_port_stays_taken(self):
        output = self.run_isolated("""
            start
            for last in {1..10}; do join 127.0.1.$last; done
            "$0/snakefold" --status 127.0.2.1
            ! "$0/snakefold-server" --state-dir other --bind 127.0.3.1""")
        self.assertEqual(output.count("all 1 joined"), 10)
        self.assertIn("127.0.2.1:8642", output)
        self.assertIn("Address already in use", output)

    def test_a_name_leads_to_whichever_of_its_addresses_has_the_server(self):
        self.write("hosts", "127.0.0.5 twice.test\n127.0.0.6 twice.test\n")
        self.write("host.conf", "multi on\n")
        for address in "127.0.0.5", "127.0.0.6":
            self.run_isolated(f"""
                mount --bind hosts /etc/hosts
                export RESOLV_HOST_CONF=$PWD/host.conf
                start --bind {address}
                join twice.test""")

    def test_the_maps_are_found_without_proc(self):
        self.assertIn("are good", self.run_isolated("""
            mount -t tmpfs none /proc
            # The leak checker needs /proc, and reads its options from there too.
            mkdir /proc/self
            printf 'ASAN_OPTIONS=detect_leaks=0\\0' >/proc/self/environ
            "$0/snakefold-server" --check-config"""))


class Descriptors(OperatorTest):
    def test_a_caller_at_the_metrics_port_waits_for_a_descriptor(self):
        server = self.start("snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--metrics-port", 0)
        host, port = server.wait_for(r"metrics are at http://(\S+):(\d+)").groups()
        server.wait_for("listening")
        limits = resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE)
        # Any fewer, and it could not wait for the five that it watches.
        resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE, (5, limits[1]))
        status = pathlib.Path(f"/proc/{server.popen.pid}/status")

        def sleeps():
            return int(status.read_text().split("\nvoluntary_ctxt_switches:")[1].split()[0])

        with socket.create_connection((host, int(port)), DEADLINE):
            before = sleeps()
            self.wait_until(lambda: sleeps() >= before + 2)
        resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE, limits)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{host}:{port}/health", timeout=DEADLINE) as answer:
            self.assertEqual(answer.read(), b"ok\n")
        server.stop()


if __name__ == "__main__":
    unittest.main()
