"""The server against an independent client: encryption, identity, and the documented bytes."""

import hashlib
import json
import shutil
import sqlite3
import struct
import subprocess
import unittest

from programs import BIN, DEADLINE, ProgramTest
from wire_client import (CHAT, DISCONNECT, DISCONNECT_VERSION, FRAMES, INPUT, PROTOCOL_VERSION, SAY, WANT_MAP, WANT_SNAPSHOT,
                         WELCOME, Client, Disconnected, Notice, Reader, string, varint)


def mix(value):
    value %= 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


def hash_of_snapshot(reader):
    """Reads a snapshot up to its hash, and works that out as the protocol page says."""
    _, _, seats, tick, _, _, playing, phase_ends, fold_from, fold_to, fold_age = (reader.varint() for _ in range(11))
    board = sum(mix(reader.varint() | 1 << 63) for _ in range(reader.varint()))
    snakes = players = closing = 0
    _, centre = reader.varint(), reader.varint()
    if centre:
        _, started, _ = (reader.varint() for _ in range(3))
        closing = mix(started << 20 | centre - 1)
    for seat in range(seats):
        if not reader.varint():
            continue
        reader.string()
        _, _, score, _, _, _, _, cells = (reader.varint() for _ in range(8))
        players += mix(seat | score << 12 | 1 << 60)
        if cells:
            tail, doubled, boosting, extra, right = (reader.varint() for _ in range(5))
            snakes += mix(seat | boosting << 12 | (1 + right) << 13 | extra << 15 | doubled << 17 | 1 << 61)
            for number in range(tail, tail + cells):
                bits = reader.varint()
                board += mix(bits >> 5 | (bits & 31) << 20 | seat << 25 | number << 37 | 1 << 62)
    world = mix(mix(board ^ tick) ^ ((tick - fold_age) << 6 | fold_from << 3 | fold_to)) + closing + snakes
    return (mix(world ^ (phase_ends << 1 | playing)) + players) % 2**32


