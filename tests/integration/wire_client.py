"""A second client, written from docs/protocol.md on the dissononce Noise library and bare UDP.

It speaks only as much ENet as a test on loopback needs, and can be made to misbehave.
"""

import ctypes
import ctypes.util
import hashlib
import hmac
import os
import socket
import struct
import time
from typing import NamedTuple

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

from programs import DEADLINE

ACKNOWLEDGE, CONNECT, VERIFY, ENET_DISCONNECT, RELIABLE, UNRELIABLE, FRAGMENT = 1, 2, 3, 4, 6, 7, 8
COMMAND_SIZES = {1: 8, 3: 44, 4: 8, 5: 4, 6: 6, 7: 8, 10: 12, 11: 16}
PROTOCOL_VERSION = 3
HELLO, WANT_MAP, WANT_SNAPSHOT, INPUT, SAY, QUEST_COMMAND, WANT_RECORD, PAUSE, KEEP_ALIVE, WANT_ROOM, COMMAND = range(1, 12)
PASSWORD_PROOF, WANT_DAILY, HOST_MAP, PASSWORD_ANSWER = 12, 13, 14, 75
WELCOME, DISCONNECT, PIECE, FRAMES, ARENA, CHAT, NEW_MAP, SAVED, NOTICE, REDIRECT, OTHER_SERVERS = range(64, 75)
(COMMAND_HELP, COMMAND_REPORT, COMMAND_LIST_MAPS, COMMAND_VOTE_KICK, COMMAND_VOTE_MAP, COMMAND_VOTE_YES, COMMAND_VOTE_NO,
 COMMAND_READY, COMMAND_START, COMMAND_RETURN_TO_LOBBY, COMMAND_SET, COMMAND_SET_MAPS, COMMAND_MAKE_HOST, COMMAND_KICK,
 COMMAND_MUTE, COMMAND_BAN, COMMAND_UNMUTE, COMMAND_UNBAN, COMMAND_LIST_REPORTS, COMMAND_SET_PROFILE,
 COMMAND_REPORT_MAP) = range(21)
COMMANDS_ABOUT_A_PLAYER = (COMMAND_REPORT, COMMAND_VOTE_KICK, COMMAND_MAKE_HOST, COMMAND_KICK, COMMAND_MUTE, COMMAND_BAN,
                           COMMAND_UNMUTE, COMMAND_UNBAN)
DISCONNECT_VERSION = 1
ARENA_MODE, SURVIVAL_MODE, QUEST_MODE = 1, 2, 3
SAVED_ROUND, SAVED_RATING, SAVED_CHECKPOINT, SAVED_QUEST, SAVED_ACHIEVEMENT, SAVED_HELP = range(6)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def string(text):
    return varint(len(text.encode())) + text.encode()


class Notice(NamedTuple):
    code: str
    name: str = ""
    subject: str = ""
    text: str = ""
    number: int = 0
    total: int = 0

    def __str__(self):
        """The code as words, and then the arguments that are set, such as "name taken Ada"."""
        arguments = [str(argument) for argument in self[1:] if argument]
        return " ".join([self.code.lower().replace("_", " "), *arguments])


class Reader:
    def __init__(self, data):
        self.data = data

    def take(self, size):
        taken, self.data = self.data[:size], self.data[size:]
        return taken

    def varint(self):
        byte = self.take(1)[0]
        return byte if byte < 128 else byte & 127 | self.varint() << 7

    def string(self):
        return self.take(self.varint()).decode()

    def notice(self):
        return Notice(self.string(), self.string(), self.string(), self.string(), self.varint(), self.varint())

    def refusal(self):
        """Reads a DISCONNECT as text. A refusal of the version has words of its own, and the others have a notice."""
        if self.varint() == DISCONNECT_VERSION:
            return self.string()
        return str(self.notice())


class Disconnected(Exception):
    pass


class Connection:
    """An ENet connection that never sends anything twice."""

    def __init__(self, address):
        host, port = address.split(":")
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.connect((host, int(port)))
        self.peer = 0xFFF
        # The port may have been a closed connection's, to which the server is still sending.
        self.own_number = int.from_bytes(os.urandom(2)) % 0xFFF
        self.sent = [0, 0]
        self.received = 0
        self.inbox = []

    def close(self):
        self.socket.close()

    def send_commands(self, commands):
        self.socket.send(struct.pack(">HH", self.peer | 0x8000, 0) + commands)

    def knock(self):
        self.send_commands(struct.pack(">BBHHBB8I", CONNECT | 0x80, 0xFF, 1, self.own_number, 0xFF, 0xFF, 1400, 65536, 2,
                                       0, 0, 5000, 2, 2) + os.urandom(4) + bytes(4))

    def connect(self):
        end = time.monotonic() + DEADLINE
        while self.peer == 0xFFF and time.monotonic() < end:
            self.knock()
            self.pump(1)
        return self

    def send(self, channel, data):
        self.sent[channel] += 1
        head = (struct.pack(">BBH", RELIABLE | 0x80, 0, self.sent[0]) if channel == 0
                else struct.pack(">BBHH", UNRELIABLE, 1, 0, self.sent[1] & 0xFFFF))
        self.send_commands(head + struct.pack(">H", len(data)) + data)

    def pump(self, timeout):
        self.socket.settimeout(timeout)
        try:
            reader = Reader(self.socket.recv(2048))
        except TimeoutError:
            return
        header = int.from_bytes(reader.take(2))
        if header & 0xFFF != self.own_number:
            return self.pump(timeout)
        sent_time = reader.take(2) if header & 0x8000 else b""
        while reader.data:
            kind, channel, number = struct.unpack(">BBH", reader.data[:4])
            command = reader.take(COMMAND_SIZES[kind & 15])
            if kind & 15 == VERIFY:
                self.peer = struct.unpack(">H", command[4:6])[0] | command[7] << 12
            if kind & 0x80:
                self.send_commands(struct.pack(">BBHH", ACKNOWLEDGE, channel, 0, number) + sent_time)
            if kind & 15 == ENET_DISCONNECT:
                raise Disconnected
            if kind & 15 in (RELIABLE, UNRELIABLE):
                data = reader.take(struct.unpack(">H", command[-2:])[0])
                if channel == 1 or number == self.received + 1:
                    self.received += channel == 0
                    self.inbox.append((channel, data))

    def receive(self):
        end = time.monotonic() + DEADLINE
        while not self.inbox:
            assert time.monotonic() < end, "nothing arrived"
            self.pump(1)
        return self.inbox.pop(0)


def with_lengths(*fields):
    return b"".join(varint(len(field)) + field for field in fields)


class Cpace:
    """The client's side of the exchange that proves a password."""

    def __init__(self, password, sid):
        self.sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
        self.sid, self.scalar = sid, os.urandom(31) + bytes(1)
        start = with_lengths(b"CPaceRistretto255", password.encode())
        digest = hashlib.sha512(start + with_lengths(bytes(max(127 - len(start), 0)), b"Snakefold", sid)).digest()
        generator = ctypes.create_string_buffer(32)
        self.sodium.crypto_core_ristretto255_from_hash(generator, digest)
        self.share = self.multiply(generator.raw)

    def multiply(self, point):
        product = ctypes.create_string_buffer(32)
        assert self.sodium.crypto_scalarmult_ristretto255(product, self.scalar, point) == 0
        return product.raw

    def reply_to(self, share, proof):
        fields = with_lengths(b"CPaceRistretto255_ISK", self.sid, self.multiply(share), self.share, b"", share, b"")
        key = hashlib.sha512(b"CPaceMac" + self.sid + hashlib.sha512(fields).digest()).digest()
        theirs, own = (hmac.digest(key, with_lengths(each, b""), "sha512")[:32] for each in (share, self.share))
        return own if proof == theirs else bytes(32)


