"""A server of the next protocol version, on a WebSocket. All that it can do is refuse a HELLO."""

import base64
import hashlib
import re
import socket

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

from programs import DEADLINE
from web_client import BINARY
from wire_client import DISCONNECT, DISCONNECT_VERSION, PROTOCOL_VERSION, Reader, string, varint

# RFC 6455 gives this.
ACCEPT_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class NewerServer:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(DEADLINE)
        self.url = f"ws://127.0.0.1:{self.listener.getsockname()[1]}/"
        self.keys = X25519DH().generate_keypair()
        self.streams = []

    def close(self):
        for stream in self.streams:
            stream.close()
        self.listener.close()

    def accept(self):
        with self.listener.accept()[0] as connection:
            connection.settimeout(DEADLINE)
            self.streams.append(connection.makefile("rwb"))
        request = b"".join(iter(self.streams[-1].readline, b"\r\n"))
        key = re.search(rb"Sec-WebSocket-Key: (\S+)", request)[1]
        self.write(b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   b"Sec-WebSocket-Accept: %s\r\n\r\n" % base64.b64encode(hashlib.sha1(key + ACCEPT_SUFFIX).digest()))

    def write(self, data):
        self.streams[-1].write(data)
        self.streams[-1].flush()

    def send(self, data):
        """Every message here is on channel 0, and short enough for its size to fit in one byte."""
        self.write(bytes([128 | BINARY, 1 + len(data), 0]) + data)

    def receive(self):
        stream = self.streams[-1]
        size = stream.read(2)[1] & 127
        mask = stream.read(4)
        return bytes(byte ^ mask[place % 4] for place, byte in enumerate(stream.read(size)))[1:]

    def await_hello(self):
        """Returns the code of the room that the next game to connect asks for."""
        self.accept()
        noise = HandshakeState(SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), X25519DH())
        noise.initialize(XXHandshakePattern(), False, b"Snakefold envelope 1", s=self.keys)
        noise.read_message(self.receive()[1:], bytearray())
        second = bytearray()
        noise.write_message(b"", second)
        self.send(bytes(second))
        receiving, self.sending = noise.read_message(self.receive(), bytearray())
        hello = Reader(receiving.decrypt_with_ad(b"", self.receive()[1:]))
        # The type, the version, the name and the flags come before the code.
        hello.varint(), hello.varint(), hello.string(), hello.varint()
        return hello.string()

    def refuse(self):
        refusal = bytes([DISCONNECT, DISCONNECT_VERSION]) + string("Please upgrade.") + varint(PROTOCOL_VERSION + 1)
        self.send(varint(0) + self.sending.encrypt_with_ad(b"", refusal))