class Wire(ProgramTest):
    def client(self, server, keys=None):
        client = Client(server.address, keys)
        self.addCleanup(client.close)
        return client

    def next_echo(self, client):
        while True:
            frames = client.expect(FRAMES)
            if [frames.varint() for _ in range(3)][2] & 1:
                return frames.take(2)

    def test_handshake_map_snapshot_and_chat(self):
        server = self.start_server("--map", "klein")
        client = self.client(server).shake_hands().hello("Independent")
        self.assertIn(client.server_key, "".join(server.log))
        welcome = client.expect(WELCOME)
        client.say(WANT_MAP)
        text = client.document()
        self.assertIn(b"topology = klein", text)
        self.assertEqual(hashlib.sha256(text).digest(), welcome.take(32))

        first = self.client(server).join("First")
        while first.expect(FRAMES).varint() < 30:
            pass
        second = self.client(server).join("名前")
        snapshot = Reader(second.snapshot)
        self.assertEqual(struct.pack("<I", hash_of_snapshot(snapshot)), snapshot.data)
        second.say(SAY, string("hello\n\x1b[2J"))
        self.assertEqual(first.notice(), Notice("JOINED", name="名前"))
        chat = first.expect(CHAT)
        chat.take(8)
        self.assertEqual((chat.string(), chat.string()), ("名前", "hello\ufffd\ufffd[2J"))
        server.stop()

    def test_replayed_and_forged_packets_are_not_believed(self):
        server = self.start_server()
        client = self.client(server).join("Careful")

        def stamped(stamp):
            return client.seal(1, bytes([INPUT]) + varint(0) + stamp + varint(0) + varint(0))

        old, late = stamped(b"AA"), stamped(b"LL")
        client.send(1, old)
        self.assertEqual(self.next_echo(client), b"AA")
        good, forged = stamped(b"BB"), stamped(b"CC")
        for packet in [good, old, forged[:-1] + bytes([forged[-1] ^ 1])]:
            client.send(1, packet)
        self.assertEqual(self.next_echo(client), b"BB")
        client.send(1, late)
        self.assertEqual(self.next_echo(client), b"LL")
        # A packet sealed for one channel is a forgery on the other.
        client.counters[1] = client.counters[0]
        client.send(0, stamped(b"DD"))
        with self.assertRaises(Disconnected):
            client.expect(CHAT)
        server.stop()

    def test_a_client_need_not_wait_for_its_welcome(self):
        server = self.start_server()
        client = Client(server.address)
        self.addCleanup(client.close)
        client.shake_hands().hello("Eager").say(WANT_SNAPSHOT)
        self.assertTrue(client.document())
        server.stop()

    def test_an_unknown_envelope_is_answered_with_the_known_one(self):
        server = self.start_server()
        client = self.client(server).connect()
        client.send(0, b"\x09" + bytes(32))
        self.assertEqual(client.receive(), (0, b"\x01"))
        server.stop()

    def test_another_version_is_told_which_side_must_upgrade(self):
        server = self.start_server()
        older = self.client(server).shake_hands().hello("Older", version=PROTOCOL_VERSION - 1)
        self.assertIn("please upgrade your game", older.refusal())
        refusal = self.client(server).shake_hands().hello("Newer", version=PROTOCOL_VERSION + 1).expect(DISCONNECT)
        self.assertEqual(refusal.varint(), DISCONNECT_VERSION)
        self.assertIn("its operator has to upgrade it", refusal.string())
        self.assertEqual(refusal.varint(), PROTOCOL_VERSION)
        server.stop()

    def test_keys_names_and_bans_outlast_the_server(self):
        server = self.start_server()
        owner = self.client(server).join("Owner")
        pest = self.client(server).join("Pest")
        server.stop()
        self.assertEqual((self.home / "state/server.key").stat().st_mode & 0o777, 0o600)
        with sqlite3.connect(self.home / "state/snakefold.db") as database:
            database.execute("INSERT INTO bans (who, reason) VALUES (?, 'spam')", [pest.keys.public.data.hex().upper()])
        database.close()
        server = self.start_server()
        self.assertEqual(self.client(server).shake_hands().hello("0WNER").refusal(), "name taken 0WNER")
        self.assertEqual(self.client(server, pest.keys).shake_hands().hello("Angel").refusal(), "banned spam")
        self.assertEqual(self.client(server, owner.keys).join("Owner").server_key, owner.server_key)
        server.stop()

    def test_a_password_file_as_people_save_it_and_the_status_query(self):
        (self.home / "saved").write_bytes(b"\xef\xbb\xbfs\xc3\xa9same ouvre \r\n")
        (self.home / "clean").write_text("sésame ouvre")
        server = self.start_server("--password-file", self.home / "saved", "--name", 'The "Pit"')
        bot = ["snakefold-bot", "--connect", server.address]
        self.assertIn("needs a password", self.run_program(*bot, status=1)[1])
        self.run_program(*bot, "--password-file", "clean", "--seconds", 0)
        self.client(server).shake_hands().hello("Ada", password="sésame ouvre").expect(WELCOME)
        self.assertEqual(self.client(server).shake_hands().hello("Bea", password="sesame").refusal(), "password wrong")
        status = json.loads(self.run_program(*bot, "--status", "--json")[0])
        self.assertEqual((status["name"], status["map"], status["password"]), ('The "Pit"', "Shift", True))
        server.stop()

    def test_servers_are_found_on_a_network_of_the_tests_own(self):
        if not shutil.which("unshare") or subprocess.run(["unshare", "-rn", "true"], check=False).returncode:
            self.skipTest("network namespaces are not allowed here")
        script = """
            ip link set lo up && ip link add one type veth peer name two && ip addr add 10.9.9.1/24 dev one &&
                ip link set one up && ip link set two up || exit 77
            coproc { exec "$0/snakefold-server" --name Attic 2>&1; }
            server=$!
            until read -r line <&"${COPROC[0]}"; [[ $line == *listening* || -z $line ]]; do :; done
            "$0/snakefold" --lan --json
            kill $server; wait $server"""
        done = subprocess.run(["unshare", "-rn", "bash", "-c", script, BIN], env=self.environment,
                              stdout=subprocess.PIPE, timeout=DEADLINE, check=False)
        if done.returncode == 77:
            self.skipTest("virtual interfaces are not allowed here")
        found = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([(server["name"], server["address"]) for server in found], [("Attic", "10.9.9.1:8642")])


if __name__ == "__main__":
    unittest.main()
