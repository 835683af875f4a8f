"""The wire client on a WebSocket, written from docs/protocol.md and RFC 6455."""

import base64
import os
import socket
import ssl
import struct
import urllib.parse

from person import Person
from programs import DEADLINE
from wire_client import Disconnected

TEXT, BINARY, CLOSE, PING = 1, 2, 8, 9


def dial(url: str, trust: object = None, source: str = "") -> socket.socket:
    parts = urllib.parse.urlsplit(url)
    plain = socket.create_connection((parts.hostname, parts.port), DEADLINE, (source, 0) if source else None)
    if parts.scheme == "http":
        return plain
    return ssl.create_default_context(cafile=trust).wrap_socket(plain, server_hostname=parts.hostname)


def frame(opcode: int, data: bytes) -> bytes:
    size = bytes([128 | len(data)]) if len(data) < 126 else b"\xfe" + struct.pack(">H", len(data))
    return bytes([128 | opcode]) + size + bytes(4) + data


def read_to_the_end(connection: socket.socket) -> bytes:
    whole = b""
    try:
        while part := connection.recv(65536):
            whole += part
    except ConnectionResetError:
        pass
    return whole


class WebPerson(Person):
    def __init__(self, url: str, keys: object = None, headers: str = "", **dialling: object) -> None:
        super().__init__("127.0.0.1:9", keys)
        self.socket.close()
        self.socket = dial(url, **dialling)
        self.request = (f"GET {urllib.parse.urlsplit(url).path} HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\n"
                        f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n{headers}"
                        f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n")

    def take(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (part := self.socket.recv(size - len(data))):
                raise Disconnected
            data += part
        return data

    def connect(self) -> "WebPerson":
        self.socket.sendall(self.request.encode())
        answer = b""
        while not answer.endswith(b"\r\n\r\n"):
            answer += self.take(1)
        assert answer.startswith(b"HTTP/1.1 101"), answer
        return self

    def send(self, channel: int, data: bytes) -> None:
        self.socket.sendall(frame(BINARY, bytes([channel]) + data))

    def pump(self, timeout: float) -> None:
        kind, size = self.take(2)
        data = self.take(size if size < 126 else struct.unpack(">H", self.take(2))[0])
        if kind & 15 == CLOSE:
            raise Disconnected
        if kind & 15 == BINARY:
            self.inbox.append((data[0], data[1:]))

    def leave(self) -> None:
        self.socket.sendall(frame(CLOSE, struct.pack(">H", 1000)))
