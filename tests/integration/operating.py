"""What the tests of the operator's side share."""

import json
import contextlib
import os
import shutil
import subprocess
import time
import unittest
from collections.abc import Callable

from failures import TO_THE_FLAG, TO_THE_GOAL
from person import Person
from programs import BIN, DEADLINE, Process, ProgramTest
from wire_client import PIECE, WANT_ROOM, QUEST_MODE, SAVED_ACHIEVEMENT

NOBODY = 65534
needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")


def open_map(name: str) -> str:
    return f"name = {name}\n[tiles]\n" + ("." * 16 + "\n") * 16


class OperatorTest(ProgramTest):
    def connect(self, server: Process, keys: object = None) -> Person:
        return self.enterContext(contextlib.closing(Person(server.address, keys)))

    def enter(self, server: Process, name: str, keys: object = None, **choices: object) -> Person:
        return self.connect(server, keys).enter(name, **choices)

    def refusal(self, server: Process, name: str, keys: object = None) -> str:
        return self.connect(server, keys).shake_hands().hello(name).refusal()

    def win_a_quest(self, server: Process, name: str) -> Person:
        person = self.enter(server, name, mode=QUEST_MODE, quest="second-thoughts")
        person.press(TO_THE_FLAG + TO_THE_GOAL)
        person.wait_until_saved(SAVED_ACHIEVEMENT)
        return person

    def wait_until(self, condition: Callable[[], object]) -> None:
        """For what has no event to wait on."""
        end = time.monotonic() + DEADLINE
        while not condition():
            self.assertLess(time.monotonic(), end, "it never came true")
            time.sleep(0.05)

    def unprivileged(self, program: str) -> list[object]:
        """A command for a user whom permissions bind. They may not be able to reach the build."""
        if os.geteuid() != 0:
            return [BIN / program]
        self.home.chmod(0o755)
        copy = self.home / "public"
        shutil.copytree(BIN.parent / "share", copy / "share", dirs_exist_ok=True)
        (copy / "bin").mkdir(exist_ok=True)
        return ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups",
                shutil.copy(BIN / program, copy / "bin")]

    def room_of(self, person):
        """The next description of its room, which may be one that was on its way before it asked."""
        person.say(WANT_ROOM)
        whole = b""
        while True:
            piece = person.expect(PIECE)
            bits = piece.varint()
            whole += piece.data if bits >> 1 == 3 else b""
            if bits == 7:
                return json.loads(whole)

    def run_command(self, *command: object, status: int = 0, stdin: str = "") -> str:
        """Returns all that it printed."""
        done = subprocess.run([str(word) for word in command], env=self.environment, cwd=self.home, text=True,
                              input=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=DEADLINE)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout
