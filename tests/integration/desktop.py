"""An X server of the test's own, and keys pressed on it."""

import os
import re
import signal
import subprocess
import tempfile

from programs import DEADLINE, Process, ProgramTest

WIDTH, HEIGHT = 320, 180
SMALL = ["--size", f"{WIDTH}x{HEIGHT}", "--quality", "low"]
# No page has more than this, as in client/ui/form.h.
MOST_WIDGETS = 160


class DesktopTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.shader_cache = cls.enterClassContext(tempfile.TemporaryDirectory())

    def setUp(self):
        super().setUp()
        # Compiling shaders takes longer than most of these tests.
        self.environment["MESA_SHADER_CACHE_DIR"] = self.shader_cache
        # Mesa does not free everything when it is unloaded.
        self.environment["ASAN_OPTIONS"] += ":detect_leaks=0"
        self.environment["SDL_AUDIODRIVER"] = "dummy"

    def start_display(self):
        display = Process(["Xvfb", "-displayfd", 2, "-nolisten", "tcp", "-noreset", "-screen", 0,
                           f"{WIDTH}x{HEIGHT}x24"], self.environment)
        self.addCleanup(display.close)
        self.addCleanup(display.stop)
        self.environment["DISPLAY"] = ":" + display.wait_for(r"^(\d+)$")[1]
        # With no window manager, keys go to the window under the pointer. No button is in this corner.
        self.xdotool("mousemove", WIDTH - 2, HEIGHT - 2)

    def xdotool(self, *arguments, environment=None):
        subprocess.run(["xdotool", *map(str, arguments)], env=environment or self.environment, check=True, timeout=DEADLINE)

    def press(self, game, keys, until):
        """Presses the keys in turn, and waits for the game to log the pattern."""
        self.xdotool("key", *keys.split(), environment=game.environment)
        return game.wait_for(until)

    def focus(self, game, label):
        """Moves the focus to the widget whose whole label matches the pattern."""
        seen = []
        while len(seen) < MOST_WIDGETS:
            seen.append(self.press(game, "Tab", "^focus: (.*)")[1])
            if re.fullmatch(label, seen[-1]):
                return
        self.fail(f"the page has no widget {label!r}, only {list(dict.fromkeys(seen))}")

    def choose(self, game, label, until):
        """Presses the widget with that label, and waits for the game to log the pattern."""
        self.focus(game, label)
        return self.press(game, "Return", until)

    def press_within_a_frame(self, game, keys):
        """The game is stopped meanwhile, so it finds them all waiting."""
        game.popen.send_signal(signal.SIGSTOP)
        os.waitpid(game.popen.pid, os.WUNTRACED)
        self.xdotool("key", *keys.split())
        game.popen.send_signal(signal.SIGCONT)

    def start_xdotool(self, *arguments):
        process = Process(["xdotool", *arguments], self.environment)
        self.addCleanup(process.close)
        return process

    def keep_pressing(self, *keys):
        return self.start_xdotool("key", "--repeat", 1000, "--delay", 300, *keys)
