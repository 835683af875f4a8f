"""Has the programs in SNAKEFOLD_BIN write the files of tests/released/RELEASE. tests/compatibility.sh runs it."""

import json
import os
import shutil
import subprocess
import unittest

from desktop import SMALL, DesktopTest
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from failures import TO_THE_FLAG
from programs import BIN, ROOT
from released import ReleasedFilesTest
from wire_client import QUEST_MODE, SAVED_CHECKPOINT, SAVED_RATING, SURVIVAL_MODE, WANT_MAP, WELCOME

OUT = ROOT / "tests/released" / os.environ["RELEASE"]
EVERY_KEY = """version = 1
name = Zoë's "yard"
kind = arena
topology = torus
edges = slide
length = 4
pull = no
hint = Mind the door
grey = 20
view = unfolded
portal = 2,1 W  9,3 N  2 mirror
screen = 5,8 N 2
arch = 7,7 E
[tiles]
............
..*....xx...
.....K......
.@.......__.
............
..S...==..P.
............
....*....T..
.F...xx.....
............
"""
SHORT = ["--round-seconds", 6, "--seed", 1, "--record"]


class Pin(ReleasedFilesTest, DesktopTest):
    def write_maps(self):
        (OUT / "maps").mkdir(parents=True)
        (OUT / "maps/every-key.map").write_text(EVERY_KEY)
        for name, command in {"arena": ["new"], "quest": ["new", "--kind", "quest"],
                              "cube": ["generate", "cube", "--room", 4]}.items():
            (OUT / f"maps/{name}.map").write_text(self.run_program("snakefold-map", *command)[0])
        shutil.copy(BIN.parent / "share/snakefold/maps/arenas/cavern.map", OUT / "maps")

    def record_exchange(self, server):
        library = self.home / "log_messages.so"
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                        ROOT / "tests/compatibility/log_messages.c"], check=True)
        self.run_command("env", f"LD_PRELOAD={library}", f"MESSAGE_LOG={OUT / 'exchange.txt'}", BIN / "snakefold-bot",
                         "--connect", server.address, "--rounds", 1)

    def write_server_state(self):
        server = self.start_server("--map", OUT / "maps/every-key.map", "--bots", 3, *SHORT)
        self.record_exchange(server)
        reader = self.connect(server)
        reader.shake_hands().hello("Reader").expect(WELCOME)
        reader.say(WANT_MAP)
        (OUT / "maps/as-sent.map").write_bytes(reader.document())
        self.run_program("snakefold", *SMALL, "--connect", server.address, "--name", "Zoë", "--autopilot", "--seconds", 9)
        for rival in [self.enter(server, name, mode=SURVIVAL_MODE) for name in ("North", "South")]:
            rival.wait_until_saved(SAVED_RATING)
        self.win_a_quest(server, "Solver")
        self.admin("ban", "192.0.2.0/24", "--reason", "flooding")
        self.admin("mute", "South", "--reason", "shouting")
        server.stop()
        (OUT / "replays").mkdir()
        for replay in sorted((self.home / "state/replays").iterdir(), reverse=True):
            arena = replay.name.split("-")[1]
            shutil.move(replay, OUT / "replays" / ("arena.replay" if arena == "arena1" else "survival.replay"))
        (self.home / "state/replays").rmdir()
        shutil.move(self.home / "state", OUT / "server")

    def write_player_state(self):
        game = self.start("snakefold", *SMALL, "--verbose", "--quest", "first-steps", "--record",
                          OUT / "replays/quest.replay")
        game.wait_for("map: ")
        self.xdotool("key", "--delay", 400, "Right", "Down", "Right", "z", "Right")
        game.stop()
        game = self.start("snakefold", *SMALL, "--verbose", "--map", "plane", "--autopilot")
        game.wait_for("map: ")
        self.press(game, "c", "Camera: steady")
        game.stop()
        self.run_program("snakefold", "--export-identity", OUT / "identity")

        secret = bytes.fromhex((OUT / "data/snakefold/player.key").read_text().split()[-1])
        solo = self.start_server("--solo", "--state-dir", OUT / "data/snakefold/solo")
        player = self.enter(solo, "Zoë", X25519DH().generate_keypair(PrivateKey(secret)), mode=QUEST_MODE,
                            quest="second-thoughts")
        player.press(TO_THE_FLAG)
        player.wait_until_saved(SAVED_CHECKPOINT)
        solo.stop()

    def test_pin(self):
        self.start_display()
        self.environment.update(XDG_DATA_HOME=str(OUT / "data"), XDG_CONFIG_HOME=str(OUT / "config"))
        self.write_maps()
        self.write_server_state()
        self.write_player_state()
        shutil.copy(BIN.parents[1] / "deploy/snakefold.conf", OUT)
        (OUT / "answers.json").write_text(json.dumps(self.ask(OUT), ensure_ascii=False) + "\n")


if __name__ == "__main__":
    unittest.main()
