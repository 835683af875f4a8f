"""Misbehaving peers lose their own connections, and nobody else's."""

import json
import pathlib
import socket
import struct
import time
import unittest

import misbehaviour
from programs import DEADLINE, ProgramTest
from wire_client import CHAT, RELIABLE, SAY, Client, Connection, Disconnected


def dropped_by_kernel(address):
    """Counts the datagrams that Linux has discarded instead of queueing them for the UDP socket at this address."""
    host, port = address.split(":")
    number, = struct.unpack("=I", socket.inet_aton(host))
    rows = [line.split() for line in pathlib.Path("/proc/net/udp").read_text().splitlines()]
    drops, = {int(row[-1]) for row in rows if row[1] == f"{number:08X}:{int(port):04X}"}
    return drops


class Guards(ProgramTest):
    def keep(self, connection):
        self.addCleanup(connection.close)
        return connection

    def test_honest_players_join_and_play_through_all_of_it(self):
        server = self.start_server("--max-players", 10, "--bots", 0)
        early = self.start("snakefold-bot", "--connect", server.address, "--count", 4, "--json")
        early.wait_for("all 4 joined")
        pests = [self.keep(kind(server.address)) for kind in misbehaviour.ALL]

        def pester_until(done):
            end = time.monotonic() + DEADLINE
            turns = 0
            while not done(turns):
                self.assertLess(time.monotonic(), end, "".join(server.log))
                for pest in pests:
                    next(pest)
                turns += 1

        # By then they have asked for more slots than the server has.
        pester_until(lambda turns: turns == 120)
        late = self.start("snakefold-bot", "--connect", server.address, "--count", 4, "--seconds", 2, "--name", "Late", "--json")
        pester_until(lambda _: late.popen.poll() is not None and "Deaf left" in "".join(server.log))
        for output in [late.finish(), early.stop()]:
            totals = json.loads(output)
            self.assertEqual((totals["connected"], totals["dropped"], totals["desyncs"]), (4, 0, 0))
        self.assertIn("Loud left: Your game sent far too many messages", "".join(server.log))
        server.stop()

    def test_empty_datagrams_do_not_hold_up_those_behind_them(self):
        server = self.start_server()
        sender = self.keep(Connection(server.address))
        for _ in range(3000):
            sender.socket.send(b"")
        sender.connect()
        self.assertNotEqual(sender.peer, 0xFFF, "the server did not answer what came behind them")
        # None of them entered the socket's queue, so nothing can have waited behind one.
        self.assertEqual(dropped_by_kernel(server.address), 3000)
        server.stop()

    def test_those_who_never_log_in_are_dropped(self):
        server = self.start_server()
        silent = self.keep(Client(server.address)).shake_hands()
        self.assertEqual(silent.refusal(), "stalled")
        with self.assertRaises(Disconnected):
            self.keep(Connection(server.address)).connect().receive()
        server.stop()

    def test_a_player_who_hoards_packets_is_dropped(self):
        server = self.start_server()
        client = self.keep(Client(server.address)).join("Hoarder")
        for first in range(100, 400, 30):
            client.send_commands(b"".join(struct.pack(">BBHH", RELIABLE | 0x80, 0, first + i, 0) for i in range(30)))
        with self.assertRaises(Disconnected):
            client.expect(CHAT)
        server.stop()

    def test_an_overlong_message_ends_the_connection(self):
        server = self.start_server()
        client = self.keep(Client(server.address)).join("Windbag")
        client.say(SAY, bytes(1300))
        server.wait_for("Windbag left: The server could not understand")
        server.stop()

    def test_a_password_has_at_most_128_bytes(self):
        for size, status in (128, 0), (129, 1):
            path = self.write("password", "p" * size)
            _, log = self.run_program("snakefold-server", "--password-file", path, "--check-config", status=status)
        self.assertIn("128", log)

    def test_limits_for_each_address_can_apply_to_loopback(self):
        server = self.start_server("--max-per-address", 2, "--limit-loopback")
        _, log = self.run_program("snakefold-bot", "--connect", server.address, "--count", 3, status=1)
        self.assertIn("allows 2 players from one address", log)
        server.stop()


if __name__ == "__main__":
    unittest.main()