class Client(Connection):
    def __init__(self, address, keys=None):
        super().__init__(address)
        self.keys = keys or X25519DH().generate_keypair()
        self.counters = [0, 0]

    def shake_hands(self):
        self.connect()
        noise = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), X25519DH())
        noise.initialize(XXHandshakePattern(), True, b"Snakefold envelope 1", s=self.keys)
        first, third = bytearray(), bytearray()
        noise.write_message(b"", first)
        self.send(0, b"\x01" + first)
        noise.read_message(self.receive()[1], bytearray())
        self.sending, self.receiving = noise.write_message(b"", third)
        self.send(0, bytes(third))
        self.server_key = noise.rs.data.hex()
        self.handshake_hash = noise.symmetricstate.get_handshake_hash()
        return self

    def seal(self, channel, message):
        counter = self.counters[channel]
        self.counters[channel] += 1
        self.sending.set_nonce(channel << 62 | counter)
        return varint(counter) + self.sending.encrypt_with_ad(b"", message)

    def say(self, kind, fields=b""):
        """WANT_SNAPSHOT needs no fields until the map has changed."""
        if kind == WANT_SNAPSHOT and not fields:
            fields = varint(0)
        channel = int(kind == INPUT)
        self.send(channel, self.seal(channel, bytes([kind]) + fields))

    def expect(self, *kinds):
        """Skips messages until one of these kinds, and returns a reader of its fields."""
        return self.next_of(*kinds)[1]

    def next_of(self, *kinds):
        """The same, with the kind first."""
        while True:
            channel, data = self.receive()
            sealed = Reader(data)
            self.receiving.set_nonce(channel << 62 | sealed.varint())
            message = self.receiving.decrypt_with_ad(b"", sealed.data)
            if message[0] in kinds:
                return message[0], Reader(message[1:])
            assert message[0] != DISCONNECT, message

    def hello(self, name, code="", flags=0, mode=0, quest="", version=PROTOCOL_VERSION, password=""):
        """With a password, it waits for the server to prove that it has one."""
        cpace = Cpace(password, self.handshake_hash) if password else None
        share = varint(1) + cpace.share if cpace else varint(0)
        room = string("")
        skin = colour = guests = redirects = varint(0)
        session_id, arena = os.urandom(8), bytes(4)
        self.say(HELLO, varint(version) + string(name) + varint(flags) + string(code) + share + session_id
                 + varint(mode) + string(quest) + skin + colour + room + arena + guests + redirects)
        if cpace:
            answer = self.expect(PASSWORD_ANSWER).data
            self.say(PASSWORD_PROOF, cpace.reply_to(answer[:32], answer[32:64]))
        return self

    def refusal(self):
        return self.expect(DISCONNECT).refusal()

    def command(self, kind, *, player=0, name="", text="", seconds=0, value=0, maps=()):
        """Sends a command with those of the arguments that its kind takes."""
        fields = b""
        if kind in COMMANDS_ABOUT_A_PLAYER:
            fields = struct.pack("<I", player) + string(name) + string(text) + varint(seconds)
        elif kind in (COMMAND_VOTE_MAP, COMMAND_SET_MAPS):
            fields = varint(len(maps)) + b"".join(map(string, maps))
        elif kind == COMMAND_SET:
            fields = string(name) + varint(value)
        elif kind == COMMAND_SET_PROFILE:
            skin = colour = varint(0)
            fields = string(name) + skin + colour
        elif kind == COMMAND_REPORT_MAP:
            fields = string(text)
        elif kind == COMMAND_READY:
            fields = varint(value)
        self.say(COMMAND, varint(kind) + fields)

    def send_map(self, text):
        """The host of a lobby chooses a map of their own. The answer is a notice."""
        data = text.encode()
        for offset in range(0, len(data), 1024):
            self.say(HOST_MAP, varint(len(data)) + varint(offset) + data[offset:offset + 1024])

    def want_daily(self, day, solution="", helped=False):
        """The day counts from 1970-01-01. The answer is a document, or else a notice."""
        self.say(WANT_DAILY, varint(day) + varint(int(helped)) + string(solution))

    def notice(self):
        return self.expect(NOTICE).notice()

    def document(self):
        whole = b""
        while True:
            piece = self.expect(PIECE)
            last = piece.varint() & 1
            whole += piece.data
            if last:
                return whole

    def press(self, keys):
        """Moves a quest's first snake. N is up on the screen."""
        for key in keys:
            self.say(QUEST_COMMAND, varint(0) + varint("NESW".index(key)))

    def join(self, name, code="", **choices):
        self.shake_hands().hello(name, code, **choices).expect(WELCOME)
        self.say(WANT_SNAPSHOT)
        self.snapshot = self.document()
        return self
