"""A wire client that stays for as long as it is wanted: it acknowledges, and follows map changes."""

import contextlib
import struct
import threading
import time

from programs import DEADLINE
from wire_client import (CHAT, DISCONNECT, ENET_DISCONNECT, FRAMES, KEEP_ALIVE, NEW_MAP, NOTICE, SAVED, SAY, WANT_MAP,
                         WANT_SNAPSHOT, WELCOME, Client, Disconnected, Notice, Reader, string, varint)

UNSEQUENCED = 0x40
SECONDS_BETWEEN_SIGNS_OF_LIFE = 5


class Person(Client):
    def __init__(self, address: str, keys: object = None) -> None:
        super().__init__(address, keys)
        self.key = self.keys.public.data.hex()
        self.maps_heard = 0
        self.spoke = time.monotonic()
        self.closing = False
        self.arrived = threading.Event()
        self.listener = threading.Thread(target=self.listen)

    def connect(self) -> "Person":
        super().connect()
        self.listener.start()
        return self

    def listen(self) -> None:
        """The server drops whoever acknowledges nothing for four seconds, as when a test is busy elsewhere."""
        with contextlib.suppress(Disconnected, ConnectionRefusedError):
            while not self.closing:
                super().pump(0.05)
                self.arrived.set()

    def pump(self, timeout: float) -> None:
        if self.listener.ident is None:
            super().pump(timeout)
        elif self.listener.is_alive():
            self.arrived.wait(timeout)
            self.arrived.clear()
        elif not self.inbox:
            raise Disconnected

    def close(self) -> None:
        self.closing = True
        if self.listener.is_alive():
            self.listener.join()
        super().close()

    def enter(self, name: str, **choices: object) -> "Person":
        self.shake_hands().hello(name, **choices).expect(WELCOME)
        self.say(WANT_SNAPSHOT)
        self.wait_for(FRAMES)
        return self

    def wait_for(self, kind: int) -> Reader:
        end = time.monotonic() + DEADLINE
        while (message := self.next_of(kind, NEW_MAP, FRAMES))[0] != kind:
            assert time.monotonic() < end, f"no message of kind {kind} came"
            if message[0] == NEW_MAP:
                self.maps_heard += 1
                self.say(WANT_SNAPSHOT, varint(self.maps_heard))
            if time.monotonic() > self.spoke + SECONDS_BETWEEN_SIGNS_OF_LIFE:
                self.say(KEEP_ALIVE)
                self.spoke = time.monotonic()
        return message[1]

    def chat(self, text: str) -> None:
        self.say(SAY, string(text))
        self.spoke = time.monotonic()

    def hear(self) -> tuple[str, str]:
        """The next line of chat: who said it, which is empty for the operator, and what."""
        line = self.wait_for(CHAT)
        line.take(8)
        return line.string(), line.string()

    def notice(self) -> Notice:
        """The next notice that is not of someone joining or leaving."""
        while (notice := self.wait_for(NOTICE).notice()).code in ("JOINED", "IS_WATCHING", "LEFT", "IS_AWAY",
                                                                  "IS_BACK", "SEAT_WAS_KEPT"):
            pass
        return notice

    def next_map(self) -> bytes:
        self.wait_for(NEW_MAP)
        self.maps_heard += 1
        self.say(WANT_MAP)
        text = self.document()
        self.say(WANT_SNAPSHOT, varint(self.maps_heard))
        return text

    def wait_until_saved(self, kind: int) -> int:
        """Returns the value that the server says is on disk."""
        while (saved := self.wait_for(SAVED)).varint() != kind:
            pass
        return saved.varint()

    def disconnect_reason(self) -> str:
        return self.wait_for(DISCONNECT).refusal()

    def leave(self) -> None:
        self.send_commands(struct.pack(">BBHI", ENET_DISCONNECT | UNSEQUENCED, 0xFF, 0, 1))
