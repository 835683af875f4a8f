"""Ways to treat a server badly. Each is a generator that does a little on every turn."""

import collections
import os
import random
import struct

from wire_client import FRAGMENT, INPUT, RELIABLE, SAY, Client, Connection, Disconnected, string


def junk_and_oversized_datagrams(address):
    chance = random.Random(1)
    connection = Connection(address)
    try:
        while True:
            for size in [0, 1, 5, 52, 400, 1400, 1401, 4097, 9000]:
                connection.socket.send(chance.randbytes(size))
            connection.socket.send(b"\xff\xffSQ" + bytes(400))
            yield
    finally:
        connection.close()


def abandoned_handshakes(address):
    """A third stop after the first datagram, a third after ENet's handshake, a third inside Noise's."""
    waiting = collections.deque()
    try:
        while True:
            for depth in range(3):
                waiting.append(Connection(address))
                if depth == 0:
                    waiting[-1].knock()
                else:
                    waiting[-1].connect()
                if depth == 2:
                    waiting[-1].send(0, b"\x01" + os.urandom(32))
            while len(waiting) > 500:
                waiting.popleft().close()
            yield
    finally:
        for connection in waiting:
            connection.close()


def packets_that_enet_would_hoard(address):
    """Fragments of huge packets, and empty packets that wait for one that never comes."""
    while True:
        connection = Connection(address).connect()
        try:
            for first in range(2, 2000, 30):
                connection.send_commands(struct.pack(">BBHHHIIII", FRAGMENT | 0x80, 0, first, first, 1, 1 << 20, 0, 1100, 0) + b"x")
                connection.send_commands(b"".join(struct.pack(">BBHH", RELIABLE | 0x80, 0, first + i, 0) for i in range(30)))
                yield
        finally:
            connection.close()


def a_client_that_never_reads(address):
    client = Client(address).join("Deaf")
    try:
        while True:
            client.say(SAY, string("x" * 200))
            for _ in range(10):
                yield
    finally:
        client.close()


def a_client_that_sends_far_too_much(address):
    client = Client(address)
    try:
        client.join("Loud")
        while True:
            for _ in range(20):
                client.say(INPUT, bytes(1000))
            yield
    except Disconnected:
        yield from iter(lambda: None, 0)
    finally:
        client.close()


ALL = [junk_and_oversized_datagrams, abandoned_handshakes, packets_that_enet_would_hoard,
       a_client_that_never_reads, a_client_that_sends_far_too_much]
